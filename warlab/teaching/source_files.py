"""A student's files: their lines, and whether Python is still running an older copy of one."""

import inspect
import linecache
from collections.abc import Iterable, Iterator
from importlib.machinery import SourceFileLoader
from pathlib import Path
from textwrap import dedent
from types import CodeType, FunctionType
from typing import NamedTuple

from warlab.user_code.guard import is_student_code


class Source(NamedTuple):
    """Some lines of code, with their title and the number of the first."""

    title: str
    first: int
    lines: list[str]


def source_of(code: CodeType) -> Source:
    """The lines of a function; or of a whole file or cell, for the code at its top level."""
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
        except OSError:  # as at Python's own prompt
            lines = [f"(Python kept no copy of the lines of {code.co_name}.)"]
    return Source(title, first, dedent("".join(lines)).removesuffix("\n").split("\n"))


def stale_function_warning(function: object) -> str:
    """A warning if this function, or one beside it, was edited after its import. Otherwise ""."""
    nearby = [function, *getattr(function, "__globals__", {}).values()]
    nearby += [method for each in nearby if type(each) is type for method in vars(each).values()]
    functions = [each.__func__ if inspect.ismethod(each) else each for each in nearby]
    return stale_code_warning(each.__code__ for each in functions if type(each) is FunctionType)


def stale_code_warning(codes: Iterable[CodeType]) -> str:
    """A warning if any of this code is no longer in the file that it was imported from."""
    hers = [code for code in codes if is_student_code(code.co_filename)]
    for path in dict.fromkeys(Path(code.co_filename) for code in hers):
        running = [code for code in hers if Path(code.co_filename) == path]
        if not path.is_file() or set(running) <= set(_code_in_file(path)):
            continue
        loader = getattr(inspect.getmodule(running[0]), "__loader__", None)
        if isinstance(loader, SourceFileLoader):  # other loaders may rewrite what they load
            return (
                f"{path.name} has changed, but Python is still running the old code: a second"
                " import does nothing. Choose Kernel → Restart Kernel, and run your cells again."
            )
    return ""


def _code_in_file(path: Path) -> Iterator[CodeType]:
    """The file's code as it stands now, and that of every function and class in it."""
    try:
        waiting = [compile(path.read_bytes(), path, "exec", dont_inherit=True)]
    except (SyntaxError, ValueError):
        return
    while waiting:
        yield (code := waiting.pop())
        waiting += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
