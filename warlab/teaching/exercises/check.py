"""`check`: judge the answer to an exercise. An exercise's check is a function with asserts."""

import inspect
import sys
import traceback
from collections.abc import Callable
from functools import cache, partial
from importlib.util import module_from_spec, spec_from_file_location
from typing import Any, TypeAlias

from warlab.cards import Hand
from warlab.errors import WarlabError, friendly_call_errors, is_number, one_of, quote
from warlab.files.package_data import shipped_folder
from warlab.teaching.cell_source import calling_cell, leftover_dots_hint, matlab_operator_hint
from warlab.teaching.exercises.always_passing_checks import require_that_it_can_fail
from warlab.teaching.exercises.guarded_calls import Call, NotYet, guarded
from warlab.teaching.report import NOT_TRIED, Report
from warlab.teaching.run_check import run_check
from warlab.user_code.guard import seeded_by

Check: TypeAlias = Callable[[Any], str | None]


@friendly_call_errors
def check(exercise: str | Check, answer: object) -> Report:
    """Check your answer to an exercise.

    Args:
        exercise: The number of an exercise in warlab's lessons, in quotes. Or a teacher's check:
            a function that tests an answer with `assert`. The message of its first failed
            `assert` is the hint.
        answer: Your answer, which may be a function. `...` means that you haven't tried yet.

    Returns:
        A Report, which says "right!", "not yet" with a hint, or "not tried yet".

    >>> wl.check("1.1", ...)
    Exercise 1.1: not tried yet.
    >>> wl.check("1.1", wl.new_deck()[4]).passed
    True
    >>> def red_cards(answer):
    ...     assert answer == 26, "Hearts and diamonds are red."
    >>> wl.check(red_cards, 13)
    Exercise red_cards: not yet.
    Hearts and diamonds are red.
    """
    if not __debug__:
        raise WarlabError("Python's option -O skips every assert. Check answers without it.")
    if callable(exercise):
        name = getattr(exercise, "__name__", "of your own")
    else:
        number = str(exercise) if is_number(exercise) else exercise
        name = one_of("The exercise", number, lesson_checks())
    return run_check(
        partial(_judge, name, exercise if callable(exercise) else None, answer),
        exercise=name,
        checked=[exercise, answer],
        not_yet=f"Exercise {name}: not yet.",
    )


@cache
def lesson_checks() -> dict[str, Check]:
    """Return the checks of warlab's own lessons, by number. They are in notebooks/checks/."""
    spec = spec_from_file_location(
        "warlab_lessons", shipped_folder("notebooks") / "checks/__init__.py"
    )
    assert spec and spec.loader
    sys.modules[spec.name] = package = module_from_spec(spec)
    spec.loader.exec_module(package)
    return dict(package.EXERCISES)


def _judge(name: str, teachers_check: Check | None, answer: object) -> Report:
    """Report on an answer, using the teacher's check or else the lessons' check of this name."""
    cell = calling_cell()
    if answer is ...:
        passed, message = False, leftover_dots_hint(cell)
    else:
        passed, message = _run(teachers_check or lesson_checks()[name], answer)
    # Inspect the check only after it has run, because it may import the helpers that do its tests.
    if passed and teachers_check:
        require_that_it_can_fail(teachers_check, name)

    if message == NOT_TRIED:
        lines = [f"Exercise {name}: {NOT_TRIED}."]
    elif passed:
        lines = [f"Exercise {name}: right!", message]
    else:
        lines = [f"Exercise {name}: not yet.", message.strip(), matlab_operator_hint(cell)]
    return Report(passed, "\n".join(filter(None, lines)), tried=message != NOT_TRIED)


def _run(the_check: Check, answer: Any) -> tuple[bool, str]:
    """Run a check. Return True and its remark, or False and a hint."""
    latest: list[Call] = []  # `guarded` puts the latest call of the student's function here
    # A Hand counts as callable, but only so that hand(0) can raise an error with advice.
    is_function = callable(answer) and not isinstance(answer, type | Hand)
    try:
        with seeded_by([]):
            remark = the_check(guarded(answer, latest) if is_function else answer)
    except NotYet as hint:
        return False, str(hint)
    except Exception as error:
        call = latest[0] if latest else None
        message = _hint_for(error, the_check, answer, call)
        if call and call.only_printed and "`return`" not in message:  # don't say it twice
            message += f"\n{call} printed, but gave nothing back. Is a `return` missing?"
        return False, message
    if not isinstance(remark, str | None):
        raise WarlabError(
            f"The check returned {quote(remark)}. A check tests with `assert`, and returns only"
            " a remark or nothing. It comes before the answer: wl.check(the_check, my_answer)."
        )
    return True, remark or ""


def _hint_for(error: Exception, the_check: Check, answer: object, call: Call | None) -> str:
    """Return the hint for the error that ended a check.

    `call` is the check's latest call of the student's function, if it made one.
    """
    if call and error is call.error:
        return call.hint
    if isinstance(error, AssertionError) and str(error):
        return str(error)
    given = f" {call} gave {quote(call.answer)}." if call and not call.error else ""
    if isinstance(error, AssertionError):
        return f"That isn't the answer.{given} Read the exercise again."
    if not call and str(error).endswith("object is not callable"):
        return "Give the function's name, without brackets after it."

    # The check itself crashed. Give its line's number but not its text, which may hold the answer.
    if not callable(answer):
        given = f" Your answer is {quote(answer)}."
    code = getattr(inspect.unwrap(the_check), "__code__", None)
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if code and frame.filename == code.co_filename]
    where = f" at its line {lines[-1]}" if lines else ""
    return (
        f"The check stopped{where} with {type(error).__name__}: {str(error)[:200].rstrip('.')}."
        f"{given}\nIs your answer of the kind that was asked for? If it is, tell your teacher."
    )
