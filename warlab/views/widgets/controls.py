"""What `explore` and `marathon` share: their controls, their status line, and their clock."""

from collections.abc import Callable
from typing import Any

import traitlets
from anywidget import AnyWidget
from ipywidgets import HTML, HBox, Widget

from warlab.errors import WarlabError
from warlab.views.web.card_html import escape_text
from warlab.views.web.viewer import script

TURN_SECONDS = 0.2  # the longest that another cell has to wait while games are played
REDRAW_SECONDS = 1.0


class Status(HTML):  # type: ignore[misc]  # ipywidgets has no types
    """A line of plain text that a screen reader reads out."""

    def say(self, text: str) -> None:
        style = "font-size:17px;line-height:1.4;margin:6px 0"
        self.value = f'<div role="status" style="{style}">{escape_text(text)}</div>'

    def explain(self, error: Exception) -> None:
        self.say(str(error) if isinstance(error, WarlabError) else f"That was ended by {error!r}.")


class Clock(AnyWidget):
    """Long work is done in short turns, each of which the browser asks for.

    Colab shows nothing that a thread draws, and a browser's Python has no threads. A turn waits
    in line with the notebook's cells, so they still run, and no turn comes once nobody can see it.
    """

    _esm = script("controls.js")
    _turn = traitlets.Int(0).tag(sync=True)

    def __init__(self, on_turn: Callable[[], None], on_gone: Callable[[], None] | None = None):
        super().__init__()
        self._on_turn, self._on_gone = on_turn, on_gone
        self.on_msg(self._heard)

    def ask_for_turn(self) -> None:
        """Have `on_turn` called once, soon."""
        self._turn += 1

    def _heard(self, _: object, message: dict[str, Any], __: object) -> None:
        if message.get("turn") == self._turn:  # a widget that is shown twice asks twice
            self._on_turn()
        elif message.get("gone") and self._on_gone:
            self._on_gone()


def control_row(*controls: Widget) -> HBox:
    """These controls side by side, wrapping where the window is narrow."""
    row = HBox(controls, layout={"flex_flow": "row wrap"})
    row.add_class("warlab-controls")
    return row


def side_by_side(parts: dict[str, int]) -> str:
    """Pieces of HTML, each with its width in pixels. They stack before they get too small."""
    boxes = (
        f'<div style="flex:{width} 1 {0.7 * width:.0f}px;max-width:{width}px;min-width:0">'
        f"{html}</div>"
        for html, width in parts.items()
    )
    return f'<div style="display:flex;flex-wrap:wrap;gap:0 12px">{"".join(boxes)}</div>'
