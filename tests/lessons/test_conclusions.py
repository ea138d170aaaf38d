"""Each conclusion that a lesson or its plan states, checked exactly or by a long simulation.

A test's name or docstring gives the claim, and its tolerance is smaller than the effect that is
claimed. The chances that the exercises' checks hold are measured again in
test_exercises.py, and the rules of lesson 8's last part are in test_any_rule.py.
"""

import math
import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations, product

import numpy as np
import pytest
from scipy.stats import binom

import warlab as wl
from tests.support.cells import code_of, defined_in, lesson, run_cell

SEED = 2026
long_run = pytest.mark.exhaustive


@cache
def tally(rules, games):
    return wl.tally(rules, games=games, seed=SEED)


def exact_chance(test):
    """Return the exact chance of the classroom scores (a, b) that pass the test."""
    return sum(chance for (a, b), chance in wl.exact.points().items() if test(a, b))


def chance_of_points(points):
    return exact_chance(lambda a, _: a == points)


class TestLesson1:
    def test_the_usual_score(self):
        """The hill's "top is a little below 13", and so is the mean."""
        assert max(range(27), key=chance_of_points) == 12
        assert sum(a * chance for (a, _), chance in wl.exact.points().items()) == Fraction(208, 17)

    def test_neither_side_has_an_edge(self):
        """The gap between the wins "is luck: try other seeds, and it goes either way"."""
        assert exact_chance(lambda a, b: a > b) == exact_chance(lambda a, b: a < b)
        wins = [wl.tally("classroom", games=1000, seed=seed).wins for seed in range(10)]
        assert {first > second for first, second in wins} == {True, False}

    def test_take_all_lengths_vary_a_lot(self):
        rounds = wl.simulate("take_all", games=5000, seed=SEED).rounds
        assert np.nanpercentile(rounds, 90) > 5 * np.nanpercentile(rounds, 10)


@long_run
class TestLesson2:
    def test_blind_strategies_win_half(self):
        """All four "win about half their games"."""
        (lowest,) = defined_in(2, "lowest_first")
        league = wl.tournament({"lowest": lowest}, mode="blind", deals=1000, seed=SEED)
        shares = [share.value for share in league.shares.values()]
        assert shares == pytest.approx([0.5] * 4, abs=0.015)

    def test_only_a_habit_can_be_beaten_blind(self):
        """With `middle first`, highest and lowest first "move far apart", but not `random`."""
        lowest, middle = defined_in(2, "lowest_first", "middle_first")
        players = {"lowest": lowest, "middle": middle}
        shares = wl.tournament(players, mode="blind", deals=600, seed=SEED).shares
        low, high = sorted([shares["lowest"], shares["highest first"]])
        assert high.low - low.high > 0.05
        assert shares["random"].value == pytest.approx(0.5, abs=0.02)

    def test_the_sledgehammer_does_worse_than_lowest_first(self):
        lowest, sledgehammer = defined_in(2, "lowest_first", "sledgehammer")
        league = wl.tournament({"lowest": lowest, "hammer": sledgehammer}, deals=300, seed=SEED)
        assert league.shares["lowest"].low - league.shares["hammer"].high > 0.05
        assert league.against("lowest", "hammer").low > 0.8
        assert league.shares["cheapest winner"].low > 0.8  # "skill counts"

    def test_the_challenger_only_just_wins(self):
        """It "wins about 52% of their games. Yet `cheapest winner` still tops the table"."""
        (challenger,) = defined_in(2, "challenger")
        league = wl.tournament({"challenger": challenger}, deals=3000, seed=SEED)
        share = league.against("challenger", "cheapest winner")
        assert 0.51 < share.low < share.high < 0.535
        assert league.shares["cheapest winner"].low > league.shares["challenger"].high


