"""Helpers for the checks: compare a student's value or function with the right one."""

import ast
import inspect
from collections.abc import Callable, Iterable, Sequence
from math import sqrt
from textwrap import dedent
from typing import Any

import numpy as np

from warlab.errors import is_number, quote
from warlab.teaching.exercises.guarded_calls import Call

NO_SQUARE_ROOT = (
    "No square root was taken. Write ** 0.5, because Python reads x ** 1/2 as (x ** 1) / 2."
)
EARLY_RETURN = "It returns too soon. The return belongs after the loop, in line with the for."


def same(answer: Any, right: Any, within: float = 1e-9) -> bool:
    """Return whether the answer equals the right value.

    A list, a tuple and an array with the same items are equal. Numbers may differ by `within`.
    """
    answer = answer.tolist() if isinstance(answer, np.ndarray | np.generic) else answer
    if isinstance(right, list | tuple):
        fits = isinstance(answer, list | tuple) and len(answer) == len(right)
        return fits and all(same(a, r, within) for a, r in zip(answer, right, strict=True))
    if is_number(right):
        return is_number(answer) and right - within <= answer <= right + within
    if isinstance(right, bool) and is_number(answer):  # accept 1 and 0 for True and False
        return bool(answer == right)
    return type(answer) is type(right) and bool(answer == right)


def allowed_error(chance: float, games: int) -> float:
    """Return the tolerance for a simulated share: four standard errors.

    A correct simulation of this many games is further from `chance` about 1 time in 15,000.
    """
    return 4 * sqrt(chance * (1 - chance) / games)


def margin_of(share: float, games: int) -> float:
    """Return the 95% margin of error of a share, by the formula that lesson 3 teaches."""
    return 2 * sqrt(share * (1 - share) / games)


def expect_value(
    answer: object,
    right: object,
    hint: str,
    mistakes: Iterable[tuple[object, str]] = (),
    within: float = 1e-9,
) -> None:
    """Raise AssertionError with a hint unless the answer is right.

    Args:
        answer: The student's value.
        right: The right value.
        hint: The hint for a wrong answer that isn't among `mistakes`.
        mistakes: Common wrong values, each with its own hint.
        within: How far a number may be from the right value, or from a mistake.
    """
    if same(answer, right, within):
        return
    for wrong, advice in mistakes:
        assert not same(answer, wrong, within), advice
    if is_number(right):
        assert not isinstance(answer, tuple), (
            "A comma makes a pair. Write one number, like 1500 or 0.25."
        )
        assert is_number(answer), f"The answer should be one number, not {quote(answer)}. {hint}"
    if isinstance(right, float) and right < 1:
        assert not same(answer, 100 * right, 100 * within), (
            "That is a percentage. Give it as a share, between 0 and 1."
        )
    raise AssertionError(f"It isn't {_format_value(answer)}. {hint}")


def expect_function(
    function: Any,
    right: Callable[..., object],
    cases: Sequence[tuple[object, ...]],
    mistakes: Iterable[tuple[Callable[..., object], str]] = (),
    question: str = "",
    alike: Callable[[Any, Any], bool] = same,
) -> None:
    """Raise AssertionError with a hint unless the function is right in every case.

    Args:
        function: The student's function.
        right: A correct function.
        cases: The arguments of each call to try.
        mistakes: Common wrong functions, each with its own hint. A hint is given only if its
            function agrees with the student's in every case.
        question: The hint when no mistake matches. It is followed by a call of `wl.watch` to try.
        alike: Says whether two return values count as equal.
    """
    answers = [function(*case) for case in cases]
    failed = [i for i, case in enumerate(cases) if not alike(answers[i], right(*case))]
    if not failed:
        return
    assert not (isinstance(answers[0], list) and answers[0] is answers[1]), (
        "Every call returns the very same list, so it is made outside the function."
        " Make it inside, under the def, so that each call starts afresh."
    )
    call, answer = Call(function, cases[failed[0]]), answers[failed[0]]
    failure = f"{call} gave {_format_value(answer)}, not {_format_value(right(*call.arguments))}."
    for wrong, advice in mistakes:
        if advice != EARLY_RETURN or _returns_in_a_loop(function):
            explains_all = all(map(alike, answers, [wrong(*case) for case in cases]))
            assert not explains_all, f"{failure}\n{advice}"
    assert answer is not None, (
        f"{failure}\nIt came to its end without a `return`. Printing isn't returning."
    )
    raise AssertionError("\n".join(filter(None, [failure, question, call.how_to_watch()])))


def syntax_nodes(function: Callable[..., object]) -> list[ast.AST]:
    """Return every node of a function's syntax tree, or none if its source can't be read."""
    try:
        return list(ast.walk(ast.parse(dedent(inspect.getsource(function)))))
    except (OSError, SyntaxError, TypeError):
        return []


def _returns_in_a_loop(function: Callable[..., object]) -> bool:
    """Return whether the function's source has a `return` inside a loop.

    Other mistakes can give the same answers as an early return, so the answers alone can't tell.
    """
    loops = [node for node in syntax_nodes(function) if isinstance(node, ast.For | ast.While)]
    return any(isinstance(node, ast.Return) for loop in loops for node in ast.walk(loop))


def _format_value(value: object) -> str:
    return f"{float(value):.4g}" if is_number(value) and 0 < abs(value) < 1000 else quote(value)
