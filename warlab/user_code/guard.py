"""Calling a student's function so that no ordinary mistake can hang or flood the notebook.

The function runs in this process, and its lines are counted as they run. That works the same on
every system, in a browser, and for functions defined in a cell. It is a seat belt, not a sandbox.
"""

import builtins
import dis
import io
import random
import re
import site
import sys
import time
import traceback
import tracemalloc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NoReturn

import numpy as np

PACKAGE = Path(__file__).parents[1]  # all of warlab
MAX_STEPS = 200_000
MAX_DEPTH = 1_000  # calls inside one another, as in plain Python
MAX_SECONDS = 3.0  # of work or of sleep
MAX_WAIT = 30.0  # seconds by the clock, however busy the computer is
MAX_MEMORY = 200_000_000  # bytes
QUICK_LINE = 4e-6  # seconds
MAX_PRINTED = 100_000  # letters that are kept

ENDLESS = "never finished: is there a loop that can't end?"
SLOW = f"was still busy after {MAX_SECONDS:g} seconds: does it sleep, or loop for ever?"
GREEDY = "kept filling memory: does a list grow for ever?"
ASKS_AGAIN = "called input() again, after everything had been typed."

# What exit() and quit() are in plain Python, in IPython and in Jupyter.
_EXITS = {"Quitter.__call__", "ExitAutocall.__call__", "ZMQExitAutocall.__call__"}


class StudentError(Exception):
    """A student's function gave no answer. The message goes on from "Your function …"."""


def call_guarded(
    function: Callable[..., object], *arguments: object, steps: int = MAX_STEPS
) -> object:
    """Call the function with its printing hidden, and return its answer or raise StudentError."""
    return Guard(steps).call(function, *arguments)


@contextmanager
def seeded_by(arguments: Iterable[object]) -> Iterator[None]:
    """Let the lists among the arguments seed `random` and `np.random`. Then put both back."""
    plain, numpys = random.getstate(), np.random.get_state()
    lists = [given for given in arguments if isinstance(given, list)]
    random.seed(str([item for given in lists for item in given if _is_small(item)]))
    np.random.seed(random.getrandbits(32))
    try:
        yield
    finally:
        random.setstate(plain)
        np.random.set_state(numpys)


def _is_small(item: object) -> bool:
    return isinstance(item, int) and item.bit_length() < 1_000  # Python won't write out a huge one


class Typist:
    """Stands in for input(). It types these lines in order, and after them only presses Enter."""

    def __init__(self, lines: Iterable[str] = ()) -> None:
        self.lines = list(lines)
        self.unanswered: str | None = None  # the last prompt for which it had no line

    def __call__(self, prompt: object = "") -> str:
        if not self.lines:
            self.unanswered = str(prompt)
        line = self.lines.pop(0) if self.lines else ""
        print(f"{prompt}{line}")
        return line


