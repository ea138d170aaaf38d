"""`duel`: play the classroom game yourself, by typing or clicking."""

from collections.abc import Sequence
from typing import Any

import traitlets
from anywidget import AnyWidget

from warlab.cards import new_deck
from warlab.errors import WarlabError, friendly_call_errors
from warlab.history import Game
from warlab.players.duel import Duel
from warlab.players.strategies import Strategy
from warlab.views.text.duel_messages import NAMES, news, prompt, standing
from warlab.views.text.sentences import checked_names
from warlab.views.web.card_html import caption_html, card_id, definitions, labelled_html, table_html
from warlab.views.web.viewer import script
from warlab.views.widgets.base import SnapshotMixin


class DuelTable(SnapshotMixin, AnyWidget):
    """The widget that `duel` returns.

    Attributes:
        game: The finished duel.
        seed: The seed that deals these cards again.
        names: Your name and the computer's.

    >>> wl.duel(seed=7).seed
    7
    """

    _needs_python = True
    _esm = script("duel.js")
    _art = traitlets.Unicode().tag(sync=True)
    _view = traitlets.Dict().tag(sync=True)

    def __init__(self, engine: Duel, names: tuple[str, str]) -> None:
        self._duel, self.names = engine, names
        super().__init__(_art=definitions([None, *new_deck()]), _view=self._view_data(hint=""))
        self.on_msg(lambda _, message, __: self.type(message["typed"]))

    @property
    def game(self) -> Game | None:
        """The duel as a Game, to replay or save. It is None until the last card is played."""
        return self._duel.game

    @property
    def seed(self) -> int:
        """The seed that deals these cards again."""
        return self._duel.seed

    def type(self, text: str) -> None:
        """Make a move, as if you had typed this text and pressed Enter.

        Args:
            text: A position such as "13" in "face_down" mode, and otherwise a value such as "K".

        >>> wl.duel("face_down", seed=7).type("13")
        """
        hint = ""
        try:
            self._duel.move(str(text))
        except WarlabError as error:
            hint = str(error)
        self._view = self._view_data(hint)
        self._update_snapshot()

    def _view_data(self, hint: str) -> dict[str, Any]:
        """Return what duel.js draws. It holds no card that the player isn't allowed to see."""
        engine, played = self._duel, len(self._duel.history)
        last = engine.history[-1] if played else None
        cards = [laid.card for laid in last.table] if last else []
        return {
            "names": self.names,
            "score": engine.score,
            "standing": standing(engine, self.names),
            "sentence": f"{news(engine, self.names)} {hint if engine.over else ''}".strip(),
            "hint": hint,
            "prompt": prompt(engine),
            "over": engine.over,
            # The browser is only sent changes. This makes even a repeated hint count as one.
            "updates": self._view.get("updates", 0) + 1,
            "played": played,
            "banner": "Over" if engine.over else f"Now: round {played + 1} of {engine.size}",
            "lastTitle": f"Round {played}" if last else "",
            "last": [{"id": card_id(card), "name": card.name} for card in cards],
            "winner": last.winner if last else 0,
            "led": engine.led and card_id(engine.led),
            "hand": [self._button(position) for position in range(1, engine.size + 1)],
        }

    def _button(self, position: int) -> dict[str, object] | None:
        """Return the button for the card at this position, or None if it has been played."""
        card = self._duel.cards.get(position)
        if card is None:
            return None
        if self._duel.mode == "face_down":
            return {
                "id": card_id(None),
                "typed": position,
                "name": f"card {position}",
                "caption": position,
            }
        return {"id": card_id(card), "typed": str(card), "name": card.name, "caption": ""}

    def _snapshot(self) -> tuple[str, dict[str, Any]]:
        engine, html = self._duel, ""
        if engine.history:
            html = table_html(engine.history[-1], self.names, "point")
        if not engine.over:
            cards = [None if engine.mode == "face_down" else card for card in engine.cards.values()]
            html += labelled_html(f"{self.names[0]}: still to play", cards)
        return html + caption_html(news(engine, self.names)), {}

    def __repr__(self) -> str:
        return f"<Duel: {standing(self._duel, self.names)}>"


@friendly_call_errors
def duel(
    mode: str = "face_down",
    *,
    seed: int | None = None,
    opponent: str | Strategy | None = None,
    names: Sequence[str] = NAMES,
) -> DuelTable:
    """Play 26 rounds of the classroom game against the computer, by typing or clicking.

    Args:
        mode: "face_down", in which you type a card's position; "blind", in which you see your
            hand and type a value; or "open", in which you also take turns to lead, and the
            follower sees the card led.
        seed: A whole number that fixes the deal. By default it differs each time.
        opponent: The computer's strategy: "random", "highest first", "cheapest winner", or a
            function as for `tournament`. The default is "cheapest winner" in "open" mode, and
            "random" in "blind" mode. In "face_down" mode the computer plays its top card.
        names: Your name and the computer's.

    Returns:
        A widget. Once the last card is played, its `game` can be replayed or saved.

    >>> table = wl.duel("face_down", seed=7)
    >>> for position in range(1, 27):
    ...     table.type(str(position))
    >>> table.game == wl.play("classroom", seed=7)
    True
    """
    return DuelTable(Duel(mode, seed, opponent), checked_names(names))
