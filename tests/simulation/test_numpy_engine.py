import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import warlab as wl
from tests.support.generators import hands_for, points_rules, seeds
from warlab.simulation.numpy_engine import play_points
from warlab.simulation.result_table import table_of
from warlab.simulation.simulate import make_series


def assert_same_games(series, games):
    table = play_points(series.rules, series.dealer, series.seed, games)
    np.testing.assert_array_equal(table, table_of(series.game(index) for index in games))


@given(st.data(), points_rules, seeds, st.booleans(), st.sampled_from([0, 10**12]))
def test_same_as_readable_under_any_points_rules(data, rules, seed, shuffle, start):
    hands = data.draw(st.none() | hands_for(rules))
    assert_same_games(make_series(rules, seed, hands, None, shuffle), range(start, start + 4))


def test_same_as_readable_with_the_most_cards_allowed():
    deck = list(wl.new_deck()) * 38
    assert_same_games(make_series(wl.PointsRules(scoring="cards"), 1, None, deck, True), range(3))
