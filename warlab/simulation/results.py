"""Results: one row for each of many games."""

import os
import sys
from contextlib import suppress
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warlab.errors import WarlabError, quote, whole_number
from warlab.history import Game
from warlab.simulation import result_table as column
from warlab.simulation.counts import Counts, count_games
from warlab.simulation.result_table import GameRows
from warlab.simulation.series import Series
from warlab.simulation.totals import Totals, total_up
from warlab.simulation.workers import Workers

if TYPE_CHECKING:
    import pandas

BYTES_PER_GAME = 57  # six int64 columns, the ending as a byte, and once more as an object
LIMIT_FILES = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


class Results:
    """What `simulate` returns. Each column is a NumPy array with a row for each game.

    The columns are `winner`, `rounds`, `flips`, `wars`, `score` (a pair a row) and `ending`.
    A `winner` is 1 or 2, or 0 for a draw and for a game that did not end.

    >>> results = wl.simulate("standard", games=1000, seed=1)
    >>> sum(results.wins) + results.draws
    1000
    >>> longest = results.game(results.rounds.argmax())
    >>> print(longest.rounds == results.rounds.max())
    True
    """

    def __init__(self, series: Series, table: GameRows, endings: NDArray[Any], workers: Workers):
        table.flags.writeable = False  # sorting one column in place would scramble the rows
        self._series, self._table, self._endings, self._workers = series, table, endings, workers
        self.rules = series.rules
        self.seed = series.seed
        self.games = len(endings)
        self.winner: GameRows = table[column.WINNER]
        self.rounds: GameRows = table[column.ROUNDS]
        self.flips: GameRows = table[column.FLIPS]
        self.wars: GameRows = table[column.WARS]
        self.score: GameRows = table[column.SCORE1 : column.SCORE2 + 1].T

    @cached_property
    def ending(self) -> NDArray[np.object_]:
        """How each game ended. `results.ending == "cycle"` picks out the endless ones."""
        endings = np.take(np.array(column.ENDINGS, dtype=object), self._endings)
        endings.flags.writeable = False
        return endings

    @cached_property
    def counts(self) -> Counts:
        """The outcomes and the histograms, which summaries and plots are made from."""
        return count_games(self._series, self._table, self._endings)

    @property
    def wins(self) -> tuple[int, int]:
        """How many games each player won."""
        return self.counts.wins

    @property
    def draws(self) -> int:
        """How many games were drawn. Endless and cut-off games are not draws."""
        return self.counts.draws

    @cached_property
    def totals(self) -> Totals:
        """The statistics and records. The games are played once more to gather them."""
        return total_up(self._series, self.games, self._workers)

    def game(self, index: int) -> Game:
        """The game in this row, round by round. Rows count from 0, and -1 is the last."""
        index = whole_number("A game's row", index, -self.games, self.games - 1)
        return self._series.game(index % self.games)

    def dealt_ranks(self, rows: "ArrayLike | slice | None" = None) -> tuple[GameRows, GameRows]:
        """The ranks dealt to player 1 and to player 2: two arrays, with a row for each game.

        `rows` picks games as it would from a column. Without it, you get them all.

        >>> ranks1, ranks2 = wl.simulate(games=1000, seed=1).dealt_ranks([0, 5, 9])
        >>> ranks1.shape
        (3, 26)
        """
        chosen: Any = slice(None) if rows is None else rows
        try:
            indexes = np.arange(self.games, dtype=np.int64)[chosen].ravel()
        except (IndexError, ValueError):
            raise WarlabError(
                f"rows can't be {quote(rows)}. Give row numbers from 0 to {self.games - 1:,},"
                " or a True or False for each game."
            ) from None
        cards = sum(len(pile) for pile in self._series.dealer.piles)
        _check_memory(9 * cards * len(indexes), "Ask for fewer rows at a time.")
        return self._series.dealt_ranks(indexes)

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Save the rows for a spreadsheet.

        >>> wl.simulate(games=100, seed=1).to_csv("games.csv")
        """
        from warlab.files.disk import write_columns

        write_columns(path, self._columns())

    def to_pandas(self) -> "pandas.DataFrame":
        """The rows as a pandas DataFrame, with the columns of `to_csv`."""
        from warlab.files.disk import need

        frame: pandas.DataFrame = (
            need("pandas", "to_pandas").DataFrame(self._columns()).astype({"ending": str})
        )
        return frame

    def _columns(self) -> dict[str, NDArray[Any]]:
        names = ("winner", "rounds", "flips", "wars", "score1", "score2")
        return dict(zip(names, self._table, strict=True)) | {"ending": self.ending}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """The columns of a copy are read-only too."""
        vars(self).update(state)
        for value in state.values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    def __len__(self) -> int:
        return self.games

    def __repr__(self) -> str:
        from warlab.views.text.summaries import counts_summary

        return counts_summary(self.counts).text()

    def _repr_html_(self) -> str:
        from warlab.views.text.summaries import counts_summary

        return counts_summary(self.counts).html()


def collect(series: Series, games: int, workers: Workers) -> Results:
    """Play the first games of a series, and keep a row for each."""
    _check_memory(games * BYTES_PER_GAME, "Use tally, which plays the same games and keeps totals.")
    table, endings = np.empty((column.ENDING, games), np.int64), np.empty(games, np.int8)
    for chunk, part in workers.run(partial(series.table, columns=column.PLAIN_COLUMNS), games):
        table[:, chunk.start : chunk.stop] = part[: column.ENDING]
        endings[chunk.start : chunk.stop] = part[column.ENDING]
    # An executor may be shut down by the time that anybody asks for `totals`, so it isn't kept.
    later = Workers(None if workers.executor else workers.threads, progress=workers.progress)
    return Results(series, table, endings, later)


def _check_memory(needed: int, advice: str) -> None:
    """Refuse to take more than half of the free memory, which would bring a laptop to a halt."""
    if needed > 10_000_000 and needed > (free := _free_memory()) / 2:
        raise WarlabError(
            f"That needs {needed / 1e9:,.2f} GB, over half of the {free / 1e9:,.2f} GB of"
            f" memory that is free. {advice}"
        )


def _free_memory() -> int:
    """How many more bytes this process may take. A hub gives each student only a share."""
    try:
        import psutil
    except ImportError:  # as in a browser, where Python can reach 2 GB
        return min(sys.maxsize, 2**33)
    process = psutil.Process()
    used = process.memory_info()
    room = [psutil.virtual_memory().available]
    with suppress(KeyError, ValueError):  # JupyterHub's limit
        room.append(int(os.environ["MEM_LIMIT"]) - used.rss)
    for file in LIMIT_FILES:  # a container's limit, which may be the word "max"
        with suppress(OSError, ValueError):
            room.append(int(Path(file).read_bytes()) - used.rss)
    if sys.platform == "linux":  # the limits of `ulimit`
        for kind, taken in [(psutil.RLIMIT_AS, used.vms), (psutil.RLIMIT_DATA, used.data)]:
            limit, _ = process.rlimit(kind)
            if limit != psutil.RLIM_INFINITY:
                room.append(limit - taken)
    return max(0, min(room))
