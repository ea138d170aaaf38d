"""The fast engine as WebAssembly, in Chromium. NumPy's own integers have 32 bits there."""

import os
from pathlib import Path

import pytest

import warlab as wl
from scripts.in_pyodide import run_python, start_python
from warlab.simulation.fast.wasm import compile_module

pytestmark = pytest.mark.exhaustive

GAMES = """
def two_beats_ace(rank, other):
    return rank == 2 if {rank, other} == {2, 14} else rank > other

cases = [(preset, {}) for preset in wl.PRESETS]
cases += [(wl.WarRules(pickup=name, max_rounds=3000), {}) for name in choices("pickup")]
cases += [(wl.WarRules(when_short=name, windmills=4), {}) for name in choices("when_short")]
cases += [
    (wl.WarRules(beats=two_beats_ace, aces="low", max_rounds=99, at_limit="most_cards"), {}),
    (wl.PointsRules(beats=two_beats_ace, scoring="cards", deal="alternate"), {}),
    (wl.EgyptianRules(reflexes=(3, 1)), {}),
    ("standard", {"hands": ["A K 5 5 2", "Q 5 5 3"], "shuffle": True}),
    (wl.WarRules(max_rounds=999), {"deck": list(wl.new_deck()) * 38, "shuffle": True}),
]
answers = []
for rules, cards in cases:
    results = wl.simulate(rules, games=300, seed=2**32 - 1, progress=False, **cards)
    totals = wl.tally(rules, games=300, seed=5, progress=False, **cards)
    far = make_series(rules, 1).table(range(10**15, 10**15 + 3), 12)
    dealt = [hand[-1].tolist() for hand in results.dealt_ranks()]
    scores = str(results.score.tolist())  # as text, because NaN is not equal to itself
    answers.append([str(results), str(totals), scores, far.tolist(), dealt])
answers.append(str(wl.compare({"rows": results, "totals": totals, "list": [9, None]})))
answers.append(str(wl.tally(games=200_000, seed=1, progress=False)))
"""
IMPORTS = """
import warlab as wl
from warlab.simulation.simulate import make_series
from warlab.rules import choices
"""
SOME = "str([wl.simulate(name, games=5, seed=1).rounds.tolist() for name in ('dutch', 'beggar')])"


@pytest.fixture(scope="module")
def pyodide():
    if not os.environ.get("WARLAB_PYODIDE"):
        pytest.skip("set WARLAB_PYODIDE to the folder of a Pyodide with NumPy and tqdm")
    return Path(os.environ["WARLAB_PYODIDE"])


@pytest.fixture(scope="module")
def module(pyodide):
    return compile_module()


def test_the_games_are_those_of_a_laptop(page, pyodide, module):
    here = {}
    exec(IMPORTS + GAMES, here)
    start_python(page, pyodide, module)
    there = run_python(page, IMPORTS + GAMES + "repr(answers)")
    assert page.evaluate("notices") == []
    assert eval(there) == here["answers"]


@pytest.mark.parametrize("fault", ["didn't load", "failed its check"])
def test_with_a_bad_module_the_readable_engine_plays_and_says_so(page, pyodide, module, fault):
    start_python(page, pyodide, module[:-999] if fault == "didn't load" else module)
    if fault == "failed its check":  # as if the module had been compiled from other source
        run_python(
            page, "from warlab.simulation.fast import state; state.PICKUPS['random'] = (2, 0)"
        )
    points = "str(wl.tally(games=50_000, seed=1, progress=False))"
    assert run_python(page, IMPORTS + points) == eval(points, {"wl": wl})
    assert page.evaluate("notices") == []
    assert run_python(page, SOME) == eval(SOME, {"wl": wl})
    [notice] = page.evaluate("notices")
    assert fault in notice
