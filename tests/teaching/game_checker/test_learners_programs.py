"""Six scripts in learners' styles, adapted as docs/check-game.md says, each get a true verdict."""

import random
import re
import time
from time import sleep

import pytest

import warlab as wl
from tests.support.programs import edited, who_won

pytestmark = pytest.mark.slow

NAMES = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def check(function, *changes, rules="homework", **options):
    return wl.check_game(edited(function, *changes), rules, **options)


class Card:
    def __init__(self, suit, name):
        self.suit = suit
        self.value = NAMES.index(name) + 2


def with_card_objects(one, two):
    one = [Card("Hearts", NAMES[rank - 2]) for rank in one]
    two = [Card("Spades", NAMES[rank - 2]) for rank in two]
    while len(one) > 0 and len(two) > 0:
        pot = [one.pop(0), two.pop(0)]
        while pot[-2].value == pot[-1].value and len(one) >= 4 and len(two) >= 4:
            for _ in range(4):
                pot += [one.pop(0), two.pop(0)]
        if pot[-2].value == pot[-1].value:
            break
        winner = one if pot[-2].value > pot[-1].value else two
        random.shuffle(pot)
        winner.extend(pot)
    return 0 if len(one) == len(two) else 1 if len(one) > len(two) else 2


@pytest.mark.exhaustive
def test_a_game_with_card_objects_is_right():
    report = check(with_card_objects, rules=wl.WarRules(when_short="lose"), any_pickup=True)
    assert report.passed, report


def test_without_its_conversion_it_is_shown_how_to_make_its_cards():
    report = check(with_card_objects, "    one = [C", "    # [C", "    two = [C", "    # [C")
    assert "Cards arrive as numbers from 2 to 14" in report.text
    assert '\n    one = [Card("Hearts", rank) for rank in one]\n' in report.text
    assert '\n    two = [Card("Spades", rank) for rank in two]\n' in report.text


def with_prompts(mine, computers):
    # conversion
    again = "yes"
    while again != "no":
        my_points = computer_points = 0
        while len(mine) > 0:
            if input("Flip a card? (y/n) ") != "y":
                break
            my_card, computer_card = mine.pop(0), computers.pop(0)
            print("You:", my_card[0], "Computer:", computer_card[0])
            if my_card > computer_card:  # the fault: on equal ranks, this compares the suits
                my_points += 1
            elif my_card < computer_card:
                computer_points += 1
        again = input("Play again? (yes/no) ")
    return my_points, computer_points


def test_the_reports_lead_a_game_with_prompts_and_pairs_to_its_fault():
    report = check(with_prompts, rules="classroom", inputs={"again": "no"})
    assert 'add "Flip a card": "..." to your inputs' in report.text

    options = {"rules": "classroom", "inputs": {"Flip a card": "y", "Play again": "no"}}
    report = check(with_prompts, **options)
    conversion = "    # conversion", "\n".join(re.findall(r".* for rank in .*", report.text))

    report = check(with_prompts, *conversion, **options)
    assert "a tie scored for player 2" in report.text and "have suits" in report.text
    names = {"wl": wl, "with_prompts": edited(with_prompts, *conversion)}
    assert eval(report.text.splitlines()[-1], names).result == (0, 1)

    fix = "my_card > computer_card", "my_card[0] > computer_card[0]"
    fix += "my_card < computer_card", "my_card[0] < computer_card[0]"
    assert check(with_prompts, *conversion, *fix, **options).passed


def until_52(p1, p2):
    middle = []
    while len(p1) != 52 and len(p2) != 52:
        c1, c2 = p1.pop(0), p2.pop(0)
        middle = [*middle, c1, c2]
        if c1 == c2:
            if len(p1) == 0 and len(p2) == 0:
                break
            if len(p1) == 0:
                p2 = p2 + middle
            elif len(p2) == 0:
                p1 = p1 + middle
        else:
            random.shuffle(middle)
            if c1 > c2:
                p1 = p1 + middle
            else:
                p2 = p2 + middle
            middle = []
    return 1 if len(p1) == 52 else 2 if len(p2) == 52 else 0


AS_LAID = wl.WarRules(face_down=0, pickup="as_laid")
NO_SHUFFLE = "random.shuffle(middle)", "pass"


def test_a_game_that_plays_until_52_is_right_on_whole_deals():
    report = check(until_52, any_pickup=True)
    assert report.passed and "only whole deals were used" in report.text, report


