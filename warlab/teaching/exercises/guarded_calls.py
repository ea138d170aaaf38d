"""Wrap a student's function so that a check can call it safely, however wrong it is."""

import ast
import builtins
import sys
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any

from warlab.teaching.call_text import name_of
from warlab.teaching.cell_source import returned_dots_hint
from warlab.user_code.guard import MAX_STEPS, Guard, StudentError

MAX_SHOWN = 300  # the most characters of a call's arguments that a hint shows


class NotYet(BaseException):
    """Ends a check with a hint. As a BaseException, it isn't caught by `except Exception`."""


@dataclass
class Call:
    """One call of the student's function, and its outcome. `str(call)` is the call as code.

    Attributes:
        function: The student's function.
        arguments: Its positional arguments.
        options: Its keyword arguments.
        typed: The answers that it got from `input()`.
        answer: What it returned.
        error: The exception that was raised in the check, if the function failed or was stopped.
        hint: The hint about that error.
        only_printed: True if it returned None and printed something that the check didn't read.
    """

    function: Callable[..., object]
    arguments: tuple[object, ...]
    options: dict[str, object] = field(default_factory=dict)
    typed: list[str] = field(default_factory=list)
    answer: object = None
    error: BaseException | None = None
    hint: str = ""
    only_printed: bool = False

    def __str__(self) -> str:
        values = [repr(value) for value in self.arguments]
        values += [f"{name}={value!r}" for name, value in self.options.items()]
        listed = ", ".join(values)
        shown = listed if len(listed) <= MAX_SHOWN else f"{listed[:MAX_SHOWN]} ..."
        return f"{name_of(self.function)}({shown})"

    def how_to_watch(self) -> str:
        """Return advice to paste this call into `wl.watch`, or "" if it is too hard to type."""
        values = [repr(value) for value in self.arguments]
        if self.options or not all(map(_is_short_literal, values)):
            return ""
        inputs = [f"inputs={self.typed!r}"] if self.typed else []
        listed = ", ".join([name_of(self.function), *values, *inputs])
        return f"To see why, run this:\nwl.watch({listed})"

    def type_with(self, typist: Callable[..., str], prompt: object = "") -> str:
        """Answer a call of `input()` with the check's mock of it, and record the answer."""
        self.typed.append(typist(prompt))
        return self.typed[-1]


def _is_short_literal(value: str) -> bool:
    try:
        ast.literal_eval(value)
    except (SyntaxError, ValueError):
        return False
    return len(value) <= MAX_SHOWN


def guarded(function: Callable[..., object], latest: list[Call]) -> Callable[..., Any]:
    """Return a wrapper that runs each call under a Guard, and on copies of its arguments.

    The wrapper stores its most recent Call as the only item of the list `latest`.
    """
    usual_input, usual_output, usual_tracer = builtins.input, sys.stdout, sys.gettrace()

    @wraps(function)
    def call_safely(*arguments: object, **options: object) -> Any:
        if sys.gettrace() is not usual_tracer:  # already under a guard, such as check_game's
            return function(*arguments, **options)
        call = Call(function, arguments, options)
        latest[:] = [call]
        input_is_mocked = builtins.input is not usual_input  # the check has replaced input()
        guard = Guard(
            MAX_STEPS, partial(call.type_with, builtins.input) if input_is_mocked else None
        )
        on_copies = partial(function, *deepcopy(arguments), **deepcopy(options))
        try:
            call.answer = guard.call(on_copies)
        except StudentError as failure:
            call.hint = f"{call} {failure}\n{call.how_to_watch()}"
            # Pass on the student's own exception if there is one: the check may expect it.
            call.error = guard.error if isinstance(guard.error, Exception) else NotYet(call.hint)
            raise call.error from None
        finally:
            if sys.stdout is not usual_output:  # the check has redirected stdout to read it
                sys.stdout.write(guard.printed.getvalue())
        printed_unread = guard.printed.tell() > 0 and sys.stdout is usual_output
        call.only_printed = printed_unread and call.answer is None
        if call.answer is ...:
            raise NotYet(returned_dots_hint(function))
        return call.answer

    return call_safely
