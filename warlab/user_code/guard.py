"""Call a student's function so that no ordinary mistake can hang or flood the notebook.

The function runs in this process, and `sys.settrace` counts its lines as they run. Unlike a
subprocess with a timeout, that works on every system, in a browser, and for functions defined in
a notebook cell. It protects against mistakes only: it is not a security sandbox.
"""

import builtins
import dis
import io
import linecache
import random
import re
import site
import sys
import time
import traceback
import tracemalloc
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import cache, lru_cache
from pathlib import Path
from time import sleep as real_sleep
from types import CodeType, FrameType
from typing import Any, NoReturn, TypeAlias

import numpy as np

from warlab.errors import WarlabError, quote
from warlab.user_code.error_tips import tip_for

PACKAGE = Path(__file__).parents[1]  # the folder that holds all of warlab

# The limits on one call.
MAX_STEPS = 200_000  # lines run
MAX_DEPTH = 1_000  # nested calls, which is Python's default recursion limit
MAX_SECONDS = 3.0  # of processor time
MAX_WAIT = 30.0  # seconds of real time, which also covers waiting for a busy computer
MAX_MEMORY = 200_000_000  # bytes
MAX_PRINTED = 100_000  # characters of output; any more is discarded

SECONDS_PER_LINE = 4e-6  # how long an ordinary line takes while it is being traced

# Why the guard stopped a function. Each continues a sentence that starts "Your function".
ENDLESS = "never finished: is there a loop that can't end?"
SLOW = f"was still busy after {MAX_SECONDS:g} seconds: does it loop for ever?"
TOO_MUCH_MEMORY = "kept filling memory: does a list grow for ever?"
ASKS_AGAIN = "called input() again, after everything had been typed."

# The methods behind exit() and quit() in plain Python, in IPython and in Jupyter.
_EXIT_METHODS = {"Quitter.__call__", "ExitAutocall.__call__", "ZMQExitAutocall.__call__"}

Inputs: TypeAlias = Sequence[str] | Mapping[str, str]  # what a user may give as `inputs=`


class StudentError(Exception):
    """A student's function failed, or was stopped.

    The message continues a sentence that starts "Your function".
    """


def call_guarded(
    function: Callable[..., object], *arguments: object, steps: int = MAX_STEPS
) -> object:
    """Call the function with its output hidden. Return its result, or raise StudentError."""
    return Guard(steps).call(function, *arguments)


@contextmanager
def seeded_by(arguments: Iterable[object]) -> Iterator[None]:
    """Seed `random` and `np.random` for a call with these arguments, and restore both on exit.

    The seed is made from the whole numbers in those arguments that are lists, such as the two
    hands. The same hands therefore lead to the same shuffles, in `check_game` and in `watch`.
    """
    python_state, numpy_state = random.getstate(), np.random.get_state()
    lists = [given for given in arguments if isinstance(given, list)]
    random.seed(str([item for given in lists for item in given if _is_printable_int(item)]))
    np.random.seed(random.getrandbits(32))
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)


def _is_printable_int(item: object) -> bool:
    """Return True for an int, unless it is so huge that `str` might refuse to convert it."""
    return isinstance(item, int) and item.bit_length() < 1_000


