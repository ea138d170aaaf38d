"""Checks for lesson 2: your turn. This file gives the answers away."""

import ast
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import permutations
from typing import Any
from unittest.mock import patch

import numpy as np

from warlab.errors import is_number, quote
from warlab.players.strategies import cheapest_winner
from warlab.teaching.exercises.guarded_calls import NotYet

from .expect import EARLY_RETURN, expect_function, same, syntax_nodes

HANDS = [
    [3, 8, 13],
    [2, 5, 9, 9, 14],
    [4, 6, 10, 12],
    [7],
    [2, 3, 6, 8, 11, 13],
    list(range(2, 15)),
]
# The arguments (hand, led) of a strategy that follows, after the other player has led.
FOLLOWING = [(hand, led) for led in (5, 9, 14, 2) for hand in HANDS]


def middle_first(answer: object) -> str:
    """Check 2.1: a strategy that plays the middle card."""
    position = "That is the position. Return the card at that position: hand[...]."
    too_low = "With an even number of cards, take the higher of the two in the middle."
    expect_function(
        answer,
        lambda hand, _: hand[len(hand) // 2],
        [*((hand, None) for hand in HANDS), *FOLLOWING],
        [
            (lambda hand, _: len(hand) // 2, position),
            (lambda hand, _: hand[(len(hand) - 1) // 2], too_low),
        ],
    )
    return "You have written a strategy."


def _beating(hand: list[int], led: int) -> list[int]:
    return [rank for rank in hand if rank > led]


def _same_in_any_order(answer: Any, right: Any) -> bool:
    is_list = isinstance(answer, list | tuple | np.ndarray) and all(map(is_number, answer))
    return same(sorted(answer) if is_list else answer, right)


def winners(answer: object) -> str:
    """Check 2.2: a function that lists the ranks which beat the one led."""
    mistakes: list[tuple[Callable[[list[int], int], object], str]] = [
        (lambda hand, led: _beating(hand, led - 1), "A tie doesn't win: use >, not >=."),
        (lambda hand, led: [r for r in hand if r < led], "Those lose. Turn the sign round."),
        (lambda hand, _: _beating(hand, 10), "Compare each rank with led, not with 10."),
        (lambda hand, led: _beating(hand[:1], led), EARLY_RETURN),
        (lambda hand, led: _beating(hand, led)[:1], EARLY_RETURN),
        (lambda hand, led: _beating(hand, led)[:1] or None, EARLY_RETURN),
        (
            lambda hand, led: _beating(hand[-1:], led),
            "Only the last card counts. Is the list made before the loop, and the if inside it?",
        ),
    ]
    expect_function(answer, _beating, FOLLOWING, mistakes, alike=_same_in_any_order)
    return "An empty list means that no card wins."


def winning_order(answer: object) -> str:
    """Check 2.3: the order in which 4, 8 and 12 beat 13, 9 and 5."""
    order = next((o for o in permutations([4, 8, 12]) if same(answer, o)), None)
    assert order is not None, "Give a list with each of 4, 8 and 12 once."
    assert order[0] == 4, "Nothing beats the 13, so round 1 is lost. Which card can you spare?"
    assert order[1] == 12, "The 4 is the right card to give up. But then your 8 loses to the 9."
    return "Give up one round cheaply, and the weaker hand wins the other two."


def thrifty(answer: object) -> str:
    """Check 2.4: a strategy that plays the lowest card that wins."""

    def tying(hand: list[int], led: int | None) -> int:
        return cheapest_winner(hand, led and led - 1)

    def wasteful(hand: list[int], led: int | None) -> int:
        return max(hand) if led and max(hand) > led else min(hand)

    expect_function(
        answer,
        cheapest_winner,
        [*FOLLOWING, *((hand, None) for hand in HANDS)],
        [
            (tying, "A card of the same rank only ties."),
            (wasteful, "That is the dearest card that wins. Take the min of the winners."),
        ],
    )
    return "It never spends more than it must."


def choose_card(answer: Any) -> str:
    """Check 2.5: a function that asks until a card in the hand is typed."""
    for hand, typed in [
        ([4, 9, 12], ["9"]),
        ([2, 10, 14], ["14"]),
        ([3, 8], ["3"]),
        ([4, 9, 12], ["7", "12"]),
        ([4, 9, 12], ["nien", "9"]),
        ([5, 10, 13], ["1", "", "1o", "3", "100", "10"]),
    ]:
        watch = f"\nTo see why, run this:\nwl.watch(choose_card, {hand}, inputs={typed})"
        with patch("builtins.input", side_effect=typed) as asked:
            try:
                chosen = answer(hand)
            except NotYet:
                if asked.call_count <= len(typed):  # it was stopped for some other reason
                    raise
                raise AssertionError(
                    f"With the hand {hand}, {quote(typed[-1])} was typed, but it asked again.\n"
                    f"{_why_it_asks_again(answer)}{watch}"
                ) from None
        assert asked.called, "Ask the player, with input()."
        last = typed[asked.call_count - 1]
        gave = f"With the hand {hand}, {quote(last)} was typed, and it gave {quote(chosen)}."
        assert chosen is not None or not _has_return_none(answer), (
            f"{gave} A `return` ends the function at once, even inside a loop. Take out"
            f" `return None`, so that `while True:` can go round again.{watch}"
        )
        assert last == typed[-1], f"{gave} That is no card of the hand, so ask again.{watch}"
        assert not same(chosen, last), f"{gave} That is text. Return the rank, as a number."
        assert same(chosen, int(last)), f"{gave} It should return {last}.{watch}"
    return "No typo can get past it."


def _why_it_asks_again(function: Any) -> str:
    """Return a hint for a function that rejects a valid card, from what it does accept."""

    def accepts(hand: Sequence[object], *typed: str) -> bool:
        with patch("builtins.input", side_effect=typed), suppress(NotYet, Exception):
            function(hand)
            return True
        return False

    hand = [4, 9, 12]
    if accepts(["4", "9", "12"], "9") and not accepts(hand, "9"):
        return (
            'input() gives text, and the text "9" is never equal to the number 9. Go through the'
            " hand, and compare what was typed with str(rank)."
        )
    if accepts(hand, "9", "9"):
        return "It should ask just once each time round the while loop, before the for loop."
    if accepts(hand, "4"):
        return "Only the first card is tried. Let the for loop try every card before you ask again."
    if accepts(hand, "12"):
        return "Only the last card is tried. Indent the if, so that it is inside the for loop."
    if not any(isinstance(node, ast.Return) for node in syntax_nodes(function)):
        return (
            "Nothing ends the while loop. When the card is found, hand it back with `return`:"
            " print only shows it, and break leaves only the nearest loop."
        )
    return (
        "Does it keep what was typed, as in typed = input(...), inside the while loop? Does it"
        " compare that with str(rank) for each rank, and return the rank when they are equal?"
    )


def _has_return_none(function: Any) -> bool:
    """Return whether the function's source has `return None`, or a bare `return`."""
    returns = [node for node in syntax_nodes(function) if isinstance(node, ast.Return)]
    return any(ast.unparse(node) in ("return", "return None") for node in returns)


EXERCISES = {
    "2.1": middle_first,
    "2.2": winners,
    "2.3": winning_order,
    "2.4": thrifty,
    "2.5": choose_card,
}
