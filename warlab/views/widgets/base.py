"""What every widget has: a still picture in its output, and an end when its cell is run again."""

import json
import os
from collections.abc import Iterator
from typing import Any
from uuid import uuid4

import traitlets
from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from IPython.display import display
from ipywidgets import Widget

from warlab.views.web.viewer import WEB

SNAPSHOTS_ONLY = (
    "WARLAB_STILL_PICTURES"  # set this in the environment to get stills in place of widgets
)
SNAPSHOT_NOTE = (
    "<p><i>This is a still picture. To get the controls, run the cells above it"
    " and then this one.</i></p>"
)
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

# An output shows either the widget or its still. Outside JupyterLab, as on Colab, an output is a
# page of its own. The last rule hides JupyterLab's "model not found".
WIDGET_OR_SNAPSHOT_CSS = """<style data-warlab>
:is(.jp-OutputArea, body:not([data-jp-theme-name])):has(.{live}) .{still} {{ display: none }}
.{name}:not(.{live}) {{ display: none }}
.jp-OutputArea-child:has(+ * .{still}):not(:has(.{name})) {{ display: none }}
</style>"""

# For each cell, the id of its latest run and the widgets which that run made.
_made_by_cell: dict[str, tuple[str, list["SnapshotMixin"]]] = {}


class SnapshotSync(AnyWidget):
    """Keeps a still up to date after the page has been reloaded. It is never shown."""

    _esm = (WEB / "snapshot.js").read_text(encoding="utf-8")
    output = traitlets.Unicode().tag(sync=True)  # the still, as JSON


class SnapshotMixin:
    """Put this before the widget class among a widget's bases.

    A live widget is followed by a still picture, which is hidden while the widget is there.
    They can't be one output, as JupyterLab would build the widget anew with each new picture.
    """

    _needs_python = False  # if so, the still takes the widget's place when the kernel restarts

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._name = f"warlab-{uuid4().hex}"
        self._keeper: SnapshotSync | None = None  # None until the widget is shown
        widget: Any = self
        widget.add_class(self._name)
        _replace_last_run(self)

    def _snapshot(self) -> tuple[str, dict[str, Any]]:
        """The picture as HTML, and whatever `warlab export` needs to bring it to life."""
        raise NotImplementedError

    def _update_snapshot(self, _: object = None) -> None:
        """Call this whenever the widget has come to show something else."""
        if self._keeper:
            self._show_still(update=True)

    def _ipython_display_(self) -> None:
        if os.environ.get(SNAPSHOTS_ONLY):
            html, recipe = self._snapshot()
            bundle = {"text/plain": repr(self), "text/html": html + SNAPSHOT_NOTE}
            display(bundle, metadata={"warlab": recipe}, raw=True)
            return
        widget: Any = self
        for part in _parts(widget):
            part.open()  # in case it was closed, and somebody has kept it
        name = self._name
        live = f"{name}:not(.jupyter-widgets-disconnected)" if self._needs_python else name
        # The style is an output of its own, as renewing it would restyle the whole notebook.
        style = WIDGET_OR_SNAPSHOT_CSS.format(name=name, live=live, still=f"{name}-still")
        display({"text/html": style, "text/plain": ""}, raw=True)
        view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
        display({WIDGET_VIEW: view, "text/html": "", "text/plain": ""}, raw=True)
        self._show_still(update=False)

    def _show_still(self, *, update: bool) -> None:
        html, recipe = self._snapshot()
        still = f"{self._name}-still"
        bundle = {
            "text/plain": repr(self),
            "text/html": f'<div class="{still}">{html}{SNAPSHOT_NOTE}</div>',
        }
        display(bundle, metadata={"warlab": recipe}, raw=True, display_id=still, update=update)
        output = json.dumps({"data": bundle, "metadata": {"warlab": recipe}})
        self._keeper = self._keeper or SnapshotSync(output=output)
        self._keeper.output = output

    def _free(self) -> None:
        """Let go of all that the widget holds. Its output has gone."""
        if keeper := self._keeper:
            self._keeper = None
            close_with_children(keeper)
        close_with_children(self)
        _drop_from_results(self)
        vars(self).pop("_ipython_display_", None)  # closing blanks this, in ipywidgets 7


def close_with_children(widget: Any) -> None:
    """Close a widget and all its parts, each of which ipywidgets would otherwise keep for ever."""
    for part in reversed(list(_parts(widget))):
        part.close()


def is_headless() -> bool:
    """Is the notebook being run by a program, such as nbconvert, with no browser?"""
    can_type = _request().get("content", {}).get("allow_stdin", True)
    return bool(os.environ.get(SNAPSHOTS_ONLY)) or not can_type


def _request() -> Any:
    """The message that the kernel is now answering. Outside a notebook it is empty."""
    kernel = getattr(get_ipython(), "kernel", None)
    return (kernel and kernel.get_parent()) or {}


def _replace_last_run(widget: SnapshotMixin) -> None:
    """Note which cell made this widget, and free those that the cell made when it last ran."""
    request = _request()
    code = request.get("content", {}).get("code")
    if code is None:
        return
    about = request.get("metadata", {})
    # JupyterLab and Colab name a cell in their own ways, and some notebooks don't name it.
    cell = about.get("cellId") or about.get("colab", {}).get("cell_id") or code
    run = request["header"]["msg_id"]
    last_run, widgets = _made_by_cell.get(cell, (run, []))
    while widgets and last_run != run:
        widgets.pop()._free()
    _made_by_cell[cell] = run, [*widgets, widget]


def _drop_from_results(widget: SnapshotMixin) -> None:
    """IPython keeps what every run of a cell gave, as `Out[5]` and `_5`, for ever."""
    shell: Any = get_ipython()
    results = shell.user_ns["_oh"]  # Out, under a name that nobody will have used for a variable
    for number, result in list(results.items()):
        if result is widget:
            del results[number]
            shell.drop_by_id({f"_{number}": widget})


def _parts(widget: Any) -> Iterator[Any]:
    """A widget's layout, style and children, all the way down, and last the widget itself."""
    for part in (getattr(widget, "layout", None), getattr(widget, "style", None)):
        if isinstance(part, Widget):
            yield part
    for child in getattr(widget, "children", ()):
        yield from _parts(child)
    yield widget