class Typist:
    """A replacement for `input()` that gives prepared answers, and otherwise presses Enter.

    A list of answers is typed in order. With a dict, the answer is that of the first key that
    occurs in the prompt, in any letter case. If the prompt has no letters, as with `input("> ")`,
    the last printed line is taken as the prompt.

    Attributes:
        inputs: The list or dict that was given.
        unanswered: The latest prompt that had no prepared answer, or None if there was none.
    """

    def __init__(self, inputs: Inputs = ()) -> None:
        texts = [*inputs, *inputs.values()] if isinstance(inputs, dict) else inputs
        if not isinstance(texts, list | tuple) or not all(isinstance(text, str) for text in texts):
            raise WarlabError(
                f"inputs can't be {quote(inputs)}. Give a list of what to type, each line in"
                ' quotes, like ["Ana", "3"]. Or give words from each prompt with the answer,'
                ' like {"Flip": "y", "again": "no"}.'
            )
        self.inputs = inputs
        self.unanswered: str | None = None
        self._lines = iter(inputs)
        self._missing_keys: dict[str, None] = {}  # dict keys for `advice` to suggest, in order

    def __call__(self, prompt: object = "") -> str:
        """Return the answer to this prompt, and echo both as a terminal would."""
        question = str(prompt)
        if not any(map(str.isalpha, question)):
            question = getattr(sys.stdout, "tail", "").strip().split("\n")[-1] or question
        if isinstance(self.inputs, dict):
            keys = (key for key in self.inputs if key.casefold() in question.casefold())
            answer = next((self.inputs[key] for key in keys), None)
        else:
            answer = next(self._lines, None)
        if answer is None:
            self.unanswered, answer = question, ""
            # A prompt often contains a number that changes, so suggest only its first words.
            # The pattern matches one to eight words in a row that have no digits.
            words = re.search(r"[^\W\d]+( [^\W\d]+){0,7}", question[:200])
            self._missing_keys[words[0] if words else ""] = None
        print(f"{prompt}{answer}")
        return answer

    def advice(self) -> str:
        """Say how to answer the prompts that had no answer, or return "" if there were none."""
        if self.unanswered is None:
            return ""
        prompt = " ".join(self.unanswered.split())[:80]
        entries = ", ".join(f'"{key}": "..."' for key in list(self._missing_keys)[-3:])
        if not self.inputs:
            fix = f"To type an answer, add inputs={{{entries}}}, with the answer for the dots."
        elif isinstance(self.inputs, dict):
            fix = f"To type an answer, add {entries} to your inputs, with the answer for the dots."
        else:
            fix = f"Your list had run out. A dict answers every time: inputs={{{entries}}}."
        return f'Enter was pressed, last at the prompt "{prompt}". {fix}'


class CapturedOutput(io.StringIO):
    """A replacement for stdout that keeps the first MAX_PRINTED characters.

    Attributes:
        tail: The last 200 characters written, however long the output is.
    """

    tail = ""

    def write(self, text: str) -> int:
        """Keep as much of the text as there is room for."""
        super().write(text[: max(0, MAX_PRINTED - self.tell())])
        self.tail = (self.tail + text)[-200:]
        return len(text)

    def reconfigure(self, **_: object) -> None:
        """Do nothing. Scripts that print ♥ on Windows call this to choose an encoding."""


