"""Read the source of a student's code, and detect a file that was edited after its import."""

import inspect
import linecache
import marshal
import os
import sys
from collections.abc import Iterable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from textwrap import dedent
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from warlab.teaching.reachable_values import (
    code_objects,
    is_student_function,
    is_student_module,
    references_from,
)
from warlab.user_code.guard import is_student_code

PYC_HEADER = 16  # the bytes before the code in a .pyc file (PEP 552)


class Source(NamedTuple):
    """Some lines of code, with a title and the number of the first line."""

    title: str
    first: int
    lines: list[str]


def source_of(code: CodeType) -> Source:
    """Return the lines of a function, or of the whole file or cell for top-level code."""
    first, title = code.co_firstlineno, code.co_qualname.split("<locals>.")[-1]
    if notice := stale_code_warning([code]):
        return Source(title, 0, [f"({notice})"])
    if code.co_name == "<module>":
        path = Path(code.co_filename)
        first, title = 1, path.name if path.is_file() else "Your cell"
        linecache.checkcache(code.co_filename)
        lines = linecache.getlines(code.co_filename)
    else:
        try:
            lines, first = inspect.getsourcelines(code)
        except OSError:  # for example, it was typed at Python's interactive prompt
            lines = [f"(Python kept no copy of the lines of {code.co_name}.)"]
    return Source(title, first, dedent("".join(lines)).removesuffix("\n").split("\n"))


def stale_function_warning(*values: object) -> str:
    """Return a warning if these values use a file that was edited after its import, or else ""."""
    used = [reference.value for reference in references_from(*values)]
    functions = list(filter(is_student_function, used))
    modules: list[Any] = [*used, *(sys.modules.get(function.__module__) for function in functions)]
    for module in dict.fromkeys(filter(is_student_module, modules)):
        if _differs_from_its_pyc(module):
            return _warning_about(Path(module.__file__))
    return stale_code_warning(function.__code__ for function in functions)


def stale_code_warning(codes: Iterable[CodeType]) -> str:
    """Return a warning if any of this code is no longer in the file that it came from, or ""."""
    own = [code for code in codes if is_student_code(code.co_filename)]
    for file in dict.fromkeys(code.co_filename for code in own):
        running = [code for code in own if code.co_filename == file]
        if Path(file).is_file() and _was_imported_normally(inspect.getmodule(running[0])):
            saved = _compile(Path(file))
            if saved is None or not set(running) <= set(code_objects(saved)):
                return _warning_about(Path(file))
    return ""


def _differs_from_its_pyc(module: ModuleType) -> bool:
    """Return True if the module's file no longer matches the .pyc file written at its import.

    Comparing functions can't detect an edit to top-level code, such as a constant, because Python
    discards that code once it has run. The .pyc file still has it.
    """
    spec = module.__spec__
    if not (spec and spec.origin and spec.cached and _was_imported_normally(module)):
        return False
    if sys.dont_write_bytecode or not os.access(Path(spec.cached).parent, os.W_OK):
        return False  # this import wrote no .pyc file, so one that exists may be out of date
    try:
        imported = marshal.loads(Path(spec.cached).read_bytes()[PYC_HEADER:])
        return bool(imported != _compile(Path(spec.origin)))
    except (OSError, EOFError, ValueError):
        return False


def _was_imported_normally(module: ModuleType | None) -> bool:
    """Return False for a module whose loader may have rewritten its code, as pytest's does."""
    return isinstance(getattr(module, "__loader__", None), SourceFileLoader)


def _compile(path: Path) -> CodeType | None:
    """Compile the file as it is now, or return None if it has a syntax error."""
    try:
        return compile(path.read_bytes(), path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return None


def _warning_about(path: Path) -> str:
    return (
        f"{path.name} has changed, but Python is still running the old code: a second"
        " import does nothing. Choose Kernel → Restart Kernel, and run your cells again."
    )