class TestLesson3:
    @pytest.mark.parametrize(("chance", "games"), [(0.083, 150), (0.083, 10_000), (0.5, 100)])
    def test_the_margin_holds_about_95_times_in_100(self, chance, games):
        (margin,) = defined_in(3, "margin")
        hits = np.arange(games + 1)
        inside = abs(hits / games - chance) <= margin(hits / games, games)
        assert binom.pmf(hits, games, chance)[inside].sum() == pytest.approx(0.95, abs=0.03)

    def test_the_margin_fails_with_few_draws(self):
        """The formula "needs about ten draws or more"."""
        (margin,) = defined_in(3, "margin")
        hits = np.arange(25)  # 24 games have two draws on average
        inside = abs(hits / 24 - 0.083) <= margin(hits / 24, 24)
        assert binom.pmf(hits, 24, 0.083)[inside].sum() < 0.9

    def test_one_game_in_twelve_is_a_draw_and_coins_say_otherwise(self):
        draw = exact_chance(lambda a, b: a == b)
        assert 1 / draw == pytest.approx(12, abs=0.1)
        assert math.comb(26, 13) / 2**26 - draw > 0.07

    def test_one_round_in_17_is_a_tie(self):
        assert sum(c * (26 - a - b) for (a, b), c in wl.exact.points().items()) * 17 == 26

    def test_the_number_of_orders_has_68_digits(self):
        assert len(str(math.factorial(52))) == 68

    def test_points_are_very_close_to_binomial_but_not_equal(self):
        coin = Fraction(8, 17)
        binomial = [math.comb(26, k) * coin**k * (1 - coin) ** (26 - k) for k in range(27)]
        assert 0 < max(abs(chance_of_points(k) - binomial[k]) for k in range(27)) < 0.0002

    def test_one_tie_makes_another_more_likely(self):
        """A deck has a memory: two rounds both tie more often than independent ones would."""
        ties = {n: exact_chance(lambda a, b, n=n: a + b == 26 - n) for n in range(27)}
        both = sum(n * (n - 1) * chance for n, chance in ties.items()) / (26 * 25)
        assert 1 < both * 17**2 < 1.02


def riffle_matrix(riffles):
    """Return the exact chance that the card at each position ends at each position."""
    one = np.zeros((52, 52))
    for start, end in product(range(52), repeat=2):
        # A card of the top half: its coin says "left", as do `start` of the coins before it.
        one[start, end] += math.comb(end, start) / 2 ** (end + 1)
        one[51 - start, 51 - end] += math.comb(end, start) / 2 ** (end + 1)  # the bottom half
    assert one.sum(axis=1) == pytest.approx(1)
    return np.linalg.matrix_power(one, riffles)


class TestLesson4:
    def test_the_swap_shuffle_gives_some_orders_4_ways_and_some_5(self, monkeypatch):
        (swap_shuffle,) = defined_in(4, "swap_shuffle")
        choices = iter(np.ravel(list(product(range(3), repeat=3))))
        monkeypatch.setattr(random, "randrange", lambda _: next(choices))
        ways = Counter("".join(swap_shuffle("AKQ")) for _ in range(27))
        assert sorted(ways.values()) == [4, 4, 4, 5, 5, 5]
        # "Luck would move a bar by a hundred or two, not by a thousand."
        assert 2 * binom.std(60_000, 1 / 6) < 200 and 60_000 * 5 / 27 - 10_000 > 1000

    def test_the_riffle_is_that_of_gilbert_shannon_and_reeds(self, monkeypatch):
        """Of the 8 ways for three coins to fall, 4 leave three cards as they were."""
        (riffle,) = defined_in(4, "riffle")
        coins = product(["left", "right"], repeat=3)
        monkeypatch.setattr(random, "choices", lambda *_, k: next(coins))
        orders = Counter("".join(riffle("abc")) for _ in range(8))
        assert orders == {"abc": 4, "acb": 1, "bac": 1, "bca": 1, "cab": 1}

    def test_after_three_riffles_the_top_card_is_very_likely_near_the_top(self):
        assert riffle_matrix(3)[0, :13].sum() > 0.8

    def test_it_takes_six_or_seven_riffles_for_the_square_to_look_even(self):
        """By chance alone, the brightest of the picture's 676 cells is 3 deviations too bright."""

        def brightest_in_deviations(riffles):
            cells = 1000 * riffle_matrix(riffles).reshape(26, 2, 26, 2).sum(axis=(1, 3))
            return (cells.max() - cells.mean()) / math.sqrt(cells.mean())

        assert brightest_in_deviations(5) > 3
        assert brightest_in_deviations(6) < 2 and brightest_in_deviations(7) < 1

    def test_randperm_sorts_random_tickets(self):
        tickets = np.random.RandomState(SEED).random_sample(52)
        assert list(wl.randperm(52, seed=SEED)) == list(tickets.argsort() + 1)

    def test_the_distance_falls_off_a_cliff_and_then_halves(self):
        names = {"Counter": Counter}
        for code in code_of(lesson(4)):
            if "orders_with" in code:
                run_cell(code, names)
        distance = names["distance"]
        published = [1.0, 0.924, 0.614, 0.334, 0.167]  # Bayer and Diaconis (1992), from 4 riffles
        assert [round(distance(riffles), 3) for riffles in range(4, 9)] == published
        ratios = [distance(riffles + 1) / distance(riffles) for riffles in range(7, 14)]
        assert ratios == pytest.approx([0.5] * 7, abs=0.02)
        assert distance(13) < 0.01 < distance(12)