class Guard:
    """Runs one call of a student's function, within limits on lines, time and memory.

    During the call, output is captured, `input()` is answered by the `typist`, and `time.sleep`
    returns at once.

    Attributes:
        max_steps: How many of the student's lines may run.
        typist: The replacement for `input()`. Without one, calling `input()` is an error.
        steps: How many lines have run.
        seconds: The processor time used, not counting imports.
        printed: What the function wrote to stdout and stderr.
        stop_reason: Why the guard stopped the function, or "" if it didn't.
        error: The exception that the function raised, if it raised one.
        call_ended: True once the function has returned or raised.
    """

    def __init__(self, steps: int, typist: Callable[..., str] | None = None) -> None:
        self.max_steps = steps
        self.typist = typist or _refuse_input
        self.steps = 0
        self.seconds = 0.0
        self.printed = CapturedOutput()
        self.stop_reason = ""
        self.error: BaseException | None = None
        self.call_ended = False
        self._calls = 0  # how many functions have been called, including those that returned
        self._imported = False  # whether an import has begun since the clocks were last read
        self._measures_memory = False
        self._replaced_sleeps: list[tuple[dict[str, Any], str]] = []  # (namespace, name)
        self._start_time = self._last_real_time = time.perf_counter()
        self._last_processor_time = time.process_time()

    def call(self, function: Callable[..., object], *arguments: object) -> object:
        """Return the function's result, or raise StudentError."""
        tracer, profiler = sys.gettrace(), sys.getprofile()
        real_input, real_depth = builtins.input, sys.getrecursionlimit()
        try:
            builtins.input = self._input
            self._replace_sleep(vars(time), ["sleep"])
            # The trace function needs stack frames too. If it hit Python's recursion limit,
            # Python would switch it off. So raise that limit, and enforce MAX_DEPTH in on_call.
            sys.setrecursionlimit(real_depth + 3 * MAX_DEPTH)
            with redirect_stdout(self.printed), redirect_stderr(self.printed):
                try:
                    _set_trace(self.on_call)
                    answer = function(*arguments)
                finally:
                    self.call_ended = True
                    _set_trace(tracer)
        except (Exception, SystemExit, _Stop) as error:
            self.error = None if self.stop_reason else error
            raise StudentError(self.stop_reason or _describe(error)) from None
        finally:
            _restore_profiler(profiler)
            builtins.input = real_input
            for namespace, name in self._replaced_sleeps:
                namespace[name] = real_sleep
            sys.setrecursionlimit(real_depth)
            if self._measures_memory:
                tracemalloc.stop()
        if self.stop_reason:
            raise StudentError(self.stop_reason)
        return answer

    def _input(self, prompt: object = "") -> str:
        try:
            return self.typist(prompt)
        except StopIteration:  # a check's mock of input() has used up its answers
            self.stop_reason = self.stop_reason or ASKS_AGAIN
            raise EOFError from None

    def _replace_sleep(self, namespace: dict[str, Any], names: Iterable[str]) -> None:
        """Until the call ends, replace each of these names that refers to `time.sleep`."""
        for name in names:
            if namespace.get(name) is real_sleep:
                namespace[name] = _sleep_unless_guarded
                self._replaced_sleeps.append((namespace, name))

    def on_call(self, frame: FrameType, event: str, _: object) -> Any:
        """Handle the start of any function. This is the global trace function.

        Returns the local trace function for the student's own code, and None for library code,
        whose lines are not counted.
        """
        code = frame.f_code
        self._calls += 1
        # Measuring the stack takes time, so skip it until there have been many calls.
        if self._calls > MAX_DEPTH / 2 and _stack_is_too_deep():
            sys.setprofile(_raise_recursion_error)
        if is_student_code(code.co_filename):
            self._replace_sleep(frame.f_globals, code.co_names)  # for `from time import sleep`
            frame.f_trace = self.on_line
            frame.f_trace_opcodes = _has_jump_to_itself(code)
            return self.on_line
        if code.co_name == "_find_and_load":  # Python calls this to import a new module
            self._imported = True
        elif code.co_qualname in _EXIT_METHODS:
            # Raise before the method runs: it would close stdin, or shut down the kernel.
            sys.setprofile(_raise_system_exit)
        return None

    def on_line(self, frame: FrameType, event: str, value: object) -> Any:
        """Handle each of the student's lines and returns. This is the local trace function."""
        self.steps += 1
        if self.steps > self.max_steps:
            self.stop_reason = self.stop_reason or ENDLESS
        elif time.perf_counter() - self._last_real_time > 0.002:
            self._check_time_and_memory()
        # In a "return" event, `value` is the result. Catch a helper function that returns `...`.
        if value is ... and frame.f_back and is_student_code(frame.f_back.f_code.co_filename):
            name = frame.f_code.co_name
            unfinished = f"calls {name}, which still returns the three dots. Finish {name} first."
            self.stop_reason = self.stop_reason or unfinished
        if self.stop_reason and event in ("line", "opcode") and not self.call_ended:
            raise _Stop(self, frame)
        return self.on_line

    def _check_time_and_memory(self) -> None:
        now, processor_time = time.perf_counter(), time.process_time()
        if self._imported:  # a slow import is not the student's fault, so it isn't counted
            self._start_time += now - self._last_real_time
        else:
            self.seconds += processor_time - self._last_processor_time
        self._last_real_time, self._last_processor_time = now, processor_time
        self._imported = False

        if self.seconds > MAX_SECONDS or now - self._start_time > MAX_WAIT:
            self.stop_reason = SLOW
        elif self._measures_memory and tracemalloc.get_traced_memory()[0] > MAX_MEMORY:
            self.stop_reason = TOO_MUCH_MEMORY
        elif self.seconds > 0.02 + self.steps * SECONDS_PER_LINE and not tracemalloc.is_tracing():
            # tracemalloc slows every line, so start it only when the lines are unusually slow,
            # as they are in a function that allocates a lot of memory.
            tracemalloc.start()
            self._measures_memory = True


