"""The report that `check` and `check_game` return, and how a notebook displays it."""

from dataclasses import dataclass, field

from warlab.cards import Hand
from warlab.history import Game
from warlab.teaching.saved_reports import METADATA_KEY
from warlab.views.style import GREEN, GREY, ORANGE, escape_text
from warlab.views.web.card_html import code_html

NOT_TRIED = "not tried yet"


@dataclass(frozen=True, repr=False)
class Report:
    """The result of `check` or `check_game`. In an `if`, it is true when the check passed.

    Leave it as the last line of a cell to see it in colour, or print it.

    Attributes:
        passed: True if the answer is right.
        text: The whole report, as plain text.
        game: For a wrong game, how the deal in the report should have gone. Otherwise None.
        tried: False if the answer is still the three dots, `...`.
        exercise: The exercise's number or name. For `check_game`, the function's name.
        hands: The two hands of the deal in the report, or None.

    >>> report = wl.check("1.1", ...)
    >>> report.exercise, report.passed, report.tried
    ('1.1', False, False)
    """

    passed: bool
    text: str
    game: Game | None = None
    tried: bool = True
    exercise: str = ""
    _fingerprints: tuple[str, ...] = field(default=(), compare=False)  # see saved_reports.py

    @property
    def hands(self) -> tuple[Hand, Hand] | None:
        """The two hands of the deal that the game got wrong, or None."""
        return self.game.hands if self.game else None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.text

    def _ipython_display_(self) -> None:
        from IPython.display import display, publish_display_data

        from warlab.views.widgets.replay import replay

        result = "right" if self.passed else "not yet" if self.tried else "not tried"
        saved = {"exercise": self.exercise, "result": result, "cells": list(self._fingerprints)}
        data = {"text/plain": self.text, "text/html": self._html()}
        publish_display_data(data, {METADATA_KEY: saved})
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
    if line.startswith("wl.watch("):  # a line to paste, so one click selects all of it
        return code_html(
            f"<b>{escape_text(line)}</b>", "margin:6px 2em;user-select:all;word-break:normal"
        )
    if line.startswith("    "):  # example code, or the student's output
        return code_html(escape_text(line[4:] or " "), "margin:0 2em")
    return f"<div>{escape_text(line)}</div>"
