"""Reading a student's values without running any of the student's code.

That code could change the program's state, raise an error or never end. So a subclass of list is
read through list's own methods, and a student's `__repr__` is never called.
"""

import inspect
from collections import deque
from contextlib import suppress
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from types import MemberDescriptorType
from typing import Any

import numpy as np

from warlab.cards import Card, Hand
from warlab.user_code.guard import is_student_code

MAX_PARTS = 15  # items of a collection that are written out, or shown as separate variables
MAX_LETTERS = 200  # characters in the text of one value

PLAIN = {int, float, bool, type(None)}
SAFE_TO_PRINT = {*PLAIN, complex, range, Decimal, Fraction, Card, Hand}
BRACKETS = {list: "[]", deque: "[]", tuple: "()", set: "{}", frozenset: "{}", dict: "{}"}
COLLECTIONS = (*BRACKETS, np.ndarray, Hand)


def first_items(value: Any, limit: int) -> tuple[list[Any], int]:
    """Return the first items of one of the COLLECTIONS, and its length. A dict's are pairs."""
    kind: Any = type(value)
    if kind not in COLLECTIONS:
        kind = next(base for base in COLLECTIONS if isinstance(value, base))
    if kind is np.ndarray:
        rows = np.atleast_1d(value)
        return (rows[:limit].tolist() if rows.ndim == 1 else list(rows[:limit])), len(rows)
    items = dict.items(value) if kind is dict else kind.__iter__(value)
    return list(islice(items, limit)), kind.__len__(value)


def plain_contents(value: Any, most: int) -> list[Any]:
    """All there is to a text, or to a short collection of texts and numbers. Otherwise []."""
    kind = type(value)
    if kind is str:
        return [value]
    if kind not in BRACKETS or len(value) > most:
        return []
    items = [*value, *value.values()] if kind is dict else list(value)
    return [kind, *items] if set(map(type, items)) <= {str, *PLAIN} else []


def attributes(value: Any) -> dict[str, Any]:
    """Return the attributes of a named tuple or of an instance of a student's class, or else {}."""
    kind: Any = type(value)
    if issubclass(kind, tuple):
        return dict(zip(getattr(kind, "_fields", ()), tuple.__iter__(value), strict=False))
    if not _is_students_class(kind):
        return {}
    held = dict(own_dict(value) or {})
    for name, slot in vars(kind).items() if "__slots__" in vars(kind) else ():
        if isinstance(slot, MemberDescriptorType):
            with suppress(AttributeError):  # the slot may not have been set yet
                held[name] = slot.__get__(value)
    return {name: part for name, part in held.items() if not name.endswith("_")}


def own_dict(value: Any) -> Any:
    """Return an object's `__dict__`, or None if it has none."""
    return object.__getattribute__(value, "__dict__") if type(value).__dictoffset__ else None


@lru_cache(maxsize=1000)
def _is_students_class(kind: type) -> bool:
    filename = getattr(inspect.getmodule(kind), "__file__", None) or "a cell"
    return kind.__module__ != "builtins" and is_student_code(filename)


def parts(value: Any) -> list[tuple[str, Any]]:
    """Return an object's attributes or a small collection's items, named like ".suit" or "[0]"."""
    if held := attributes(value):
        return [(f".{name}", part) for name, part in held.items()]
    if not isinstance(value, list | tuple | dict):
        return []
    items, size = first_items(value, MAX_PARTS)
    if size > MAX_PARTS:
        return []
    if isinstance(value, dict):
        return [(f"[{as_text(key)}]", item) for key, item in items]
    return [(f"[{position}]", item) for position, item in enumerate(items)]


def as_text(value: Any, depth: int = 3) -> str:
    """Write any value much as `repr` would, but shortened, and nested at most `depth` deep."""
    name = type(value).__name__
    if type(value) in SAFE_TO_PRINT:
        try:
            text = repr(value)
        except ValueError:  # Python won't write out thousands of digits
            text = "a huge number"
    elif isinstance(value, Enum):
        text = f"{name}.{value._name_}"
    elif isinstance(value, str):
        text = str.__repr__(str.__getitem__(value, slice(MAX_LETTERS)))
    elif isinstance(value, np.generic):
        text = as_text(value.item(), depth - 1) if depth else str(value)
    elif value is ... or not depth:
        text = "..."
    elif isinstance(value, COLLECTIONS):
        return _collection_as_text(value, depth)
    elif held := attributes(value):
        written = (f"{key}={as_text(part, depth - 1)}" for key, part in held.items())
        text = f"{name}({', '.join(written)})"
    else:
        text = f"<{name}>"
    return _shortened(text)


def _collection_as_text(value: Any, depth: int) -> str:
    items, size = first_items(value, MAX_PARTS)
    if isinstance(value, dict):
        written = [f"{as_text(key, depth - 1)}: {as_text(item, depth - 1)}" for key, item in items]
    else:
        written = [as_text(item, depth - 1) for item in items]
    if size > MAX_PARTS:
        written.append("...")
    brackets = next((BRACKETS[kind] for kind in BRACKETS if isinstance(value, kind)), "[]")
    text = brackets[0] + _shortened(", ".join(written)) + brackets[1]
    if type(value) not in (list, tuple, dict, np.ndarray):
        text = f"{type(value).__name__}({text})"
    return f"{text} ({size:,} items)" if size > MAX_PARTS else text


def _shortened(text: str) -> str:
    return text if len(text) <= MAX_LETTERS else f"{text[:MAX_LETTERS]}..."