@long_run
def test_lesson_5_lengths_have_a_long_tail_and_no_memory():
    """Most games are "shorter than the mean of about 330", and "all these games ended"."""
    rounds = wl.simulate("homework", games=500_000, seed=SEED).rounds
    assert rounds.mean() == pytest.approx(333, abs=2)  # it is NaN unless every game ended
    assert (rounds < rounds.mean()).mean() > 0.6 and rounds.max() > 8 * rounds.mean()
    survivors = [(rounds[rounds > age] > age + 250).mean() for age in (250, 500, 750, 1000)]
    assert survivors == pytest.approx([0.365] * 4, abs=0.015)


class TestLesson6:
    @long_run
    def test_the_pickup_decides_whether_games_end(self):
        """Under `as_laid`, "hardly any of its games end: many are proven endless"."""

        def under(pickup, games):
            return tally(wl.WarRules(face_down=0, pickup=pickup, max_rounds=10_000), games)

        as_laid = under("as_laid", 3000)
        assert as_laid.finished < 30 and as_laid.cycles > 600 and as_laid.cut_offs > 600
        assert under("random", 20_000).finished == 20_000

    def test_four_cards_end_or_repeat_within_72_rounds(self):
        rules = wl.WarRules(face_down=0, pickup="seat_order")
        rows = permutations([2, 3, 4, 5])
        games = [wl.play(rules, hands=[r[:cut], r[cut:]]) for r in rows for cut in (1, 2, 3)]
        assert len(games) == 72 and max(game.rounds for game in games) <= 72

    def test_five_cards(self):
        """Player 1 has "the better chance", and a random pickup leaves "no endless games"."""
        exact = wl.exact.war(wl.WarRules(ranks=5, suits=1, pickup="winner_first"))
        assert exact.wins[0] > exact.wins[1] and exact.endless == Fraction(1, 4)
        assert wl.exact.war(wl.WarRules(ranks=5, suits=1, pickup="random")).endless == 0

    def test_the_equation_gives_the_mean_length(self):
        m = wl.exact.war("standard", hands=["4", "2 3"]).mean_rounds
        assert m == Fraction(2, 2) + Fraction(4, 4) + (2 + m) / 4


class TestLesson7:
    @long_run
    def test_what_each_ace_and_king_is_worth(self):
        """Each ace is "about the same step up", yet "even all four are no sure win"."""
        results = wl.simulate("standard", games=500_000, seed=SEED)
        ranks, won = results.dealt_ranks()[0], results.winner == 1
        aces, kings = (ranks == 14).sum(axis=1), (ranks == 13).sum(axis=1)
        shares = [won[aces == number].mean() for number in range(5)]
        assert np.diff(shares) == pytest.approx([0.138] * 4, abs=0.012)
        assert shares[4] < 0.8 and won[kings == 4].mean() < shares[4] - 0.15

    def test_an_ace_is_lost_only_in_a_war(self):
        games = [wl.play("standard", seed=seed) for seed in range(5)]
        rounds = [one for game in games for one in game.history if one.winner]
        lost = [
            one.wars
            for one in rounds
            for player, card, _ in one.table
            if card.rank == 14 and player != one.winner
        ]
        assert lost and min(lost) >= 1

    @long_run
    @pytest.mark.parametrize(
        ("pickups", "share"),
        [
            (("high_first", "random"), 0.629),
            (("low_first", "random"), 0.535),  # "even `low_first` beats `random`"
            (("high_first", "high_first"), 0.5),  # "An edge that both players have is no edge."
        ],
    )
    def test_there_is_skill_in_the_pickup(self, pickups, share):
        wins = tally(wl.WarRules(pickup=pickups), 100_000).wins
        assert wins[0] / sum(wins) == pytest.approx(share, abs=0.006)

    @long_run
    def test_four_aces_beat_48_cards_about_two_times_in_three(self):
        hands = ["AC AS AH AD", [card for card in wl.new_deck() if card.rank != 14]]
        rules = wl.WarRules(when_short="lose")
        results = wl.simulate(rules, hands=hands, shuffle=True, games=50_000, seed=SEED)
        assert results.wins[0] / results.games == pytest.approx(2 / 3, abs=0.02)

    def test_on_the_tiny_deck_low_first_is_a_little_worse(self):
        def exact(pickup):
            return wl.exact.war(
                wl.WarRules(ranks=3, suits=2, face_down=1, pickup=(pickup, "random"))
            )

        low, usual, high = (exact(pickup) for pickup in ("low_first", "random", "high_first"))
        assert usual.wins[0] - 0.01 < low.wins[0] < usual.wins[0] < high.wins[0] < 0.5
        assert 1 - sum(usual.wins) > 0.1  # "So small a deck often ends in a draw"


