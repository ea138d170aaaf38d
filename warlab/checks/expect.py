"""Telling an untouched function from a half-written one."""

import inspect
from collections.abc import Callable

from warlab.checks.report import NOT_TRIED


def returned_dots(function: Callable[..., object]) -> str:
    """What to say of a function that returned `...`. It may be untouched, or half written."""
    try:
        lines = [line.strip() for line in inspect.getsourcelines(function)[0]]
    except (OSError, TypeError):
        return NOT_TRIED
    code = [line for line in lines if line and not line.startswith(("def ", "#", '"'))]
    if len(code) > 1 and "return ..." in code:
        return "The line `return ...` is still there. Return your answer in place of its dots."
    return NOT_TRIED
