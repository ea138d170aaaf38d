"""Measuring how fast this computer plays each preset, for `warlab bench`."""

import json
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from warlab.errors import WarlabError, is_number
from warlab.games.play import play
from warlab.simulation.simulate import simulate, tally
from warlab.simulation.workers import all_cores

REPEATS = 5  # the fastest run is kept, since other programs can only slow a run down
MAX_GAMES = 2_000_000

PlayGames = Callable[[int], object]  # plays the given number of games


@dataclass(frozen=True)
class Speed:
    """One preset's speed. The times are wall-clock nanoseconds for each flip.

    Attributes:
        preset: The preset's name.
        readable: The time taken by the readable engine, which `play` uses.
        one_thread: The time taken by `simulate` on one thread.
        all_threads: The time taken by `simulate` on all cores.
        games_a_second: How many games `simulate` plays in a second, on all cores.
    """

    preset: str
    readable: float
    one_thread: float
    all_threads: float
    games_a_second: float


def time_preset(preset: str, seconds: float) -> Speed:
    """Time the readable engine, and `simulate` on one core and on all, for about this long."""

    def readable(games: int) -> int:
        return sum(play(preset, seed=seed).flips for seed in range(games))

    def fast(games: int, threads: int) -> None:
        simulate(preset, games=games, seed=1, threads=threads, progress=False)

    fast(1, 1)  # compiling isn't timed
    ways: list[PlayGames] = [readable, partial(fast, threads=1), partial(fast, threads=all_cores())]
    games = [_games_that_fit_in(way, seconds / len(ways) / REPEATS) for way in ways]
    # Time the three in rotation, so that a busy moment doesn't slow every run of just one of them.
    timings = [list(map(_seconds_for, ways, games)) for _ in range(REPEATS)]
    best = [min(runs) for runs in zip(*timings, strict=True)]
    # Unlike `simulate`, `tally` also counts the flips that were made in unfinished games.
    flips = [readable(games[0])]
    flips += [tally(preset, games=n, seed=1, progress=False).flips for n in games[1:]]
    per_flip = [taken / n * 1e9 for taken, n in zip(best, flips, strict=True)]
    return Speed(preset, per_flip[0], per_flip[1], per_flip[2], games[-1] / best[-1])


def time_baseline(program: str) -> float:
    """Run a program that prints JSON with "ns_per_flip" in it, and return its best figure."""
    try:
        runs = [
            subprocess.run([program], capture_output=True, check=True, timeout=60)
            for _ in range(REPEATS)
        ]
        best = min(json.loads(run.stdout)["ns_per_flip"] for run in runs)
    except (OSError, subprocess.SubprocessError) as error:
        raise WarlabError(f"The baseline didn't run: {error}") from None
    except (ValueError, LookupError, TypeError):
        best = None
    if not (is_number(best) and best > 0):
        raise WarlabError('The baseline must print JSON such as {"ns_per_flip": 16.0}.')
    return best


def _seconds_for(play_games: PlayGames, games: int) -> float:
    began = time.perf_counter()
    play_games(games)
    return time.perf_counter() - began


def _games_that_fit_in(play_games: PlayGames, seconds: float) -> int:
    """Return about how many games can be played in this time."""
    games = 1
    while (taken := _seconds_for(play_games, games)) < seconds / 8 and games < MAX_GAMES:
        games *= 4
    return max(1, min(int(games * seconds / taken), MAX_GAMES))
