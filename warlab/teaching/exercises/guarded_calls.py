"""A student's function as a check gets it: safe to call, however wrong it is."""

import ast
import builtins
import sys
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any

from warlab.teaching.cell_source import returned_dots
from warlab.teaching.signatures import name_of
from warlab.user_code.guard import MAX_STEPS, Guard, StudentError

MAX_SHOWN = 300  # letters of a call


class NotYet(BaseException):
    """Ends a check with a hint. The check's own `except Exception` can't catch it by mistake."""


@dataclass
class Call:
    """One call of the student's function, and what became of it."""

    function: Callable[..., object]
    arguments: tuple[object, ...]
    options: dict[str, object] = field(default_factory=dict)
    typed: list[str] = field(default_factory=list)
    answer: object = None
    error: BaseException | None = None
    hint: str = ""  # about the error
    only_printed: bool = False  # it returned nothing, and the check didn't read what it printed

    def __str__(self) -> str:
        values = [repr(value) for value in self.arguments]
        values += [f"{name}={value!r}" for name, value in self.options.items()]
        listed = ", ".join(values)
        shown = listed if len(listed) <= MAX_SHOWN else f"{listed[:MAX_SHOWN]} ..."
        return f"{name_of(self.function)}({shown})"

    def how_to_watch(self) -> str:
        """Lines that say how to step through this call, or "" if it can't simply be typed."""
        values = [repr(value) for value in self.arguments]
        if self.options or not all(map(_can_be_typed, values)):
            return ""
        inputs = [f"inputs={self.typed!r}"] if self.typed else []
        listed = ", ".join([name_of(self.function), *values, *inputs])
        return f"To see why, run this:\nwl.watch({listed})"

    def type_with(self, typist: Callable[..., str], prompt: object = "") -> str:
        """Answer an input() as the check has arranged, and note what was typed."""
        self.typed.append(typist(prompt))
        return self.typed[-1]


def _can_be_typed(value: str) -> bool:
    try:
        ast.literal_eval(value)
    except (SyntaxError, ValueError):
        return False
    return len(value) <= MAX_SHOWN


def guarded(function: Callable[..., object], latest: list[Call]) -> Callable[..., Any]:
    """The function, with a guard on each call. Its latest call is kept in the list `latest`."""
    usual_input, usual_output, usual_tracer = builtins.input, sys.stdout, sys.gettrace()

    @wraps(function)
    def call_safely(*arguments: object, **options: object) -> Any:
        if sys.gettrace() is not usual_tracer:  # check_game, say, has put its own guard on it
            return function(*arguments, **options)
        call = Call(function, arguments, options)
        latest[:] = [call]
        is_patched = builtins.input is not usual_input
        guard = Guard(MAX_STEPS, partial(call.type_with, builtins.input) if is_patched else None)
        on_copies = partial(function, *deepcopy(arguments), **deepcopy(options))
        try:
            call.answer = guard.call(on_copies)
        except StudentError as trouble:
            call.hint = f"{call} {trouble}\n{call.how_to_watch()}"
            call.error = guard.error if isinstance(guard.error, Exception) else NotYet(call.hint)
            raise call.error from None  # her own error, as the check may be expecting it
        finally:
            if sys.stdout is not usual_output:  # the check wants to read what she prints
                sys.stdout.write(guard.printed.getvalue())
        printed_unread = guard.printed.tell() > 0 and sys.stdout is usual_output
        call.only_printed = printed_unread and call.answer is None
        if call.answer is ...:
            raise NotYet(returned_dots(function))
        return call.answer

    return call_safely
