"""Refuse a teacher's check that would call every answer right."""

import ast
import dis
import inspect
from collections.abc import Callable
from textwrap import dedent
from types import CodeType

from warlab.errors import WarlabError
from warlab.teaching.reachable_values import code_objects, is_student_function, references_from

EXAMPLE = 'assert answer == 12, "A hint for the student."'


def require_that_it_can_fail(check: Callable[..., object], name: str) -> None:
    """Raise WarlabError if the check has no working `assert`, directly or in its helpers."""
    used = [reference.value for reference in references_from(check)]
    functions = list(filter(is_student_function, used))
    if not functions:  # the check comes from an installed library, whose code we don't inspect
        return
    if problem := _line_that_tests_nothing(check):
        raise WarlabError(f"The check {name} can never fail at {problem}. Write: {EXAMPLE}")
    codes = [code for function in functions for code in code_objects(function.__code__)]
    if not any(map(_can_raise, codes)):
        raise WarlabError(
            f"The check {name} can never fail, because it has no `assert`. A check tests with"
            f" `assert`, and what it returns is only a remark on a right answer. Write: {EXAMPLE}"
            "\nThe check comes before the answer: wl.check(the_check, my_answer)."
        )


def _can_raise(code: CodeType) -> bool:
    """Return True if the code has `assert` or `raise`, or names a library's assertion.

    Examples of those are `np.testing.assert_allclose`, `assertEqual` and `pytest.raises`.
    """
    if any(name.startswith("assert") or name in ("raises", "fail") for name in code.co_names):
        return True
    return any(step.opname == "RAISE_VARARGS" for step in dis.get_instructions(code))


def _line_that_tests_nothing(check: Callable[..., object]) -> str:
    """Describe a line of the check that looks like a test but isn't one, or return ""."""
    try:
        lines, first = inspect.getsourcelines(check)
        tree = ast.parse(dedent("".join(lines)))
    except (OSError, SyntaxError, TypeError):
        return ""
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.Compare()):  # answer == 12
                return f"line {first + node.lineno - 1}: a comparison needs `assert` before it"
            case ast.Assert(ast.Tuple([_, *_])):  # assert (answer == 12, "A hint.")
                return f"line {first + node.lineno - 1}: brackets make that `assert` always true"
    return ""
