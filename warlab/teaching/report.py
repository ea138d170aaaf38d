"""What a check has to say."""

from dataclasses import dataclass

from warlab.cards import Hand
from warlab.history import Game
from warlab.views.web.card_html import GREEN, GREY, ORANGE, code_html, escape_text

NOT_TRIED = "not tried yet"


@dataclass(frozen=True, repr=False)
class Report:
    """The answer of `check` and of `check_game`. Print it, or leave it last in a cell."""

    passed: bool
    text: str
    game: Game | None = None  # what should have happened on the smallest deal that failed
    tried: bool = True

    @property
    def hands(self) -> tuple[Hand, Hand] | None:
        """The smallest deal that failed, if one did."""
        return self.game.hands if self.game else None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.text

    def _ipython_display_(self) -> None:
        from IPython.display import display, publish_display_data

        from warlab.views.widgets.replay import replay

        publish_display_data({"text/plain": self.text, "text/html": self._html()})
        if self.game:
            display(replay(self.game))

    def _html(self) -> str:
        colour = GREEN if self.passed else ORANGE if self.tried else GREY
        first, *rest = self.text.split("\n")
        lines = "".join([f"<div><b>{escape_text(first)}</b></div>", *map(_line_html, rest)])
        if self.game:
            how = "can" if self.game.rules.has_chance else "should"
            lines += f"<div>Compare it with how the game {how} go:</div>"
        return f'<div style="border-left:6px solid {colour};padding:6px 12px">{lines}</div>'


def _line_html(line: str) -> str:
    if line.startswith("wl.watch("):  # one click selects it all
        return code_html(f"<b>{escape_text(line)}</b>", "margin:6px 2em;user-select:all")
    if line.startswith("    "):  # what she printed
        return code_html(escape_text(line[4:] or " "), "margin:0 2em")
    return f"<div>{escape_text(line)}</div>"
