"""How some games came out, counted: all that a summary or a histogram needs."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from warlab.cards import Hand
from warlab.rules import Rules
from warlab.simulation import result_table as column
from warlab.simulation.result_table import GameRows
from warlab.simulation.series import Series


@dataclass(frozen=True, kw_only=True, repr=False)
class Counts:
    """The histograms hold finished games only. Endless and cut-off games are counted apart."""

    rules: Rules
    deck: Hand | None  # what was shuffled and dealt; None if the hands were set some other way
    wins: tuple[int, int]
    draws: int
    cycles: int
    cut_offs: int
    by_rounds: Counter[int]  # {rounds: games}
    by_wars: Counter[int]  # {wars: games}
    by_score: Counter[tuple[int, int]]  # {(score 1, score 2): games}

    @property
    def finished(self) -> int:
        """How many games ended in a win or a draw."""
        return sum(self.wins) + self.draws

    @property
    def games(self) -> int:
        """How many games were played."""
        return self.finished + self.cycles + self.cut_offs

    def by_one_score(self, seat: int) -> Counter[int]:
        """{score: games} for player 1, whose seat is 0, or for player 2."""
        games: Counter[int] = Counter()
        for score, times in self.by_score.items():
            games[score[seat]] += times
        return games


def count_games(series: Series, table: GameRows, endings: GameRows) -> Counts:
    """Count the games of a table."""
    by_ending = np.bincount(endings.astype(np.intp), minlength=len(column.ENDINGS)).tolist()
    _, wins1, wins2 = np.bincount(table[column.WINNER].astype(np.intp), minlength=3).tolist()
    finished = endings <= column.DRAW
    base = int(table[column.SCORE2].max()) + 1
    scores = _histogram((table[column.SCORE1] * base + table[column.SCORE2])[finished])
    piles = series.dealer.piles
    return Counts(
        rules=series.rules,
        deck=piles[0] if series.dealer.shuffle and len(piles) == 1 else None,
        wins=(wins1, wins2),
        draws=by_ending[column.DRAW],
        cycles=by_ending[column.CYCLE],
        cut_offs=by_ending[column.CUT_OFF],
        by_rounds=_histogram(table[column.ROUNDS][finished]),
        by_wars=_histogram(table[column.WARS][finished]),
        by_score=Counter({divmod(pair, base): games for pair, games in scores.items()}),
    )


def count_scores(rules: Rules, score: GameRows) -> Counts:
    """Count points games of which only the scores are known."""
    first, second = score.T
    return Counts(
        rules=rules,
        deck=rules.deck,
        wins=(int(np.sum(first > second)), int(np.sum(second > first))),
        draws=int(np.sum(first == second)),
        cycles=0,
        cut_offs=0,
        by_rounds=Counter({len(rules.deck) // 2: len(score)}),
        by_wars=Counter({0: len(score)}),
        by_score=Counter((a, b) for a, b in score.tolist()),
    )


def add_counts(first: Counts, second: Counts) -> Counts:
    """The counts of both lots of games together."""
    return Counts(
        rules=first.rules,
        deck=first.deck if first.deck == second.deck else None,
        wins=(first.wins[0] + second.wins[0], first.wins[1] + second.wins[1]),
        draws=first.draws + second.draws,
        cycles=first.cycles + second.cycles,
        cut_offs=first.cut_offs + second.cut_offs,
        by_rounds=first.by_rounds + second.by_rounds,
        by_wars=first.by_wars + second.by_wars,
        by_score=first.by_score + second.by_score,
    )


def _histogram(values: GameRows) -> Counter[int]:
    games = np.bincount(values.astype(np.intp))  # a browser's NumPy counts in 32 bits
    seen = np.flatnonzero(games)
    return Counter(dict(zip(seen.tolist(), games[seen].tolist(), strict=True)))
