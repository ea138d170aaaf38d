"""Running a lesson's cells in this process, which is much quicker than starting a kernel."""

import ast
import linecache
import random
import warnings
from itertools import count

import nbformat
from matplotlib import pyplot

import warlab
from scripts.lessons import NOTEBOOKS

NUMBERS = count()


def lesson(number, folder="."):
    """Return a lesson's notebook: the students' one, or with folder="solutions" the solved one."""
    (path,) = (NOTEBOOKS / folder).glob(f"{number:02}_*.ipynb")
    return nbformat.read(path, 4)


def code_of(notebook):
    """Return the source of each code cell, without any %%watch line."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    return [cell.source.removeprefix("%%watch\n") for cell in cells]


def run_cell(source, names):
    """Run a cell with `names` as its globals, and return the value of its last line."""
    file = f"<cell {next(NUMBERS)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    names.setdefault("display", repr)
    tree = ast.parse(source)
    last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else None
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*non-interactive")  # plt.show(), with no screen
        exec(compile(tree, file, "exec"), names)
        return eval(compile(ast.Expression(last), file, "eval"), names) if last else None


def defined_in(number, *functions):
    """Return these functions of a lesson's solution, without running the rest of its cells."""
    names = {"wl": warlab, "random": random}
    for source in code_of(lesson(number, "solutions")):
        for node in ast.parse(source).body:
            if isinstance(node, ast.FunctionDef):
                run_cell(ast.unparse(node), names)
    return [names[function] for function in functions]


def reports_from(cells):
    """Run these cells in order, and return the reports of their checks."""
    names, values = {}, []
    for source in cells:
        values.append(run_cell(source, names))
        pyplot.close("all")
    return [value for value in values if hasattr(value, "tried")]
