"""Measure the engines' figures in docs/performance.md. Run this on an idle computer.

python -m scripts.benchmark [PART ...] [--c PROGRAM] [--rust PROGRAM] [--pyodide FOLDER]
    [--release FOLDER]
"""

import _thread
import argparse
import shutil
import subprocess
import sys
import threading
import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import numpy as np

import warlab as wl
from warlab.rules import CHANCE_PICKUPS, Rules, choices
from warlab.simulation.fast.wasm import compile_module
from warlab.simulation.speed import time_baseline, time_preset
from warlab.simulation.workers import all_cores

HERE = Path(__file__).parents[1]
LAPS = 3  # the things compared take turns this many times, with 5 runs in each turn
FLIPS = 10_000_000  # about how many flips each timed run plays
RUST_RULES = wl.WarRules(pickup="winner_first", when_short="lose")


def best(job: Callable[[], object], repeats: int = 5) -> float:
    """The seconds that the quickest of several runs takes."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return min(times)


def python(code: str, folder: Path | None = None) -> str:
    """What some code prints in a new process. In a `folder` with a warlab, it imports that one."""
    return subprocess.check_output([sys.executable, "-c", code], text=True, cwd=folder)


def timer(play: Callable[[int], int], clock: Callable[[], float]) -> Callable[[], float]:
    """A function that measures nanoseconds per flip. `play(games)` returns its count of flips."""
    games = FLIPS * 2000 // play(2000)

    def run() -> float:
        began = clock()
        flips = play(games)
        return (clock() - began) / flips * 1e9

    return lambda: min(run() for _ in range(5))


def native(rules: str | Rules) -> Callable[[], float]:
    """A timer of `simulate` on one thread, in CPU time."""

    @cache
    def flips(games: int) -> int:  # unlike the rows of `simulate`, this counts unfinished games
        return wl.tally(rules, games=games, seed=1, progress=False).flips

    def play(games: int) -> int:
        wl.simulate(rules, games=games, seed=1, threads=1, progress=False)
        return flips(games)

    return timer(play, time.process_time)


def best_of_interleaved(timers: dict[str, Callable[[], float]]) -> dict[str, float]:
    """The best figure of each timer. They take turns, so that other load slows them equally."""
    laps = [{name: timers[name]() for name in timers} for _ in range(LAPS)]
    return {name: min(lap[name] for lap in laps) for name in timers}


def print_ratio(ns: dict[str, float], name: str, other: str, lowest: float, highest: float) -> None:
    """Print the ratio of two times, and whether it meets its target."""
    ratio = ns[name] / ns[other]
    target = f"at least {lowest}" if lowest else f"at most {highest}"
    verdict = "holds" if lowest <= ratio <= highest else "MISSED"
    print(f"{name:20} {ns[name]:5.1f} ns: {ratio:5.2f}x {other} ({ns[other]:.1f} ns), ", end="")
    print(f"{target}: {verdict}", flush=True)


def two_beats_ace(rank: int, other: int) -> bool:
    """A typical rule of one's own."""
    return rank == 2 if {rank, other} == {2, 14} else rank > other


def engines(c: str | None, rust: str | None) -> None:
    """Other programs against warlab on their own rules, and other rules against `standard`."""
    fixed = [name for name in choices("pickup") if name not in CHANCE_PICKUPS]
    cases = {name: (wl.WarRules(pickup=name), 1.5) for name in fixed}
    cases["own rule"] = wl.WarRules(beats=two_beats_ace), 2
    cases["dutch"] = wl.WarRules(windmills=2), 2.5
    rule_sets = {"standard": wl.WarRules(), "warlab on its rules": RUST_RULES}
    rule_sets |= {name: rules for name, (rules, _) in cases.items()}
    timers = {name: native(rules) for name, rules in rule_sets.items()}
    timers |= {
        name: partial(time_baseline, path) for name, path in [("C", c), ("Rust", rust)] if path
    }
    ns = best_of_interleaved(timers)
    if c:
        print_ratio(ns, "C", "standard", 3, np.inf)
    if rust:
        print_ratio(ns, "Rust", "warlab on its rules", 10, np.inf)
    for name, (_, highest) in cases.items():
        print_ratio(ns, name, "standard", 0, highest)


