"""Strategies: plain functions that choose a card.

A strategy is called as `strategy(hand, led)` and returns one rank from `hand`. `hand` is its own
ranks, lowest first. `led` is the rank that the other player led, or None if it can't be seen.
A strategy with a third argument also gets the rounds so far, as a list of (mine, theirs).
"""

import inspect
from collections.abc import Callable
from typing import TypeAlias

from warlab.cards import Card
from warlab.chance import Stream
from warlab.errors import WarlabError, is_number, quote
from warlab.user_code.guard import StudentError, call_guarded

Strategy: TypeAlias = Callable[..., object]
Played: TypeAlias = list[tuple[int, int]]


def highest_first(hand: list[int], led: int | None) -> int:
    """Always play the best card left."""
    return max(hand)


def cheapest_winner(hand: list[int], led: int | None) -> int:
    """Beat the card led as cheaply as possible. Otherwise throw away the lowest card."""
    winners = [rank for rank in hand if led is not None and rank > led]
    return min(winners or hand)


def built_in(stream: Stream) -> dict[str, Strategy]:
    """The built-in strategies by name. The random one draws on this stream."""

    def random_card(hand: list[int], led: int | None) -> int:
        return hand[int(stream.fraction() * len(hand))]

    return {
        "random": random_card,
        "highest first": highest_first,
        "cheapest winner": cheapest_winner,
    }


def _takes(strategy: Strategy, arguments: int) -> bool:
    """Can it be called with this many? It may be a method, a partial or a decorated function."""
    try:
        inspect.signature(strategy).bind(*[None] * arguments)
    except (TypeError, ValueError):
        return False
    return True


class Player:
    """A strategy at the table. It is given copies, so it can neither cheat nor spoil the game."""

    def __init__(self, strategy: Strategy) -> None:
        if not callable(strategy):
            raise WarlabError(
                f"A strategy is a function, not {quote(strategy)}. Give its name without brackets."
            )
        self.strategy = strategy
        self.is_built_in = getattr(strategy, "__module__", "") == __name__
        self.wants_played = not _takes(strategy, 2) and _takes(strategy, 3)

    def choose(self, hand: list[int], led: int | None, played: Played) -> int:
        """The rank that the strategy plays. Raises StudentError if it doesn't play one."""
        extra = [list(played)] if self.wants_played else []
        if self.is_built_in:  # the guard is slow, above all in a browser
            answer = self.strategy(sorted(hand), led)
        else:
            answer = call_guarded(self.strategy, sorted(hand), led, *extra)
        rank = answer.rank if isinstance(answer, Card) else answer
        if answer is None or answer is ...:
            raise StudentError("returned no card: is a `return` missing?")
        if not is_number(rank) or rank not in hand:
            raise StudentError(f"played {quote(answer)}, which is not in its hand {sorted(hand)}.")
        return int(rank)
