"""`%%watch`. This file imports nothing heavy, because `import warlab` runs it."""

import sys


def register_watch_magic() -> None:
    """Teach the notebook `%%watch`, if there is a notebook."""
    if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
        shell.register_magic_function(_watch, "cell", "watch")


def _watch(line: str, cell: str) -> object:
    """Write %%watch as the first line of a cell, to run the cell and then step through it.

    To answer input(), write %%watch inputs=["Ana", "3"]. After those, Enter is pressed.
    """
    from warlab.teaching.watch.watch import watch_cell

    return watch_cell(line, cell)
