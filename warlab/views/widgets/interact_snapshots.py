"""Snapshots of `ipywidgets.interact` sliders, for reopened notebooks and handed-in pages.

A notebook file stores only a widget's id, and nothing that is drawn inside the widget.
"""

from html import escape
from typing import Any

from IPython.display import display
from ipywidgets import VBox

from warlab.views.style import escape_text
from warlab.views.web.card_html import code_html
from warlab.views.widgets.base import WIDGET_VIEW, SnapshotMixin, shows_snapshots_only


class SliderBox(SnapshotMixin, VBox):  # type: ignore[misc]  # ipywidgets has no types
    """Wraps the widget that `interact` made, and keeps a snapshot of its settings and output."""

    _needs_python = True

    def __init__(self, slider: Any) -> None:
        self._slider = slider
        super().__init__([slider])
        slider.out.observe(self._update_snapshot, "outputs")

    def _snapshot(self) -> tuple[str, dict[str, Any]]:
        slider = self._slider
        controls = [child for child in slider.children if hasattr(child, "value")]
        settings = [f"{c.description}: {getattr(c, 'label', c.value)}\n" for c in controls]
        outputs = [{"output_type": "stream", "text": settings}, *slider.out.outputs]
        return "".join(map(_output_html, outputs)), {"drawn": outputs}

    def _free(self) -> None:
        # The slider is the user's own, and another cell may be showing it, so it stays open.
        self._slider.out.unobserve(self._update_snapshot, "outputs")
        self.children = ()
        super()._free()

    def __repr__(self) -> str:
        return "<Slider>"


def show_with_snapshot(slider: Any) -> None:
    """Display the widget that `interact` made, followed by its snapshot."""
    if shows_snapshots_only():
        view = {"version_major": 2, "version_minor": 0, "model_id": slider.model_id}
        display({WIDGET_VIEW: view, "text/plain": "<Slider>"}, raw=True)
    else:
        display(SliderBox(slider))
    if hasattr(slider, "_handle_displayed"):  # ipywidgets 7 draws nothing until this is called
        slider._handle_displayed()


def _output_html(output: dict[str, Any]) -> str:
    """Return a notebook output as HTML: its picture, or its HTML, or else its text."""
    data = output.get("data", {})
    text = "".join(output.get("text") or data.get("text/plain") or output.get("evalue", ""))
    if "image/png" in data:
        return f'<img src="data:image/png;base64,{data["image/png"]}" alt="{escape(text)}">'
    return "".join(data.get("text/html", "")) or code_html(escape_text(text))
