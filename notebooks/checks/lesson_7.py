"""Checks for lesson 7: luck or skill? This file gives the answers away."""

from typing import Any

from warlab.cards import ACE, KING

from .expect import (
    EARLY_RETURN,
    NO_SQUARE_ROOT,
    allowed_error,
    expect_function,
    expect_value,
    margin_of,
    same,
)

# True chances, from long simulations that a test repeats. Students may use any seed, so their
# answers are compared with these, and not with the result of one seed.
WINS_WITH_FOUR = {KING: 0.570, ACE: 0.777}  # under "standard", when dealt all four

FOUR_DEALT = 0.0552  # the chance of being dealt all four of a rank
GAMES_WITH_FOUR = 11_000  # about how many of the lesson's 200,000 games are dealt that way


def count_aces(answer: object) -> str:
    """Check 7.1: a function that counts aces."""
    hands = [[14, 3, 14], [2, 9, 5], [7, 13, 14, 14, 14], [14], [12, 14, 6, 14, 14, 14, 2], [8, 14]]
    expect_function(
        answer,
        lambda ranks: ranks.count(ACE),
        [(hand,) for hand in hands],
        [
            (lambda _: 0, "It never counts one. An ace is 14 here: add 1 if rank == 14."),
            (lambda ranks: int(ACE in ranks), "It stops at one. Add 1 for each ace."),
            (lambda ranks: 1 if ACE in ranks else None, EARLY_RETURN),
            (lambda ranks: int(ranks[0] == ACE), EARLY_RETURN),
            (len, "That counts every card. Add 1 only if the rank is 14."),
        ],
    )
    return "Lists can do it for you, too: ranks.count(14)."


def four_kings(answer: object) -> str:
    """Check 7.2: the share of games won when dealt all four kings."""
    right = WINS_WITH_FOUR[KING]
    assert not same(answer, right * FOUR_DEALT, allowed_error(right * FOUR_DEALT, 200_000)), (
        "Divide by the games with four kings, not by all the games."
    )
    assert not same(answer, FOUR_DEALT, allowed_error(FOUR_DEALT, 200_000)), (
        "That is how often four kings are dealt. How many of those games were won?"
    )
    mistakes = [
        (WINS_WITH_FOUR[ACE], "That is the share for four aces. Count the kings, which are 13.")
    ]
    hint = "Make an array kings like aces, and take the mean of won[kings == 4]."
    expect_value(answer, right, hint, mistakes, allowed_error(right, GAMES_WITH_FOUR))
    return "Far less than four aces. A king can be taken by any ace, but an ace only in a war."


def friends_margin(answer: object) -> str:
    """Check 7.3: the margin of error of 56 wins in 100 games."""
    right = margin_of(0.56, 100)
    mistakes = [
        (right / 2, "The 2 in front is missing."),
        (0.56 * 0.44 / 100, NO_SQUARE_ROOT),
        (0.06, "That is how far 56% is from 50%. Use the margin's formula, from the exercise."),
    ]
    expect_value(
        answer, right, "Use p = 0.56 and 100 games in the formula.", mistakes, within=0.0025
    )
    return "The interval runs from 46% to 66%. Your friend is right, but hasn't shown it."


def both_pick_high_first(answer: object) -> str:
    """Check 7.4: player 1's share of the wins when both use the same pickup."""
    hint = "Both do the same, on a fair deal. Is there anything left to favour one of them?"
    # The tolerance rejects the 56% of exercise 7.3, but accepts a correct simulation of only 1,000
    # games 499 times in 500.
    expect_value(answer, 0.5, f"{hint} If you simulate, play 10,000 games or more.", within=0.049)
    return "An edge that both players have is no edge."


def _last_bar(function: Any, rank: int) -> float:
    """Call the student's function without showing its chart, and return the last bar's height."""
    from unittest.mock import patch

    from matplotlib import pyplot

    before = set(pyplot.get_fignums())
    try:
        with patch.object(pyplot, "show"):  # show() would display the figure and close it
            function(rank)
    finally:
        figures = [pyplot.figure(number) for number in sorted(set(pyplot.get_fignums()) - before)]
        for figure in figures:
            pyplot.close(figure)
    bars: list[Any] = [bar for figure in figures for ax in figure.axes for bar in ax.patches]
    assert bars and hasattr(bars[-1], "get_height"), (
        "Your function drew no bars. End it with a call of plot_worth."
    )
    return float(bars[-1].get_height())


def rank_slider(answer: Any) -> str:
    """Check 7.5: a slider that charts what each rank is worth."""
    assert hasattr(answer, "widget"), (
        "Give what interact returns: slider = interact(plot_rank, rank=(2, 14))."
    )
    controls = answer.widget.kwargs_widgets
    ranges = [[getattr(one, name, None) for name in ("min", "max", "step")] for one in controls]
    assert ranges == [[2, ACE, 1]], (
        "There should be one slider, from 2 to 14. Give interact rank=(2, 14)."
    )
    heights = {rank: _last_bar(answer, rank) for rank in WINS_WITH_FOUR}
    assert heights[KING] != heights[ACE], (
        "Ranks 13 and 14 give the same chart. Count the rank that you are given."
    )
    for rank, right in WINS_WITH_FOUR.items():
        assert same(heights[rank] / 100, right, allowed_error(right, GAMES_WITH_FOUR)), (
            f"For rank {rank}, the last bar should be near {right:.0%}, and isn't."
            " Count that rank in each row of ranks1, as part 1 does for aces."
        )
    return "Move it. From which rank on is a card worth having?"


EXERCISES = {
    "7.1": count_aces,
    "7.2": four_kings,
    "7.3": friends_margin,
    "7.4": both_pick_high_first,
    "7.5": rank_slider,
}
