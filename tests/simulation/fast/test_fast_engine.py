import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import warlab as wl
from tests.support.generators import any_rules, hands_for, seeds
from tests.support.needs import python
from warlab.simulation.result_table import (
    ALL_COLUMNS,
    CYCLE,
    ENDING,
    PLAIN_COLUMNS,
    ROUNDS,
    table_of,
)
from warlab.simulation.simulate import make_series

pytest.importorskip("numba")

common_war = st.builds(
    wl.WarRules,
    ranks=st.integers(2, 13),
    face_down=st.integers(0, 4),
    jokers=st.integers(0, 4),
    max_rounds=st.sampled_from([1, 63, 64, 65, 300]),
)


def assert_same_games(series, games):
    expected = table_of(series.game(index) for index in games)
    np.testing.assert_array_equal(series.table(games, ALL_COLUMNS), expected)
    np.testing.assert_array_equal(series.table(games, PLAIN_COLUMNS), expected[:PLAIN_COLUMNS])
    dealt = series.dealt_ranks(np.array(games))
    assert [ranks[-1].tolist() for ranks in dealt] == [h.ranks for h in series.hands(games[-1])]


@pytest.mark.slow
@settings(max_examples=500)
@given(st.data(), any_rules | common_war, seeds, st.booleans(), st.sampled_from([0, 10**12]))
def test_same_as_readable_under_any_rules(data, rules, seed, shuffle, start):
    hands = data.draw(st.none() | hands_for(rules))
    assert_same_games(make_series(rules, seed, hands, None, shuffle), range(start, start + 4))


@pytest.mark.slow
@pytest.mark.parametrize("preset", wl.PRESETS)
def test_same_as_readable_under_each_preset(preset):
    assert_same_games(make_series(preset, 1), range(40))


@pytest.mark.parametrize("max_rounds", range(1, 12))
def test_same_as_readable_when_a_cycle_closes_near_the_cut_off(max_rounds):
    rules = wl.WarRules(ranks=3, suits=2, face_down=0, pickup="seat_order", max_rounds=max_rounds)
    assert_same_games(make_series(rules, 1), range(200))


@pytest.mark.parametrize("pickup", ["seat_order", "as_laid"])
def test_same_as_readable_when_a_long_game_cycles_near_the_cut_off(pickup):
    series = make_series(wl.WarRules(pickup=pickup, max_rounds=3000), 1)
    table = series.table(range(200), PLAIN_COLUMNS)
    late = np.flatnonzero((table[ENDING] == CYCLE) & (table[ROUNDS] > 600))
    assert len(late) >= 3
    for index in late[:3].tolist():
        for beyond in (-1, 0, 1, 70, 1000):
            rules = replace(series.rules, max_rounds=int(table[ROUNDS, index]) + beyond)
            assert_same_games(replace(series, rules=rules), range(index, index + 1))


def test_same_as_readable_when_the_period_is_long():
    series = make_series(wl.WarRules(pickup="seat_order", max_rounds=2500), 1)
    cycles = np.flatnonzero(wl.simulate(series.rules, games=24, seed=1).ending == "cycle").tolist()
    assert max(series.game(index).cycle_length for index in cycles) > 1024
    assert_same_games(series, range(24))


@pytest.mark.parametrize(("face_down", "index", "period"), [(3, 95, 8800), (0, 91, 52)])
def test_same_as_readable_when_a_cycle_shows_only_in_a_long_game(face_down, index, period):
    series = make_series(wl.WarRules(pickup="seat_order", face_down=face_down), 1)
    game = series.game(index)
    assert game.cycle_length == period and game.rounds > 9000
    assert_same_games(series, range(index, index + 1))


def test_same_as_readable_on_casellas_deal():
    famous = wl.famous_deal("casella")
    assert_same_games(make_series(famous.rules, 1, famous.hands, None, False), range(1))


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["standard", "homework", "egyptian"])
def test_same_as_readable_with_the_most_cards_allowed(rules):
    hands = [["A"] * 999 + ["K"], ["A"] * 999 + ["2"]]
    assert_same_games(make_series(rules, 1, hands, None, False), range(1))


@pytest.mark.slow
def test_same_as_readable_in_a_long_game_with_huge_wars():
    rules = wl.WarRules(face_down=300, max_rounds=6000)
    assert_same_games(make_series(rules, 1, None, list(wl.new_deck()) * 38, True), range(20))
    assert_same_games(make_series("standard", 1, None, list(wl.new_deck()) * 4, True), range(4))


@pytest.mark.exhaustive
def test_all_of_that_with_bounds_checks_on(tmp_path):
    env = os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    command = [sys.executable, "-m", "pytest", "-q", __file__, "-k", "same_as_readable"]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_without_numba_the_results_are_the_same_and_one_line_says_why():
    show = "[(warlab.tally(p, games=20, seed=1), warlab.simulate(p, games=2, seed=1).dealt_ranks())"
    show += " for p in warlab.PRESETS]"
    printed, notice = python(
        f"import sys; sys.modules['numba'] = None; import warlab; print({show})"
    )
    assert printed == f"{eval(show, {'warlab': wl})}\n"
    assert notice.count("\n") == 1 and "Numba" in notice


def test_without_numba_points_games_need_no_notice():
    code = "import sys; sys.modules['numba'] = None; import warlab"
    printed, notice = python(f"{code}; print(warlab.tally(games=100_000, seed=1))")
    assert (printed, notice) == (f"{wl.tally(games=100_000, seed=1)}\n", "")


def test_same_as_readable_when_the_newest_card_is_picked_up_first():
    rules = wl.WarRules(pickup="newest_first", max_rounds=600)
    assert_same_games(make_series(rules, 1), range(10))
