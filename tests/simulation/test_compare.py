"""`compare`: its figures, its verdicts, and how often its intervals hold the truth."""

import math
import pickle
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas
import pytest
from scipy import stats

import warlab as wl


def lower_wins(rank, other):
    return rank < other


def width(estimate):
    return estimate.high - estimate.low


@pytest.fixture(scope="module")
def sets():
    rules = {"usual": "standard", "none down": "take_all", "wind": "dutch", "again": "standard"}
    rules["in order"] = wl.WarRules(pickup="seat_order")
    return {n: wl.simulate(r, games=1000, seed=i) for i, (n, r) in enumerate(rules.items())}


def test_a_difference_in_means_has_welchs_interval(sets):
    table = wl.compare(sets)
    for name in ("none down", "in order"):
        for of in ("rounds", "flips"):
            a, b = getattr(sets[name], of), getattr(sets["usual"], of)
            welch = stats.ttest_ind(a, b, equal_var=False, nan_policy="omit").confidence_interval()
            expected = (np.nanmean(a) - b.mean(), *welch)
            assert table.difference(name, of=of) == pytest.approx(expected, abs=0.1)
    assert table.difference("usual") == (0, 0, 0)


def test_a_difference_in_wins_has_newcombes_interval():
    """The example of 56/70 against 48/80 is from Newcombe (1998), table II."""
    win, loss = (14, 10), (10, 14)
    table = wl.compare({"b": [win] * 48 + [loss] * 32, "a": [win] * 56 + [loss] * 14})
    assert table.difference("a", of="wins") == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def test_shares_are_of_all_games(sets):
    table, endless = wl.compare(sets), sets["in order"]
    wins = (endless.wins[0] - sets["usual"].wins[0]) / 1000
    assert table.difference("in order", of="wins").value == pytest.approx(wins)
    unfinished = np.isnan(endless.winner).mean()
    assert table.difference("in order", of="unfinished").value == pytest.approx(unfinished)
    row = rf"in order +1,000 +{endless.wins[0] / 1000:.1%} .* {unfinished:.1%} +"
    assert re.search(row + f"{endless.mean_rounds:,.1f}", repr(table))


def test_the_conclusion_is_in_words(sets):
    printed = " ".join(repr(wl.compare(sets)).split())
    for sentence in [
        'Games of "none down" and "in order" are longer than games of "usual".',
        'Games of "wind" are shorter than games of "usual".',
        'It is too close to call whether games of "again" are longer or shorter than games of',
        "More games may settle a close call.",
        'Player 1 wins less often in "in order" than in "usual".',
        'Some games of "in order" didn\'t finish.',
    ]:
        assert sentence in printed


def test_a_verdict_allows_for_the_number_of_comparisons():
    base = [100, 300] * 100
    close = [length + 22 for length in base]  # 2.2 standard errors longer
    assert "are longer than" in repr(wl.compare({"base": base, "close": close}))
    many = wl.compare({"base": base, "close": close} | dict.fromkeys(range(7), base))
    assert many.difference("close").low > 0 and "are longer than" not in repr(many)
    assert "even when its interval doesn't include 0" in " ".join(repr(many).split())


def test_the_same_games_compare_alike_however_they_are_given(sets):
    usual, endless = sets["usual"], sets["in order"]
    expected = wl.compare({"a": usual, "b": endless})
    assert repr(wl.compare({"a": usual.totals, "b": endless.totals})) == repr(expected)
    assert repr(pickle.loads(pickle.dumps(expected))) == repr(expected)
    with_none = [None if math.isnan(rounds) else int(rounds) for rounds in endless.rounds]
    nullable = pandas.Series(with_none, dtype="Int64")
    for lengths in (endless.rounds, with_none, Counter(with_none), nullable):
        table = wl.compare({"a": usual, "b": lengths})
        for of in ("rounds", "unfinished"):
            assert table.difference("b", of=of) == pytest.approx(expected.difference("b", of=of))


def test_what_a_set_cannot_tell_is_blank(sets):
    table = wl.compare({"usual": sets["usual"], "mine": [212, 95, None, 340], "never": [None] * 3})
    assert re.search(r"\nmine +4 +25\.0% +215\.7\n", repr(table))
    assert re.search(r"\nnever +3 +100\.0%\n", repr(table))
    assert re.search(r"\nmine +-[\d.]+ +too few games\n", repr(table))
    assert '"mine" has only 3 finished games. At least 100 are needed' in repr(table)
    assert 'No game of "never" finished' in repr(table)
    for name, of, why in [
        ("mine", "wins", "list of lengths, so it doesn't say who won"),
        ("mine", "flips", "doesn't say how many flips"),
        ("never", "rounds", 'No game of "never" finished'),
    ]:
        with pytest.raises(wl.WarlabError, match=why):
            table.difference(name, of=of)