class Guard:
    """Watches one call. It counts the student's lines, and now and then the time and the memory."""

    def __init__(self, steps: int, typist: Callable[..., str] | None = None) -> None:
        self.max_steps = steps
        self.typist = typist or _no_input  # stands in for input()
        self.steps = 0
        self.seconds = 0.0
        self.printed = _Printed()
        self.trouble = ""  # why we stopped the function
        self.error: BaseException | None = None  # or what it raised
        self.over = False
        self._calls = 0
        self._sleeps = self._imported = self._measures_memory = False
        self._began = self._looked = time.perf_counter()
        self._worked = time.process_time()

    def call(self, function: Callable[..., object], *arguments: object) -> object:
        """Return the function's answer, or raise StudentError."""
        tracer, profiler = sys.gettrace(), sys.getprofile()
        real_input, real_depth = builtins.input, sys.getrecursionlimit()
        try:
            builtins.input = self._input
            # At Python's own limit the guard would have no room to run, and be switched off.
            sys.setrecursionlimit(real_depth + 3 * MAX_DEPTH)
            with redirect_stdout(self.printed), redirect_stderr(self.printed):
                try:
                    sys.settrace(self.on_call)
                    answer = function(*arguments)
                finally:
                    self.over = True
                    sys.settrace(tracer)
        except (Exception, SystemExit, _Stop) as error:
            self.error = None if self.trouble else error
            raise StudentError(self.trouble or _describe(error)) from None
        finally:
            if sys.getprofile() is not profiler:
                sys.setprofile(None)
            builtins.input = real_input
            sys.setrecursionlimit(real_depth)
            if self._measures_memory:
                tracemalloc.stop()
        if self.trouble:
            raise StudentError(self.trouble)
        return answer

    def _input(self, prompt: object = "") -> str:
        try:
            return self.typist(prompt)
        except StopIteration:  # from a mock, or next(lines), that has typed all its lines
            self.trouble = self.trouble or ASKS_AGAIN
            raise EOFError from None

    def on_call(self, frame: FrameType, event: str, _: object) -> Any:
        """Python calls this as any function starts. It returns what is to follow its lines."""
        code = frame.f_code
        self._calls += 1
        if self._calls > MAX_DEPTH / 2 and _too_deep():
            sys.setprofile(_raise_recursion_error)
        if is_students(code.co_filename):
            self._sleeps = self._sleeps or "sleep" in code.co_names
            frame.f_trace = self.on_line
            frame.f_trace_opcodes = _jumps_on_the_spot(code)
            return self.on_line
        if code.co_name == "_find_and_load":  # the start of an import
            self._imported = True
        elif code.co_qualname in _EXITS:
            sys.setprofile(_raise_system_exit)
        return None

    def on_line(self, frame: FrameType, event: str, value: object) -> Any:
        """Python calls this before each of the student's lines, and as a function returns."""
        self.steps += 1
        if self.steps > self.max_steps:
            self.trouble = self.trouble or ENDLESS
        elif time.perf_counter() - self._looked > 0.002:
            self._look_at_time_and_memory()
        if value is ... and frame.f_back and is_students(frame.f_back.f_code.co_filename):
            name = frame.f_code.co_name
            unfinished = f"calls {name}, which still returns the three dots. Finish {name} first."
            self.trouble = self.trouble or unfinished
        if self.trouble and event in ("line", "opcode") and not self.over:
            raise _Stop(self, frame)
        return self.on_line

    def _look_at_time_and_memory(self) -> None:
        now, worked = time.perf_counter(), time.process_time()
        # Neither an import nor the time that other programs take is the student's fault.
        if self._imported:
            self._began += now - self._looked
        else:
            self.seconds += now - self._looked if self._sleeps else worked - self._worked
        self._looked, self._worked, self._imported = now, worked, False

        if self.seconds > MAX_SECONDS or now - self._began > MAX_WAIT:
            self.trouble = SLOW
        elif self._measures_memory and tracemalloc.get_traced_memory()[0] > MAX_MEMORY:
            self.trouble = GREEDY
        elif self.seconds > 0.02 + self.steps * QUICK_LINE and not tracemalloc.is_tracing():
            # Measuring slows every line, so it waits for a sign: filling memory takes time.
            tracemalloc.start()
            self._measures_memory = True


class _Stop(BaseException):
    """Raised inside the student's function, where `except Exception` won't catch it."""

    def __del__(self) -> None:
        # Python stops tracing once we raise. If a bare `except:` swallowed us, start again.
        guard, frame = self.args
        if not guard.over:
            frame.f_trace = guard.on_line
            sys.settrace(guard.on_call)


# The student may catch these two errors and go on. Python switches off whatever raises one, so
# they are raised by a profiler, which is needed only once, and not by the tracer.
def _raise_recursion_error(*_: object) -> NoReturn:
    raise RecursionError(f"functions were called {MAX_DEPTH:,} deep")


def _raise_system_exit(*_: object) -> NoReturn:
    raise SystemExit


def _too_deep() -> bool:
    try:
        sys._getframe(MAX_DEPTH)
    except ValueError:
        return False
    return True


class _Printed(io.StringIO):
    """Keeps the start of what is printed."""

    def write(self, text: str) -> int:
        super().write(text[: MAX_PRINTED - self.tell()])
        return len(text)

    def reconfigure(self, **_: object) -> None:
        """Scripts that print ♥ on Windows call this, to choose an encoding. We need none."""


