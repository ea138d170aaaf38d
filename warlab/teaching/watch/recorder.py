"""A run of a student's program, kept as steps: each line, and her variables as they stood."""

import dis
import inspect
import sys
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from time import sleep as real_sleep
from types import CodeType, FrameType
from typing import Any

from warlab.teaching.source_files import stale_code_warning
from warlab.teaching.watch.introspection import MAX_LETTERS, as_text
from warlab.teaching.watch.variables import Copier
from warlab.user_code.guard import (
    ENDLESS,
    MAX_PRINTED,
    SLOW,
    TOO_MUCH_MEMORY,
    Guard,
    StudentError,
    Typist,
    is_student_code,
)

MAX_STEPS = 5_000  # that are kept
MAX_LINES = 300_000  # that are run
SETTING_UP = 0.1  # seconds that aren't held against a program, for compiling it and making classes


@dataclass(frozen=True)
class Step:
    """A moment in a run: the number of the `line` about to run, and the `variables` by name."""

    line: int
    variables: dict[str, Any]
    _code: CodeType = field(repr=False)
    _before: int | None = field(repr=False)  # the step before this one, in the same call
    _printed: int = field(repr=False)  # letters so far
    _note: str = field(repr=False)  # what a function returned, or why it stopped


class Recorder(Guard):
    """A guard that also writes down what it sees. Its `kind` is function, script or cell."""

    def __init__(self, kind: str, inputs: list[str], *, windmills: bool = False) -> None:
        self._typed = Typist(inputs)
        super().__init__(MAX_LINES, self._typed)
        self.seconds = -SETTING_UP
        self.kind = kind
        self.kept: list[Step] = []
        self.answer: object = None
        self.ending = ""  # a sentence or two
        self.failed = False  # True if the program raised an error, or had to be stopped
        self._copier = Copier(windmills=windmills)
        self._latest: dict[FrameType, int] = {}  # each call's last step; the first call is first
        self._sleepless = {id(vars(time)): vars(time)}  # the modules in which sleep is replaced
        self._failing = self._left_out = False

    def record(self, function: Callable[..., object], *arguments: object) -> None:
        """Run the program. Whatever becomes of it is the last step."""
        _replace(vars(time), real_sleep, _sleep)
        try:
            answer = self.call(function, *arguments)
            self.answer = answer if self.kind == "function" else None
            self.ending = self._how_it_finished()
            frames = list(self._latest)[:1]
        except StudentError as error:
            exited = isinstance(self.error, SystemExit) and self.kind != "function"
            self.failed = not exited
            self.ending = self._how_it_stopped(error)
            calls = traceback.walk_tb(self.error.__traceback__ if self.error else None)
            frames = [frame for frame, _ in calls if frame in self._latest]
        finally:
            for names in self._sleepless.values():
                _replace(names, _sleep, real_sleep)

        self.ending = " ".join([self.ending, *self._remarks()])
        if frames:
            self._keep(frames[-1], self.ending)
        elif self.kept:
            self.kept[-1] = replace(self.kept[-1], _note=self.ending)

    def _how_it_finished(self) -> str:
        if self.kind == "function":
            return f"Your function returns {as_text(self.answer)}."
        last = self.printed.getvalue().strip().split("\n")[-1]
        if last and self.printed.tell() < MAX_PRINTED:
            return f'Your {self.kind} prints "{last[:MAX_LETTERS]}", and is done.'
        return f"Your {self.kind} is done."

    def _how_it_stopped(self, error: StudentError) -> str:
        if self.trouble in (ENDLESS, SLOW):  # we can't tell a long program from an endless one
            return f"Your {self.kind} was still running when watch stopped it."
        if isinstance(self.error, SystemExit) and not self.failed:
            if isinstance(self.error.code, str):
                print(self.error.code, file=self.printed)
            return self._how_it_finished()
        return f"Your {self.kind} {error}"

    def _remarks(self) -> list[str]:
        """What else the student must know, to make sense of the steps."""
        remarks = []
        if self.trouble in (ENDLESS, TOO_MUCH_MEMORY, SLOW):
            remarks.append(f"These are its first {len(self.kept) - 1:,} steps.")
        elif self._left_out:
            remarks.append(f"Before that, the steps after {len(self.kept) - 1:,} are left out.")
        if self._typed.unanswered is not None:
            prompt = " ".join(self._typed.unanswered.split())[:MAX_LETTERS]
            remarks.append(f'When the inputs ran out, Enter was pressed, last at "{prompt}".')
            if self.trouble or isinstance(self.error, Exception):
                remarks.append('To type something, add inputs=["like", "this"].')
        if notice := stale_code_warning({step._code for step in self.kept}):
            remarks.append(notice)
        return remarks

    def on_call(self, frame: FrameType, event: str, _: object) -> Any:
        names = frame.f_globals  # which may hold sleep, after `from time import sleep`
        if id(names) not in self._sleepless and is_student_code(frame.f_code.co_filename):
            self._sleepless[id(names)] = names
            _replace(names, real_sleep, _sleep)
        follower = super().on_call(frame, event, _)
        self._sleeps = False  # so only her work is timed
        return follower

    def on_line(self, frame: FrameType, event: str, value: object) -> Any:
        super().on_line(frame, event, value)
        if len(self.kept) >= MAX_STEPS - 1:
            self._left_out = self._left_out or event == "line"
            self._latest.setdefault(frame, -1)
        elif self._is_followed(frame):
            is_helper = frame is not next(iter(self._latest), frame)
            if event == "line" and frame.f_lasti not in _inside_comprehensions(frame.f_code):
                self._keep(frame, "")
            elif event == "return" and is_helper and not self._failing:
                self._keep(frame, _returning(frame, value))
            self._failing = event == "exception"
        return self.on_line

    def _is_followed(self, frame: FrameType) -> bool:
        """True for her files and functions; not for a comprehension, a lambda or a class's body."""
        code = frame.f_code
        if _is_made_by_python(code):
            return False
        if not self.kept or code is self.kept[0]._code:
            return True
        if code.co_name == "<module>":
            return code.co_filename != "<string>"
        return bool(code.co_flags & inspect.CO_NEWLOCALS) and not code.co_name.startswith("<")

    def _keep(self, frame: FrameType, note: str) -> None:
        began = time.process_time()
        variables = self._copier.variables_of(frame)
        before = None if self._left_out else self._latest.get(frame)
        self._latest[frame] = len(self.kept)
        printed = self.printed.tell()
        self.kept.append(Step(frame.f_lineno, variables, frame.f_code, before, printed, note))
        self.seconds -= time.process_time() - began  # this was our time, not hers


