"""`Totals`, which `tally` returns: histograms, sums and records that take constant memory."""

from dataclasses import dataclass, field
from functools import partial, reduce
from typing import Any

import numpy as np

from warlab.errors import WarlabError
from warlab.history import Game
from warlab.randomness import game_key
from warlab.simulation import result_table as column
from warlab.simulation.counts import Counts, add_counts, count_games
from warlab.simulation.result_table import IntArray
from warlab.simulation.seeded_games import GameSeries
from warlab.simulation.workers import Workers

SECONDS_PER_FLIP = 2  # a guess at how fast people play with real cards

SUMS = {  # each sum in Totals, and the column that it adds up
    "rounds": column.ROUNDS,
    "flips": column.FLIPS,
    "wars": column.WARS,
    "double_wars": column.DOUBLE_WARS,
    "aces_captured": column.ACES_CAPTURED,
    "lead_changes": column.LEAD_CHANGES,
}
RECORDS = {  # each record's column, and a sign: 1 if the highest value wins, -1 if the lowest does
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
    """A record, such as the longest game, and the first finished game that set it.

    Attributes:
        value: The record itself, such as the number of rounds.
        index: The game's row in the results of `simulate`, counting from 0.
        series: The rules, cards and seed that the game came from.
        key: The key that `play` takes to play this game again.
        game: The game itself, with every round.
    """

    value: int
    index: int
    series: GameSeries = field(repr=False)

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
    """What `tally` returns: the totals of many games, without a row for each.

    Totals that have the same rules and different seeds can be added with `+` or `sum`.

    Attributes:
        rules: The rules that the games were played by.
        deck: The deck that was shuffled for every game, or None if the hands were fixed.
        games: How many games were played.
        finished: How many games ended in a win or a draw.
        wins: How many games player 1 won, and how many player 2 won.
        draws: How many games were drawn. An unfinished game is not a draw.
        cycles: How many games were proven to be endless.
        cut_offs: How many games were stopped at `max_rounds`.
        mean_rounds: The mean number of rounds in the finished games.
        by_rounds: How many finished games took each number of rounds.
        by_flips: How many finished games took each number of flips.
        by_wars: How many finished games had each number of wars.
        by_score: How many finished games ended with each pair of scores.
        rounds: How many rounds were played in all. This sum, and the five after it, include what
            was played of the unfinished games.
        flips: How many flips were made in all.
        wars: How many wars broke out in all.
        double_wars: How many rounds had two wars or more.
        aces_captured: How many aces were taken from the loser of a round with a war.
        lead_changes: How often the lead passed from one player to the other.
        records: The records among finished games, by name: "longest", "shortest", "most_wars",
            "most_double_wars", "deepest_war", "most_aces_captured", "greatest_comeback" and
            "most_lead_changes". A record that no game set is left out.
        years_by_hand: How many years these games would take with real cards.

    Examples:
        >>> totals = wl.tally("extreme", games=1000, seed=1)
        >>> longest = totals.records["longest"]
        >>> longest.game.rounds == longest.value == max(totals.by_rounds)
        True
        >>> (totals + wl.tally("extreme", games=500, seed=2)).games
        1500
    """

    rounds: int
    flips: int
    wars: int
    double_wars: int
    aces_captured: int
    lead_changes: int
    records: dict[str, Record]

    @property
    def years_by_hand(self) -> float:
        """How many years these games would take, day and night, at two seconds a flip."""
        return self.flips * SECONDS_PER_FLIP / (365.25 * 24 * 60 * 60)

    def __add__(self, other: "Totals") -> "Totals":
        if not isinstance(other, Totals):
            return NotImplemented
        if self.rules != other.rules:
            raise WarlabError(
                f"Totals can be added only if their rules are the same: {self.rules!r} is not"
                f" {other.rules!r}."
            )
        for series in self._sources & other._sources:
            raise WarlabError(
                f"Both totals hold games of seed {series.seed}, so their sum would count the same"
                " games twice. Give each tally a seed of its own."
            )
        return add_totals(self, other)

    def __radd__(self, start: int) -> "Totals":
        return self if start == 0 else NotImplemented  # sum() starts from 0

    def __repr__(self) -> str:
        from warlab.views.text.summaries import totals_summary

        return totals_summary(self).text()

    def _repr_html_(self) -> str:
        from warlab.views.text.summaries import totals_summary

        return totals_summary(self).html()


def add_totals(first: Totals, second: Totals) -> Totals:
    """Return the totals of two sets of games, which must have no game in common."""
    records = {}
    for name, (_, sign) in RECORDS.items():
        candidates = [totals.records[name] for totals in (first, second) if name in totals.records]
        # In a tie the earlier game keeps the record, whichever order the totals are added in.
        candidates.sort(key=lambda record: (record.series.seed, record.index))
        if candidates:
            records[name] = max(candidates, key=lambda record: sign * record.value)
    sums = {name: getattr(first, name) + getattr(second, name) for name in SUMS}
    return Totals(**vars(add_counts(first, second)), **sums, records=records)


def total_up(series: GameSeries, games: int, workers: Workers) -> Totals:
    """Play the first games of a series, and keep only their totals."""
    chunks = workers.run(partial(_play_chunk, series), games)
    return reduce(add_totals, (totals for _, totals in chunks))


def totals_of(series: GameSeries, games: range, table: IntArray) -> Totals:
    """Return the totals of some games, given their result table with all of its columns."""
    finished = np.flatnonzero(table[column.ENDING] <= column.DRAW)
    records = {}
    for name, (which, sign) in RECORDS.items():
        values = table[which][finished]
        if values.any():
            best = np.argmax(sign * values)
            records[name] = Record(int(values[best]), games[finished[best]], series)
    counts = count_games(series, table, table[column.ENDING])
    sums: dict[str, Any] = {name: int(table[which].sum()) for name, which in SUMS.items()}
    return Totals(**vars(counts), **sums, records=records)


def _play_chunk(series: GameSeries, games: range) -> Totals:
    return totals_of(series, games, series.table(games, column.ALL_COLUMNS))
