"""Exercise 2.5, in which a student asks for a card with input()."""

import pytest

import warlab as wl
from tests.support.cells import code_of, lesson, run_cell

ASK = 'input("Card? ")'
RIGHT_ANSWERS = [
    f"while True:\n t = {ASK}\n if t.isdigit() and int(t) in hand:\n  return int(t)",
    f"typed = {ASK}\nwhile typed not in map(str, hand):\n typed = {ASK}\nreturn int(typed)",
    f"try:\n return hand.pop(hand.index(int({ASK})))\nexcept:\n return choose_card(hand)",
    f"while True:\n try:\n  return hand[hand.index(wl.Card({ASK}).rank)]\n except ValueError: pass",
]
FIND = f"while True:\n typed = {ASK}\n for rank in hand:\n"
WRONG = [
    (FIND + "  if typed == rank:\n   return rank", "never equal to the number 9"),
    (FIND + "  if str(typed) == rank:\n   return rank", "never equal to the number 9"),
    (FIND + "  if typed == str(rank):\n   print(rank)", "Nothing ends the while loop"),
    (FIND + "  if typed == str(rank):\n   break", "Nothing ends the while loop"),
    (FIND + "  if typed == 'rank':\n   return rank", "compare that with str(rank)"),
    (FIND + "  if typed == str(hand):\n   return rank", "compare that with str(rank)"),
    (FIND + "  if typed == str(rank):\n   return rank\n  break", "Only the first card"),
    (FIND + "  pass\n if typed == str(rank):\n  return rank", "Only the last card"),
    (f"while True:\n for r in hand:\n  if {ASK} == str(r):\n   return r", "ask just once"),
    (f"{ASK}\n{FIND}  if typed == str(rank):\n   return rank", "ask just once"),
    (FIND + "  if typed == str(rank):\n   return rank\n print('No')\n return None", "Take out"),
    (FIND + "  if typed == str(rank):\n   return rank\n  print('No')\n  return", "Take out"),
    ("return ...", "not tried yet"),
    ("return hand[1]", "Ask the player"),
    (f"return {ASK}", "That is text"),
    (f"return int({ASK})", '"7" was typed, and it gave 7. That is no card of the hand'),
    (f"print({ASK})", "gave None. It should return 9."),
    (f"return hand.index(int({ASK}))", "gave 1. It should return 9."),
    (f"while True:\n rank = int({ASK})\n if rank in hand:\n  return rank", "typed.isdigit()"),
    (f"while True:\n typed = {ASK}\n if typed in hand:\n  return typed", "never equal to"),
    (f"while True:\n typed = {ASK}\n if typed in str(hand):\n  return int(typed)", '"1" was'),
    (
        f"typed = {ASK}\nif typed not in map(str, hand):\n typed = {ASK}\nreturn int(typed or 0)",
        '""',
    ),
    (f"typed = {ASK}\nwhile typed not in map(str, hand):\n pass\nreturn int(typed)", "never fin"),
    (f"typed = {ASK}\nif typed in map(str, hand):\n return int(typed)\nchoose_card(hand)", "None"),
]


def report_on(body):
    cell = "def choose_card(hand):\n " + body.replace("\n", "\n ")
    run_cell(cell, names := {"wl": wl})
    return wl.check("2.5", names["choose_card"]), names


@pytest.mark.parametrize("body", RIGHT_ANSWERS)
def test_a_right_answer_passes(body):
    assert report_on(body)[0].passed


@pytest.mark.parametrize(("body", "hint"), WRONG)
def test_a_wrong_answer_gets_its_hint(body, hint):
    report, _ = report_on(body)
    assert not report.passed and hint in str(report)
    assert "`return` missing" not in str(report) or "print(input" in body


def test_the_hints_watch_line_shows_what_the_check_saw():
    report, names = report_on(f"return int({ASK})")
    assert run_cell(str(report).splitlines()[-1], names).result == 7


def test_the_lessons_own_first_try_gives_up_after_a_typo():
    cell = next(code for code in code_of(lesson(2)) if code.startswith("def ask_once"))
    assert run_cell(cell, names := {"wl": wl}).result == 9
    assert run_cell(cell.replace('"9"', '"nien"'), names).result is None
    assert "go round again" in str(wl.check("2.5", names["ask_once"]))
