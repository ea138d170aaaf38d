"""`check`: an exercise checks itself. Its check is a function with plain asserts."""

import inspect
import sys
import traceback
from collections.abc import Callable
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from typing import Any, TypeAlias

from warlab.cards import Hand
from warlab.errors import WarlabError, friendly_call_errors, is_number, one_of, quote
from warlab.files.package_data import shipped_folder
from warlab.teaching.cell_source import calling_cell, leftover_dots, matlab_sign, source_of_call
from warlab.teaching.exercises.guarded_calls import Call, NotYet, guarded
from warlab.teaching.report import NOT_TRIED, Report
from warlab.teaching.saved_reports import fingerprints_of_answer
from warlab.teaching.source_files import stale_function_warning
from warlab.user_code.guard import seeded_by

Check: TypeAlias = Callable[[Any], str | None]


@friendly_call_errors
def check(exercise: str | Check, answer: object) -> Report:
    """Check your answer to an exercise. `...` means that you haven't tried yet.

    An exercise of warlab's lessons has a number, in quotes:

    >>> wl.check("1.1", ...)
    Exercise 1.1: not tried yet.
    >>> wl.check("1.1", wl.new_deck()[4]).passed
    True

    Any other exercise is a function. The words of its first failed `assert` are the hint.

    >>> def red_cards(answer):
    ...     assert answer == 26, "Hearts and diamonds are red."
    >>> wl.check(red_cards, 13)
    Exercise red_cards: not yet.
    Hearts and diamonds are red.
    """
    if not __debug__:
        raise WarlabError("Python's option -O skips every assert. Check answers without it.")
    if callable(exercise):
        name, its_check = getattr(exercise, "__name__", "of your own"), exercise
    else:
        number = str(exercise) if is_number(exercise) else exercise
        name = one_of("The exercise", number, lesson_checks())
        its_check = lesson_checks()[name]

    cell = calling_cell()
    passed, words = (False, leftover_dots(cell)) if answer is ... else _try(its_check, answer)
    if words == NOT_TRIED:
        lines = [f"Exercise {name}: {NOT_TRIED}."]
    elif passed:
        lines = [f"Exercise {name}: right!", words]
    else:
        lines = [f"Exercise {name}: not yet.", words.strip(), matlab_sign(cell)]
    lines.append(stale_function_warning(answer) or stale_function_warning(exercise))
    return Report(
        passed,
        "\n".join(filter(None, lines)),
        tried=words != NOT_TRIED,
        exercise=name,
        _fingerprints=fingerprints_of_answer(source_of_call()),
    )


@cache
def lesson_checks() -> dict[str, Check]:
    """The checks of warlab's own lessons, by number. They are kept with the lessons."""
    spec = spec_from_file_location(
        "warlab_lessons", shipped_folder("notebooks") / "checks/__init__.py"
    )
    assert spec and spec.loader
    sys.modules[spec.name] = package = module_from_spec(spec)
    spec.loader.exec_module(package)
    return dict(package.EXERCISES)


def _try(its_check: Check, answer: Any) -> tuple[bool, str]:
    """Whether the answer passes, and the check's remark or its hint."""
    latest: list[Call] = []
    # A Hand can be called only so that it can say "use square brackets".
    is_function = callable(answer) and not isinstance(answer, type | Hand)
    try:
        with seeded_by([]):
            remark = its_check(guarded(answer, latest) if is_function else answer)
    except NotYet as hint:
        return False, str(hint)
    except Exception as error:
        call = latest[0] if latest else None
        words = _hint_for(error, its_check, answer, call)
        if call and call.only_printed and "`return`" not in words:  # no need to say it twice
            words += f"\n{call} printed, but gave nothing back. Is a `return` missing?"
        return False, words
    if not isinstance(remark, str | None):
        raise WarlabError(
            f"The check returned {quote(remark)}. A check tests with `assert`, and returns only"
            " a remark or nothing. It comes before the answer: wl.check(the_check, my_answer)."
        )
    return True, remark or ""


def _hint_for(error: Exception, its_check: Check, answer: object, call: Call | None) -> str:
    """What to tell the student when this error ends a check, after this call of her function."""
    if call and error is call.error:
        return call.hint
    if isinstance(error, AssertionError) and str(error):
        return str(error)
    gave = f" {call} gave {quote(call.answer)}." if call and not call.error else ""
    if isinstance(error, AssertionError):
        return f"That isn't the answer.{gave} Read the exercise again."
    if not call and str(error).endswith("object is not callable"):
        return "Give the function's name, without brackets after it."

    if not callable(answer):
        gave = f" Your answer is {quote(answer)}."
    code = getattr(inspect.unwrap(its_check), "__code__", None)
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if code and frame.filename == code.co_filename]
    where = f" at its line {own[-1].lineno} ({own[-1].line})" if own else ""
    return (
        f"The check stopped{where} with {type(error).__name__}: {str(error)[:200].rstrip('.')}."
        f"{gave}\nIs your answer of the kind that was asked for? If it is, tell your teacher."
    )
