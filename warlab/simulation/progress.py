"""The progress bar that appears when a run takes longer than a second."""

import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from warlab.errors import true_or_false


def is_headless() -> bool:
    """Return whether a program such as nbconvert is running this notebook, with no browser."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    kernel = getattr(shell, "kernel", None)
    # A browser can answer input(), so its requests have allow_stdin set. A program's don't.
    request = (kernel and kernel.get_parent()) or {}
    return not request.get("content", {}).get("allow_stdin", True)


@contextmanager
def progress_bar(games: int, wanted: bool) -> Iterator[Callable[[int], object]]:
    """Yield a function that advances the bar by a number of games. It is erased at the end."""
    # tqdm's notebook bar ignores tqdm's own TQDM_DISABLE variable, so it is checked here.
    if not true_or_false("progress", wanted) or os.environ.get("TQDM_DISABLE") or is_headless():
        yield lambda played: None
        return
    with warnings.catch_warnings(action="ignore"):  # tqdm warns if it can't start a thread
        from tqdm.auto import tqdm

        bar = tqdm(total=games, unit=" games", unit_scale=True, delay=1, leave=False)
    with bar, _erased_afterwards(bar):
        yield bar.update


@contextmanager
def _erased_afterwards(bar: Any) -> Iterator[None]:
    """In a notebook, blank the bar's output, or a reopened file would say "model not found"."""
    if not hasattr(bar, "container"):  # a terminal's bar erases itself
        yield
        return
    from IPython.display import DisplayHandle

    # tqdm shows its widget in an output that can't be changed later. Make it use a
    # DisplayHandle, whose output can be replaced by a blank one.
    output, blank = DisplayHandle(), {"text/html": "", "text/plain": ""}
    view = {"version_major": 2, "version_minor": 0, "model_id": bar.container.model_id}
    bundle = {"application/vnd.jupyter.widget-view+json": view, **blank}
    bar.container._ipython_display_ = lambda: output.display(bundle, raw=True)
    try:
        yield
    finally:
        if bar.displayed:
            output.update(blank, raw=True)
