"""Time `watch` in real JupyterLab, from running a cell to seeing its slider.

Run it from the project's folder, as `python -m scripts.benchmark_watch [REPEATS]`. It prints the
median time of each cell in a pair, and their ratio.
"""

import inspect
import statistics
import sys
import tempfile
import time
from textwrap import indent

from playwright.sync_api import Page, sync_playwright

from tests.support import programs
from tests.support.lab import QUIET_BROWSER, SCREEN, Lab, Notebook, running_lab
from tests.support.needs import program

START = f"""import warlab as wl
{inspect.getsource(programs.who_won)}
{inspect.getsource(programs.popping)}
endless = wl.WarRules(face_down=0, pickup="as_laid", max_rounds=2000)
"""
# The same game twice: as a script with 52 card objects, and as a function of plain ranks.
GAME = """table = []
for turn in range(800):
    left = pile1.pop(0)
    right = pile2.pop(0)
    table += [left, right]
    if left{rank} > right{rank} and len(pile2) > 5 or len(pile1) < 5:
        pile1.extend(table)
    else:
        pile2.extend(table)
    table = []
"""
SCRIPT = """import random
SUITS = ["Hearts", "Diamonds", "Spades", "Clubs"]
RANKS = "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace".split()
class Card:
    def __init__(self, suit, rank):
        self.suit, self.rank, self.value = suit, rank, RANKS.index(rank) + 2
deck = [Card(suit, rank) for suit in SUITS for rank in RANKS]
random.Random(0).shuffle(deck)
pile1, pile2 = deck[:26], deck[26:]
""" + GAME.format(rank=".value")
FUNCTION = "def on_ranks(pile1, pile2):\n" + indent(GAME.format(rank=""), "    ")
# A loop that has lost its `i = i + 1`, so that it runs until the line limit.
STUCK = """def stuck(A, B):
    i = score = 0
    while i < 26:
        if A[i] > B[i]:
            score += 1
"""

PAIRS = [
    ("wl.watch(popping, *wl.deal(seed=0))", "wl.replay(wl.play(endless, seed=1))"),
    ("wl.watch('war.py')", "wl.watch(on_ranks, *wl.deal(seed=0))"),
    ("wl.watch(stuck, *wl.deal(seed=0))", "wl.watch(popping, *wl.deal(seed=0))"),
]


def seconds_to_slider(notebook: Notebook, cell: int) -> float:
    """Run a cell, and return the time until its widget's slider appears."""
    began = time.perf_counter()
    notebook.run(cell).get_by_role("slider").wait_for()
    return time.perf_counter() - began


def compare(lab: Lab, page: Page, pair: tuple[str, str], repeats: int) -> None:
    """Run the two cells in turn, and print their median times."""
    notebook = lab.new(page, START + FUNCTION + STUCK, *pair)
    notebook.run(0)
    times = [[seconds_to_slider(notebook, cell) for cell in (1, 2)] for _ in range(repeats + 1)]
    # The first repeat is left out, because it includes the imports.
    medians = [statistics.median(column) for column in zip(*times[1:], strict=True)]
    for cell, (code, median) in enumerate(zip(pair, medians, strict=True), start=1):
        steps = notebook.cells.nth(cell).get_by_role("slider").get_attribute("max")
        print(f"{code}, {steps} steps on the slider: {median:.2f} s")
    print(f"The first takes {medians[0] / medians[1]:.2f}x the time of the second.\n")


def main() -> None:
    """Start JupyterLab and Chromium, and compare each pair of cells."""
    repeats = int(sys.argv[1]) if sys.argv[1:] else 9
    with (
        tempfile.TemporaryDirectory() as home,
        running_lab(home, "--port", "0") as lab,
        sync_playwright() as playwright,
    ):
        path = program("chromium")
        browser = playwright.chromium.launch(executable_path=path, args=QUIET_BROWSER)
        (lab.folder / "war.py").write_text(SCRIPT)
        for pair in PAIRS:
            with browser.new_page() as page:
                page.set_viewport_size({"width": SCREEN["width"], "height": SCREEN["height"]})
                compare(lab, page, pair, repeats)


if __name__ == "__main__":
    main()