class _Stop(BaseException):
    """Raised inside the student's function to stop it. `except Exception` doesn't catch it."""

    def __del__(self) -> None:
        # Python switches tracing off when a trace function raises. If this exception is discarded
        # while the call is still running, a bare `except:` caught it, so switch tracing on again.
        guard, frame = self.args
        if not guard.call_ended:
            frame.f_trace = guard.on_line
            _set_trace(guard.on_call)


def _set_trace(tracer: Any) -> None:
    """Call `sys.settrace`, hiding the warning that Jupyter's debugger prints when it is called."""
    with redirect_stderr(io.StringIO()):
        sys.settrace(tracer)


# Python disables any hook that raises. A student may catch these two errors and carry on, so raise
# them from a throwaway sys.setprofile hook. The sys.settrace hook then keeps counting lines.
def _raise_recursion_error(*_: object) -> NoReturn:
    raise RecursionError(f"functions were called {MAX_DEPTH:,} deep")


def _raise_system_exit(*_: object) -> NoReturn:
    raise SystemExit


def _restore_profiler(profiler: Any) -> None:
    """Put back the user's profiler, if one of the two functions above displaced it."""
    if sys.getprofile() is profiler:
        return
    if hasattr(profiler, "enable"):  # a cProfile.Profile, which sys.setprofile can't install
        profiler.enable()
    else:
        sys.setprofile(profiler)


def _stack_is_too_deep() -> bool:
    try:
        sys._getframe(MAX_DEPTH)  # raises ValueError unless the stack has this many frames
    except ValueError:
        return False
    return True


def _sleep_unless_guarded(seconds: float) -> None:
    """Replace `time.sleep`: return at once in a guarded call, but let other threads sleep."""
    if not isinstance(getattr(sys.gettrace(), "__self__", None), Guard):
        real_sleep(seconds)


def _refuse_input(prompt: object = "") -> NoReturn:
    raise RuntimeError("nobody is there to answer input(); take that line out")


@cache
def is_student_code(filename: str) -> bool:
    """Return True if this file or cell is not part of Python, an installed library or warlab."""
    # In a browser, getusersitepackages() is None. On Windows, getsitepackages() also lists the
    # environment's top folder, which may hold the student's files.
    folders = [*site.getsitepackages(), site.getusersitepackages()]
    installed = [Path(folder) for folder in folders if folder]
    libraries = [folder for folder in installed if folder.name.endswith("-packages")]
    libraries += [Path(traceback.__file__).parent, PACKAGE]  # the standard library, and warlab
    in_library = any(Path(filename).is_relative_to(folder) for folder in libraries)
    return not in_library and not filename.startswith("<frozen")


@lru_cache(maxsize=1000)
def _has_jump_to_itself(code: CodeType) -> bool:
    """Return True if the code has a loop of one instruction, as `while True: pass` can be.

    Such a loop may produce no line events, so its instructions have to be traced instead.
    """
    return any("JUMP" in step.opname and step.argval == step.offset for step in dis.Bytecode(code))


def _describe(error: BaseException) -> str:
    """Describe an exception, and the student's line that raised it, as a StudentError's message."""
    where = file = ""
    for frame, line in traceback.walk_tb(error.__traceback__):  # the innermost frame comes last
        if is_student_code(frame.f_code.co_filename):
            is_file = frame.f_globals.get("__file__") == frame.f_code.co_filename  # not a cell
            file = Path(frame.f_code.co_filename).name if is_file else ""
            where = _location(frame.f_code, line, file)
    if isinstance(error, SystemExit):
        return f"called exit(){where}, which ends all of Python. To end a function, use `return`."
    message = ""
    with suppress(Exception):  # the student's own __str__ may fail
        message = str(error)[:200]
    problem = f"{type(error).__name__}: {message}".rstrip(".: ")
    return f"stopped{where} with {problem}. {tip_for(message, file)}".rstrip()


def _location(code: CodeType, line: int, file: str) -> str:
    """Return a phrase such as " at line 3 of war.py in play (card = pile.pop())"."""
    place = f" at line {line} of {file}" if file else f" at line {line}"
    if code.co_name != "<module>":
        place += f" in {code.co_name}"
    linecache.checkcache(code.co_filename)
    source = linecache.getline(code.co_filename, line or 0).strip()
    return f"{place} ({source[:80]})" if source else place
