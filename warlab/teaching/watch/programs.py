"""Recording each kind of program that `watch` takes: a function, a script or a cell."""

import ast
import builtins
import importlib
import random
import runpy
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from IPython.display import display

from warlab.cards import WINDMILL, Hand
from warlab.errors import WarlabError, is_number
from warlab.files.disk import read_bytes
from warlab.teaching.watch.recorder import Recorder
from warlab.user_code.guard import is_student_code, seeded_by

LAST_VALUE = "__watched__"  # holds the value of a cell's last line, until it is shown


def record_function(
    function: Callable[..., object], arguments: tuple[object, ...], inputs: list[str]
) -> Recorder:
    """Call it on copies of the arguments. Its shuffles fall as they do in `check_game`."""
    copies = [_copy(given) for given in arguments]
    dealt = [rank for given in copies if type(given) is list for rank in given]
    run = Recorder("function", inputs, windmills=WINDMILL in filter(is_number, dealt))
    with seeded_by(copies):
        run.record(function, *copies)
    return run


def _copy(given: object) -> Any:
    try:
        return given.ranks if isinstance(given, Hand) else deepcopy(given)
    except TypeError:  # a generator or an open file has no copies
        return given


def record_script(path: Path, inputs: list[str]) -> Recorder:
    """Run it as `python war.py` would, and leave the notebook as it was."""
    _parsed(read_bytes(path), path.name)  # a missing file or a syntax error ends here
    path = path.resolve()
    run = Recorder("script", inputs)
    with (
        chdir(path.parent),
        patch.multiple(sys, argv=[path.name], path=[str(path.parent), *sys.path]),
        patch.multiple(builtins, exit=sys.exit, quit=sys.exit, create=True),  # Jupyter hides them
        _fresh_imports(path.parent),
        seeded_by([]),  # which puts the generators back afterwards
    ):
        random.seed()
        np.random.seed()
        run.record(runpy.run_path, str(path), None, "__main__")
    return run


@contextmanager
def _fresh_imports(folder: Path) -> Iterator[None]:
    """Have Python read the student's modules in this folder again, and afterwards forget them."""
    files = {path.stem for path in folder.iterdir()} - {"__main__"}

    def take_out() -> dict[str, Any]:
        names = [name for name in list(sys.modules) if name.split(".")[0] in files]
        homes = {name: getattr(sys.modules[name], "__file__", None) or "" for name in names}
        return {name: sys.modules.pop(name) for name in names if is_student_code(homes[name])}

    notebooks = take_out()
    importlib.invalidate_caches()
    try:
        # Python would go on using its compiled copy after an edit within the same second.
        with patch.object(sys, "dont_write_bytecode", True):
            yield
    finally:
        take_out()
        sys.modules.update(notebooks)


def record_cell(shell: Any, cell: str, inputs: list[str]) -> Recorder:
    """Run it as any cell is run, in the notebook's own variables."""
    # IPython takes off "%%watch" and any blank lines after it. Line numbers must count them.
    above = "%%watch\n" + cell.removesuffix(cell.lstrip("\n"))
    python = "\n" * above.count("\n") + shell.transform_cell(cell)
    tree = _parsed(python, "Your cell")
    if isinstance(last := tree.body[-1], ast.Expr):
        keep = ast.Assign([ast.Name(LAST_VALUE, ast.Store())], last.value)
        tree.body[-1] = ast.fix_missing_locations(ast.copy_location(keep, last))
    code = compile(tree, shell.compile.cache(f"%%watch\n{cell}"), "exec")

    run = Recorder("cell", inputs)
    run.record(exec, code, shell.user_global_ns, shell.user_ns)
    if (value := shell.user_ns.pop(LAST_VALUE, None)) is not None:
        display(value)
    return run


def _parsed(source: str | bytes, title: str) -> ast.Module:
    try:
        compile(source, title, "exec")  # parsing alone would miss a stray `return`
    except (SyntaxError, ValueError) as error:
        if not isinstance(error, SyntaxError) or not error.lineno:
            raise WarlabError(f"{title} is not Python. Save it as plain text, in UTF-8.") from None
        line = f"\n    {error.text.strip()[:200]}" if error.text else ""
        raise WarlabError(
            f"{title} has a mistake in line {error.lineno}: {error.msg}.{line}"
        ) from None
    tree = ast.parse(source)
    if not tree.body:
        raise WarlabError(f"{title} has no code in it yet. If you have written some, save it.")
    return tree
