"""An interval is written with the digits that its width needs."""

import math
import re

import pytest

import warlab as wl
from warlab.simulation.estimates import Estimate, share
from warlab.views.text.intervals import estimate_cells


@pytest.mark.parametrize(
    ("estimate", "options", "cells"),
    [
        (share(833, 10_000), {"percent": True}, ["8.3%", "7.8% to 8.9%"]),
        (share(83_333, 1_000_000), {"percent": True}, ["8.33%", "8.28% to 8.39%"]),
        (Estimate(0.986, 0.972, 0.9935), {"percent": True}, ["98.6%", "97.2% to 99.4%"]),
        (share(1, 1_000_000), {"percent": True}, ["0.00010%", "0.00001% to 0.00057%"]),
        (Estimate(-0.01, -4, 4), {"signed": True}, ["+0.0", "-4.0 to +4.0"]),
        (Estimate(1234.5, -math.inf, math.inf), {}, ["1,234.5", "too few games"]),
        (Estimate(26, 26, 26), {}, ["26.0", "26.0 to 26.0"]),
    ],
)
def test_all_three_numbers_get_the_same_digits(estimate, options, cells):
    assert estimate_cells(estimate, **options) == cells


def test_a_hundred_times_the_games_prints_an_interval_a_tenth_as_wide():
    widths = []
    for games in (10_000, 1_000_000):
        low, high = re.search(
            r"Draw.* (.+)% to (.+)%", repr(wl.tally(games=games, seed=1))
        ).groups()
        widths.append(float(high) - float(low))
    assert widths[0] / widths[1] == pytest.approx(10, abs=1)
