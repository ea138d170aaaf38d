"""What the exercises are built from: comparing a value or a function, with a hint that fits."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from math import sqrt
from typing import Any

import numpy as np

from warlab.checks.report import NOT_TRIED
from warlab.errors import is_number, quote
from warlab.guard import StudentError, call_guarded

# Given an answer, an exercise raises HintError, or returns a remark on the right answer.
Exercise = Callable[[Any], str]

NO_ROOT = "No square root was taken. Write ** 0.5, because Python reads x ** 1/2 as (x ** 1) / 2."
TOO_SOON = "It returns too soon. The return belongs after the loop, in line with the for."


class HintError(Exception):
    """An answer isn't right yet. The message is the hint."""


def same(answer: Any, right: Any, within: float = 1e-9) -> bool:
    """Is this the right value? Lists, tuples and arrays count alike, and numbers may be near."""
    answer = answer.tolist() if isinstance(answer, np.ndarray | np.generic) else answer
    if isinstance(right, list | tuple):
        fits = isinstance(answer, list | tuple) and len(answer) == len(right)
        return fits and all(same(a, r, within) for a, r in zip(answer, right, strict=True))
    if is_number(right):
        return is_number(answer) and right - within <= answer <= right + within
    if isinstance(right, bool) and is_number(answer):  # 1 and 0 will do for True and False
        return bool(answer == right)
    return type(answer) is type(right) and bool(answer == right)


def allowed_error(chance: float, games: int) -> float:
    """How far an honest simulation's share can be out. One in 15,000 goes further."""
    return 4 * sqrt(chance * (1 - chance) / games)


def expect_value(
    answer: object,
    right: object,
    hint: str,
    slips: Iterable[tuple[object, str]] = (),
    within: float = 1e-9,
) -> None:
    """Raise HintError unless the answer is right. `slips` are wrong values with their hints."""
    if same(answer, right, within):
        return
    for wrong, advice in slips:
        if same(answer, wrong, within):
            raise HintError(advice)
    if is_number(right) and isinstance(answer, tuple):
        raise HintError("A comma makes a pair. Write one number, like 1500 or 0.25.")
    if is_number(right) and not is_number(answer):
        raise HintError(f"The answer should be one number, not {quote(answer)}. {hint}")
    if isinstance(right, float) and right < 1 and same(answer, 100 * right, 100 * within):
        raise HintError("That is a percentage. Give it as a share, between 0 and 1.")
    raise HintError(f"It isn't {_short(answer)}. {hint}")


def call(function: Any, *arguments: object) -> Any:
    """What the student's function returns, given copies of these arguments."""
    if not callable(function):
        raise HintError("Give the function's name, without brackets after it.")
    try:
        answer = call_guarded(function, *deepcopy(arguments))
    except StudentError as error:
        raise HintError(f"{as_call(function, arguments)} {error}") from None
    if answer is ...:
        raise HintError(returned_dots(function))
    return answer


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


def expect_function(
    function: Any,
    right: Callable[..., object],
    cases: Sequence[tuple[object, ...]],
    slips: Iterable[tuple[Callable[..., object], str]] = (),
    question: str = "",
) -> None:
    """Raise HintError unless the function is right on every case.

    `slips` are wrong functions. One's hint is given only if it explains all of the answers.
    If none does, the student gets the `question`, or else a call to watch.
    """
    answers = [call(function, *case) for case in cases]
    failed = [i for i, case in enumerate(cases) if not same(answers[i], right(*case))]
    if not failed:
        return
    if isinstance(answers[0], list) and answers[0] is answers[1]:
        raise HintError(
            "Every call returns the very same list, so it is made outside the function."
            " Make it inside, under the def, so that each call starts afresh."
        )
    case, answer = cases[failed[0]], answers[failed[0]]
    said = f"{as_call(function, case)} gave {_short(answer)}, not {_short(right(*case))}."
    for wrong, advice in slips:
        if same(answers, [wrong(*each) for each in cases]):
            raise HintError(f"{said}\n{advice}")
    if answer is None:
        raise HintError(f"{said}\nIt came to its end without a `return`. Printing isn't returning.")
    watch = f"To see why, run: wl.watch({_name(function)}, {_listed(case)})"
    raise HintError(f"{said}\n{question or watch}")


def as_call(function: object, arguments: Sequence[object]) -> str:
    """A call as the student would type it."""
    return f"{_name(function)}({_listed(arguments)})"


def _name(function: object) -> str:
    return getattr(function, "__name__", "your_function")


def _listed(arguments: Sequence[object]) -> str:
    return ", ".join(repr(argument) for argument in arguments)


def _short(value: object) -> str:
    return f"{float(value):.4g}" if is_number(value) and 0 < abs(value) < 1000 else quote(value)
