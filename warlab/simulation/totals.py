"""Totals: histograms, idiotic statistics and record holders, in constant memory."""

from dataclasses import dataclass, field
from functools import partial, reduce
from typing import Any

import numpy as np

from warlab.chance import game_key
from warlab.errors import WarlabError
from warlab.history import Game
from warlab.simulation import result_table as column
from warlab.simulation.counts import Counts, add_counts, count_games
from warlab.simulation.result_table import GameRows
from warlab.simulation.series import Series
from warlab.simulation.workers import Workers

SECONDS_PER_FLIP = 2  # our guess at the pace of play by hand

SUMS = {
    "rounds": column.ROUNDS,
    "flips": column.FLIPS,
    "wars": column.WARS,
    "double_wars": column.DOUBLE_WARS,
    "aces_captured": column.ACES_CAPTURED,
    "lead_changes": column.LEAD_CHANGES,
}
RECORDS = {  # a column, and 1 if more is better or -1 if less is
    "longest": (column.ROUNDS, 1),
    "shortest": (column.ROUNDS, -1),
    "most_wars": (column.WARS, 1),
    "most_double_wars": (column.DOUBLE_WARS, 1),
    "deepest_war": (column.DEEPEST_WAR, 1),
    "most_aces_captured": (column.ACES_CAPTURED, 1),
    "greatest_comeback": (column.COMEBACK, 1),
    "most_lead_changes": (column.LEAD_CHANGES, 1),
}


@dataclass(frozen=True)
class Record:
    """A record, and the first finished game to set it."""

    value: int
    index: int
    series: Series = field(repr=False)

    @property
    def key(self) -> int:
        """The key that `play` takes to play this game again."""
        return game_key(self.series.seed, self.index)

    @property
    def game(self) -> Game:
        """The game itself, played again."""
        return self.series.game(self.index)


@dataclass(frozen=True, kw_only=True, repr=False)
class Totals(Counts):
    """All that `tally` keeps of many games. Totals for the same rules and other seeds add up.

    >>> totals = wl.tally("extreme", games=1000, seed=1)
    >>> longest = totals.records["longest"]
    >>> longest.game.rounds == longest.value == max(totals.by_rounds)
    True
    >>> (totals + wl.tally("extreme", games=500, seed=2)).games
    1500
    """

    # Sums over every game, finished or not.
    rounds: int
    flips: int
    wars: int
    double_wars: int  # rounds with two wars or more
    aces_captured: int  # the loser's aces, in rounds with a war
    lead_changes: int
    records: dict[str, Record]  # by the names in RECORDS; one that nobody has set is left out
    _series: frozenset[Series] = field(default=frozenset(), compare=False)  # whose games these are

    @property
    def years_by_hand(self) -> float:
        """How long these games would take, day and night, at two seconds a flip."""
        return self.flips * SECONDS_PER_FLIP / (365.25 * 24 * 60 * 60)

    def __add__(self, other: "Totals") -> "Totals":
        if not isinstance(other, Totals):
            return NotImplemented
        if self.rules != other.rules:
            raise WarlabError(
                f"Totals add only if their rules are the same: {self.rules!r} is not"
                f" {other.rules!r}."
            )
        for series in self._known_series() & other._known_series():
            raise WarlabError(
                f"Both totals hold games of seed {series.seed}, so their sum would count the same"
                " games twice. Give each tally a seed of its own."
            )
        return joined(self, other)

    def __radd__(self, start: int) -> "Totals":
        return self if start == 0 else NotImplemented  # sum() starts from 0

    def _known_series(self) -> frozenset[Series]:
        """Totals that version 1.0 pickled name their series only in their records."""
        return self._series | {record.series for record in self.records.values()}

    def __repr__(self) -> str:
        from warlab.views.text.summaries import totals_summary

        return totals_summary(self).text()

    def _repr_html_(self) -> str:
        from warlab.views.text.summaries import totals_summary

        return totals_summary(self).html()


def joined(first: Totals, second: Totals) -> Totals:
    """The totals of two lots of games that have no game in common."""
    records = {}
    for name, (_, sign) in RECORDS.items():
        rivals = [totals.records[name] for totals in (first, second) if name in totals.records]
        rivals.sort(key=lambda record: (record.series.seed, record.index))  # the first keeps it
        if rivals:
            records[name] = max(rivals, key=lambda record: sign * record.value)
    sums = {name: getattr(first, name) + getattr(second, name) for name in SUMS}
    series = first._series | second._series
    return Totals(**vars(add_counts(first, second)), **sums, records=records, _series=series)


def total_up(series: Series, games: int, workers: Workers) -> Totals:
    """Play the first games of a series, and keep only their totals."""
    return reduce(joined, (totals for _, totals in workers.run(partial(_play, series), games)))


def totals_of(series: Series, games: range, table: GameRows) -> Totals:
    """The totals of a table that has all its columns."""
    finished = np.flatnonzero(table[column.ENDING] <= column.DRAW)
    records = {}
    for name, (which, sign) in RECORDS.items():
        values = table[which][finished]
        if values.any():
            best = np.argmax(sign * values)
            records[name] = Record(int(values[best]), games[finished[best]], series)
    counts = count_games(series, table, table[column.ENDING])
    sums: dict[str, Any] = {name: int(table[which].sum()) for name, which in SUMS.items()}
    return Totals(**vars(counts), **sums, records=records, _series=frozenset([series]))


def _play(series: Series, games: range) -> Totals:
    return totals_of(series, games, series.table(games, column.ALL_COLUMNS))
