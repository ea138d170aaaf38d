"""Read the source of the student's cell, to find mistakes that don't show in the answer's value."""

import ast
import inspect
import linecache
import re
from collections.abc import Callable, Iterator

from warlab.teaching.report import NOT_TRIED


def calling_cell() -> str:
    """Return the source of the cell or file that called warlab, up to the end of that call."""
    return "".join(_source_around_call())


def source_of_call() -> str:
    """Return just the line or lines on which warlab was called."""
    return _source_around_call()[1]


def _source_around_call() -> tuple[str, str]:
    """Return the source above the user's call to warlab, and the lines of the call itself."""
    frame = inspect.currentframe()
    packages = ("warlab", "warlab_lessons")  # warlab_lessons is notebooks/checks/
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in packages:
        frame = frame.f_back
    if frame is None:
        return "", ""
    positions = inspect.getframeinfo(frame, context=0).positions
    lines = linecache.getlines(frame.f_code.co_filename)
    first, last = frame.f_lineno - 1, positions.end_lineno if positions else None
    return "".join(lines[:first]), "".join(lines[first:last])


def matlab_operator_hint(cell: str) -> str:
    """Return a hint if ^, & or | is used as in MATLAB, which silently gives a wrong value."""
    for part in _nodes_of_the_answer(cell):
        if isinstance(part, ast.BinOp) and isinstance(part.op, ast.BitXor):
            return f"Look at {ast.unparse(part)}. In Python, a power is written **, not ^."
        # Python parses `a > 0 & b > 0` as the chained comparison `a > (0 & b) > 0`.
        for middle in part.comparators[:-1] if isinstance(part, ast.Compare) else []:
            if isinstance(middle, ast.BinOp) and isinstance(middle.op, ast.BitAnd | ast.BitOr):
                return f"Look at {ast.unparse(part)}. Write `and` for &, and `or` for |."
    return ""


def _nodes_of_the_answer(cell: str) -> Iterator[ast.AST]:
    """Yield the syntax nodes of the cell's last statement, and of the statements it depends on."""
    try:
        statements = ast.parse(cell).body
    except SyntaxError:  # a cell may contain IPython syntax, such as %time
        return
    needed: set[str] = set()
    for statement in reversed(statements):
        parts = list(ast.walk(statement))
        names = [part for part in parts if isinstance(part, ast.Name)]
        assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        if isinstance(statement, ast.FunctionDef):
            assigned = {statement.name}
        if statement is statements[-1] or assigned & needed:
            needed |= {name.id for name in names}
            yield from parts


def leftover_dots_hint(cell: str) -> str:
    """Return the message for an answer that is still `...`.

    That is NOT_TRIED, unless the student wrote an answer but left the line `name = ...` below it.
    """
    dots = re.search(r"^(\w+) = \.\.\. *$", cell, re.MULTILINE)
    if not dots:
        return NOT_TRIED
    name, above = dots[1], cell[: dots.start()]
    if re.search(rf"^ *{name} *=", above, re.MULTILINE):
        return f"The line `{dots[0]}` is still there, and wipes out your answer. Delete it."
    if re.search(r"^# Write your lines.*\n\s*\S", above, re.MULTILINE):
        return f"The line `{dots[0]}` is still there. Put your answer in place of its dots."
    return NOT_TRIED


def returned_dots_hint(function: Callable[..., object]) -> str:
    """Return NOT_TRIED for a function that returned `...`, or a hint if it has other code too."""
    try:
        lines = [line.strip() for line in inspect.getsourcelines(function)[0]]
    except (OSError, TypeError):
        return NOT_TRIED
    code = [line for line in lines if line and not line.startswith(("def ", "#", '"'))]
    if len(code) > 1 and "return ..." in code:
        return "The line `return ...` is still there. Return your answer in place of its dots."
    return NOT_TRIED
