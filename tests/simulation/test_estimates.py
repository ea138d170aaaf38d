"""An interval is printed only where it holds the truth about 95 times in 100."""

import math
from collections import Counter

import numpy as np
import pytest
from scipy import stats

import warlab as wl
from warlab.simulation.estimates import mean, share


@pytest.mark.parametrize("tries", [5, 30, 1000])
def test_a_shares_interval_holds_for_rare_hits_and_common_ones(tries):
    _, lows, highs = np.array([share(hits, tries) for hits in range(tries + 1)]).T
    held = []
    for truth in [*np.linspace(0.01, 0.99, 99), *np.linspace(0.05, 4, 80) / tries]:
        chances = stats.binom.pmf(range(tries + 1), tries, truth)
        held.append(chances[(lows <= truth) & (truth <= highs)].sum())
    assert min(held) > 0.92 and 0.945 < np.mean(held) < 0.985


@pytest.mark.parametrize("games", [100, 400])
def test_a_means_interval_holds_for_the_lengths_of_games(games):
    rounds = wl.simulate("standard", games=200_000, seed=1).rounds
    estimates = [mean(Counter(sample)) for sample in rounds.reshape(-1, games).tolist()]
    printed = [estimate for estimate in estimates if math.isfinite(estimate.high)]
    truth = rounds.mean()
    held = [low < truth < high for _, low, high in printed]
    assert len(printed) > 0.8 * len(estimates)
    assert np.mean(held) == pytest.approx(0.95, abs=0.02)


def test_a_means_interval_is_students():
    points = wl.simulate(games=100, seed=1).score[:, 0]
    expected = stats.t.interval(0.95, 99, points.mean(), stats.sem(points))
    assert mean(Counter(points.tolist()))[1:] == pytest.approx(expected, abs=0.001)


@pytest.mark.parametrize("histogram", [{3: 1}, {10: 50, 11: 49}, {7: 1000}, {0: 9995, 1: 5}])
def test_values_that_are_few_or_alike_or_lopsided_get_no_interval(histogram):
    assert mean(histogram)[1:] == (-math.inf, math.inf)


def test_a_summary_says_why_it_has_no_interval():
    assert "too few games" in repr(wl.simulate("standard", games=30, seed=1))
    assert "too few games" not in repr(wl.simulate("standard", games=1000, seed=1))


def test_a_league_on_few_deals_is_never_sure():
    for value, low, high in wl.tournament(deals=2, seed=1).shares.values():
        assert low <= value <= high and high - low > 0.5
