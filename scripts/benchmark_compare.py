"""Time `compare` on nine sets of games, against simulating one of them.

    python -m scripts.benchmark_compare [GAMES]

The default is a million games in each set. The time of `compare` includes counting the games and
printing the table. The exit status is 1 if it is not the quicker of the two for some preset.
"""

import sys
import time

import warlab as wl

PRESETS = ("classroom", "beggar", "standard")  # the first two are the quickest to simulate
SETS, REPEATS = 9, 3


def measure(preset: str, games: int) -> tuple[float, float]:
    """Return the seconds taken by the quickest of nine simulations, and by comparing them all."""
    sets, seconds = {}, []
    for number in range(SETS):
        began = time.perf_counter()
        # One seed for all is the slower case, because `compare` then measures correlations.
        sets[number] = wl.simulate(preset, games=games, seed=1, progress=False)
        seconds.append(time.perf_counter() - began)
    began = time.perf_counter()
    repr(wl.compare(sets))
    return min(seconds), time.perf_counter() - began


def main() -> int:
    """Print a line for each preset, and return the exit status."""
    games = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    ratios = []
    for preset in PRESETS:
        runs = [measure(preset, games) for _ in range(REPEATS)]
        simulating, comparing = (min(times) for times in zip(*runs, strict=True))
        ratios.append(comparing / simulating)
        print(
            f"{preset:10} simulate one set {simulating:6.3f} s, compare {SETS} sets"
            f" {comparing:6.3f} s, ratio {ratios[-1]:.2f}"
        )
    return int(max(ratios) >= 1)


if __name__ == "__main__":
    sys.exit(main())
