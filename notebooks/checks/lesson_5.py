"""Checks for lesson 5: take all. This file gives the answers away."""

from typing import Any

import warlab as wl
from warlab.teaching.report import NOT_TRIED

from .expect import allowed_error, expect_function, expect_value, same

# The true chance, from a long simulation that a test repeats. Students may use any seed, so their
# answers are compared with this, and not with the result of one seed.
OVER_AN_HOUR = 0.00102  # that a game of "homework" takes more than 1,800 rounds


def pile_after_a_war(answer: object) -> str:
    """Check 5.1: player 1's pile after a war, worked out by hand."""
    mistakes = [
        (
            [2, 13, 3, 5, 5, 9, 4],
            "Both of the winner's own cards go under first, then the loser's.",
        ),
        ([2, 13, 3, 5, 4, 5, 9], "The winner's own cards go under before the loser's."),
        ([2, 13, 3, 9, 4], "The two tied fives are still on the table. The winner takes them too."),
        ([2, 13, 3, 9, 5, 4, 5], "Each player's cards go under in the order they were laid."),
        ([5, 9, 5, 4, 2, 13, 3], "Won cards go under the pile, which is the end of the list."),
    ]
    hint = "Player 1 lays 5 and 9, player 2 lays 5 and 4, and player 1 takes all four. Give a list."
    expect_value(answer, [2, 13, 3, 5, 9, 5, 4], hint, mistakes)
    return "First what was left, then the winner's two cards, then the loser's two."


def who_won(answer: object) -> str:
    """Check 5.2: a function that names the winner from the final piles."""
    draw = "If both piles are empty, it is a draw: return 0."
    expect_function(
        answer,
        lambda pile1, pile2: 1 if pile1 else 2 if pile2 else 0,
        [([9, 4], []), ([], [14, 2, 7]), ([], []), ([5], []), ([], [5])],
        [
            (lambda pile1, _: 1 if pile1 else 2, draw),
            (lambda _, pile2: 2 if pile2 else 1, draw),
            (lambda pile1, pile2: 1 if pile1 else 2 if pile2 else None, draw),
            (lambda a, b: 2 if a else 1 if b else 0, "The winner is the one who still has cards."),
        ],
    )
    return "That draw is easy to forget."


def whole_game(answer: Any) -> str:
    """Check 5.3: a whole game of War. The lesson itself calls `wl.check_game` directly."""
    assert callable(answer), "Give the function's name, without brackets after it."
    report = wl.check_game(answer)
    assert report.passed, report.text if report.tried else NOT_TRIED
    return report.text


def longer_than_an_hour(answer: object) -> str:
    """Check 5.4: the share of games that last more than 1,800 rounds."""
    games = 100_000
    within = allowed_error(OVER_AN_HOUR, games)
    assert not same(answer, OVER_AN_HOUR * games, within * games), (
        "That is how many. Divide by the number of games to get a share."
    )
    mistakes = [(1 - OVER_AN_HOUR, "That is the share of games that end within the hour.")]
    hint = "Count the games with results.rounds > 1800, and divide by the number of games."
    expect_value(answer, OVER_AN_HOUR, hint, mistakes, within)
    return "Roughly one game in a thousand."


EXERCISES = {
    "5.1": pile_after_a_war,
    "5.2": who_won,
    "5.3": whole_game,
    "5.4": longer_than_an_hour,
}
