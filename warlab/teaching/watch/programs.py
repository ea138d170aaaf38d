"""Recording each kind of program that `watch` takes: a function, a script or a cell."""

import ast
import builtins
import importlib
import pickle
import random
import runpy
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, nullcontext
from copy import deepcopy
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from IPython.display import display

from warlab import randomness
from warlab.cards import Hand
from warlab.errors import WarlabError
from warlab.files.disk import read_bytes
from warlab.teaching.watch.recorder import Recorder
from warlab.user_code.guard import Inputs, is_student_code, seeded_by

LAST_VALUE = "__watched__"  # the variable that holds a cell's last value, until it is displayed
SHORT_SEEDS = 1_000_000  # a seed that watch chooses is below this, so that it is easy to type

# A program that uses one of these names may reseed a generator or create its own. Then `seed=`
# might not repeat the run, so the last step doesn't suggest a seed.
OWN_RANDOMNESS = {"seed", "Random", "SystemRandom", "RandomState", "default_rng", "secrets"}


def record_function(
    function: Callable[..., object], arguments: tuple[object, ...], inputs: Inputs, seed: int | None
) -> Recorder:
    """Call a function on copies of the arguments. With no seed, it shuffles as in `check_game`."""
    copies = [_copy(given) for given in arguments]
    run = Recorder("function", inputs)
    with seeded_by(copies) if seed is None else _seeded(seed):
        run.record(function, *copies)
    return run


def _copy(given: object) -> Any:
    try:
        return given.ranks if isinstance(given, Hand) else deepcopy(given)
    except TypeError:  # a generator or an open file can't be copied
        return given


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """Seed `random`, `np.random` and warlab's own shuffles, and restore all three on exit."""
    seed = randomness.resolve_seed(seed)
    # seeded_by is used here only because it restores `random` and `np.random` afterwards.
    with seeded_by([]), patch.object(randomness, "seed_source", random.Random(seed)):
        random.seed(seed)
        np.random.seed(seed)
        yield


def _random_state() -> object:
    """Return a value that changes whenever one of the generators in `_seeded` is used."""
    return pickle.dumps(
        [random.getstate(), np.random.get_state(), randomness.seed_source.getstate()]
    )


def record_script(path: Path, inputs: Inputs, seed: int | None) -> Recorder:
    """Run a script as `python war.py` would, and leave the notebook's state as it was."""
    _parsed(read_bytes(path), path.name)  # raises an error for a missing file or a syntax error
    path = path.resolve()
    run = Recorder("script", inputs)
    chosen_seed = randomness.seed_source.randrange(SHORT_SEEDS) if seed is None else seed
    with (
        _seeded(chosen_seed),
        chdir(path.parent),
        patch.multiple(sys, argv=[path.name], path=[str(path.parent), *sys.path]),
        patch.multiple(builtins, exit=sys.exit, quit=sys.exit, create=True),  # Jupyter hides them
        _fresh_imports(path.parent),
    ):
        state = _random_state()
        run.record(runpy.run_path, str(path), None, "__main__")
        used_randomness = _random_state() != state
    is_repeatable = all(OWN_RANDOMNESS.isdisjoint(step._code.co_names) for step in run.kept)
    if seed is None and used_randomness and is_repeatable:
        run.seed = chosen_seed
    return run


@contextmanager
def _fresh_imports(folder: Path) -> Iterator[None]:
    """Make `import` reload the student's modules in this folder, and undo that on exit."""
    files = {path.stem for path in folder.iterdir()} - {"__main__"}

    def remove_modules() -> dict[str, Any]:
        names = [name for name in list(sys.modules) if name.split(".")[0] in files]
        paths = {name: getattr(sys.modules[name], "__file__", None) or "" for name in names}
        return {name: sys.modules.pop(name) for name in names if is_student_code(paths[name])}

    already_imported = remove_modules()
    importlib.invalidate_caches()
    try:
        # Write no .pyc files: Python would reuse one after an edit made within the same second.
        with patch.object(sys, "dont_write_bytecode", True):
            yield
    finally:
        remove_modules()
        sys.modules.update(already_imported)


def record_cell(shell: Any, cell: str, inputs: Inputs, seed: int | None) -> Recorder:
    """Run a cell in the notebook's own variables. With no seed, the generators are left alone."""
    # IPython removes "%%watch" and any blank lines after it, but line numbers must count them.
    above = "%%watch\n" + cell.removesuffix(cell.lstrip("\n"))
    python = "\n" * above.count("\n") + shell.transform_cell(cell)
    tree = _parsed(python, "Your cell")
    # Jupyter displays the value of a cell's last expression. exec would discard it, so assign it.
    if isinstance(last := tree.body[-1], ast.Expr):
        keep = ast.Assign([ast.Name(LAST_VALUE, ast.Store())], last.value)
        tree.body[-1] = ast.fix_missing_locations(ast.copy_location(keep, last))
    code = compile(tree, shell.compile.cache(f"%%watch\n{cell}"), "exec")

    run = Recorder("cell", inputs)
    with nullcontext() if seed is None else _seeded(seed):
        run.record(exec, code, shell.user_global_ns, shell.user_ns)
    if (value := shell.user_ns.pop(LAST_VALUE, None)) is not None:
        display(value)
    return run


def _parsed(source: str | bytes, title: str) -> ast.Module:
    """Parse a program, or raise a WarlabError that says what is wrong with it."""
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
