"""The code that the widget lists, and the steps to which a click on each line leads."""

import ast
import re
import tokenize
from collections import defaultdict
from contextlib import suppress
from io import StringIO
from types import CodeType
from typing import NamedTuple

from warlab.teaching.source_files import source_of
from warlab.teaching.watch.recorder import Recorder

IPYTHON_COMMAND = re.compile(r"^( *)[%!]+[a-zA-Z].*", re.MULTILINE)  # such as %%watch, or !ls


class Target(NamedTuple):
    """Where a click on a line leads.

    That is to the steps that run the statement starting at `line`. If `is_call` is true, `line`
    starts a function's definition, and the click leads to the first step of each call instead.
    """

    line: int
    is_call: bool = False


class Listing:
    """A function, a file or a cell, as the widget shows it.

    Attributes:
        title: The name of the function or the file.
        lines: The text of each line, by its number.
        tree: The parsed code, with the same line numbers. It is empty if the code is unavailable.
    """

    def __init__(self, code: CodeType) -> None:
        self.title, first, lines = source_of(code)
        self.lines = dict(enumerate(_without_trailing_comments(lines), start=first))
        self.tree = ast.Module([], [])
        with suppress(SyntaxError, ValueError):
            self.tree = ast.parse(IPYTHON_COMMAND.sub(r"\1pass", "\n".join(lines)))
        ast.increment_lineno(self.tree, first - 1)
        self._filename = code.co_filename
        self._targets = {line: Target(line) for line in self.lines} | _click_targets(self.tree)

    def clicks(self, run: Recorder) -> dict[int, list[int] | str]:
        """For each line, list the positions in `run.kept` to go to, or say why there are none."""
        positions: dict[Target | None, list[int]] = defaultdict(list)
        for position, step in enumerate(run.kept):
            if step._code.co_filename == self._filename:
                if not step._note:
                    positions[self._statement_at(step.line)].append(position)
                if step._previous is None and step._code.co_name != "<module>":
                    positions[Target(step._code.co_firstlineno, is_call=True)].append(position)

        ran = {self._statement_at(line) for file, line in run.lines_run if file == self._filename}
        ran |= {Target(line, True) for file, line in run.functions_called if file == self._filename}
        return {
            line: positions[target] or _why_no_step(line, target, ran=target in ran)
            for line, target in self._targets.items()
        }

    def _statement_at(self, line: int) -> Target | None:
        """Return the statement that contains this line, or None for a `def` line."""
        target = self._targets.get(line)
        return None if target and target.is_call else target


def _why_no_step(line: int, target: Target, *, ran: bool) -> str:
    subject, verb = ("This function", "called") if target.is_call else (f"Line {line}", "run")
    if ran:
        return f"{subject} was {verb} only in the steps that are left out."
    return f"{subject} was never {verb}."


def _click_targets(tree: ast.Module) -> dict[int, Target]:
    """Map each line to the innermost statement around it at which the recorder can stop."""
    targets: dict[int, Target] = {}
    in_classes: set[ast.stmt] = set()
    for node in ast.walk(tree):  # outer statements come first, so inner ones overwrite them
        if isinstance(node, ast.FunctionDef):
            first = (node.decorator_list[0] if node.decorator_list else node).lineno
            target = Target(first, is_call=True)
        elif isinstance(node, ast.stmt | ast.ExceptHandler) and _has_steps(node, in_classes):
            target = Target(node.lineno)
        else:
            continue
        targets |= dict.fromkeys(range(target.line, (node.end_lineno or 0) + 1), target)
        if isinstance(node, ast.ClassDef):
            in_classes.update(node.body)
        if branch := getattr(node, "orelse", None):  # `else:` leads to the first line under it
            targets[branch[0].lineno - 1] = Target(branch[0].lineno)
    return targets


def _has_steps(node: ast.AST, in_classes: set[ast.stmt]) -> bool:
    """Return False for a docstring, a `global` line, or a statement in the body of a class."""
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return not (is_docstring or isinstance(node, ast.Global | ast.Nonlocal) or node in in_classes)


def _without_trailing_comments(lines: list[str]) -> list[str]:
    """Remove the comments to the right of the code, because the code pane is too narrow for them.

    A comment on a line of its own stays, unless it is directly below a removed comment.
    """
    lines = lines.copy()
    removed = set()
    with suppress(SyntaxError, tokenize.TokenError):
        for token in tokenize.generate_tokens(StringIO("\n".join(lines)).readline):
            row, column = token.start
            if token.type == tokenize.COMMENT:
                code = lines[row - 1][:column].rstrip()
                if code or (row - 1, column) in removed:
                    lines[row - 1] = code
                    removed.add((row, column))
    return lines
