"""Scores that don't fit may be fair games with another deck."""

import pytest

import warlab as wl

QUESTION = "Did the deck have all 52 cards, and no others?"


@pytest.mark.parametrize("deck", [{"ranks": 10}, {"ranks": 12}, {"jokers": 2}])
def test_fair_games_with_another_deck_are_asked_about_it(deck):
    scores = wl.simulate(wl.PointsRules(**deck), games=30, seed=1).score
    assert QUESTION in wl.exact.verdict(scores).text


def test_a_fault_that_no_deck_explains_is_not():
    winner_first = [sorted(score)[::-1] for score in wl.simulate(games=30, seed=1).score]
    verdict = wl.exact.verdict(winner_first)
    assert not verdict.fits and QUESTION not in verdict.text