def browser(pyodide: Path | None) -> None:
    """The engine as WebAssembly in Chromium, against one native thread."""
    if pyodide is None:
        return
    from playwright.sync_api import sync_playwright

    from scripts.in_pyodide import run_python, start_python

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start_python(page, pyodide, compile_module())
        run_python(page, "import warlab as wl")
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable")

        def clock() -> float:
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return float(next(each["value"] for each in metrics if each["name"] == "ThreadTime"))

        def play(preset: str, games: int) -> int:
            results = f"wl.simulate({preset!r}, games={games}, seed=1, progress=False)"
            return int(run_python(page, f"int({results}.flips.sum())"))

        for preset in ("standard", "egyptian"):
            there = f"{preset} in Chromium"
            ns = best_of_interleaved(
                {there: timer(partial(play, preset), clock), "native": native(preset)}
            )
            print_ratio(ns, there, "native", 0, 2.5)


def presets() -> None:
    """Each preset against its readable engine, and on all threads against one."""
    for preset in wl.PRESETS:
        speed = time_preset(preset, seconds=6)
        print(
            f"{preset:10} {speed.one_thread:5.1f} ns a flip,"
            f" {speed.readable / speed.one_thread:,.0f}x the readable engine,"
            f" {speed.one_thread / speed.all_threads:.2f}x on {all_cores()} threads"
            f" ({speed.games_a_second:,.0f} games a second)"
        )


def without_numba() -> None:
    """A million classroom games where there is no fast engine."""
    code = "import sys, time; sys.modules['numba'] = None; from warlab import simulate\n"
    code += "began = time.process_time(); simulate(games=10**6, threads=1, progress=False)\n"
    seconds = min(float(python(code + "print(time.process_time() - began)")) for _ in range(3))
    print(f"without Numba, a million classroom games take {seconds:.2f} s")


def against_numpy(games: int = 200_000) -> None:
    """The classroom game against sorting random numbers and comparing the halves."""
    ranks, generator = np.arange(52, dtype=np.int8) % 13, np.random.default_rng(1)

    def one_liner() -> object:
        decks = ranks[generator.random((games, 52)).argsort(axis=1)]
        return np.sign(decks[:, :26] - decks[:, 26:]).sum(axis=1)

    warlab_seconds = best(lambda: wl.simulate(games=games, seed=1, threads=1, progress=False))
    print(f"classroom is {best(one_liner) / warlab_seconds:.1f}x the NumPy one-liner")


def starting_and_stopping() -> None:
    """The import, and how soon Ctrl-C acts in a run of very long games."""
    ratio = best(lambda: python("import warlab"), 9) / best(lambda: python("import numpy"), 9)
    print(f"import warlab takes {ratio:.2f}x import numpy")
    threading.Timer(2, _thread.interrupt_main).start()
    began = time.perf_counter()
    with suppress(KeyboardInterrupt):
        wl.tally(wl.WarRules(face_down=0, pickup="as_laid"), games=10**12, progress=False)
    print(f"Ctrl-C acts after {time.perf_counter() - began - 2:.2f} s")


def memory() -> None:
    """The peak memory of `tally`, and the time and memory of a long game in `replay`."""
    peak = "import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
    few, many = (
        int(python(f"import warlab; warlab.tally(games={games}, progress=False); {peak}"))
        for games in (10**7, 10**8)
    )
    print(f"tally's peak memory for 100 million games is {many / few:.2f}x that for 10 million")

    def cost(rounds: int) -> tuple[float, int]:
        rules = wl.WarRules(face_down=0, pickup="as_laid", max_rounds=rounds)
        seconds = best(lambda: wl.replay(wl.play(rules, seed=1)).close(), 3)
        tracemalloc.start()
        wl.replay(wl.play(rules, seed=1)).close()
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return seconds, most

    (seconds, size), (more_seconds, more_size) = cost(10_000), cost(100_000)
    print(
        f"100,000 rounds in replay take {more_seconds / seconds:.1f}x the time and"
        f" {more_size / size:.1f}x the memory of 10,000"
    )


