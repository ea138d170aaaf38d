"""What the checks are built from: comparing a value or a function, with a hint that fits."""

import ast
import inspect
from collections.abc import Callable, Iterable, Sequence
from math import sqrt
from textwrap import dedent
from typing import Any

import numpy as np

from warlab.errors import is_number, quote
from warlab.teaching.exercises.guarded_calls import Call

NO_ROOT = "No square root was taken. Write ** 0.5, because Python reads x ** 1/2 as (x ** 1) / 2."
TOO_SOON = "It returns too soon. The return belongs after the loop, in line with the for."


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


def margin_of(share: float, games: int) -> float:
    """The margin as the lessons teach it."""
    return 2 * sqrt(share * (1 - share) / games)


def expect_value(
    answer: object,
    right: object,
    hint: str,
    slips: Iterable[tuple[object, str]] = (),
    within: float = 1e-9,
) -> None:
    """Assert that the answer is right. `slips` are wrong values with their hints."""
    if same(answer, right, within):
        return
    for wrong, advice in slips:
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
    raise AssertionError(f"It isn't {_short(answer)}. {hint}")


def expect_function(
    function: Any,
    right: Callable[..., object],
    cases: Sequence[tuple[object, ...]],
    slips: Iterable[tuple[Callable[..., object], str]] = (),
    question: str = "",
    alike: Callable[[Any, Any], bool] = same,
) -> None:
    """Assert that the function is right on every case, where `alike` compares two answers.

    `slips` are wrong functions. One's hint is given only if it explains all of the answers.
    If none does, the student gets the `question`, and a call to watch.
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
    said = f"{call} gave {_short(answer)}, not {_short(right(*call.arguments))}."
    for wrong, advice in slips:
        if advice != TOO_SOON or _returns_in_a_loop(function):
            explains_all = all(map(alike, answers, [wrong(*case) for case in cases]))
            assert not explains_all, f"{said}\n{advice}"
    assert answer is not None, (
        f"{said}\nIt came to its end without a `return`. Printing isn't returning."
    )
    raise AssertionError("\n".join(filter(None, [said, question, call.how_to_watch()])))


def _returns_in_a_loop(function: Callable[..., object]) -> bool:
    """Other slips can give the same answers as an early return, so we look for the return."""
    try:
        source = ast.parse(dedent(inspect.getsource(function)))
    except (OSError, SyntaxError, TypeError):
        return False
    loops = [part for part in ast.walk(source) if isinstance(part, ast.For | ast.While)]
    return any(isinstance(part, ast.Return) for loop in loops for part in ast.walk(loop))


def _short(value: object) -> str:
    return f"{float(value):.4g}" if is_number(value) and 0 < abs(value) < 1000 else quote(value)
