"""The live site beside the last release's: `python scripts/benchmark_live_site.py`.

It times visits from the link to lesson 1's first chart, an ordinary loop, and ■, in Chromium. With
geckodriver on the PATH it times ■ in Firefox too. It lives here for the sake of the browser tests'
harness, and is no test: it asserts no time.
"""

import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.support.live import (
    ENDLESS,
    export_release,
    first_card,
    open_browser,
    pyodide_folder,
    served,
)
from tests.support.other_browsers import firefox, lesson_one
from warlab.publish.site.export import export_site

ROUNDS = 3
LAPS = 7  # of the loop, since a single second is easily disturbed
CHART = "img[src^='data:image/png']"
LOOP = """import time
start, total = time.perf_counter(), 0
for i in range(5_000_000):
    total += i % 13
print(time.perf_counter() - start)"""


def two_visits(playwright, site, profile):
    """A new student's figures. The browser is closed between her visits."""
    figures = {}
    with served(site) as server:
        for visit in ("First visit", "Return visit"):
            with open_browser(playwright, profile) as browser:
                server.sent, start = 0, time.perf_counter()
                lesson = first_card(server.url, browser, CHART)
                figures[f"{visit}, s"] = time.perf_counter() - start
                figures[f"{visit}, MB"] = server.sent / 1e6
                laps = [float(lesson.run(LOOP).inner_text()) for _ in range(LAPS)]
                figures[f"{visit}'s loop, s"] = median(laps)
    return figures


def time_stops(browser_name, lesson, wait_for_cell):
    for name, code in ENDLESS.items():
        times = []
        for _ in range(ROUNDS):
            cell = lesson.start_endless(code)
            start = time.perf_counter()
            lesson.press_stop()
            wait_for_cell(cell)
            times.append(time.perf_counter() - start)
        print(f"{browser_name}, the slowest of {ROUNDS} stops of {name}: {max(times):.2f} s")


def main(home, playwright):
    release, now = home / "release site", home / "site"
    export_release(release, home)
    export_site(now, live=True, pyodide=pyodide_folder())
    runs = {release: [], now: []}
    for number in range(ROUNDS):
        for site, figures in runs.items():
            figures.append(two_visits(playwright, site, home / f"{site.name} {number}"))
    print(f"{f'Median of {ROUNDS}':24}{'release':>10}{'now':>10}{'ratio':>10}")
    for name in runs[now][0]:
        old, new = (median(figures[name] for figures in runs[site]) for site in (release, now))
        ratio = f"{new / old:.2f}" if old > 0.1 else ""
        print(f"{name:24}{old:10.2f}{new:10.2f}{ratio:>10}")
    with served(now) as server:
        with open_browser(playwright, home / "stops") as browser:
            lesson = first_card(server.url, browser)
            time_stops("Chromium", lesson, lesson.finish)
        if shutil.which("geckodriver"):
            with lesson_one(server.url, firefox) as other:
                time_stops("Firefox", other, lambda _: other.finish())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as running:
        main(Path(scratch), running)
