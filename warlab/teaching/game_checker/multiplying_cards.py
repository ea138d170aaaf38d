"""Detect a game that never ends because its cards multiply, by measuring its lists as it runs."""

from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from types import FrameType, ModuleType
from typing import Any

from warlab.teaching.game_checker.expected import Deal
from warlab.user_code.guard import Guard, StudentError, Typist, seeded_by

MEASURED_STEPS = 2_000  # lines that are run while looking for a pile that grows too large


def multiplying_cards(function: Callable[..., object], deal: Deal, typist: Typist) -> str:
    """Play this deal, and describe a pile that grows to twice the cards dealt, or return ""."""
    hands = [list(hand) for hand in deal]
    dealt = len(hands[0]) + len(hands[1])
    guard = _PileMeasurer(typist, limit=2 * dealt)
    with seeded_by(hands), suppress(StudentError):
        guard.call(function, *hands)
    if guard.too_large is None:
        return ""
    name, size = guard.too_large
    return (
        f"In your game the cards multiply: {dealt} were dealt, but {name} came to hold {size}."
        " Is the table emptied each time that it is won?"
    )


class _PileMeasurer(Guard):
    """A guard that notes the first pile to hold more than `limit` cards.

    A pile is a list that has shrunk at least once. One that only grows may just be a log.
    """

    def __init__(self, typist: Typist, limit: int) -> None:
        super().__init__(MEASURED_STEPS, typist)
        self.limit = limit
        self.too_large: tuple[str, int] | None = None  # its name and size
        self._sizes: dict[str, int] = {}
        self._piles: set[str] = set()

    def on_line(self, frame: FrameType, event: str, value: object) -> Any:
        for name, cards in _lists_in(frame.f_locals).items():
            if len(cards) < self._sizes.get(name, 0):
                self._piles.add(name)
            self._sizes[name] = len(cards)
            if name in self._piles and len(cards) > self.limit:
                self.too_large = self.too_large or (name, len(cards))
        return super().on_line(frame, event, value)


def _lists_in(variables: Mapping[str, Any], depth: int = 2) -> dict[str, Any]:
    """Return the lists and deques among some variables, by name.

    That includes those inside an object, or inside a pair or dict of piles, which get names such
    as `player.cards` and `piles[0]`.
    """
    found = {}
    for name, value in variables.items():
        parts = {}
        if isinstance(value, list | deque):
            found[name] = value
        if isinstance(value, list | tuple) and len(value) <= 3:
            parts = {f"{name}[{index}]": item for index, item in enumerate(value)}
        elif isinstance(value, dict) and len(value) <= 10:
            parts = {f"{name}[{key!r}]": item for key, item in value.items()}
        elif not isinstance(value, ModuleType) and not callable(value):
            attributes = getattr(value, "__dict__", {})
            parts = {f"{name}.{attribute}": item for attribute, item in attributes.items()}
        if depth:
            found |= _lists_in(parts, depth - 1)
    return found
