import tracemalloc
from collections import Counter
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

import warlab as wl


def every_game(rules, deck):
    return [wl.play(rules, deck=order) for order in set(permutations(wl.Hand(deck)))]


@pytest.mark.parametrize(
    "deck", ["2 3", "2 2", "2 2 2 3 4 4", "2 2 2 2 3 3 A A", "2 3 4 5 Joker Joker"]
)
def test_points_equal_brute_force(deck):
    scores = Counter(game.score for game in every_game("classroom", deck))
    expected = {score: Fraction(times, scores.total()) for score, times in scores.items()}
    assert wl.exact.points(deck=deck) == expected


def test_points_sum_to_1_and_give_norvigs_sweep():
    chances = wl.exact.points(wl.PointsRules())
    assert sum(chances.values()) == 1 == sum(wl.exact.points(wl.PointsRules(jokers=2)).values())
    assert float(chances[26, 0]) == pytest.approx(3.132436174322294e-09, rel=1e-14, abs=0)


def test_war_without_chance_equals_brute_force():
    rules = wl.WarRules(face_down=0, pickup="seat_order")
    games = every_game(rules, "2 2 3 4 4 5")
    ended = [game for game in games if game.ending != "cycle"]
    answer = wl.exact.war(rules, deck="2 2 3 4 4 5", shuffle=True)
    assert answer.endless == Fraction(len(games) - len(ended), len(games)) > 0
    assert answer.wins[0] == Fraction(sum(game.winner == 1 for game in games), len(games))
    assert answer.mean_rounds == Fraction(sum(game.rounds for game in ended), len(ended))


@pytest.mark.parametrize(
    "rules",
    [
        wl.WarRules(ranks=5, suits=1),
        wl.WarRules(ranks=3, suits=2, face_down=1),
        wl.WarRules(ranks=3, suits=2, face_down=0, pickup=("high_first", "won_pile")),
        wl.WarRules(ranks=2, suits=2, windmills=1, when_short="reuse"),
    ],
)
def test_the_markov_chain_agrees_with_simulate_within_four_standard_errors(rules):
    answer, results = wl.exact.war(rules), wl.simulate(rules, games=250_000, seed=1)
    assert sum(answer.wins) + answer.draw + answer.endless == 1
    assert results.wins[0] / results.games == pytest.approx(float(answer.wins[0]), abs=0.004)
    assert results.draws / results.games == pytest.approx(float(answer.draw), abs=0.004)
    error = results.rounds.std() / 500
    assert results.rounds.mean() == pytest.approx(float(answer.mean_rounds), abs=4 * error)


@pytest.mark.parametrize("rules", ["standard", wl.WarRules(ranks=8, suits=1)])
def test_a_deck_too_big_to_solve_is_refused(rules):
    with pytest.raises(wl.WarlabError, match="the limit is"):
        wl.exact.war(rules)


@pytest.mark.slow
def test_the_verdict_seldom_doubts_fair_play():
    classes = wl.simulate(games=30 * 30, seed=1).score.reshape(30, 30, 2)
    assert sum(not wl.exact.verdict(one).fits for one in classes) <= 3


@pytest.mark.parametrize(
    ("alter", "named"),
    [
        (lambda a, b: (26 - b, b), "too few ties"),
        (lambda a, b: (a - 1, b - 1), "too many ties"),
        (lambda a, b: (max(a, b), min(a, b)), "too many points for player 1"),
        (lambda a, b: (min(a, b), max(a, b)), "too many points for player 2"),
        (lambda a, b: ((a + b) // 2, (a + b + 1) // 2)[:: 1 if a > b else -1], "too close"),
        (lambda a, b: (a + 2, b - 2) if a > b else (a - 2, b + 2), "too far apart"),
        (lambda a, b: (14, 10) if a > b else (11, 14), "some scores come up too often"),
    ],
)
def test_the_verdict_names_what_is_odd(alter, named):
    scores = [alter(a, b) for a, b in wl.simulate(games=200, seed=1).score.tolist()]
    assert named in wl.exact.verdict(scores).text


def test_two_scores_over_and_over_do_not_fit():
    assert not wl.exact.verdict([(14, 10), (11, 14)] * 100).fits


@pytest.mark.parametrize("kind", [list, np.float64, np.uint8])
def test_the_verdict_takes_scores_as_they_come(kind):
    scores = [(14, 10), (12, 12), (9, 15)]
    assert wl.exact.verdict(kind(scores)) == wl.exact.verdict(np.array(scores))


@pytest.mark.parametrize("scores", [[], [14, 10], [(14, 10), (12,)], [(14.5, 10)], [("a", 1)], "x"])
def test_the_verdict_refuses_what_is_not_scores(scores):
    with pytest.raises(wl.WarlabError, match="score"):
        wl.exact.verdict(scores)


def test_the_verdict_on_a_large_deck_takes_little_memory(monkeypatch):
    monkeypatch.setattr("warlab.exact.goodness_of_fit.SIMULATED_CLASSES", 1000)
    results = wl.simulate(deck=wl.new_deck().ranks * 4, shuffle=True, games=30, seed=1)
    tracemalloc.start()
    assert wl.exact.verdict(results).fits
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1000 * len(wl.exact.points(deck=wl.new_deck().ranks * 4)) * 8 * 0.7


@pytest.mark.parametrize(
    "cards",
    [
        {"hands": ["2 3", "4 5"], "shuffle": False},
        {"hands": ["2 3", "4 5"], "shuffle": True},
        {"deck": wl.new_deck(), "shuffle": False},
    ],
)
def test_no_exact_answer_is_set_against_games_from_no_shuffled_deck(cards):
    results = wl.simulate(games=20, seed=1, **cards)
    with pytest.raises(wl.WarlabError, match="one shuffled deck"):
        wl.exact.verdict(results)
    for plot in (wl.plot_scores, wl.plot_wins):
        with pytest.raises(wl.WarlabError, match="one shuffled deck"):
            plot(results, exact=True)


def test_the_verdict_is_about_the_deck_that_was_played():
    assert wl.exact.verdict(wl.simulate(deck="2 2 3 3", shuffle=True, games=50, seed=1)).fits
    with pytest.raises(wl.WarlabError, match="verdict is for points games"):
        wl.exact.verdict(wl.simulate("standard", games=5, seed=1))


def test_a_verdict_is_true_only_if_the_scores_fit():
    assert not wl.exact.verdict([(26, 0)] * 5)
    assert wl.exact.verdict([(14, 10), (12, 12)])


@pytest.mark.parametrize("partner", [lambda a, b: [a, b], lambda a, b: [b, a]])
def test_the_verdict_asks_whether_games_were_entered_twice(partner, monkeypatch):
    monkeypatch.setattr("warlab.exact.goodness_of_fit.SIMULATED_CLASSES", 500)
    for scores in wl.simulate(games=10 * 15, seed=1).score.reshape(10, 15, 2).tolist():
        assert "entered twice" not in wl.exact.verdict(scores).text
        text = wl.exact.verdict(scores + [partner(*score) for score in scores]).text
        assert "entered twice" in text and "Check the shuffling" not in text