def _no_input(prompt: object = "") -> NoReturn:
    raise RuntimeError("nobody is there to answer input(); take that line out")


@cache
def is_students(filename: str) -> bool:
    """Is this file or cell the student's own, and no part of Python, a library or warlab?"""
    folders = [*site.getsitepackages(), site.getusersitepackages()]  # the last is None in a browser
    installed = [Path(folder) for folder in folders if folder]
    libraries = [folder for folder in installed if folder.name.endswith("-packages")]
    libraries += [Path(traceback.__file__).parent, PACKAGE]
    in_library = any(Path(filename).is_relative_to(folder) for folder in libraries)
    return not in_library and not filename.startswith("<frozen")


@lru_cache(maxsize=1000)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """Has it a loop like `while True: pass`, which may never report a new line?"""
    return any("JUMP" in step.opname and step.argval == step.offset for step in dis.Bytecode(code))


def _describe(error: BaseException) -> str:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if is_students(f.filename)]
    where = _place_of(frames[-1]) if frames else ""
    if isinstance(error, SystemExit):
        return f"called exit(){where}, which ends all of Python. To end a function, use `return`."
    message = ""
    with suppress(Exception):  # the student's own __str__ may fail
        message = str(error)[:200]
    problem = f"{type(error).__name__}: {message}".rstrip(".: ")
    return f"stopped{where} with {problem}. {_tip_for(message)}".rstrip()


def _place_of(frame: traceback.FrameSummary) -> str:
    """As in " at line 3 in play (card = pile.pop())"."""
    place = f" at line {frame.lineno}"
    if frame.name != "<module>":
        place += f" in {frame.name}"
    return f"{place} ({frame.line[:80]})" if frame.line else place


TIPS = {
    "'(float|int)' object is not callable": "Write out every multiplication: p * (1 - p).",
    "'list' object is not callable": "A position goes in square brackets: hand[0].",
    "method' object is not subscriptable": "To call it, use round brackets: cards.append(card).",
    r"operand type\(s\) for \^": "A power is written **, not ^.",
    "name 'sqrt' is not defined": "For a square root, write ** 0.5.",
    "name '(true|false)' is not defined": "Python writes True and False with a capital.",
    "name '(length|numel|size|isempty)' is not": "Write len(cards), which is 0 for an empty list.",
    "name '(disp|fprintf)' is not defined": "Write print to show a value, and return to give it.",
    "name 'mod' is not defined": "MATLAB's mod(a, b) is a % b.",
    "name 'end' is not defined": "Python has no end: just stop indenting. A last card is hand[-1].",
    "is not defined": "Check the spelling, and run the cell that defines it.",
    "indices must be integers.*float": "A position is a whole number: divide with //, not /.",
    "'NoneType' object has no attribute '(append|extend)'": (
        "Write cards.append(card) by itself, with no = in front."
    ),
    "not supported between.*NoneType": (
        "One side `is None`. Test for that before comparing, or look for a missing `return`."
    ),
    "not supported between.*'list'": (
        "A whole list is being compared. Do you mean one card of it, or its length, len(...)?"
    ),
    "'bool' object is not iterable": "On a list, == gives one answer, not one a card. Use a loop.",
    "'(list|range)' object cannot be interpreted": "A list needs no range: for item in items.",
    "'function' (has no len|object is not)": "To use a function, call it: name(its, values).",
    "'int' object is not iterable": (
        "One number stands where a list is needed. (append adds one card, and extend a list.)"
    ),
    r"(min|max)\(\).* empty": "That list can be empty. Deal with that case first.",
    "invalid literal for int": "int() reads only digits. Test the text first: typed.isdigit().",
    "empty range": "randrange(a, b) picks from a up to b - 1, so b must be more than a.",
    "index out of range": "Nothing is there. Positions start at 0; or has a list run out?",
    "pop from (an )?empty": "That card isn't there. Has a list run out?",
}


def _tip_for(message: str) -> str:
    """The likeliest cure for an error with this message, or "" if we know of none."""
    return next((tip for sign, tip in TIPS.items() if re.search(sign, message)), "")
