"""Recording a run of a student's program as steps: one for each line, with its variables."""

import dis
import inspect
import time
import traceback
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, Literal

from warlab.teaching.watch.introspection import as_text
from warlab.teaching.watch.printed_output import PrintedOutput
from warlab.teaching.watch.variables import Copier
from warlab.user_code.guard import Guard, Inputs, StudentError, Typist

MAX_STEPS = 5_000  # steps that are kept: half from the start of a run, and half from its end
MAX_LINES = 300_000  # lines that may run before the program is stopped
STARTUP_SECONDS = 0.1  # extra time allowed for compiling the program and creating its classes

# Any step may turn out to be among the last ones, so the variables are copied at every step. After
# this much processor time, the program runs on without that, and only its final step is added.
MAX_COPYING_SECONDS = 5.0


@dataclass(frozen=True)
class Step:
    """One moment in a watched run.

    Attributes:
        number: How many steps came before this one, including any that were left out.
        line: The number of the line that is about to run.
        variables: A copy of each variable, by name. A pile is a list of ranks or of Cards, a
            number is itself, and most other values are text.
    """

    number: int
    line: int
    variables: dict[str, Any]
    _code: CodeType = field(repr=False)
    _previous: int | None = field(repr=False)  # the step before this in the same function call
    _printed: int = field(repr=False)  # how many characters had been printed
    _note: str = field(repr=False)  # what a function returned, or how the run ended


class Recorder(Guard):
    """A Guard that also saves the steps of the program that it runs.

    Attributes:
        kind: What the program is.
        kept: The steps that were kept, in order. The last shows the state when the run ended.
        result: What the program returned, if it is a function.
        failure: Why the program didn't finish, in words that follow "Your function", or "".
        lines_run: The (file name, line) of every step, including those that were left out.
        functions_called: The (file name, first line) of every function that was called.
        seed: The seed that would repeat this run, if the student needs to be told it.
    """

    typist: Typist
    printed: PrintedOutput

    def __init__(self, kind: Literal["function", "script", "cell"], inputs: Inputs) -> None:
        super().__init__(MAX_LINES, Typist(inputs))
        self.printed = PrintedOutput()
        self.seconds = -STARTUP_SECONDS
        self.kind = kind
        self.kept: list[Step] = []
        self.result: object = None
        self.failure = ""
        self.lines_run: set[tuple[str, int]] = set()
        self.functions_called: set[tuple[str, int]] = set()
        self.seed: int | None = None
        self._copier = Copier()
        self._recent: deque[Step] = deque(maxlen=MAX_STEPS // 2)  # added to `kept` at the end
        self._step_count = 0
        self._deadline = time.process_time() + MAX_COPYING_SECONDS
        self._out_of_time = False
        # The number of the latest step in each function call. The outermost call is the first key.
        self._last_step_of: dict[FrameType, int] = {}
        self._raising = False  # whether an exception is on its way up through the calls

    def record(self, function: Callable[..., object], *arguments: object) -> None:
        """Run the program. If it fails or has to be stopped, that is recorded and not raised."""
        self._copier.note_arguments(arguments)
        try:
            result = self.call(function, *arguments)
            self.result = result if self.kind == "function" else None
            frames = list(self._last_step_of)[:1]
        except StudentError as error:
            if self.kind == "function" or not isinstance(self.error, SystemExit):
                self.failure = str(error)
            elif isinstance(self.error.code, str):  # exit("Bye") prints its argument
                print(self.error.code, file=self.printed)
            calls = traceback.walk_tb(self.error.__traceback__ if self.error else None)
            frames = [frame for frame, _ in calls if frame in self._last_step_of]
            if self.stop_reason:  # the guard stopped the program, so there is no traceback
                frames = sorted(self._last_step_of, key=self._last_step_of.__getitem__)
        if frames:  # add a final step, to show the variables as they were at the end
            self._add_step(frames[-1])
        self.kept += self._recent

    def on_line(self, frame: FrameType, event: str, value: object) -> Any:
        """Add a step before each of the student's lines, and when an inner function returns."""
        super().on_line(frame, event, value)
        began = time.perf_counter()
        if frame in self._last_step_of or self._is_followed(frame.f_code):
            if event == "line" and frame.f_lasti not in _inside_comprehensions(frame.f_code):
                self.lines_run.add((frame.f_code.co_filename, frame.f_lineno))
                self._add_step(frame)
            elif event == "return" and not self._raising and self._is_inner_call(frame):
                self._add_step(frame, _describe_return(frame, value))
            self._raising = event == "exception"
        self.seconds -= time.perf_counter() - began  # recording isn't the program's own time
        return self.on_line

    def _is_followed(self, code: CodeType) -> bool:
        """Return True for files and functions, but not comprehensions, lambdas or class bodies."""
        if _is_generated(code):
            return False
        if not self.kept or code is self.kept[0]._code:  # the program itself may be a lambda
            return True
        if code.co_name == "<module>":
            return code.co_filename != "<string>"
        return bool(code.co_flags & inspect.CO_NEWLOCALS) and not code.co_name.startswith("<")

    def _is_inner_call(self, frame: FrameType) -> bool:
        return frame is not next(iter(self._last_step_of), frame)

    def _add_step(self, frame: FrameType, note: str = "") -> None:
        number, code, previous = self._step_count, frame.f_code, self._last_step_of.get(frame)
        self._last_step_of[frame] = number
        self._step_count += 1
        if previous is None and code.co_name != "<module>":
            self.functions_called.add((code.co_filename, code.co_firstlineno))
        if number >= MAX_STEPS and number % 100 == 0:  # process_time is too slow for every step
            self._out_of_time = time.process_time() > self._deadline
        if self._out_of_time and not self.call_ended:
            self._recent.clear()
            return
        variables = self._copier.variables_of(frame)
        step = Step(number, frame.f_lineno, variables, code, previous, self.printed.length, note)
        (self.kept if number < MAX_STEPS // 2 else self._recent).append(step)


def _is_generated(code: CodeType) -> bool:
    """Return True for code that Python wrote: a dataclass's methods, or a class's annotations."""
    is_dataclass_method = code.co_filename == "<string>" and code.co_name.startswith("__")
    return is_dataclass_method or code.co_name == "__annotate__"


def _describe_return(frame: FrameType, value: object) -> str:
    name = frame.f_code.co_name
    if name == "<module>":
        return f"{frame.f_globals.get('__name__')} has been imported."
    return f"{name} returns {as_text(value)}."


@lru_cache(maxsize=1000)
def _inside_comprehensions(code: CodeType) -> frozenset[int]:
    """Return the offsets of the instructions in this code that belong to a comprehension's loop.

    From Python 3.12 on, a comprehension runs in the surrounding frame, and reports its line once
    for every item. Skipping these offsets makes it a single step, as it is in Python 3.11.
    """
    inside: set[int] = set()
    starting = False
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_FAST_AND_CLEAR":  # only a comprehension begins with this
            starting = True
        elif instruction.opname == "FOR_ITER" and starting:
            inside.update(range(instruction.offset, instruction.argval + 1))
            starting = False
    return frozenset(inside)
