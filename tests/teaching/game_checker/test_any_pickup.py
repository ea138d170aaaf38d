"""With any_pickup=True, every order of putting the won cards under is right, and nothing else."""

from dataclasses import replace

import pytest

import warlab as wl
from tests.support import programs as p
from tests.support.programs import edited
from warlab.teaching.game_checker.attempts import Runner
from warlab.teaching.game_checker.card_counts import cards_lost_in_a_war
from warlab.teaching.game_checker.test_cases import long_trials

# Each order as an expression in the winner's and the loser's cards, and in those of each player.
ORDERS = {
    "random": "random.sample(own + other, len(own + other))",
    "as_laid": "sum(zip(table1, table2), ())",
    "newest_first": "sum(zip(table1, table2), ())[::-1]",
    "seat_order": "table1 + table2",
    "winner_first": "own + other",
    "loser_first": "other + own",
    "high_first": "sorted(own + other, reverse=True)",
    "low_first": "sorted(own + other)",
    # warlab has no name for these two.
    "odd ranks first": "sorted(own + other, key=lambda rank: 1 - rank % 2)",
    "changing each round": "(own + other)[:: (-1) ** rounds]",
}


def picking_up(order, *changes):
    """The homework game with this order, returning its rounds too, which is the stricter test."""
    first = ORDERS[order].replace("own", "table1").replace("other", "table2")
    second = ORDERS[order].replace("own", "table2").replace("other", "table1")
    return edited(
        p.popping,
        *("pile1.extend(table1 + table2)", f"pile1.extend({first})"),
        *("pile2.extend(table2 + table1)", f"pile2.extend({second})"),
        *("who_won(pile1, pile2)", "who_won(pile1, pile2), rounds"),
        *changes,
    )


@pytest.mark.exhaustive
@pytest.mark.parametrize("order", ORDERS)
def test_a_right_game_passes_in_each_order(order):
    report = wl.check_game(picking_up(order), any_pickup=True)
    assert report.passed and "go under in any order" in report.text, report


@pytest.mark.exhaustive
@pytest.mark.parametrize("pickup", ["seat_order", "low_first"])
def test_warlabs_own_three_down_game_passes_with_a_fixed_pickup(pickup):
    rules = wl.WarRules(pickup=pickup)

    def game(hand1, hand2):
        played = wl.play(rules, hands=[hand1, hand2], seed=1)
        return played.winner, played.rounds

    assert (report := wl.check_game(game, "standard", any_pickup=True)), report


@pytest.mark.slow
@pytest.mark.parametrize("returns", ["who_won(pile1, pile2)", "who_won(pile1, pile2), rounds"])
def test_winnings_on_top_are_still_wrong(returns):
    on_top = ".extend(", "[:0] = (", "who_won(pile1, pile2)", returns
    report = wl.check_game(edited(p.popping, *on_top), any_pickup=True)
    assert not report.passed and "on top of the pile" in report.text, report
    assert "any_pickup" not in report.text


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("order", "rules"),
    [
        ("as_laid", "homework"),
        ("random", "homework"),
        ("odd ranks first", "homework"),
        ("as_laid", "take_all"),
    ],
)
def test_a_report_that_blames_the_order_mentions_the_option(order, rules):
    report = wl.check_game(picking_up(order), rules)
    assert not report.passed and "add any_pickup=True" in report.text, report


@pytest.mark.exhaustive
def test_a_limit_on_rounds_is_still_checked():
    rules = replace(p.HOUSE_RULES, max_rounds=10)
    assert wl.check_game(edited(p.house_rules, "< 100", "< 10"), rules, any_pickup=True)
    assert not wl.check_game(edited(p.house_rules, "< 100", "<= 10"), rules, any_pickup=True)


@pytest.mark.parametrize("rules", ["classroom", "beggar", wl.WarRules(pickup="won_pile")])
def test_rules_without_a_pickup_order_refuse_the_option(rules):
    with pytest.raises(wl.WarlabError, match="leave it out"):
        wl.check_game(p.popping, rules, any_pickup=True)


def miscounting(face_down, wars, laying, copies, player):
    """A game in which, after this many wars, one laying of cards reaches this player's pile
    `copies` times. Laying 0 is the first tie, and -1 is the cards that decide the war."""

    def game(hand1, hand2):
        rounds = 0
        while hand1 and hand2:
            rounds += 1
            layings = [[hand1.pop(0), hand2.pop(0)]]
            while layings[-1][-2] == layings[-1][-1]:
                if not hand1 or not hand2:
                    return p.who_won(hand1, hand2), rounds
                laid = [[h.pop(0) for _ in h[: face_down + 1]] for h in (hand1, hand2)]
                layings.append([*laid[0][:-1], *laid[1][:-1], laid[0][-1], laid[1][-1]])
            winner = 1 if layings[-1][-2] > layings[-1][-1] else 2
            if (len(layings) - 1, winner) == (wars, player):
                layings[laying] *= copies
            (hand1 if winner == 1 else hand2).extend(card for each in layings for card in each)
        return p.who_won(hand1, hand2), rounds

    return game


@pytest.mark.slow
@pytest.mark.parametrize("face_down", [0, 1, 3])
@pytest.mark.parametrize("copies", [0, 1, 2])
def test_cards_lost_or_doubled_in_a_war_show_in_the_piles_and_in_the_rounds(face_down, copies):
    for wars, laying, player in [
        (1, 0, 1),
        (1, -1, 2),
        (2, 0, 2),
        (2, 1, 1),
        (2, -1, 1),
        (3, 2, 2),
    ]:
        game = miscounting(face_down, wars, laying, copies, player)
        runner = Runner(game, wl.WarRules(face_down=face_down), True, ())
        assert (cards_lost_in_a_war(runner) is None) == (copies == 1)
        attempts = runner.try_all(long_trials(runner.rules, True))
        assert all(attempt.right for attempt in attempts) == (copies == 1)


@pytest.mark.slow
def test_a_game_that_returns_only_its_winner_is_refused_for_such_a_fault():
    game = miscounting(face_down=1, wars=2, laying=1, copies=0, player=1)
    report = wl.check_game(lambda a, b: game(a, b)[0], wl.WarRules(face_down=1), any_pickup=True)
    assert "13 cards were dealt" in report.text and "ends with 9" in report.text, report
