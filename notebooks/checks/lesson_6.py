"""Checks for lesson 6: games that never end. This file gives the answers away."""

from itertools import islice, permutations

import warlab as wl

from .expect import expect_function, expect_value


def cycle_length(answer: object) -> str:
    """Check 6.1: the length of the four-card game's cycle."""
    mistakes = [
        (6, "That is when it comes back. Take away the round of its first visit."),
        (2, "That is when the cycle starts. When does that position come back?"),
        (5, "Count the rounds between the two visits, not the lines."),
    ]
    expect_value(answer, 4, "Look for two lines with the same piles, and subtract.", mistakes)
    return "The position after round 2 is back after round 6, and after 10, 14 and so on."


def is_endless(answer: object) -> str:
    """Check 6.2: a function that detects a repeated position."""

    def endless(position: tuple[list[int], list[int]]) -> bool:
        return wl.play(wl.WarRules(pickup="seat_order"), hands=position).ending == wl.Ending.CYCLE

    small = [([a, b], [c, d]) for a, b, c, d in permutations([2, 4, 5, 3])]
    decks = islice(permutations(range(2, 10)), 0, None, 997)
    larger = [(list(deck[:4]), list(deck[4:])) for deck in decks]
    expect_function(
        answer,
        endless,
        [(position,) for position in small + larger],
        [
            (
                lambda _: True,
                "It always says True. Look in seen before you append. Does position change?",
            ),
            (
                lambda _: False,
                "It always says False. Is that return after the loop, in line with the while?",
            ),
            (lambda position: endless(position) or None, "After the loop, return False."),
            (lambda position: not endless(position), "True and False are the wrong way round."),
        ],
    )
    return "warlab's own referee proves a game endless in just this way."


def positions(answer: object) -> str:
    """Check 6.3: the number of positions that four cards have."""
    mistakes = [
        (24, "That is the number of rows. Each row can be cut in several places."),
        (120, "A cut at either end leaves a player with no cards. Leave those out."),
        (96, "A row of four cards has only three gaps to cut at."),
    ]
    expect_value(answer, 72, "Multiply the orders of four cards by the places to cut.", mistakes)
    return "24 rows, with 3 cuts each. So within 72 rounds the game has ended or repeated."


def mean_rounds(answer: object) -> str:
    """Check 6.4: the exact mean length of a three-card game."""
    right = wl.exact.war("standard", hands=["4", "2 3"]).mean_rounds
    mistakes = [
        (2.5, "The m on the right counts too: m = 2.5 + m/4. Take m/4 from both sides."),
        (2, "That is the shortest game. Multiply out the brackets, and collect the m's."),
    ]
    hint = "Multiply out the brackets, and take m/4 from both sides."
    expect_value(answer, right, hint, mistakes, within=0.04)
    return 'Compare wl.exact.war("standard", hands=["4", "2 3"]).mean_rounds.'


EXERCISES = {
    "6.1": cycle_length,
    "6.2": is_endless,
    "6.3": positions,
    "6.4": mean_rounds,
}
