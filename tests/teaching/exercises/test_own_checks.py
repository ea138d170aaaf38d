"""A teacher's own checks: functions with plain asserts, so PYTEST_DONT_REWRITE them."""

import importlib
import io
import random
import subprocess
import sys
from contextlib import redirect_stdout
from unittest.mock import patch

import numpy as np
import pytest

import warlab as wl
from tests.support import programs
from tests.support.cells import run_cell


def red_cards(count_red):
    assert count_red([]) == 0, "An empty hand has no red card."
    assert count_red(wl.Hand("AH 2S")) == 1, "Hearts and diamonds are red."
    return "Half of a deck is red."


def doubling(double):
    assert double(4) == 8


def right(cards):
    return sum(str(card)[-1] in "HD♥♦" for card in cards)


def endless(number):
    while True:
        number += 1


def untouched(number):
    return ...


def sure_of_itself(number):
    assert number == 0, "my own words"


def test_a_right_answer_gets_the_remark_and_a_wrong_one_the_first_hint():
    assert str(wl.check(red_cards, right)) == "Exercise red_cards: right!\nHalf of a deck is red."
    report = wl.check(red_cards, len)
    assert str(report) == "Exercise red_cards: not yet.\nHearts and diamonds are red."
    assert report.tried and not report.passed
    assert str(wl.check(doubling, lambda n: print(n) or 2 * n)) == "Exercise doubling: right!"


@pytest.mark.parametrize("answer", [..., untouched])
def test_dots_are_not_tried_yet(answer):
    report = wl.check(doubling, answer)
    assert str(report) == "Exercise doubling: not tried yet." and not report.tried


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (abs, "That isn't the answer. abs(4) gave 4."),
        (endless, "endless(4) never finished"),
        (endless, "\nwl.watch(endless, 4)"),
        (sure_of_itself, 'in sure_of_itself (assert number == 0, "my own words") with Assertion'),
        (lambda n: n / 0, "with ZeroDivisionError"),
        (lambda n: sys.exit(), "called exit()"),
        (lambda: 8, "takes 0 positional arguments"),
        (8, "without brackets"),
        (lambda n: np.array([n, n]), "(assert double(4) == 8) with ValueError"),
    ],
)
def test_whatever_goes_wrong_is_a_report(answer, words, capsys):
    report = wl.check(doubling, answer)
    assert not report.passed and words in str(report)
    assert capsys.readouterr().out == ""


def test_a_function_that_prints_its_answer_is_told_so_once_unless_it_should_print():
    def greets(greet):
        with redirect_stdout(io.StringIO()) as printed:
            greet()
        assert "Hello" in printed.getvalue(), "Say hello."

    assert "Is a `return` missing?" in str(wl.check(red_cards, lambda cards: print(right(cards))))
    assert "`return`" not in str(wl.check(red_cards, lambda cards: print(cards) or 5))
    assert "`return`" not in str(wl.check(greets, lambda: print("Bye")))
    assert str(wl.check("7.1", lambda ranks: print(ranks.count(14)))).count("`return`") == 1


def test_a_value_that_stops_the_check_is_shown_as_python_read_it():
    def a_quarter(answer):
        assert abs(answer - 0.25) < 0.001

    assert "Your answer is (0, 25)." in str(wl.check(a_quarter, (0, 25)))


def test_a_check_may_expect_an_error_but_cannot_swallow_an_endless_loop():
    def refuses(function):
        try:
            function(-1)
        except Exception:
            return "It refused."
        raise AssertionError("Refuse a negative number.")

    assert wl.check(refuses, lambda n: [][n]).passed
    assert "Refuse a negative" in str(wl.check(refuses, abs))
    assert "never finished" in str(wl.check(refuses, endless))
    assert not wl.check(refuses, untouched).tried


def test_each_call_gets_copies_and_a_budget_of_its_own():
    def many_times(take):
        pile = list(range(30))
        for _ in range(10_000):
            assert take(cards=pile) == 29 and len(pile) == 30

    assert wl.check(many_times, lambda cards: max(cards.pop() for _ in range(30))).passed


def test_a_check_may_type_and_read_what_is_printed():
    def asks_again(ask):
        printed = io.StringIO()
        with patch("builtins.input", side_effect=["ten", "10"]), redirect_stdout(printed):
            assert ask() == 10, "Ask again."
        assert "digits" in printed.getvalue(), "Say what was wrong."

    def patient():
        while not (typed := input("Card? ")).isdigit():
            print("Use digits.")
        return int(typed)

    def hasty():
        return int(input())

    assert wl.check(asks_again, patient).passed
    assert "Say what was wrong" in str(wl.check(asks_again, lambda: 10))
    assert "wl.watch(hasty, inputs=['ten'])" in str(wl.check(asks_again, hasty))
    assert "called input() again" in str(wl.check(asks_again, lambda: [input() for _ in range(3)]))


def test_a_check_may_use_check_game_with_its_own_limits():
    def whole_game(game):
        report = wl.check_game(game, "homework")
        assert report.passed, report.text

    assert wl.check(whole_game, programs.popping).passed
    assert "Look at" in str(wl.check(whole_game, lambda pile1, pile2: 1))


@pytest.mark.parametrize("answer", [26, 13])
def test_a_check_that_returns_its_verdict_is_refused(answer):
    with pytest.raises(wl.WarlabError, match="tests with `assert`"):
        wl.check(lambda answer: answer == 26, answer)


def test_a_check_leaves_chance_as_it_was():
    before = random.getstate()
    assert wl.check(lambda answer: random.seed(answer), 1).passed
    assert random.getstate() == before


def test_a_check_in_a_cell_and_its_hint_stays_text():
    cell = 'def mine(answer):\n    assert answer < 3, "<b>3</b> > x"\nwl.check(mine, 5)'
    assert "&lt;b&gt;3&lt;/b&gt; &gt; x" in run_cell(cell, {"wl": wl})._html()


def test_without_asserts_nothing_is_checked():
    code = "import warlab as wl; print(wl.check('1.2', 0))"
    done = subprocess.run([sys.executable, "-O", "-c", code], capture_output=True, text=True)
    assert done.stdout == "" and "option -O skips every assert" in done.stderr


@pytest.mark.parametrize("edited", ["def check(f): assert f(1) == 3", "def answer(n): return 0"])
def test_a_file_that_was_edited_after_its_import_is_named(edited, tmp_path, monkeypatch):
    path = tmp_path / "hers.py"
    path.write_text("def check(f): assert f(1) == 2\ndef answer(n): return n + 1")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "hers", raising=False)
    hers = importlib.import_module("hers")
    pair = (hers.check, lambda n: 2) if "check" in edited else (lambda f: None, hers.answer)
    assert "has changed" not in str(wl.check(*pair))
    path.write_text(edited)
    assert "hers.py has changed" in str(wl.check(*pair))
