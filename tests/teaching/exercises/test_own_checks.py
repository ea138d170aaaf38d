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
        (lambda n: np.array([n, n]), " with ValueError: The truth value"),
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


@pytest.mark.slow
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


def test_a_check_restores_the_random_generators_state():
    before = random.getstate()
    assert wl.check(doubling, lambda n: random.seed(n) or 8).passed
    assert random.getstate() == before


def test_a_check_in_a_cell_and_its_hint_stays_text():
    cell = 'def mine(answer):\n    assert answer < 3, "<b>3</b> > x"\nwl.check(mine, 5)'
    assert "&lt;b&gt;3&lt;/b&gt; &gt; x" in run_cell(cell, {"wl": wl})._html()


@pytest.mark.slow
def test_without_asserts_nothing_is_checked():
    code = "import warlab as wl; print(wl.check('1.2', 0))"
    done = subprocess.run([sys.executable, "-O", "-c", code], capture_output=True, text=True)
    assert done.stdout == "" and "option -O skips every assert" in done.stderr


def test_a_check_that_crashes_shows_its_line_number_but_not_the_line():
    cell = "def share(answer):\n    assert abs(answer - 0.0833) < 0.001\nwl.check(share, '8%')"
    text = run_cell(cell, {"wl": wl}).text
    assert "at its line 2 with TypeError" in text and "0.0833" not in text


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('if len(a) != 12: return "Wrong"', "has no `assert`"),
        ('if len(a) != len(wl.new_deck()): return "Wrong"', "has no `assert`"),
        ("print(helper_without_asserts(a))", "has no `assert`"),
        ("a == 12", "line 2: a comparison needs `assert`"),
        ("assert a\n    len(a) == 12", "line 3: a comparison needs `assert`"),
        ('assert (a == 12, "Count again.")', "line 2: brackets"),
    ],
)
@pytest.mark.filterwarnings("ignore:assertion is always true")
def test_a_check_that_can_never_fail_is_an_error(body, words):
    names = {"wl": wl, "helper_without_asserts": lambda a: len(a) == 12}
    with pytest.raises(wl.WarlabError, match=f"faces can never fail.*{words}"):
        run_cell(f"def faces(a):\n    {body}\nwl.check(faces, [1])", names)


HELPERS = """
import functools, unittest, numpy as np, warlab as wl
def equal(a, b):
    assert a == b
def is_twelve(a):
    equal(a, 12)
class Expect:
    @staticmethod
    def twelve(a):
        is_twelve(a)
    def __call__(self, a):
        self.twelve(a)
def make(test):
    return lambda a: test(a, 12)
STEPS = [is_twelve]
"""


@pytest.mark.parametrize(
    "the_check",
    [
        "lambda a: is_twelve(a)",
        "lambda a: Expect.twelve(a)",
        "lambda a: STEPS[0](a)",
        "lambda a, test=equal: test(a, 12)",
        "lambda a: np.testing.assert_equal(a, 12)",
        "lambda a: unittest.TestCase().assertEqual(a, 12)",
        "make(equal)",
        "functools.partial(equal, 12)",
        "functools.cache(is_twelve)",
        "Expect()",
        "Expect().__call__",
    ],
)
def test_a_check_may_leave_its_asserts_to_a_helper(the_check):
    cell = f"{HELPERS}[wl.check({the_check}, a).passed for a in (12, 13)]"
    assert run_cell(cell, {"__name__": "__main__"}) == [True, False]


def test_a_warning_in_the_students_function_is_reported_once_each_time():
    cell = "def double(n):\n    np.log([0, 0])\n    return 2 * n\nwl.check(doubling, double)"
    names = {"wl": wl, "np": np, "doubling": doubling}
    for _ in range(2):
        assert run_cell(cell, names).text.splitlines()[1:] == [
            "Python gave a RuntimeWarning at line 2: divide by zero encountered in log"
        ]


MODULE = "TWO = 2\ndef check(f): assert f(1) == TWO\ndef answer(n): return n + 1\n"


@pytest.mark.parametrize(
    ("call", "edit", "writes_pyc"),
    [
        ("wl.check(mine.check, lambda n: 2)", ("f(1)", "f(10)"), False),
        ("wl.check(mine.check, lambda n: 2)", ("TWO = 2", "TWO = 2.0"), True),
        ("wl.check(is_two, answer)", ("n + 1", "1 + n + 0"), False),
        ("wl.check(is_two, lambda n: mine.answer(n))", ("n + 1", "1 + n + 0"), False),
        ("wl.check(lambda a: is_two(lambda n: a), mine.TWO)", ("TWO = 2", "TWO = 2.0"), True),
    ],
)
def test_an_edited_module_does_not_pass_until_it_is_imported_again(
    call, edit, writes_pyc, tmp_path, monkeypatch, request
):
    path = tmp_path / "mine.py"
    path.write_text(MODULE)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", not writes_pyc)
    request.addfinalizer(lambda: sys.modules.pop("mine"))
    names = {"wl": wl}
    run_cell("import mine\nfrom mine import answer\ndef is_two(f): assert f(1) == 2", names)
    path.write_text(MODULE + "# saved again, with no change to the code")
    assert run_cell(call, names).passed

    path.write_text(MODULE.replace(*edit))
    report = run_cell(call, names)
    assert not report.passed and "not yet.\nmine.py has changed" in report.text

    names["answer"] = importlib.reload(names["mine"]).answer
    assert "has changed" not in run_cell(call, names).text
