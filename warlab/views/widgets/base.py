"""What all our widgets share: a snapshot saved in the notebook, and clean-up when a cell is re-run.

A notebook file stores only a widget's id, which means nothing once its kernel has gone. So each
widget also outputs a snapshot: a static HTML picture of what it currently shows.
"""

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

from warlab.simulation.progress import is_headless
from warlab.views.web.viewer import WEB

# Set this environment variable to output snapshots in place of widgets.
SNAPSHOTS_ONLY = "WARLAB_STILL_PICTURES"
# Export looks for this exact text in saved notebooks, to replace it with a note of its own.
SNAPSHOT_NOTE = (
    "<p><i>This is a still picture. To get the controls, run the cells above it"
    " and then this one.</i></p>"
)
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

# CSS that shows either a widget or its snapshot, never both. {widget} is the widget's CSS class and
# {snapshot} is the snapshot's. {working} matches the widget only while it works. The rules:
# 1. Hide the snapshot while the widget works. (On Colab each output is its own page, hence `body`.)
# 2. Hide the widget once it has stopped working.
# 3. Hide JupyterLab's "model not found" message, which replaces the widget in a reopened file.
# 4. Hide the error that replaces the widget if the Jupyter server lacks the anywidget package.
# 5. Show the snapshot in place of that error.
WIDGET_OR_SNAPSHOT_CSS = """<style data-warlab>
:is(.jp-OutputArea, body:not([data-jp-theme-name])):has(.{working}) .{snapshot} {{ display: none }}
.{widget}:not(.{working}) {{ display: none }}
.jp-OutputArea-child:has(+ * .{snapshot}):not(:has(.{widget})) {{ display: none }}
.{widget}:has(> .jupyter-widgets-error-widget) {{ display: none }}
.jp-OutputArea:has(.{widget} > .jupyter-widgets-error-widget) .{snapshot} \
{{ display: block !important }}
</style>"""

# For each cell: the id of its latest run, and the widgets that this run created.
_widgets_by_cell: dict[str, tuple[str, list["SnapshotMixin"]]] = {}


class SnapshotSync(AnyWidget):
    """An invisible widget that keeps a snapshot up to date after the page has been reloaded."""

    _esm = (WEB / "snapshot.js").read_text(encoding="utf-8")
    output = traitlets.Unicode().tag(sync=True)  # the snapshot's notebook output, as JSON


class SnapshotMixin:
    """Gives a widget a snapshot. List this class before the widget class among the bases.

    The snapshot is a separate output after the widget, hidden while the widget works. If they were
    one output, JupyterLab would rebuild the widget each time that the snapshot changed.
    """

    # Whether the widget's controls need a running kernel. If they do, the snapshot replaces the
    # widget when the kernel restarts.
    _needs_python = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._css_class = f"warlab-{uuid4().hex}"
        self._snapshot_sync: SnapshotSync | None = None  # None until the widget is displayed
        widget: Any = self  # the type checker doesn't know that a subclass is also a Widget
        widget.add_class(self._css_class)
        _register_with_cell(self)

    def _snapshot(self) -> tuple[str, dict[str, Any]]:
        """Return the snapshot's HTML, and metadata to store with it in the notebook.

        Export uses the metadata, such as a replay's game, to put a working view on its page.
        """
        raise NotImplementedError

    def _update_snapshot(self, _: object = None) -> None:
        """Redraw the snapshot. Call this whenever what the widget shows has changed."""
        if self._snapshot_sync:
            self._display_snapshot(update=True)

    def _ipython_display_(self) -> None:
        if shows_snapshots_only():
            html, metadata = self._snapshot()
            bundle = {"text/plain": repr(self), "text/html": html + SNAPSHOT_NOTE}
            display(bundle, metadata={"warlab": metadata}, raw=True)
            return
        widget: Any = self
        for part in _widget_and_its_parts(widget):
            part.open()  # a widget kept in a variable was closed if its cell has been re-run
        name = self._css_class
        working = f"{name}:not(.jupyter-widgets-disconnected)" if self._needs_python else name
        # The style is a separate output, because updating it would restyle the whole notebook.
        style = WIDGET_OR_SNAPSHOT_CSS.format(
            widget=name, working=working, snapshot=f"{name}-still"
        )
        display({"text/html": style, "text/plain": ""}, raw=True)
        view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
        display({WIDGET_VIEW: view, "text/html": "", "text/plain": ""}, raw=True)
        self._display_snapshot(update=False)

    def _display_snapshot(self, *, update: bool) -> None:
        html, metadata = self._snapshot()
        name = f"{self._css_class}-still"  # both its CSS class and its display id
        bundle = {
            "text/plain": repr(self),
            "text/html": f'<div class="{name}">{html}{SNAPSHOT_NOTE}</div>',
        }
        display(bundle, metadata={"warlab": metadata}, raw=True, display_id=name, update=update)
        output = json.dumps({"data": bundle, "metadata": {"warlab": metadata}})
        self._snapshot_sync = self._snapshot_sync or SnapshotSync(output=output)
        self._snapshot_sync.output = output

    def _free(self) -> None:
        """Close the widget and release its memory. This is called once its output has gone."""
        if sync := self._snapshot_sync:
            self._snapshot_sync = None
            close_with_children(sync)
        close_with_children(self)
        _drop_from_output_history(self)
        # When ipywidgets 7 closes a widget, it sets this method to None on the instance. Undo
        # that, so that a widget kept in a variable can be displayed again.
        vars(self).pop("_ipython_display_", None)


def close_with_children(widget: Any) -> None:
    """Close a widget and every widget inside it. ipywidgets keeps each in memory until then."""
    for part in reversed(list(_widget_and_its_parts(widget))):
        part.close()


def shows_snapshots_only() -> bool:
    """Return whether widgets are replaced by snapshots, as when nbconvert runs the notebook."""
    return bool(os.environ.get(SNAPSHOTS_ONLY)) or is_headless()


def _register_with_cell(widget: SnapshotMixin) -> None:
    """Record which cell created this widget, and free the widgets from that cell's previous run."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = (kernel and kernel.get_parent()) or {}  # the Jupyter message that is being handled
    code = request.get("content", {}).get("code")
    if code is None:
        return
    metadata = request.get("metadata", {})
    # JupyterLab and Colab each send a cell id. With other front ends, the code identifies the cell.
    cell = metadata.get("cellId") or metadata.get("colab", {}).get("cell_id") or code
    run = request["header"]["msg_id"]
    last_run, widgets = _widgets_by_cell.get(cell, (run, []))
    while widgets and last_run != run:
        widgets.pop()._free()
    _widgets_by_cell[cell] = run, [*widgets, widget]


def _drop_from_output_history(widget: SnapshotMixin) -> None:
    """Remove a widget from IPython's record of results (`Out[5]`, `_5`), which keeps it alive."""
    shell: Any = get_ipython()
    results = shell.user_ns["_oh"]  # the same dict as `Out`, a name that the user may have reused
    for number, result in list(results.items()):
        if result is widget:
            del results[number]
            shell.drop_by_id({f"_{number}": widget})


def _widget_and_its_parts(widget: Any) -> Iterator[Any]:
    """Yield a widget's layout, style and descendants, and then the widget itself."""
    for part in (getattr(widget, "layout", None), getattr(widget, "style", None)):
        if isinstance(part, Widget):
            yield part
    for child in getattr(widget, "children", ()):
        yield from _widget_and_its_parts(child)
    yield widget