def _is_made_by_python(code: CodeType) -> bool:
    """As a dataclass's __init__ is, or the function that gives a class's annotations."""
    is_generated = code.co_filename == "<string>" and code.co_name.startswith("__")
    return is_generated or code.co_name == "__annotate__"


def _returning(frame: FrameType, value: object) -> str:
    name = frame.f_code.co_name
    if name == "<module>":
        return f"{frame.f_globals.get('__name__')} has been imported."
    return f"{name} returns {as_text(value)}."


def _sleep(seconds: float) -> None:
    """Stands in for time.sleep. A program that is being recorded doesn't wait; all others do."""
    if not isinstance(getattr(sys.gettrace(), "__self__", None), Recorder):
        real_sleep(seconds)


def _replace(names: dict[str, Any], old: object, new: object) -> None:
    names.update({name: new for name, value in names.items() if value is old})


@lru_cache(maxsize=1000)
def _inside_comprehensions(code: CodeType) -> frozenset[int]:
    """The places in this code that are in a comprehension's loop.

    From Python 3.12 on, that loop is no call of its own, and reports its line for every item.
    """
    inside: set[int] = set()
    starting = False
    for step in dis.get_instructions(code):
        if step.opname == "LOAD_FAST_AND_CLEAR":  # only a comprehension begins with this
            starting = True
        elif step.opname == "FOR_ITER" and starting:
            inside.update(range(step.offset, step.argval + 1))
            starting = False
    return frozenset(inside)
