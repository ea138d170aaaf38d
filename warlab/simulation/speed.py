"""How fast this computer plays each preset."""

import json
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from warlab.errors import WarlabError, is_number
from warlab.games.play import play
from warlab.simulation.simulate import simulate
from warlab.simulation.workers import all_cores

REPEATS = 5  # the best is kept, as other programs can only slow a run down
MAX_GAMES = 2_000_000

Engine = Callable[[int], int]  # plays so many games, and returns their flips


@dataclass(frozen=True)
class Speed:
    """One preset's speed. The times are nanoseconds a flip, by the clock on the wall."""

    preset: str
    readable: float
    one_thread: float
    all_threads: float
    games_a_second: float  # on all threads


def time_preset(preset: str, seconds: float) -> Speed:
    """Time the readable engine, and `simulate` on one thread and on all, for about this long."""

    def readable(games: int) -> int:
        return sum(play(preset, seed=seed).flips for seed in range(games))

    def fast(games: int, threads: int) -> int:
        results = simulate(preset, games=games, seed=1, threads=threads, progress=False)
        return int(results.flips.sum())

    fast(1, 1)  # compiling isn't timed
    engines: list[Engine] = [readable, partial(fast, threads=1), partial(fast, threads=all_cores())]
    counts = [_games_in(engine, seconds / len(engines) / REPEATS) for engine in engines]
    # The engines take turns, so that a busy spell doesn't slow all the runs of just one.
    laps = [list(map(_run, engines, counts)) for _ in range(REPEATS)]
    best = [min(runs) for runs in zip(*laps, strict=True)]
    slow, one, every = (taken / flips * 1e9 for taken, flips in best)
    return Speed(preset, slow, one, every, counts[-1] / best[-1][0])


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


def _run(engine: Engine, games: int) -> tuple[float, int]:
    """The seconds that these games take, and their flips."""
    began = time.perf_counter()
    flips = engine(games)
    return time.perf_counter() - began, flips


def _games_in(engine: Engine, seconds: float) -> int:
    """About how many games the engine plays in this time."""
    games = 1
    while (taken := _run(engine, games)[0]) < seconds / 8 and games < MAX_GAMES:
        games *= 4
    return max(1, min(int(games * seconds / taken), MAX_GAMES))
