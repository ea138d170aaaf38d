"""The checks of lesson 2: your turn. Beware: this file holds answers."""

from collections.abc import Callable
from itertools import permutations
from typing import Any
from unittest.mock import patch

import numpy as np

from warlab.errors import is_number, quote
from warlab.players.strategies import cheapest_winner

from .expect import TOO_SOON, expect_function, same

HANDS = [
    [3, 8, 13],
    [2, 5, 9, 9, 14],
    [4, 6, 10, 12],
    [7],
    [2, 3, 6, 8, 11, 13],
    list(range(2, 15)),
]
FOLLOWING = [(hand, led) for led in (5, 9, 14, 2) for hand in HANDS]


def middle_first(answer: object) -> str:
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
    slips: list[tuple[Callable[[list[int], int], object], str]] = [
        (lambda hand, led: _beating(hand, led - 1), "A tie doesn't win: use >, not >=."),
        (lambda hand, led: [r for r in hand if r < led], "Those lose. Turn the sign round."),
        (lambda hand, _: _beating(hand, 10), "Compare each rank with led, not with 10."),
        (lambda hand, led: _beating(hand[:1], led), TOO_SOON),
        (lambda hand, led: _beating(hand, led)[:1], TOO_SOON),
        (lambda hand, led: _beating(hand, led)[:1] or None, TOO_SOON),
        (
            lambda hand, led: _beating(hand[-1:], led),
            "Only the last card counts. Is the list made before the loop, and the if inside it?",
        ),
    ]
    expect_function(answer, _beating, FOLLOWING, slips, alike=_same_in_any_order)
    return "An empty list means that no card wins."


def winning_order(answer: object) -> str:
    order = next((o for o in permutations([4, 8, 12]) if same(answer, o)), None)
    assert order is not None, "Give a list with each of 4, 8 and 12 once."
    assert order[0] == 4, "Nothing beats the 13, so round 1 is lost. Which card can you spare?"
    assert order[1] == 12, "The 4 is the right card to give up. But then your 8 loses to the 9."
    return "Give up one round cheaply, and the weaker hand wins the other two."


def thrifty(answer: object) -> str:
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
    for hand, typed in [
        ([4, 9, 12], ["9"]),
        ([2, 10, 14], ["14"]),
        ([3, 8], ["3"]),
        ([4, 9, 12], ["7", "12"]),
        ([4, 9, 12], ["nien", "9"]),
        ([5, 10, 13], ["1", "", "1o", "3", "100", "10"]),
    ]:
        with patch("builtins.input", side_effect=typed) as asked:
            chosen = answer(hand)
        assert asked.called, "Ask the player, with input()."
        last = typed[asked.call_count - 1]
        gave = f"With the hand {hand}, {quote(last)} was typed, and it gave {quote(chosen)}."
        watch = f"\nTo see why, run this:\nwl.watch(choose_card, {hand}, inputs={typed})"
        assert last == typed[-1], f"{gave} That is no card of the hand, so ask again.{watch}"
        assert not same(chosen, last), f"{gave} That is text. Return the rank, as a number."
        assert same(chosen, int(last)), f"{gave} It should return {last}.{watch}"
    return "No typo can get past it."


EXERCISES = {
    "2.1": middle_first,
    "2.2": winners,
    "2.3": winning_order,
    "2.4": thrifty,
    "2.5": choose_card,
}