def against_release(release: Path | None) -> None:
    """Each preset's time per flip, and the import, against those of an earlier release."""
    if release is None:
        return
    folders = {"now": HERE, "release": release}
    flip_timer = (
        "import time, warlab\n"
        "options = dict(rules={0!r}, seed=1, threads=1, progress=False)\n"
        "games = {1} * 2000 // warlab.tally(games=2000, **options).flips\n"
        "def seconds():\n"
        "    began = time.process_time()\n"
        "    warlab.simulate(games=games, **options)\n"
        "    return time.process_time() - began\n"
        "flips = warlab.tally(games=games, **options).flips\n"
        "print(min(seconds() for _ in range(7)) / flips * 1e9)"
    )
    import_timer = (
        "import time; began = time.perf_counter(); import warlab\n"
        "print((time.perf_counter() - began) * 1000)"
    )

    def measure(code: str, folder: Path, repeats: int) -> float:
        return min(float(python(code, folder)) for _ in range(repeats))

    cases = {name: (flip_timer.format(name, FLIPS), 1, "ns a flip") for name in wl.PRESETS}
    cases["import"] = (import_timer, 7, "ms")
    for name, (code, repeats, unit) in cases.items():
        took = best_of_interleaved(
            {when: partial(measure, code, folder, repeats) for when, folder in folders.items()}
        )
        ratio = took["now"] / took["release"]
        print(f"{name:10} {took['now']:6.2f} {unit}: {ratio:.3f}x the release's", flush=True)


def checking(release: Path | None) -> None:
    """The first `check_game` of a right game, against that of an earlier release."""
    if release is None:
        return
    code = "import sys, time; sys.path.append({!r}); import programs, warlab\n"
    code += "check = warlab.check_game; began = time.process_time()\n"
    code += "assert check(programs.{}, {!r}); print(time.process_time() - began)"

    def seconds(game: str, preset: str, folder: Path) -> float:
        return float(python(code.format(str(HERE / "tests" / "support"), game, preset), folder))

    for preset, game in [("classroom", "as_in_lesson_1"), ("homework", "popping")]:
        folders = {"now": HERE, "then": release}
        took = best_of_interleaved(
            {when: partial(seconds, game, preset, folders[when]) for when in folders}
        )
        print(
            f"check_game of a right {preset} game takes {took['now']:.3f} s:"
            f" {took['now'] / took['then']:.2f}x the release's ({took['then']:.3f} s)"
        )


def main() -> None:
    """Run the parts of the benchmark that the command line names."""
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", help="which figures to measure; by default, all")
    parser.add_argument("--c", help="the plain C program, built")
    parser.add_argument("--rust", help="the Rust simulator, built")
    parser.add_argument("--pyodide", type=Path, help="a folder with Pyodide, NumPy and tqdm")
    parser.add_argument("--release", type=Path, help="a checkout of an earlier release")
    options = parser.parse_args()
    parts: dict[str, Callable[[], None]] = {
        "engines": partial(engines, options.c, options.rust),
        "browser": partial(browser, options.pyodide),
        "presets": presets,
        "without_numba": without_numba,
        "numpy": against_numpy,
        "starting": starting_and_stopping,
        "memory": memory,
        "release": partial(against_release, options.release),
        "check_game": partial(checking, options.release),
    }
    if unknown := set(options.parts) - set(parts):
        parser.error(f"{min(unknown)} is not one of the parts: {', '.join(parts)}")
    for name in options.parts or parts:
        parts[name]()


if __name__ == "__main__":
    main()
