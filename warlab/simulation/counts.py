"""The outcomes and histograms of a set of games, from which summaries and charts are made."""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from warlab.cards import Hand
from warlab.games.flip import higher
from warlab.history import NOBODY
from warlab.rules import PointsRules, Rules
from warlab.simulation import result_table as column
from warlab.simulation.estimates import mean
from warlab.simulation.result_table import IntArray
from warlab.simulation.seeded_games import GameSeries

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True, repr=False)
class Counts:
    """How many games ended in each way, and histograms of the games that finished.

    Attributes:
        rules: The rules that the games were played by.
        deck: The deck that was shuffled for every game, or None if the hands were fixed.
        wins: How many games player 1 won, and how many player 2 won.
        draws: How many games were drawn. An unfinished game is not a draw.
        cycles: How many games were proven to be endless.
        cut_offs: How many games were stopped at `max_rounds`.
        by_rounds: How many finished games took each number of rounds.
        by_flips: How many finished games took each number of flips.
        by_wars: How many finished games had each number of wars.
        by_score: How many finished games ended with each pair of scores.
    """

    rules: Rules
    deck: Hand | None
    wins: tuple[int, int]
    draws: int
    cycles: int
    cut_offs: int
    by_rounds: Counter[int]
    by_flips: Counter[int]
    by_wars: Counter[int]
    by_score: Counter[tuple[int, int]]
    # The series that the games came from, if they were simulated.
    _sources: frozenset[GameSeries] = field(default=frozenset(), compare=False)

    @property
    def finished(self) -> int:
        """How many games ended in a win or a draw."""
        return sum(self.wins) + self.draws

    @property
    def games(self) -> int:
        """How many games were played, finished or not."""
        return self.finished + self.cycles + self.cut_offs

    @property
    def mean_rounds(self) -> float:
        """The mean number of rounds in the finished games, or NaN if none finished."""
        return mean(self.by_rounds).value if self.finished else math.nan

    def by_one_score(self, seat: int) -> Counter[int]:
        """Make a histogram of one player's final scores.

        Args:
            seat: 0 for player 1, or 1 for player 2.

        Returns:
            How many finished games that player ended with each score.
        """
        games: Counter[int] = Counter()
        for score, times in self.by_score.items():
            games[score[seat]] += times
        return games


def count_games(series: GameSeries, table: NDArray[Any], endings: NDArray[Any]) -> Counts:
    """Count the games in a result table. An unfinished game is left out of the histograms."""
    piles = series.dealer.piles
    deck = piles[0] if series.dealer.shuffle and len(piles) == 1 else None
    is_finished = endings <= column.DRAW
    rows = slice(None) if is_finished.all() else is_finished  # a slice avoids a copy

    # np.bincount counts single numbers, so pack each pair as score1 * base + score2. `divmod`
    # unpacks it again.
    base = sum(len(pile) for pile in piles) + 1
    packed = table[column.SCORE1][rows] * base
    packed += table[column.SCORE2][rows]
    by_score = Counter({divmod(pair, base): games for pair, games in _histogram(packed).items()})
    if isinstance(series.rules, PointsRules):
        counts = count_points_games(series.rules, deck, int(table[column.ROUNDS, 0]), by_score)
        return replace(counts, _sources=frozenset([series]))

    wins1, wins2 = (int(np.count_nonzero(table[column.WINNER] == player)) for player in (1, 2))
    return Counts(
        rules=series.rules,
        deck=deck,
        wins=(wins1, wins2),
        draws=int(np.count_nonzero(endings == column.DRAW)),
        cycles=int(np.count_nonzero(endings == column.CYCLE)),
        cut_offs=int(np.count_nonzero(endings == column.CUT_OFF)),
        by_rounds=_histogram(table[column.ROUNDS][rows]),
        by_flips=_histogram(table[column.FLIPS][rows]),
        by_wars=_histogram(table[column.WARS][rows]),
        by_score=by_score,
        _sources=frozenset([series]),
    )


def count_scores(rules: Rules, score: IntArray) -> Counts:
    """Count points games that used the rules' own deck, given a pair of scores for each."""
    by_score = Counter((score1, score2) for score1, score2 in score.tolist())
    return count_points_games(rules, rules.deck, len(rules.deck) // 2, by_score)


def count_points_games(
    rules: Rules, deck: Hand | None, rounds: int, by_score: Counter[tuple[int, int]]
) -> Counts:
    """Count points games from their scores. Each has `rounds` rounds and no wars, and finishes."""
    by_winner: Counter[int] = Counter()
    for score, games in by_score.items():
        by_winner[higher(*score)] += games
    return Counts(
        rules=rules,
        deck=deck,
        wins=(by_winner[1], by_winner[2]),
        draws=by_winner[NOBODY],
        cycles=0,
        cut_offs=0,
        by_rounds=Counter({rounds: by_score.total()}),
        by_flips=Counter({rounds: by_score.total()}),
        by_wars=Counter({0: by_score.total()}),
        by_score=by_score,
    )


def add_counts(first: Counts, second: Counts) -> Counts:
    """Return the counts of two sets of games together."""
    return Counts(
        rules=first.rules,
        deck=first.deck if first.deck == second.deck else None,
        wins=(first.wins[0] + second.wins[0], first.wins[1] + second.wins[1]),
        draws=first.draws + second.draws,
        cycles=first.cycles + second.cycles,
        cut_offs=first.cut_offs + second.cut_offs,
        by_rounds=_add_histograms(first.by_rounds, second.by_rounds),
        by_flips=_add_histograms(first.by_flips, second.by_flips),
        by_wars=_add_histograms(first.by_wars, second.by_wars),
        by_score=_add_histograms(first.by_score, second.by_score),
        _sources=first._sources | second._sources,
    )


def _add_histograms(first: Counter[T], second: Counter[T]) -> Counter[T]:
    """Return `first + second`, but faster: `tally` does this after every chunk of games."""
    total = first.copy()
    total.update(second)
    return total


def _histogram(values: NDArray[Any]) -> Counter[int]:
    """Count how often each whole number occurs."""
    games = np.bincount(values.astype(np.intp, copy=False))  # intp is 32 bits in a browser
    seen = np.flatnonzero(games)
    return Counter(dict(zip(seen.tolist(), games[seen].tolist(), strict=True)))
