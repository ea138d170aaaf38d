"""Strategies: plain functions that choose a card.

A strategy is called as `strategy(hand, led)` and returns one rank from `hand`. `hand` is its own
ranks, lowest first. `led` is the rank that the other player led, or None if it can't be seen.
A strategy with a third argument also gets the rounds so far, as a list of pairs:
(its own rank, its opponent's rank).
"""

import inspect
from collections.abc import Callable
from typing import TypeAlias

from warlab.cards import Card
from warlab.errors import WarlabError, is_number, quote
from warlab.randomness import Stream
from warlab.user_code.guard import StudentError, call_guarded

Strategy: TypeAlias = Callable[..., object]
RankHistory: TypeAlias = list[tuple[int, int]]


def highest_first(hand: list[int], led: int | None) -> int:
    """Always play the best card left."""
    return max(hand)


def cheapest_winner(hand: list[int], led: int | None) -> int:
    """Beat the card led as cheaply as possible. Otherwise throw away the lowest card."""
    winners = [rank for rank in hand if led is not None and rank > led]
    return min(winners or hand)


def built_in(stream: Stream) -> dict[str, Strategy]:
    """Return the built-in strategies by name. "random" takes its random numbers from `stream`."""

    def random_card(hand: list[int], led: int | None) -> int:
        return hand[int(stream.fraction() * len(hand))]

    return {
        "random": random_card,
        "highest first": highest_first,
        "cheapest winner": cheapest_winner,
    }


def _accepts(strategy: Strategy, arguments: int) -> bool:
    """Return whether the strategy can be called with this many positional arguments."""
    try:
        inspect.signature(strategy).bind(*[None] * arguments)
    except (TypeError, ValueError):
        return False
    return True


class Player:
    """Calls a strategy with copies of the game's lists, so that it can't change the game."""

    def __init__(self, strategy: Strategy) -> None:
        if not callable(strategy):
            raise WarlabError(
                f"A strategy is a function, not {quote(strategy)}. Give its name without brackets."
            )
        self.strategy = strategy
        self.is_built_in = getattr(strategy, "__module__", "") == __name__
        self.takes_history = not _accepts(strategy, 2) and _accepts(strategy, 3)

    def choose(self, hand: list[int], led: int | None, history: RankHistory) -> int:
        """Return the rank that the strategy plays, or raise StudentError if it isn't in `hand`."""
        extra = [list(history)] if self.takes_history else []
        # `call_guarded` stops a student's function that never returns. It is slow, especially in a
        # browser, so the built-in strategies are called directly.
        if self.is_built_in:
            answer = self.strategy(sorted(hand), led)
        else:
            answer = call_guarded(self.strategy, sorted(hand), led, *extra)
        rank = answer.rank if isinstance(answer, Card) else answer
        if answer is None or answer is ...:
            raise StudentError("returned no card: is a `return` missing?")
        if not is_number(rank) or rank not in hand:
            raise StudentError(f"played {quote(answer)}, which is not in its hand {sorted(hand)}.")
        return int(rank)
