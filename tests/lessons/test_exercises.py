"""Each exercise against right answers and wrong ones. nbval shows that each solution passes."""

import random
import statistics
from fractions import Fraction
from inspect import getmodule
from math import sqrt

import numpy as np
import pytest
from ipywidgets import interact

import warlab as wl
from tests.support.cells import code_of, defined_in, lesson, run_cell
from warlab.teaching.exercises.check import lesson_checks

EXERCISES = lesson_checks()


def swap_with(choose, cards_to_swap=None):
    def shuffle(cards):
        for i in range(cards_to_swap or len(cards)):
            j = choose(i, len(cards))
            cards[i], cards[j] = cards[j], cards[i]
        return cards

    return shuffle


def counting(test, **options):
    def count_draws(seeds):
        return sum(test(wl.play(**({"seed": seed} | options)).winner) for seed in seeds)

    return count_draws


def ending(position):
    return wl.play(wl.WarRules(pickup="seat_order"), hands=position).ending


RIGHT_ANSWERS = {
    "1.1": [wl.new_deck()[4], wl.Card("5C")],
    "1.2": [3, 3.0],
    "1.3": [5, np.int64(5)],
    "1.4": [wl.play("take_all", seed=12).rounds, len(wl.play("take_all", seed=12).history)],
    "2.1": [lambda hand, led: hand[int(len(hand) / 2)], lambda h, _: statistics.median_high(h)],
    "2.2": [
        lambda h, led: [r for r in h if led < r],
        lambda h, led: np.array(h)[np.array(h) > led],
        lambda h, led: [r for r in reversed(h) if led < r],
    ],
    "2.3": [[4, 12, 8], (4, 12, 8)],
    "2.4": [
        lambda hand, led: min([r for r in hand if led and r > led] or hand),
        lambda hand, led: next((r for r in hand if r > (led or 0)), hand[0]),
    ],
    "3.0": [counting(lambda winner: winner == 0), counting(lambda winner: not winner)],
    "3.1": [lambda p, n: 2 * sqrt(p * (1 - p) / n), lambda p, n: (4 * (p - p * p) / n) ** (1 / 2)],
    "3.2": [3000, 750 * (0.02 / 0.01) ** 2],
    "3.3": [1 / 17, Fraction(3, 51), 0.059],
    "3.4": [0.21, 0.2102],
    "4.1": [lambda number: number % 13 or 13, lambda n: n - 13 * ((n - 1) // 13)],
    "4.2": [256, 256.0],
    "4.3": [swap_with(lambda i, n: random.randint(0, i)), lambda c: random.sample(c, len(c))],
    "4.4": [13, 13.0],
    "5.1": [[2, 13, 3, 5, 9, 5, 4], (2, 13, 3, 5, 9, 5, 4)],
    "5.2": [lambda a, b: 0 if a == b else 1 if a else 2, lambda a, b: bool(a) + 2 * bool(b)],
    "5.3": defined_in(5, "my_war"),
    "5.4": [0.001, 0.00109, 0.0008],
    "6.1": [4, 6 - 2.0],
    "6.2": [lambda p: ending(p) == "cycle", lambda p: int(ending(p) == "cycle")],
    "6.3": [72, 72.0],
    "6.4": [10 / 3, 3.33, Fraction(10, 3)],
    "7.1": [lambda ranks: ranks.count(14), lambda ranks: (np.array(ranks) == 14).sum()],
    "7.2": [0.57, 0.5612, 0.58],
    "7.3": [0.099, 0.1, 1.96 * sqrt(0.56 * 0.44 / 100)],
    "7.4": [0.5, 0.47, Fraction(1, 2)],
    "8.1": [158 / 2862, 0.055],
    "8.2": [7519, 6200.5, 8500],
    "8.3": [0.75, 0.742],
    "8.4": [wl.WarRules(face_down=10, when_short="lose"), wl.WarRules(windmills=20)],
    "8.5": [
        lambda rank, other: rank < other,
        lambda rank, other: rank >= other + 2,
        lambda rank, other: rank > other and rank - other < 12,
    ],
}

WRONG = [
    ("1.1", wl.new_deck()[5], "sixth card"),
    ("1.1", wl.new_deck()[17], "unshuffled deck"),
    ("1.1", wl.new_deck()[4:5], "with no colon"),
    ("1.1", 4, "should be a card"),
    ("1.2", 4, "tie scores nothing"),
    ("1.2", 1, "That is score2"),
    ("1.3", 0, "and not A and B?"),
    ("1.3", 4, "Do ties = 0 and i = 0 come before"),
    ("1.3", 26, "every round"),
    ("1.3", 26, "not the same two cards each time"),
    ("1.3", False, "card by card"),
    ("1.4", wl.play("take_all", seed=12), ".rounds"),
    ("1.4", wl.play("take_all", seed=7).rounds, "seed 7"),
    ("1.4", wl.play("take_all", seed=99).rounds, "Without a seed"),
    ("2.1", lambda hand, led: len(hand) // 2, "That is the position"),
    ("2.1", lambda hand, led: hand[len(hand) / 2], "divide with //"),
    ("2.1", lambda hand, led: hand[len(hand) - 2], "wl.watch("),
    ("2.1", lambda hand, led: print(hand[len(hand) // 2]), "Printing isn't returning"),
    ("2.2", lambda hand, led: [rank for rank in hand if rank >= led], "A tie doesn't win"),
    ("2.2", lambda hand, led: [rank for rank in hand if rank > 10], "not with 10"),
    ("2.2", lambda hand, led: [rank for rank in hand if hand > led], "one card of it"),
    ("2.3", [12, 8, 4], "Which card can you spare"),
    ("2.3", [4, 8, 12], "The 4 is the right card"),
    ("2.3", [4, 12, 12], "each of 4, 8 and 12 once"),
    ("2.4", lambda hand, led: min([r for r in hand if r > led] or hand), "is None"),
    ("2.4", lambda hand, led: min([r for r in hand if r >= (led or 0)] or hand), "only ties"),
    ("3.0", counting(lambda winner: winner == 1), "player 1's wins"),
    ("3.0", counting(lambda winner: winner == 0, seed=4), "counts every game"),
    ("3.0", counting(lambda winner: winner == 0, seed=1), "seed=seed"),
    ("3.0", lambda seeds: len(seeds) // 12, "gave 0, not 1"),
    ("3.1", lambda p, n: 2 * p * (1 - p) / n**0.5, "brackets"),
    ("3.1", lambda p, n: 2 * (p * (1 - p) / n) ** 1 / 2, "Write ** 0.5"),
    ("3.1", lambda p, n: p(1 - p), "every multiplication"),
    ("3.2", 1500, "square root"),
    ("3.2", 375, "not fewer"),
    ("3.2", (3, 000), "A comma"),
    ("3.3", 4 / 52, "own card is gone"),
    ("3.3", 3 / 52, "Three match"),
    ("3.3", 5.88, "percentage"),
    ("3.4", (16 / 17) ** 26, "no memory"),
    ("3.4", 0.083, "chance of a draw"),
    ("4.1", lambda number: number % 13, "Kings come out as 0"),
    ("4.1", lambda number: number - 1 % 13 + 1, "brackets"),
    ("4.2", 24, "number of orders"),
    ("4.2", 64, "four choices"),
    ("4.3", swap_with(lambda i, n: random.randrange(n)), "too often"),
    ("4.3", swap_with(lambda i, n: random.randrange(min(i + 1, n - 1), n)), "Only 2 of the 6"),
    ("4.3", swap_with(random.randrange, cards_to_swap=3), "len(cards)"),
    ("4.3", random.shuffle, "should return a list"),
    ("4.4", 12, "Nearly"),
    ("4.4", 7, "below a half"),
    ("4.5", [3, 0, 1], "Give the chart"),
    ("5.1", [2, 13, 3, 9, 4], "still on the table"),
    ("5.1", [5, 9, 5, 4, 2, 13, 3], "end of the list"),
    ("5.2", lambda pile1, pile2: 1 if pile1 else 2, "draw"),
    ("5.2", lambda pile1, pile2: 2 if pile1 else 1 if pile2 else 0, "still has cards"),
    ("5.3", lambda pile1, pile2: 1, "Look at"),
    ("5.3", lambda pile1, pile2: pile1.extend(pile2.pop(0)), "append adds one card"),
    ("5.4", 0.99891, "end within the hour"),
    ("5.4", 109, "Divide"),
    ("5.4", 0, "> 1800"),
    ("6.1", 6, "first visit"),
    ("6.1", 5, "not the lines"),
    ("6.2", lambda position: True, "always says True"),
    ("6.2", lambda position: ending(position) == "win", "wrong way round"),
    ("6.3", 24, "cut in several places"),
    ("6.3", 120, "no cards"),
    ("6.4", 2.5, "m/4"),
    ("6.4", 3, "Multiply out"),
    ("7.1", lambda ranks: ranks.count(1), "14 here"),
    ("7.1", lambda ranks: int(ranks[0] == 14), "gave 1, not 2"),
    ("7.2", 0.055, "how often four kings"),
    ("7.2", 0.777, "four aces"),
    ("7.2", 0.5, "won[kings == 4]"),
    ("7.3", 0.05, "2 in front"),
    ("7.3", 2 * (0.56 * 0.44 / 100) ** 1 / 2, "Write ** 0.5"),
    ("7.4", 0.63, "Both do the same"),
    ("7.4", 0.56, "Both do the same"),
    ("7.4", 50, "percentage"),
    ("7.5", lambda rank: None, "what interact returns"),
    ("8.1", 3 / 51, "jokers change it"),
    ("8.1", 156 / 2862, "Two jokers tie"),
    ("8.2", 133, "Divide"),
    ("8.2", 0.000133, "other way round"),
    ("8.3", 0.6, "share of the snaps"),
    ("8.3", 0.25, "player 2's"),
    ("8.4", wl.WarRules(jokers=4), "on average"),
    ("8.4", wl.WarRules(face_down=30, when_short="draw"), "have a winner"),
    ("8.4", wl.WarRules(ranks=3), "at least 52"),
    ("8.5", lambda rank, other: rank > other, "the usual rule"),
    ("8.5", lambda rank, other: other == 15 or rank > other, "can't change jokers"),
    ("8.5", lambda rank, other: rank == 7 or rank > other, "7 beats 8, and also"),
    ("8.5", lambda rank, other: (rank > other) != ({rank, other} == {2, 14}), "example's rule"),
    ("8.5", lambda rank, other: False, "Nobody ever won"),
    ("8.5", lambda rank, other: max(rank, other), "True or False"),
    ("8.6", [1, 2], "dictionary of two"),
]
RIGHT = [(exercise, answer) for exercise, answers in RIGHT_ANSWERS.items() for answer in answers]


@pytest.mark.slow
@pytest.mark.parametrize(("exercise", "answer"), RIGHT, ids=[row[0] for row in RIGHT])
def test_a_right_answer_passes(exercise, answer):
    random.seed(1)
    report = wl.check(exercise, answer)
    assert report.passed, report


@pytest.mark.slow
@pytest.mark.parametrize(("exercise", "answer", "hint"), WRONG, ids=[row[0] for row in WRONG])
def test_a_plausible_mistake_gets_its_own_hint(exercise, answer, hint):
    random.seed(1)
    report = wl.check(exercise, answer)
    assert not report.passed and hint in str(report)


def test_no_exercise_is_left_out():
    assert {row[0] for row in WRONG} | {"2.5"} == set(EXERCISES)
    assert set(EXERCISES) - set(RIGHT_ANSWERS) == {
        "2.5",
        "4.5",
        "7.5",
        "8.6",
    }  # tested on their own


@pytest.mark.slow
@pytest.mark.parametrize("answer", [None, "twelve", wl.randperm(3, seed=1), float("nan"), {}])
def test_no_answer_however_odd_raises(answer):
    assert not any(wl.check(exercise, answer) for exercise in EXERCISES)


# Mistakes that show only in a whole cell

WINNERS = """def winners(hand, led):
    found = []
    for rank in hand:
        if rank > led:
            found.append(rank)
    return found
wl.check("2.2", winners)"""
THRIFTY = """def winners(hand, led):
    return ...
def thrifty(hand, led):
    return min(hand) if led is None else min(winners(hand, led) or hand)
wl.check("2.4", thrifty)"""
TIES = '# Write your lines here, in place of the next one.\n{}ties = ...\nwl.check("1.3", ties)'
COUNT_TIES = next(code for code in code_of(lesson(1, "solutions")) if '"1.3"' in code)
CELLS = [
    (COUNT_TIES.replace(" = 0", " = 1"), "Start with ties = 0 and i = 0"),
    (COUNT_TIES.replace("ties = ties + 1", "ties + 1"), "doesn't keep it"),
    (COUNT_TIES.replace("ties = ties + 1", "ties =+ 1"), "sets it to 1"),
    ("found = []\n" + WINNERS.replace("    found = []\n", ""), "made outside the function"),
    (WINNERS.replace("    return", "            return"), "returns too soon"),
    (WINNERS.replace("    return", "        return"), "returns too soon"),
    (WINNERS.replace("return found", "return ..."), "`return ...` is still there"),
    (THRIFTY, "Finish winners first"),
    (TIES.format("ties = 5\n"), "wipes out your answer"),
    (TIES.format("count = 5\n"), "in place of its dots"),
    (TIES.format(""), "not tried yet"),
    ('wl.check("4.2", 4^4)', "Look at 4 ^ 4. In Python, a power is written **"),
    (WINNERS.replace("rank > led", "rank > led & rank > 0"), "Write `and` for &"),
    (
        "def is_endless(position):\n    while True:\n        pass\nwl.check('6.2', is_endless)",
        "\nwl.watch(is_endless, ([2, 4], [5, 3]))",
    ),
    (WINNERS.replace("found = []", "found = true"), "with a capital"),
    (WINNERS.replace("found = []", "length(hand)"), "len(cards)"),
    (WINNERS.replace("found = []", "disp(hand)"), "Write print"),
    (WINNERS.replace("found = []", "mod(led, 2)"), "a % b"),
    (WINNERS.replace("return found", "end"), "stop indenting"),
    (WINNERS.replace("in hand", "in range(hand)"), "needs no range"),
    (WINNERS.replace("found = []", "sum(hand == 14)"), "Use a loop"),
    (WINNERS.replace("found = []", "len(winners)"), "call it"),
    (WINNERS.replace("found = []", "hand[len(hand)]"), "start at 0"),
    (
        "def my_war(pile1, pile2):\n    pile1.pop(0)\n    return ...\nwl.check_game(my_war)",
        "in place of its dots",
    ),
]


@pytest.mark.parametrize(("cell", "hint"), CELLS, ids=[hint for _, hint in CELLS])
def test_a_mistake_in_a_cell_gets_its_hint(cell, hint):
    report = run_cell(cell, {"wl": wl})
    assert not report.passed and hint in str(report)


def test_a_matlab_sign_is_named_only_if_the_answer_rests_on_it():
    def said(*lines):
        return str(run_cell("\n".join(lines), {"wl": wl}))

    check = 'wl.check("4.2", ways)'
    assert said("other = 5 ^ 1", "ways = 24", check) == str(wl.check("4.2", 24))
    assert said("other = 5 ^ 1", "ways = 256", check) == str(wl.check("4.2", 256))
    both = said("power = 4 ^ 2", "ways = power + 18", check)
    assert "number of orders" in both and "Look at 4 ^ 2" in both


COUNT_DRAWS = """def count_draws(seeds):
    draws = 0
    for seed in seeds:
        if wl.play("classroom", seed=seed).winner == 0:
            draws = draws + 1
    return draws
wl.check("3.0", count_draws)"""


@pytest.mark.parametrize(
    ("old", "new", "too_soon"),
    [
        ("    return draws", "        return draws", True),
        ("    return draws", "            return draws", True),
        ("in seeds", "in seeds[:1]", False),
        ("    return draws", "    return draws and 1 or None", False),
        ("draws + 1", "1", False),
        ("        if wl", "        draws = 0\n        if wl", False),
    ],
)
def test_only_a_return_inside_the_loop_is_called_too_soon(old, new, too_soon):
    report = run_cell(COUNT_DRAWS.replace(old, new), {"wl": wl})
    assert not report.passed and ("too soon" in str(report)) == too_soon


@pytest.mark.parametrize(
    ("line", "hint"),
    [("wl.new_deck()(4)", "square brackets"), ("wl.data_file('7b.csv')", "leave out wl.data_file")],
)
def test_a_mistake_outside_a_check_says_what_to_type(line, hint):
    with pytest.raises(wl.WarlabError, match=hint):
        run_cell(line, {"wl": wl})


# The student's own histogram, slider and million games


def top_card_chart(riffles=3, decks=1000, bins=range(53), find=lambda cards: cards.index(0)):
    (riffled,), chart = defined_in(4, "riffled"), wl.new_axes()
    chart.hist([find(riffled(riffles)) for _ in range(decks)], bins=bins)
    return chart


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({}, "right!"),
        ({"bins": 10}, "right!"),
        ({"riffles": 2}, "riffled(2)"),
        ({"riffles": 4}, "riffled(4)"),
        ({"decks": 100}, "at least 1,000"),
        ({"find": lambda cards: cards[0]}, "cards.index(0)"),
    ],
)
def test_a_histogram_is_judged_by_its_bars(options, said):
    random.seed(2)
    assert said in str(wl.check("4.5", top_card_chart(**options)))


def rank_slider(share_of, ranks=(2, 14)):
    def plot_rank(rank):
        if share_of:
            wl.new_axes().bar([3, 4], [50, share_of(rank)])

    return interact(plot_rank, rank=ranks)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ([lambda rank: 77.5 if rank == 14 else 57.4], "right!"),
        ([lambda rank: 77.5], "the same chart"),
        ([lambda rank: rank], "should be near"),
        ([None], "drew no bars"),
        ([lambda rank: 77.5 if rank == 14 else 57.4, (1, 13)], "from 2 to 14"),
    ],
)
def test_a_slider_is_judged_by_what_it_draws(options, said):
    assert said in str(wl.check("7.5", rank_slider(*options)))


def two_beats_ace(rank, other):
    return (rank > other) != ({rank, other} == {2, 14})


def apart(rank, other):
    return rank >= other + 2


@pytest.mark.parametrize(
    ("rules", "games", "said"),
    [
        ([wl.WarRules(beats=apart), "standard"], 100, "right!"),
        (["standard", wl.WarRules(beats=apart)], 100, "right!"),
        (["standard", wl.WarRules(beats=apart)], 99, "Now play a million"),
        (["standard", "standard"], 100, "should have your rule"),
        (["extreme", wl.WarRules(beats=apart)], 100, 'simulation of "standard"'),
        (["standard", wl.WarRules(beats=apart, jokers=2)], 100, "one thing at a time"),
        (["standard", wl.WarRules(beats=two_beats_ace)], 100, "the example's rule"),
        (["standard", wl.WarRules(beats=lambda a, b: a > b)], 100, "the usual rule"),
        (["standard", wl.WarRules(beats=apart)], 100, "not your chart"),
    ],
)
@pytest.mark.parametrize("play", [wl.simulate, wl.tally])
def test_two_sets_of_games(rules, games, said, play, monkeypatch):
    monkeypatch.setattr(getmodule(EXERCISES["8.6"]), "MILLION", 100)
    both = {str(i): play(each, games=games, seed=1) for i, each in enumerate(rules)}
    assert said in str(wl.check("8.6", both))


@pytest.mark.parametrize(
    ("usual", "own", "swapped"),
    [
        ("standard", "my rule", False),
        ("my control", "gap of two", False),
        ("before", "standard with a gap", False),
        ("my rule", "standard", True),
        ("gap of two", "Standard rules", True),
        ("mine", "theirs", True),
    ],
)
def test_swapped_labels_are_caught(usual, own, swapped):
    both = {usual: wl.tally("standard", games=9), own: wl.tally(wl.WarRules(beats=apart), games=9)}
    assert ("wrong way round" in str(wl.check("8.6", both))) == swapped


# Simulated answers, under other seeds


def test_a_correct_simulation_of_a_thousand_games_passes_under_any_seed():
    for seed in range(20):
        wins = wl.tally(wl.WarRules(pickup="high_first"), games=1000, seed=seed).wins
        assert wl.check("7.4", wins[0] / sum(wins)).passed


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", [2, 3, 4])
def test_correct_simulations_pass_under_other_seeds(seed):
    homework = wl.simulate("homework", games=100_000, seed=seed)
    standard = wl.simulate("standard", games=200_000, seed=seed)
    kings = (standard.dealt_ranks()[0] == 13).sum(axis=1)
    extreme = wl.tally("extreme", games=1_000_000, seed=seed)
    quicker = wl.tally(wl.EgyptianRules(reflexes=(3, 2)), games=10_000, seed=seed)
    random.seed(seed)
    answers = {
        "4.3": swap_with(random.randrange),
        "4.5": top_card_chart(),
        "5.4": (homework.rounds > 1800).mean(),
        "7.2": (standard.winner[kings == 4] == 1).mean(),
        "8.2": extreme.games / extreme.by_wars[0],
        "8.3": quicker.wins[0] / quicker.games,
    }
    assert [number for number, answer in answers.items() if not wl.check(number, answer)] == []


@pytest.mark.exhaustive
def test_the_chances_that_simulations_are_judged_by():
    """Each is measured again, on nine times as many games as a student plays, or more."""

    def assert_near(hits, tries, chance):
        assert abs(hits / tries - chance) < 3 * sqrt(chance * (1 - chance) / tries)

    lesson_5, lesson_7, lesson_8 = (getmodule(EXERCISES[n]) for n in ("5.4", "7.2", "8.2"))
    homework = wl.simulate("homework", games=2_000_000, seed=5)
    assert_near((homework.rounds > 1800).sum(), 2_000_000, lesson_5.OVER_AN_HOUR)
    standard = wl.simulate("standard", games=2_000_000, seed=5)
    for rank, chance in lesson_7.WINS_WITH_FOUR.items():
        winners = standard.winner[(standard.dealt_ranks()[0] == rank).sum(axis=1) == 4]
        assert_near((winners == 1).sum(), len(winners), chance)
    extreme = wl.tally("extreme", games=9_000_000, seed=5)
    assert_near(extreme.by_wars[0], extreme.games, lesson_8.NO_WAR)
    quicker = wl.tally(wl.EgyptianRules(reflexes=(3, 2)), games=200_000, seed=5)
    assert_near(quicker.wins[0], quicker.games, lesson_8.QUICKER_WINS)
