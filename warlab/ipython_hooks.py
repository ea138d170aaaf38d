"""What `import warlab` adds to IPython. Each hook imports its code only when it is first used."""

from typing import Any

from IPython.core.getipython import get_ipython


def install() -> None:
    """Add `%%watch` to the running IPython, if any, and keep snapshots of `interact` sliders."""
    shell = get_ipython()
    if shell is None or shell.display_formatter is None:
        return
    shell.register_magic_function(_watch, "cell", "watch")
    formatter = shell.display_formatter.ipython_display_formatter
    formatter.for_type_by_name("ipywidgets.widgets.interaction", "interactive", _show_slider)


def _watch(line: str, cell: str) -> object:
    """Write %%watch as the first line of a cell, to run the cell and then step through it.

    Options follow on the same line, as for `wl.watch`: %%watch seed=3, inputs=["Ana", "3"]
    """
    from warlab.teaching.watch.watch import watch_cell

    return watch_cell(line, cell)


def _show_slider(slider: Any) -> None:
    from warlab.views.widgets.interact_snapshots import show_with_snapshot

    show_with_snapshot(slider)