def test_a_class_against_the_computer_is_about_wins_alone():
    scores = wl.load_scores(wl.data_file("class_scores.csv"))
    table = wl.compare({"computer": wl.simulate(games=1000, seed=1), "class": scores})
    assert table.difference("class") == (0, 0, 0) and "length" not in repr(table)
    assert "too close to call whether player 1 wins" in repr(table)


@pytest.mark.parametrize("play_many", [wl.simulate, wl.tally])
def test_a_rule_that_reverses_the_winners_of_the_same_deals_gets_a_wider_interval(play_many):
    usual, widths = play_many(games=500, seed=1), []
    for seed in (1, 2):
        lower = play_many(wl.PointsRules(beats=lower_wins), games=500, seed=seed)
        widths.append(width(wl.compare({"usual": usual, 0: lower}).difference(0, of="wins")))
    assert widths[0] / widths[1] == pytest.approx(1.36, abs=0.05)  # the correlation is -0.85


def test_names_stay_text():
    table = wl.compare({"<b>{x}$": [1, 2], "$\\frac$": [3]})
    assert "<b>{" not in table._repr_html_() and "&lt;b&gt;{x}" in table._repr_html_()
    table.plot().figure.draw_without_rendering()


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        ([[1], [2]], "in a dict"),
        ({"a": [1]}, "2 to 30"),
        (dict.fromkeys(range(31), (1,)), "not 31"),
        ({1: [1], "1": [2]}, "different name"),
        ({"a": [1], "b": []}, 'set "b".* empty'),
        ({"a": [1], "b": "standard"}, r'first, with wl.simulate\("standard"\)'),
        ({"a": [1], "b": [-10, 12]}, "from 0 to"),
        ({"a": [1], "b": wl.play(seed=1)}, "from simulate"),
        ({"a": [1], "b": [2.5]}, "whole number"),
        ({"a": [1], "b": pandas.Series([5, 5, 7]).value_counts()}, "counts of games"),
        ({"a": [1], "b": pandas.DataFrame({"x": [1], "y": [2]})}, "Which of the columns"),
    ],
)
def test_bad_input_gets_advice(given, advice):
    with pytest.raises(wl.WarlabError, match=advice):
        wl.compare(given)


def test_a_mistyped_name_or_measure_gets_a_suggestion(sets):
    table = wl.compare(sets)
    with pytest.raises(wl.WarlabError, match='mean "wind"'):
        table.difference("wnd")
    for use in (table.plot, lambda of: table.difference("wind", of=of)):
        with pytest.raises(wl.WarlabError, match='mean "rounds"'):
            use(of="round")


# Half a deck keeps these tests quick. Its lengths are as skewed as a whole deck's.
USUAL = wl.WarRules(suits=2, face_down=1)
REPETITIONS = 1000
UNDECIDED = {"too close to call", "too few games"}


def games_of(rules, games, seed):
    return wl.simulate(rules, games=games, seed=seed, threads=1, progress=False)


@pytest.mark.exhaustive
@pytest.mark.parametrize("games", [200, 2000])
@pytest.mark.parametrize(
    ("usual", "other", "same_seed"),
    [
        (USUAL, replace(USUAL, face_down=0), False),
        (USUAL, replace(USUAL, aces="low"), True),
        (USUAL, replace(USUAL, beats=lower_wins), True),
        (wl.PointsRules(), wl.PointsRules(beats=lower_wins), True),
    ],
    ids=["different seeds", "one seed", "lower card wins", "lower card scores"],
)
def test_the_interval_of_a_difference_holds_the_truth(usual, other, same_seed, games):
    # Reordering the ranks changes no mean and no share, so then the true difference is exactly 0.
    truth = dict.fromkeys(["rounds", "flips", "wins"], 0)
    if not same_seed:
        big = wl.compare({0: games_of(usual, 10**6, 10**6), 1: games_of(other, 10**6, 10**6 + 1)})
        truth |= {of: big.difference(1, of=of).value for of in ("rounds", "flips")}
    held = Counter()
    for seed in range(REPETITIONS):
        second = games_of(other, games, seed if same_seed else REPETITIONS + seed)
        table = wl.compare({0: games_of(usual, games, seed), 1: second})
        for of, true in truth.items():
            _, low, high = table.difference(1, of=of)
            held[of] += low <= true <= high
    print(held)
    assert min(held.values()) >= 0.93 * REPETITIONS
    assert held["wins"] <= 0.985 * REPETITIONS  # nor is the interval needlessly wide


@pytest.mark.exhaustive
def test_nine_sets_of_the_same_rules_are_seldom_said_to_differ():
    claims = 0
    for run in range(REPETITIONS):
        table = wl.compare({i: games_of(USUAL, 200, 9 * run + i) for i in range(9)})
        claims += bool(
            {v for one in table.sets.values() for v in one.verdicts.values()} - UNDECIDED
        )
    print(claims)
    assert claims <= 0.07 * REPETITIONS
