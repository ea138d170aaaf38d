"""Detect variables that carry data from one call of a student's game into the next.

A script that is turned into a function often keeps `table = []` or `rounds = 0` above the `def`.
It then plays its first game correctly, and later ones wrongly.
"""

from collections import deque
from collections.abc import Callable
from copy import copy
from typing import Any

from warlab.teaching.reachable_values import Reference, references_from

CONTAINERS = (list, deque, dict, set)
MAX_ITEMS = 1_000  # a larger container is not tracked, since it is compared after every call


class OutsideVariables:
    """The containers and whole numbers that keep their values between calls of a function.

    They are found among its global variables and default arguments, and their attributes.

    Attributes:
        changed: The variables that some call has changed, by name, each with its original value.
    """

    def __init__(self, function: Callable[..., object]) -> None:
        self._originals = [
            (variable, copy(variable.value))
            for variable in references_from(function)
            if (type(variable.value) in CONTAINERS and len(variable.value) <= MAX_ITEMS)
            or (isinstance(variable.value, int) and variable.namespace is not None)
        ]
        self.changed: dict[str, tuple[Reference, Any]] = {}

    def note_changes(self) -> None:
        """Add to `changed` each variable that has been reassigned, or whose contents differ."""
        for variable, original in self._originals:
            name, value, namespace = variable
            is_reassigned = namespace is not None and namespace.get(_key(name)) is not value
            if is_reassigned or _identities(value) != _identities(original):
                self.changed[name] = variable, original

    def reset(self, *, empty: bool = False) -> None:
        """Give the changed variables their original values, or else make them empty or zero."""
        for (name, value, namespace), original in self.changed.values():
            if isinstance(value, int):
                value = 0 if empty else value
            else:
                value.clear()
                refill = value.update if isinstance(value, dict | set) else value.extend
                refill(() if empty else original)
            if namespace is not None:
                namespace[_key(name)] = value

    def finding(self) -> str:
        """Return the sentences that tell the student about the changed variables."""
        are_lists = all(isinstance(original, list) for _, original in self.changed.values())
        return (
            f"These {'lists' if are_lists else 'variables'} are kept between calls:"
            f" {', '.join(list(self.changed)[:8])}. check_game calls your function many times, so"
            " each game starts with what the last one left in them. Give them their starting"
            " values inside your function."
        )


def _key(name: str) -> str:
    """Return the last part of a dotted name, which is its key in its namespace."""
    return name.rpartition(".")[2]


def _identities(value: Any) -> list[int]:
    """Return the ids of a container's items. Comparing these avoids the student's own `__eq__`."""
    if isinstance(value, int):
        return []
    return list(map(id, value.values() if isinstance(value, dict) else value))
