"""Compare the live site with the last release's: `python -m scripts.benchmark_live_site`.

A new student follows the link to lesson 1 in Chromium and runs its cells until one draws a chart.
The student comes back twice: once to the same site, and once after the teacher has corrected one
word and deployed the site again. Like GitHub Pages, the server then gives every file a new ETag.

With --stops, it times the stop button instead, in Chromium and (if geckodriver is there) Firefox.
It needs the extras "test" and "web", and WARLAB_PYODIDE.
"""

import shutil
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Playwright, sync_playwright

from tests.support.live import (
    ENDLESS,
    PROJECT,
    change_one_word,
    export_with,
    first_card,
    open_browser,
    served,
    unpack_release,
)
from tests.support.other_browsers import firefox, lesson_one

Figures = dict[str, float]
CHART = "img[src^='data:image/png']"
LOOP_REPEATS = 5  # a single run of about a second is easily disturbed
TIMED_LOOP = """import time
start, total = time.perf_counter(), 0
for i in range(5_000_000):
    total += i % 13
print(time.perf_counter() - start)"""


def export_twice(source: Path) -> tuple[Path, Path]:
    """Export with the warlab in `source`, before and after correcting a word of its lesson 1."""
    original, corrected = source / "original site", source / "corrected site"
    export_with(source, original)
    change_one_word(source / "notebooks/01_the_classroom_game.ipynb")
    export_with(source, shutil.copytree(original, corrected))
    return original, corrected


def three_visits(playwright: Playwright, original: Path, corrected: Path, profile: Path) -> Figures:
    """Measure one student's visits. The browser is closed in between."""
    figures = {}
    with served(original, max_age=0) as server:  # as if every visit were on another day
        for visit in ("First visit", "Return visit", "After a redeploy"):
            if visit == "After a redeploy":
                server.deploy(corrected)
            with open_browser(playwright, profile) as browser:
                server.sent, start = 0, time.perf_counter()
                lesson = first_card(server.url, browser, CHART)
                figures[f"{visit}, s"] = time.perf_counter() - start
                figures[f"{visit}, MB"] = server.sent / 1e6
                if visit == "Return visit":
                    runs = [lesson.run(TIMED_LOOP).inner_text() for _ in range(LOOP_REPEATS)]
                    figures["A loop on that visit, s"] = median(map(float, runs))
                lesson.page.wait_for_timeout(1500)  # for the compiled modules to be saved
    return figures


def compare_visits(playwright: Playwright, scratch: Path, rounds: int) -> None:
    """Print a table of both versions' figures. They take turns, so both meet the same load."""
    for name in ("warlab", "data", "notebooks"):
        shutil.copytree(PROJECT / name, scratch / "now" / name)
    unpack_release(scratch / "release")
    sites = {version: export_twice(scratch / version) for version in ("release", "now")}
    results: dict[str, list[Figures]] = {version: [] for version in sites}
    for number in range(rounds):
        for version, (original, corrected) in sites.items():
            profile = scratch / version / f"profile {number}"
            results[version].append(three_visits(playwright, original, corrected, profile))
    print(f"{f'Median of {rounds}':26}{'release':>10}{'now':>10}{'ratio':>10}")
    for name in results["now"][0]:
        old, new = (median(run[name] for run in runs) for runs in results.values())
        ratio = f"{new / old:.2f}" if old > 0.1 else ""
        print(f"{name:26}{old:10.2f}{new:10.2f}{ratio:>10}")


def time_stops(name: str, lesson: Any, wait_for_cell: Callable[[Any], object], rounds: int) -> None:
    """Print how long ■ takes to stop each kind of endless loop, in the browser called `name`."""
    for loop, code in ENDLESS.items():
        times = []
        for _ in range(rounds):
            cell = lesson.start_endless(code)
            start = time.perf_counter()
            lesson.press_stop()
            wait_for_cell(cell)
            times.append(time.perf_counter() - start)
        print(f"{name}, the slowest of {rounds} stops of {loop}: {max(times):.2f} s")


def time_stops_in_each_browser(playwright: Playwright, scratch: Path, rounds: int) -> None:
    """Time the stop button on this version's site."""
    export_with(PROJECT, scratch / "site")
    with served(scratch / "site") as server:
        with open_browser(playwright, scratch / "profile") as browser:
            lesson = first_card(server.url, browser)
            time_stops("Chromium", lesson, lesson.finish, rounds)
        if shutil.which("geckodriver"):
            with lesson_one(server.url, firefox) as in_firefox:
                time_stops("Firefox", in_firefox, lambda _: in_firefox.finish(), rounds)


def main() -> None:
    """Run the part that the command line asks for."""
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2, help="students, or presses of each stop")
    parser.add_argument("--stops", action="store_true", help="time the stop button")
    options = parser.parse_args()
    measure = time_stops_in_each_browser if options.stops else compare_visits
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        measure(playwright, Path(scratch), options.rounds)


if __name__ == "__main__":
    main()
