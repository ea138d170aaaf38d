"""Which cards `watch` marks as read by the line that is about to run."""

import pytest

import warlab as wl
from warlab.teaching.watch.widget_data import StepData

SETUP = """
import numpy as np
class Player:
    def __init__(self):
        self.__hand = ["KS", "2H"]
        self.turn = 1
    def top(self):
        return self.__hand[self.turn]
def one():
    print("called")
    return 1
A, B, i, n, who, array = [7, 14, 8, 3], [9, 2], 1, np.int64(2), "Ana", np.array([5, 6])
hands, piles, player, scores = [A, B], {"Ana": B}, Player(), [0, 0]
"""


def marked(view):
    return [tuple(each) for step in view._run["steps"] for each in StepData(*step).highlights]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("A[i] > B[i]", [("A", "A[i] → 14", [1]), ("B", "B[i] → 2", [1])]),
        ("A[-1]", [("A", "A[-1] → 3", [3])]),
        ("A[(2 * i + n) % 4]", [("A", "A[(2 * i + n) % 4] → 7", [0])]),
        ("A[len(B) // 2]", [("A", "A[len(B) // 2] → 14", [1])]),
        ("A = A[i:3]", [("A", "A[i:3]", [1, 2])]),
        ("A.pop(0), B.pop()", [("A", "A.pop(0) → 7", [0]), ("B", "B.pop() → 2", [1])]),
        ("hands[i][0]", [("hands[1]", "hands[i][0] → 9", [0])]),
        ("piles[who][0]", [("piles['Ana']", "piles[who][0] → 9", [0])]),
        ("array[i]", [("array", "array[i] → 6", [1])]),
        ("player.top()", [("self.__hand", "self.__hand[self.turn] → two of hearts", [1])]),
        *((line, []) for line in ["A[i] = 5", "A[4]", "A[i / 1]", "A[1 // 0]", "scores[0]"]),
        *((line, []) for line in ["[A[i] for i in range(3)]", "i += 1; A[i]", "A[::0]"]),
    ],
)
def test_a_line_marks_the_cards_that_it_reads_by_position(script, line, expected):
    assert marked(wl.watch(script(SETUP + line))) == expected


def test_a_position_that_needs_the_students_code_is_not_worked_out(script):
    view = wl.watch(script(SETUP + "A[one()]"))
    assert marked(view) == [] and view._run["printed"] == "called\n"


def test_the_mark_follows_a_functions_loop_and_is_named_in_the_snapshot():
    def total(hand):
        points = 0
        for i in range(2):
            points += hand[i]

    view = wl.watch(total, [13, 5])
    assert [positions for _, _, positions in marked(view)] == [[0], [1]]
    view.step = 4
    assert "hand[i] → 5" in view._snapshot()[0]