@pytest.mark.exhaustive
def test_such_a_game_is_also_checked_for_its_order_or_its_shuffle():
    assert check(until_52, rules="take_all")
    assert check(until_52, *NO_SHUFFLE, rules=AS_LAID)
    assert "same result every time" in check(until_52, *NO_SHUFFLE, rules="take_all").text
    assert "add any_pickup=True" in check(until_52).text


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "fault",
    [
        ("c1 > c2", "c1 % 14 > c2 % 14"),
        ("c1 > c2", "c1 < c2"),
        ("= p1 + middle", "= middle + p1", "= p2 + middle", "= middle + p2"),
        ("[*middle, c1, c2]", "[c1, c2]"),
        ("2 if len(p2) == 52 else 0", "2"),
        ("if len(p1) == 0:", "if False:"),
    ],
)
def test_such_a_game_with_a_fault_is_shown_a_whole_deal(fault):
    report = check(until_52, *fault, any_pickup=True)
    assert not report.passed and [len(hand) for hand in report.hands] == [26, 26], report


@pytest.mark.parametrize(
    ("changes", "gap"),
    [({"max_rounds": 500, "at_limit": "draw"}, "at the limit"), ({"face_down": 30}, "these rules")],
)
def test_such_a_game_does_not_pass_where_whole_deals_decide_nothing(changes, gap):
    rules = wl.WarRules(**{"face_down": 0, "when_short": "draw"} | changes)

    def whole_deck_only(hand1, hand2):
        assert len(hand1) == 26
        return wl.play(rules, hands=[hand1, hand2], seed=1).winner

    report = wl.check_game(whole_deck_only, rules, any_pickup=True)
    assert not report.passed and re.search(f"can't decide .*{gap}", report.text), report


def sleeping(red, blue):
    def lay(hand):
        return [hand.pop(0) for _ in range(min(2, len(hand)))]

    sleep(2)
    while red and blue:
        red_table, blue_table = [red.pop(0)], [blue.pop(0)]
        while red_table[-1] == blue_table[-1] and red and blue:
            red_table = red_table[:1] + lay(red)  # the fault: a second war loses cards
            blue_table = blue_table[:1] + lay(blue)
        if red_table[-1] > blue_table[-1]:
            red += red_table + blue_table
        elif blue_table[-1] > red_table[-1]:
            blue += blue_table + red_table
        time.sleep(0.5)
    return who_won(red, blue)


@pytest.mark.exhaustive
def test_a_game_that_sleeps_is_judged_by_its_answers():
    rules = wl.WarRules(face_down=1, pickup="winner_first")
    report = check(sleeping, rules=rules)
    assert "After a double war" in report.text and "any_pickup" not in report.text, report
    assert not check(sleeping, rules=rules, any_pickup=True)
    assert check(sleeping, "[:1]", "", rules=rules).passed


left_table, right_table, rounds = [], [], 0


def with_globals(left, right):
    global rounds
    # reset
    while left and right:
        rounds += not left_table
        left_table.append(left.pop(0))
        right_table.append(right.pop(0))
        if left_table[-1] != right_table[-1]:
            if left_table[-1] > right_table[-1]:
                left.extend(left_table + right_table)
            else:
                right.extend(right_table + left_table)
            left_table.clear()
            right_table.clear()
    return who_won(left, right), rounds


def test_a_game_with_globals_is_told_what_it_keeps_and_is_right_once_it_resets_them():
    game = edited(with_globals)
    kept = "These variables are kept between calls: "
    assert re.search(f"{kept}(?=.*left_table)(?=.*rounds)", wl.check_game(game).text)
    assert (left_table, right_table, game.__globals__["rounds"]) == ([], [], 0)

    game([2], [2])  # the student's own test run leaves a tie on the table
    assert kept in wl.check_game(game).text
    assert check(with_globals, "# reset", "rounds = 0; left_table.clear(); right_table.clear()")


@pytest.mark.exhaustive
def test_tables_made_above_the_function_are_named():
    text = check(with_globals, "# reset", "rounds = 0", "global rounds", "").text
    assert "These lists are kept between calls: left_table, right_table." in text


def top_card_last(you, me):
    you = [NAMES[rank - 2] + "H" for rank in reversed(you)]
    me = [NAMES[rank - 2] + "S" for rank in reversed(me)]
    pile = []
    while 0 < len(you) < 52 and len(me) > 0:
        input("Press Enter to play a card")
        pile += [you.pop(), me.pop()]
        yours, mine = (NAMES.index(card[:-1]) for card in pile[-2:])
        if yours != mine:
            (you if yours > mine else me).extend(pile)  # the fault: this end is the top
            pile = []
    return who_won(you, me)


def test_winnings_put_on_top_are_wrong_in_any_order():
    report = check(top_card_last, any_pickup=True)
    assert "on top of the pile" in report.text and "inputs=" not in report.text, report
