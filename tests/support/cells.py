"""Running a lesson's cells in this process, which is much quicker than starting a kernel."""

import ast
import linecache
import warnings
from itertools import count

import nbformat
from matplotlib import pyplot

from scripts.lessons import NOTEBOOKS

NUMBERS = count()


def lesson(number, folder="."):
    """The notebook of a lesson: the students', or the one in "solutions"."""
    (path,) = (NOTEBOOKS / folder).glob(f"{number:02}_*.ipynb")
    return nbformat.read(path, 4)


def code_of(notebook):
    """The Python in each code cell. A cell under %%watch does what it would do without."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    return [cell.source.removeprefix("%%watch\n") for cell in cells]


def run_cell(source, names):
    """Run a cell among these names, and return the value of its last line, as Jupyter shows it."""
    file = f"<cell {next(NUMBERS)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    names.setdefault("display", repr)
    tree = ast.parse(source)
    last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else None
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*non-interactive")  # plt.show(), with no screen
        exec(compile(tree, file, "exec"), names)
        return eval(compile(ast.Expression(last), file, "eval"), names) if last else None


def reports_from(cells):
    """Run these cells in order, and return what their checks said."""
    names, values = {}, []
    for source in cells:
        values.append(run_cell(source, names))
        pyplot.close("all")
    return [value for value in values if hasattr(value, "tried")]
