"""`Results`, which `simulate` returns: a row for each of many games."""

from functools import cached_property, partial
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warlab.errors import WarlabError, quote, whole_number
from warlab.history import Game
from warlab.simulation import result_table as column
from warlab.simulation.counts import Counts, count_games
from warlab.simulation.memory import check_memory
from warlab.simulation.result_table import IntArray
from warlab.simulation.seeded_games import GameSeries
from warlab.simulation.totals import Totals, total_up
from warlab.simulation.workers import Workers

if TYPE_CHECKING:
    import pandas

BYTES_PER_GAME = 57  # six 8-byte columns, 1 byte for the ending's code, and 8 for its name
CSV_HEADER = ("winner", "rounds", "flips", "wars", "score1", "score2", "ending")


class Results:
    """What `simulate` returns. Each column is a read-only NumPy array with a row for each game.

    An endless or cut-off game has no winner, length or final score. If there are such games,
    `winner`, `rounds`, `flips`, `wars` and `score` hold floats, with NaN in their rows. If every
    game finished, they hold whole numbers.

    Attributes:
        winner: 1 or 2, or 0 for a draw.
        rounds: How many rounds each game took.
        flips: How many flips each game took.
        wars: How many wars each game had.
        score: Both players' final points or cards, as a pair in each row.
        ending: "win", "draw", "cycle" (endless) or "cut_off".
        games: How many games were played.
        wins: How many games player 1 won, and how many player 2 won.
        draws: How many games were drawn.
        mean_rounds: The mean number of rounds in the finished games.
        totals: The statistics and records of these games, as `tally` would return them.
        rules: The rules that the games were played by.
        seed: The seed that gives these games again.

    Examples:
        >>> results = wl.simulate("standard", games=1000, seed=1)
        >>> sum(results.wins) + results.draws
        1000
        >>> round(results.mean_rounds)
        269
    """

    def __init__(
        self, series: GameSeries, table: NDArray[Any], endings: NDArray[Any], workers: Workers
    ):
        table.flags.writeable = False  # sorting one column in place would scramble the rows
        self._series, self._table, self._endings, self._workers = series, table, endings, workers
        self.rules = series.rules
        self.seed = series.seed
        self.games = len(endings)
        self.winner: NDArray[Any] = table[column.WINNER]
        self.rounds: NDArray[Any] = table[column.ROUNDS]
        self.flips: NDArray[Any] = table[column.FLIPS]
        self.wars: NDArray[Any] = table[column.WARS]
        self.score: NDArray[Any] = table[column.SCORE1 : column.SCORE2 + 1].T

    @cached_property
    def ending(self) -> NDArray[np.object_]:
        """How each game ended. `results.ending == "cycle"` picks out the endless ones."""
        endings = np.take(np.array(column.ENDINGS, dtype=object), self._endings)
        endings.flags.writeable = False
        return endings

    @cached_property
    def counts(self) -> Counts:
        """The outcomes and the histograms, from which summaries and charts are made."""
        return count_games(self._series, self._table, self._endings)

    @property
    def wins(self) -> tuple[int, int]:
        """How many games player 1 won, and how many player 2 won."""
        return self.counts.wins

    @property
    def draws(self) -> int:
        """How many games were drawn. Endless and cut-off games are not draws."""
        return self.counts.draws

    @property
    def mean_rounds(self) -> float:
        """The mean number of rounds in the finished games, or NaN if none finished."""
        return self.counts.mean_rounds

    @cached_property
    def totals(self) -> Totals:
        """The statistics and records. The games are played a second time to gather them."""
        return total_up(self._series, self.games, self._workers)

    def game(self, index: int) -> Game:
        """Play one of the games again, and keep every round of it.

        Args:
            index: The game's row. Rows count from 0, and -1 is the last.

        Returns:
            The game. One that didn't finish has the rounds that were played before it stopped.

        Examples:
            >>> results = wl.simulate("standard", games=1000, seed=1)
            >>> print(results.game(5).rounds == results.rounds[5])
            True
        """
        index = whole_number("A game's row", index, -self.games, self.games - 1)
        return self._series.game(index % self.games)

    def dealt_ranks(self, rows: "ArrayLike | slice | None" = None) -> tuple[IntArray, IntArray]:
        """Find the ranks that each player was dealt.

        Args:
            rows: Which games: row numbers, a slice, or a True or False for each game. By default,
                all of them.

        Returns:
            An array for player 1 and one for player 2, each with a row of ranks for each game.

        Examples:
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
        check_memory(9 * cards * len(indexes), "Ask for fewer rows at a time.")
        return self._series.dealt_ranks(indexes)

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Save a row for each game, for a spreadsheet.

        The columns are winner, rounds, flips, wars, score1, score2 and ending. A game that didn't
        finish has only its ending, and its other cells are empty.

        Args:
            path: The file to write. An existing file is replaced only if it has these columns.

        Examples:
            >>> wl.simulate(games=100, seed=1).to_csv("games.csv")
        """
        from warlab.files.disk import write_columns

        write_columns(path, self._columns())

    def to_pandas(self) -> "pandas.DataFrame":
        """Convert the results for pandas, which must be installed.

        Returns:
            A DataFrame with a row for each game, and the same columns as `to_csv` writes.

        Examples:
            >>> wl.simulate(games=100, seed=1).to_pandas().shape
            (100, 7)
        """
        from warlab.files.disk import import_optional

        frame: pandas.DataFrame = (
            import_optional("pandas", "to_pandas")
            .DataFrame(self._columns())
            .astype({"ending": str})
        )
        return frame

    def _columns(self) -> dict[str, NDArray[Any]]:
        return dict(zip(CSV_HEADER, [*self._table, self.ending], strict=True))

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Make the columns of a copy, or of an unpickled Results, read-only too."""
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


def collect(series: GameSeries, games: int, workers: Workers) -> Results:
    """Play the first games of a series, and keep a row for each."""
    check_memory(games * BYTES_PER_GAME, "Use tally, which plays the same games and keeps totals.")
    # The endings are kept apart from the columns before them, since those may become floats.
    table, endings = np.empty((column.ENDING, games), np.int64), np.empty(games, np.int8)
    for chunk, part in workers.run(partial(series.table, columns=column.PLAIN_COLUMNS), games):
        table[:, chunk.start : chunk.stop] = part[: column.ENDING]
        endings[chunk.start : chunk.stop] = part[column.ENDING]
    # The executor may have been shut down by the time `totals` is asked for, so it isn't kept.
    workers_for_totals = Workers(
        None if workers.executor else workers.threads, progress=workers.progress
    )
    return Results(series, _with_nan_for(endings > column.DRAW, table), endings, workers_for_totals)


def _with_nan_for(unfinished: NDArray[np.bool_], table: IntArray) -> NDArray[Any]:
    """Return the table as floats with NaN for the unfinished games, or unchanged if there are none.

    The floats overwrite the integers, one column at a time, so that memory use doesn't double.
    """
    if not unfinished.any():
        return table
    floats = table.view(np.float64)
    for which, integers in enumerate(table):
        floats[which] = np.where(unfinished, np.nan, integers)
    return floats
