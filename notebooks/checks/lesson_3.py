"""Checks for lesson 3: how often is it a draw? This file gives the answers away."""

from collections.abc import Callable
from math import sqrt

import warlab as wl
from warlab.history import NOBODY

from .expect import EARLY_RETURN, NO_SQUARE_ROOT, expect_function, expect_value, margin_of


def count_draws(answer: object) -> str:
    """Check 3.0: a function that counts the draws among some seeds' games."""
    # Seeds 4 and 13 give draws. They come first, last and in the middle of these lists, so that
    # different mistakes give different counts.
    cases = [[0, 1, 2, 3, 4], [4, 7, 13], [5, 6], [13], [13, 4, 5, 6], [7, 4, 13, 8]]
    winners = {seed: wl.play("classroom", seed=seed).winner for seeds in cases for seed in seeds}

    def counting(*wanted: int) -> Callable[[list[int]], int]:
        return lambda seeds: sum(winners[seed] in wanted for seed in seeds)

    draws = counting(NOBODY)
    expect_function(
        answer,
        draws,
        [(seeds,) for seeds in cases],
        [
            (lambda seeds: draws(seeds[:1]), EARLY_RETURN),
            (lambda seeds: 1 if draws(seeds) else None, EARLY_RETURN),
            (lambda seeds: min(draws(seeds), 1), "It stops at one. Add 1 for each draw."),
            (counting(1), "That counts player 1's wins. In a draw, game.winner == 0."),
            (counting(1, 2), "That counts the games that somebody won. In a draw, winner == 0."),
            (len, "That counts every game. Add 1 only if it is a draw."),
        ],
        "Is each game played with seed=seed? Does the count start at 0, before the loop?",
    )
    return "You have written a simulation."


def margin(answer: object) -> str:
    """Check 3.1: the formula for the margin of error."""
    expect_function(
        answer,
        margin_of,
        [(0.5, 100), (0.2, 400), (0.1, 10_000)],
        [
            (lambda p, n: margin_of(p, n) / 2, "The 2 in front is missing."),
            (lambda p, n: 2 * p * (1 - p) / n, "The square root is missing."),
            (lambda p, n: 2 * p * (1 - p) / sqrt(n), "Put all that is under the root in brackets."),
            (lambda p, n: p * (1 - p) / n, NO_SQUARE_ROOT),
            (lambda p, n: sqrt(2 * p * (1 - p) / n), "The 2 stands outside the root."),
        ],
    )
    return "With 100 games, a share near a half can be out by 10%."


def games_needed(answer: object) -> str:
    """Check 3.2: how many games halve a margin."""
    mistakes = [
        (1500, "Twice the games is not enough, because n is under a square root."),
        (375, "A smaller margin takes more games, not fewer."),
    ]
    hint = "100 times the games made the margin 10 times smaller. What makes it 2 times smaller?"
    expect_value(answer, 3000, hint, mistakes)
    return "Half the margin takes four times the games."


def chance_of_a_tie(answer: object) -> str:
    """Check 3.3: the chance that the first round is a tie."""
    mistakes = [
        (
            4 / 52,
            "Your own card is gone from the deck. How many of its rank are left, among how many?",
        ),
        (3 / 52, "Three match, yes. But your own card is gone, so how many cards are left?"),
        (4 / 51, "One of the four cards of that rank is in your hand."),
    ]
    hint = "Of the cards that you have not seen, how many have the rank of yours?"
    expect_value(answer, 3 / 51, hint, mistakes, within=0.0003)
    return "That is 1 in 17."


def no_ties(answer: object) -> str:
    """Check 3.4: the exact chance of a game with no ties."""
    chances = wl.exact.points()
    right = float(sum(chance for score, chance in chances.items() if sum(score) == 26))
    draw = float(sum(chance for (a, b), chance in chances.items() if a == b))
    mistakes = [
        ((16 / 17) ** 26, "That treats the rounds as coins with no memory. Close, but not exact."),
        (draw, "That is the chance of a draw. With no ties, what do the two scores add up to?"),
        (1 - draw, "That is the chance of no draw. A tie is one round; a draw is a whole game."),
        (1 - right, "That is the chance of at least one tie."),
    ]
    expect_value(
        answer, right, "With no ties, the two scores add up to 26.", mistakes, within=0.0005
    )
    return f"Only {right:.0%} of games have no tie."


EXERCISES = {
    "3.0": count_draws,
    "3.1": margin,
    "3.2": games_needed,
    "3.3": chance_of_a_tie,
    "3.4": no_ties,
}