def mean_rounds_with(beats, games=50_000):
    return tally(wl.WarRules(beats=beats), games).mean_rounds


class TestLesson8:
    def test_jokers_make_a_tie_a_little_rarer_at_1_flip_in_18(self):
        ties = [a.rank == b.rank for a, b in permutations(wl.PRESETS["extreme"].deck, 2)]
        assert np.mean(ties) == 158 / 2862 and round(2862 / 158) == 18

    @long_run
    def test_multiple_wars_come_a_shade_under_once_a_game(self):
        totals = tally("extreme", 500_000)
        assert totals.double_wars / totals.games == pytest.approx(0.97, abs=0.01)
        assert totals.mean_rounds / 18**2 == pytest.approx(0.955, abs=0.01)  # the estimate

    @long_run
    def test_more_than_four_games_in_ten_have_no_multiple_war(self):
        games = [wl.tally("extreme", games=1, seed=seed) for seed in range(5000)]
        assert np.mean([game.double_wars == 0 for game in games]) == pytest.approx(0.43, abs=0.02)

    @long_run
    def test_two_beats_ace_shortens_games_by_a_few_rounds_in_270(self):
        (two_beats_ace,) = defined_in(8, "two_beats_ace")
        usual = tally("standard", 1_000_000).mean_rounds
        assert usual == pytest.approx(270.5, abs=1)
        assert usual - mean_rounds_with(two_beats_ace, 1_000_000) == pytest.approx(4.5, abs=1.5)

    def test_a_thousand_games_cannot_show_that_two_beats_ace_is_shorter(self):
        (two_beats_ace,) = defined_in(8, "two_beats_ace")
        rules = {"usual": "standard", "family": wl.WarRules(beats=two_beats_ace)}
        sets = {name: wl.simulate(each, games=1000, seed=1) for name, each in rules.items()}
        gap = wl.compare(sets).difference("family")
        assert gap.low < -10 and gap.high > 5

    @pytest.mark.parametrize("order", [range(14, 1, -1), [2, 3, 4, 5, 6, *range(8, 15), 7]])
    def test_a_new_order_of_the_ranks_only_renames_the_cards(self, order):
        """This holds for "the lower card wins", and for "sevens beat everything"."""
        order = list(order)
        rules = wl.WarRules(beats=lambda rank, other: order.index(rank) > order.index(other))
        for seed in range(3):
            usual = wl.play("standard", seed=seed)
            renamed = [[order[rank - 2] for rank in hand.ranks] for hand in usual.hands]
            game = wl.play(rules, hands=renamed, seed=seed)
            same_deal = wl.play("standard", hands=usual.hands, seed=seed)
            assert (game.rounds, game.winner) == (same_deal.rounds, same_deal.winner)

    @long_run
    def test_more_wars_make_shorter_games(self):
        one_more_tie = mean_rounds_with(lambda a, b: a > b and {a, b} != {2, 3})
        neighbours_tie = mean_rounds_with(*defined_in(8, "my_rule"))
        assert neighbours_tie < 270 / 3 and 200 < one_more_tie < 270 - 15

    @long_run
    def test_bigger_wars_make_shorter_games(self):
        means = [tally(wl.WarRules(face_down=n), 20_000).mean_rounds for n in range(7)]
        assert max(np.diff(means)) < -10
