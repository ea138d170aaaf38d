"""From running a cell to its slider, in JupyterLab: `python -m scripts.benchmark_watch [LAPS]`.

It lives here for the sake of the browser tests' harness, and is no test: it asserts no time.
"""

import inspect
import statistics
import sys
import tempfile
import time
from textwrap import indent

from playwright.sync_api import sync_playwright

from tests.support import programs
from tests.support.lab import QUIET_BROWSER, SCREEN, running_lab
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

PAIRS = [
    ("wl.watch(popping, *wl.deal(seed=0))", "wl.replay(wl.play(endless, seed=1))"),
    ("wl.watch('war.py')", "wl.watch(on_ranks, *wl.deal(seed=0))"),
]


def seconds(notebook, cell):
    began = time.perf_counter()
    notebook.run(cell).get_by_role("slider").wait_for()
    return time.perf_counter() - began


def compare(lab, page, pair, laps):
    notebook = lab.new(page, START + FUNCTION, *pair)
    notebook.run(0)
    times = [(seconds(notebook, 1), seconds(notebook, 2)) for _ in range(laps + 1)]
    medians = list(map(statistics.median, zip(*times[1:], strict=True)))  # the first lap imports
    for cell, (code, median) in enumerate(zip(pair, medians, strict=True), start=1):
        steps = notebook.cells.nth(cell).get_by_role("slider").get_attribute("max")
        print(f"{code}, {steps} steps: {median:.2f} s")
    print(f"The first takes {medians[0] / medians[1]:.2f}x the time of the second.\n")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as home,
        running_lab(home, "--port", "0") as lab,
        sync_playwright() as playwright,
    ):
        path = program("chromium")
        browser = playwright.chromium.launch(executable_path=path, args=QUIET_BROWSER)
        (lab.folder / "war.py").write_text(SCRIPT)
        for pair in PAIRS:
            with browser.new_page(viewport=SCREEN) as page:
                compare(lab, page, pair, laps=int(sys.argv[1]) if sys.argv[1:] else 9)
