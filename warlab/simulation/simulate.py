"""Playing many games: `simulate`, `tally`, and the endless rematches of a marathon."""

import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np

from warlab.cards import HandLike
from warlab.errors import WarlabError, friendly_call_errors, whole_number
from warlab.games.dealing import make_dealer
from warlab.randomness import resolve_seed
from warlab.rules import Rules, as_rules
from warlab.simulation.result_table import ALL_COLUMNS, WINNER, IntArray
from warlab.simulation.results import Results, collect
from warlab.simulation.seeded_games import GameSeries
from warlab.simulation.totals import Totals, add_totals, total_up, totals_of
from warlab.simulation.workers import MAX_GAMES, Workers


@friendly_call_errors
def simulate(
    rules: str | Rules = "classroom",
    *,
    games: int = 10_000,
    seed: int | None = None,
    hands: "Iterable[HandLike] | None" = None,
    deck: "HandLike | None" = None,
    shuffle: bool | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Results:
    """Play many games, and keep a row for each. For totals and records alone, use `tally`.

    Args:
        rules: The name of a preset, such as "standard", or rules of your own.
        games: How many games to play.
        seed: A number that fixes the games, so that the same seed gives the same results.
        hands: Two hands of your own, in place of a deal.
        deck: A deck of your own to deal from.
        shuffle: True to shuffle your own deck or hands before each game, or False to start every
            game from the same deal. You must choose if you give a deck, or if you give hands and
            the rules leave nothing to chance.
        threads: How many threads share the games. The default is one for each core.
        executor: A `concurrent.futures` executor to play the games on, such as a Dask cluster's.
            It is given enough work for `threads` workers. Neither option changes the results.
        progress: False hides the progress bar that a long run shows.

    Returns:
        A `Results`, with each game's winner, length and score. It prints as a summary.

    Examples:
        >>> results = wl.simulate("classroom", games=1000, seed=1)
        >>> results.score.shape
        (1000, 2)
    """
    games = whole_number("games", games, 1, MAX_GAMES)
    series = make_series(rules, seed, hands, deck, shuffle, games)
    return collect(series, games, Workers(threads, executor, progress))


@friendly_call_errors
def tally(
    rules: str | Rules = "classroom",
    *,
    games: int = 10_000,
    seed: int | None = None,
    hands: "Iterable[HandLike] | None" = None,
    deck: "HandLike | None" = None,
    shuffle: bool | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Totals:
    """Play the same games as `simulate`, but keep only totals, so that any number fit in memory.

    Args:
        rules: The name of a preset, such as "standard", or rules of your own.
        games: How many games to play.
        seed: A number that fixes the games, so that the same seed gives the same results.
        hands: Two hands of your own, in place of a deal.
        deck: A deck of your own to deal from.
        shuffle: True to shuffle your own deck or hands before each game, or False to start every
            game from the same deal. You must choose if you give a deck, or if you give hands and
            the rules leave nothing to chance.
        threads: How many threads share the games. The default is one for each core.
        executor: A `concurrent.futures` executor to play the games on, such as a Dask cluster's.
            It is given enough work for `threads` workers. Neither option changes the results.
        progress: False hides the progress bar that a long run shows.

    Returns:
        A `Totals`, with the wins, histograms, sums and records. It prints as a summary.

    Examples:
        >>> wl.tally(games=1000, seed=1).wins == wl.simulate(games=1000, seed=1).wins
        True
    """
    games = whole_number("games", games, 1, MAX_GAMES)
    series = make_series(rules, seed, hands, deck, shuffle, games)
    return total_up(series, games, Workers(threads, executor, progress))


def make_series(
    rules: str | Rules,
    seed: int | None,
    hands: "Iterable[HandLike] | None" = None,
    deck: "HandLike | None" = None,
    shuffle: bool | None = None,
    games: int = MAX_GAMES,
) -> GameSeries:
    """Check the arguments of `simulate`, and return the series of games that they ask for."""
    rules = as_rules(rules)
    dealer = make_dealer(rules, hands, deck, False if shuffle is None else shuffle)
    # Playing one unshuffled deal many times is usually a mistake. The exception is chosen hands
    # under rules with chance in them, since those games still differ from each other.
    may_be_mistake = deck is not None or (hands is not None and not rules.has_chance)
    if shuffle is None and games > 1 and may_be_mistake:
        raise WarlabError(
            f"Should your {'hands' if deck is None else 'deck'} be shuffled before each game?"
            " Add shuffle=True if so, or shuffle=False to start every game from the same deal."
            " (In the warlab command: --shuffle or --no-shuffle.)"
        )
    return GameSeries(rules, dealer, resolve_seed(seed))


@dataclass(frozen=True)
class MarathonStatus:
    """A marathon so far. It is immutable, so that an interrupt can't leave it half updated.

    Attributes:
        totals: The totals of the games played, or None before the first game.
        rematches: How many games came after a game that somebody lost.
        revenges: How many of those rematches the loser won.
        last_winner: Who won the latest game: 1, 2, or 0 for nobody.
        seconds: How long the marathon has been playing.
    """

    totals: Totals | None = None
    rematches: int = 0
    revenges: int = 0
    last_winner: int = 0
    seconds: float = 0.0


def run_marathon(
    series: GameSeries, status: MarathonStatus, threads: int | None
) -> Iterator[MarathonStatus]:
    """Resume a marathon from the given status, and yield an update several times a second."""
    played = status.totals.games if status.totals else 0
    series.table(range(1), ALL_COLUMNS)  # compile, if need be, before the clock starts
    began = time.perf_counter() - status.seconds
    job = partial(_play_chunk, series, played)
    for _, (totals, winners) in Workers(threads, progress=False).run(job, MAX_GAMES):
        previous = np.append(status.last_winner, winners[:-1])  # who won the game before each
        status = MarathonStatus(
            totals=add_totals(status.totals, totals) if status.totals else totals,
            rematches=status.rematches + int(np.count_nonzero(previous)),
            # A winner is 0, 1 or 2, so the sum is 1 + 2 only if one game's loser won the next.
            revenges=status.revenges + int(np.count_nonzero(previous + winners == 1 + 2)),
            last_winner=int(winners[-1]),
            seconds=time.perf_counter() - began,
        )
        yield status


def _play_chunk(series: GameSeries, played: int, chunk: range) -> tuple[Totals, IntArray]:
    games = range(played + chunk.start, played + chunk.stop)
    table = series.table(games, ALL_COLUMNS)
    return totals_of(series, games, table), table[WINNER]
