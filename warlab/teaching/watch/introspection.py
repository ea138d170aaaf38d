"""Reading a student's values without running any of the student's code.

That code could change the program's state, raise an error or never end. So a subclass of list is
read through list's own methods, and a student's `__repr__` is never called.
"""

import inspect
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from itertools import chain, islice
from types import MemberDescriptorType
from typing import Any

import numpy as np

from warlab.cards import Card, Hand
from warlab.user_code.guard import is_student_code

MAX_PARTS = 15  # items of a collection that are written out, or shown as separate variables
MAX_CHARACTERS = 200  # characters in the text of one value

PLAIN = {int, float, bool, type(None)}
SAFE_TO_PRINT = {*PLAIN, complex, range, Decimal, Fraction, Card, Hand}
IMMUTABLE = {*SAFE_TO_PRINT, str, np.int64, np.int32, np.float64}
END_MARKER = (object(),)  # `live_contents` puts this after each collection's items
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


def live_contents(value: Any, limit: int) -> list[Iterable[Any]] | None:
    """Return the collections inside a value, at any depth, for a quick test of whether it changed.

    These are the value's own lists and dict views, not copies. If iterating over them later gives
    the very same objects, then the value hasn't changed. Return None if the value has more than
    `limit` parts, or a part that can't be tested in this way, such as an array.
    """
    views: list[Iterable[Any]] = []
    waiting, seen = [value], set()
    for part in waiting:  # the list grows as the loop goes on
        kind: Any = type(part)
        if kind in IMMUTABLE or id(part) in seen or issubclass(kind, Enum):
            continue
        seen.add(id(part))
        if kind is tuple and len(part) <= limit:
            waiting += part  # a tuple can't change, but its items may
        elif issubclass(kind, tuple) and hasattr(kind, "_fields"):
            waiting += tuple.__iter__(part)
        elif kind in BRACKETS and len(part) + len(waiting) <= limit:
            # Without END_MARKER, [1, 2], [3] and [1], [2, 3] would give the same run of objects.
            contents = [part, part.values()] if kind is dict else [part]
            views += [*contents, END_MARKER]
            waiting += chain(*contents)
        elif _is_plain_class(kind) and len(waiting) <= limit:
            views.append(own_dict(part).values())
            waiting += views[-1]
        else:
            return None
    return views


@lru_cache(maxsize=1000)
def _is_plain_class(kind: type) -> bool:
    """Return True for a student's class whose instances keep all their data in `__dict__`."""
    has_other_data = issubclass(kind, COLLECTIONS) or hasattr(kind, "__slots__")
    # __dictoffset__ is 0 for a class whose instances have no __dict__.
    return _is_students_class(kind) and bool(kind.__dictoffset__) and not has_other_data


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
    # Python stores a private attribute, self.__cards, as _Pile__cards. Use the student's name.
    prefix = f"_{kind.__name__}__"
    return {name.replace(prefix, "__"): part for name, part in held.items() if name[-1:] != "_"}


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
        text = str.__repr__(str.__getitem__(value, slice(MAX_CHARACTERS)))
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
    return text if len(text) <= MAX_CHARACTERS else f"{text[:MAX_CHARACTERS]}..."
