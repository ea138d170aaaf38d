"""Layout pieces that the widgets share: a status line, a row of controls, and charts in a row."""

from ipywidgets import HTML, HBox, Widget

from warlab.errors import WarlabError
from warlab.views.style import escape_text


class StatusLine(HTML):  # type: ignore[misc]  # ipywidgets has no types
    """A line of plain text, which a screen reader announces when it changes."""

    def show(self, text: str) -> None:
        """Replace the line's text."""
        style = "font-size:17px;line-height:1.4;margin:6px 0"
        self.value = f'<div role="status" style="{style}">{escape_text(text)}</div>'

    def show_error(self, error: Exception) -> None:
        """Replace the line's text with an error's message."""
        self.show(
            str(error) if isinstance(error, WarlabError) else f"Stopped by an error: {error!r}."
        )


def control_row(*controls: Widget) -> HBox:
    """Return a box with these controls side by side, wrapping if the window is narrow."""
    row = HBox(controls, layout={"flex_flow": "row wrap"})
    row.add_class("warlab-controls")
    return row


def side_by_side(parts: dict[str, int]) -> str:
    """Return HTML that puts several pieces of HTML in a row.

    `parts` maps each piece to its width in pixels. In a narrow window the pieces shrink to 70% of
    that width, and then go one below another.
    """
    boxes = (
        f'<div style="flex:{width} 1 {0.7 * width:.0f}px;max-width:{width}px;min-width:0">'
        f"{html}</div>"
        for html, width in parts.items()
    )
    return f'<div style="display:flex;flex-wrap:wrap;gap:0 12px">{"".join(boxes)}</div>'
