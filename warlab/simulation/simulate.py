"""Playing many games: `simulate`, `tally`, and the endless rematches of a marathon."""

import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np

from warlab.cards import HandLike
from warlab.chance import resolve_seed
from warlab.errors import friendly_call_errors, whole_number
from warlab.games.dealing import make_dealer
from warlab.rules import Rules, as_rules
from warlab.simulation.result_table import ALL_COLUMNS, WINNER, GameRows
from warlab.simulation.results import Results, collect
from warlab.simulation.series import Series
from warlab.simulation.totals import Totals, joined, total_up, totals_of
from warlab.simulation.workers import MAX_GAMES, Workers


@friendly_call_errors
def simulate(
    rules: str | Rules = "classroom",
    *,
    games: int = 10_000,
    seed: int | None = None,
    hands: "Iterable[HandLike] | None" = None,
    deck: "HandLike | None" = None,
    shuffle: bool = False,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Results:
    """Play many games, and keep a row for each.

    `rules`, `hands`, `deck` and `shuffle` are as for `play`. The games are shared among `threads`
    (by default, one a core), or sent to an `executor`, which is kept as busy as `threads` workers.
    Neither changes the results. `progress=False` hides the bar that long runs show.

    >>> results = wl.simulate("classroom", games=1000, seed=1)
    >>> results.score.shape
    (1000, 2)
    """
    series = make_series(rules, seed, hands, deck, shuffle)
    games = whole_number("games", games, 1, MAX_GAMES)
    return collect(series, games, Workers(threads, executor, progress))


@friendly_call_errors
def tally(
    rules: str | Rules = "classroom",
    *,
    games: int = 10_000,
    seed: int | None = None,
    hands: "Iterable[HandLike] | None" = None,
    deck: "HandLike | None" = None,
    shuffle: bool = False,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Totals:
    """Play the same games as `simulate`, but keep only totals, so that any number will fit.

    >>> wl.tally(games=1000, seed=1).wins == wl.simulate(games=1000, seed=1).wins
    True
    """
    series = make_series(rules, seed, hands, deck, shuffle)
    games = whole_number("games", games, 1, MAX_GAMES)
    return total_up(series, games, Workers(threads, executor, progress))


def make_series(
    rules: str | Rules,
    seed: int | None,
    hands: "Iterable[HandLike] | None" = None,
    deck: "HandLike | None" = None,
    shuffle: bool = False,
) -> Series:
    """The series of games that these arguments ask for, checked."""
    rules = as_rules(rules)
    return Series(rules, make_dealer(rules, hands, deck, shuffle), resolve_seed(seed))


@dataclass(frozen=True)
class Standing:
    """A marathon so far. It is replaced whole, so a stop at any moment leaves it consistent."""

    totals: Totals | None = None
    rematches: int = 0  # games that followed a game with a loser
    revenges: int = 0  # those that the loser won
    last_winner: int = 0
    seconds: float = 0.0


def run_marathon(series: Series, standing: Standing, threads: int | None) -> Iterator[Standing]:
    """Go on from this standing, and yield a new one several times a second."""
    played = standing.totals.games if standing.totals else 0
    series.table(range(1), ALL_COLUMNS)  # any compiling is done before the clock starts
    began = time.perf_counter() - standing.seconds
    job = partial(_play, series, played)
    for _, (totals, winners) in Workers(threads, progress=False).run(job, MAX_GAMES):
        before = np.append(standing.last_winner, winners[:-1])
        standing = Standing(
            totals=joined(standing.totals, totals) if standing.totals else totals,
            rematches=standing.rematches + int(np.count_nonzero(before)),
            revenges=standing.revenges + int(np.count_nonzero(before + winners == 1 + 2)),
            last_winner=int(winners[-1]),
            seconds=time.perf_counter() - began,
        )
        yield standing


def _play(series: Series, played: int, chunk: range) -> tuple[Totals, GameRows]:
    games = range(played + chunk.start, played + chunk.stop)
    table = series.table(games, ALL_COLUMNS)
    return totals_of(series, games, table), table[WINNER]
