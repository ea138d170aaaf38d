"""The progress bar that anything longer than a second shows."""

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from warlab.errors import true_or_false


@contextmanager
def progress_bar(games: int, wanted: bool) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with each number of games played. The bar goes when they end."""
    # tqdm's notebook bar overlooks tqdm's own switch, so it is read here.
    if not true_or_false("progress", wanted) or os.environ.get("TQDM_DISABLE"):
        yield lambda played: None
        return
    with warnings.catch_warnings(action="ignore"):  # about a thread that tqdm can do without
        from tqdm.auto import tqdm

        bar = tqdm(total=games, unit=" games", unit_scale=True, delay=1, leave=False)
    with bar:
        yield bar.update
