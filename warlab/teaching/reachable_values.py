"""Find the functions, modules and variables that a user's function refers to, without running it.

The search follows global names, default arguments, closures and attributes. It stays within the
user's own code: a library's function or module is listed, but not looked into.
"""

import inspect
import sys
from collections.abc import Iterator
from functools import partial
from itertools import islice
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from warlab.user_code.guard import is_student_code

MAX_ITEMS = 100  # how many items of a list or dict are followed


class Reference(NamedTuple):
    """A value that a function can reach.

    Attributes:
        name: What the user's code calls it, such as "table" or "player1.cards".
        value: The value.
        namespace: The dict that holds the variable, such as a module's globals or an object's
            `__dict__`. It is None for a value that we can't reassign, such as a list's item.
    """

    name: str
    value: Any
    namespace: dict[str, Any] | None = None


def references_from(*roots: object) -> list[Reference]:
    """Return the given values, and everything that they refer to, directly or indirectly."""
    found = [Reference("", root) for root in roots]
    visited = set()
    for name, value, _ in found:  # the list grows as we go, which makes a breadth-first search
        if id(value) not in visited:
            visited.add(id(value))
            found += _direct_references(name, value)
    return found


def code_objects(code: CodeType) -> Iterator[CodeType]:
    """Yield this code object, and those of all the functions and classes defined inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_objects(constant)


def is_student_function(value: object) -> bool:
    """Return True for a Python function that the user wrote."""
    return isinstance(value, FunctionType) and is_student_code(value.__code__.co_filename)


def is_student_module(value: object) -> bool:
    """Return True for a module that was imported from one of the user's own files."""
    file = vars(value).get("__file__") if isinstance(value, ModuleType) else None
    return isinstance(file, str) and is_student_code(file)


def _is_student_class(cls: type) -> bool:
    module = sys.modules.get(cls.__module__)  # None for a script that was run and not imported
    return module is None or cls.__module__ == "__main__" or is_student_module(module)


def _direct_references(name: str, value: Any) -> Iterator[Reference]:
    """Yield the values that are one step away from this one, which the user's code calls `name`."""
    if callable(value) and (wrapped := inspect.getattr_static(value, "__wrapped__", None)):
        yield Reference(name, wrapped)  # the function inside a decorator
    if is_student_function(value):
        yield from _used_by_function(value)
    elif isinstance(value, MethodType | classmethod | staticmethod):
        yield Reference(name, value.__func__)
        yield Reference("self", getattr(value, "__self__", None))
    elif isinstance(value, partial):
        yield Reference(name, (value.func, *value.args, *value.keywords.values()))
    elif isinstance(value, list | tuple | dict):
        items = value.items() if isinstance(value, dict) else enumerate(value)
        yield from (Reference(f"{name}[{key!r}]", item) for key, item in islice(items, MAX_ITEMS))
    elif isinstance(value, type) and _is_student_class(value):
        yield from (Reference(f"{value.__name__}.{key}", each) for key, each in vars(value).items())
        yield Reference(name, value.__bases__)
    elif is_student_module(value) or _is_student_class(type(value)):
        attributes = getattr(value, "__dict__", {})
        for key in [key for key in attributes if not key.startswith("__")]:
            yield Reference(f"{name}.{key}", attributes[key], attributes)
        yield Reference(name, type(value))


def _used_by_function(function: FunctionType) -> Iterator[Reference]:
    """Yield the function's global variables, imports, default arguments and closure variables."""
    names = [name for code in code_objects(function.__code__) for name in code.co_names]
    for name in dict.fromkeys(names):
        if name in function.__globals__:
            yield Reference(name, function.__globals__[name], function.__globals__)
        elif is_student_module(sys.modules.get(name)):  # imported inside the function
            yield Reference(name, sys.modules[name])
    for parameter in inspect.signature(function).parameters.values():
        yield Reference(parameter.name, parameter.default)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        try:
            yield Reference(name, cell.cell_contents)
        except ValueError:  # the enclosing function has not assigned it yet
            continue
