"""Build the lessons: `python -m scripts.lessons [NUMBER ...]`. With no numbers, build them all.

The notebooks in notebooks/solutions/ are the ones to edit. This script runs each of them and stores
its outputs. It then makes the students' notebook in notebooks/, with the solutions taken out, and
runs that too. Both keep their execution counts, which nbval requires of a cell that has outputs.

These tags on a code cell affect the build:

- `answer`: the output answers a prediction. In the students' notebook the cell is left unrun, and
  the solution's output is kept in the cell's metadata, for the reading pages.
- `needs-exercise`: the output means nothing until an exercise is done, so in the students'
  notebook the cell is left unrun.
- `slider`: the cell calls `interact`. Its first picture is stored, and not the slider.
- `timing`: the output depends on the computer's speed. It is stored once and then kept, so that
  rebuilding doesn't change the file. Clear the cell's output to measure it again.

Stock `pytest --nbval` must pass, so also give nbval's own tag, `nbval-ignore-output`, to a `slider`
or `timing` cell, and to a widget whose snapshot has a chart, which varies with matplotlib.
"""

import base64
import io
import os
import re
import sys
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from PIL import Image

from warlab.views.widgets.base import SNAPSHOTS_ONLY

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

SOLUTION_BLOCK = re.compile(r"^( *)# BEGIN SOLUTION$.*?# END SOLUTION$", re.MULTILINE | re.DOTALL)
SOLUTION_LINE = re.compile(r"^( *(?:return |\w+ = )).*  # SOLUTION$", re.MULTILINE)


def without_solutions(source: str) -> str:
    """Return a cell's source as the students get it, with `...` in place of each solution."""

    def placeholder(block: re.Match[str]) -> str:
        indent, checked_names = block[1], re.findall(r'wl.check\(".*", (\w+)\)', source)
        last_line = "return ..." if indent else f"{checked_names[0]} = ..."
        return f"{indent}# Write your lines here, in place of the next one.\n{indent}{last_line}"

    source = SOLUTION_LINE.sub(r"\1...", SOLUTION_BLOCK.sub(placeholder, source))
    if "SOLUTION" in source:
        raise ValueError(f"A solution is marked wrongly in this cell:\n{source}")
    return source


def for_students(solution: NotebookNode) -> NotebookNode:
    """Return a copy of the notebook with the solutions taken out of its code."""
    notebook = deepcopy(solution)
    for cell in notebook.cells:
        source = without_solutions(cell.source)
        if source != cell.source and _has_tag(cell, "slider"):
            cell.metadata.tags.remove("slider")  # there is none until the student writes it
        cell.source = source
    return notebook


def hide_outputs(students: NotebookNode, solution: NotebookNode) -> None:
    """Clear the outputs that students shouldn't see yet, and keep the answers in metadata."""
    for cell, solved in zip(students.cells, solution.cells, strict=True):
        if _has_tag(cell, "answer"):
            cell.metadata.warlab = {"outputs": solved.outputs}
        if _has_tag(cell, "answer") or _has_tag(cell, "needs-exercise"):
            cell.outputs = []
            cell.execution_count = None


def run(notebook: NotebookNode) -> None:
    """Run a notebook in an empty folder, and store outputs that are small and reproducible."""
    timings = {cell.id: cell.outputs for cell in notebook.cells if _has_tag(cell, "timing")}
    client = NotebookClient(notebook, record_timing=False, store_widget_state=False)
    client.coalesce_streams = True
    client.comm_open_handlers = {}  # so that what a slider draws becomes an output of its cell
    with TemporaryDirectory() as folder:
        client.execute(cwd=folder)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            outputs = [_compressed(output) for output in cell.outputs if _is_worth_storing(output)]
            cell.outputs = timings.get(cell.id) or outputs


def _has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def _is_worth_storing(output: NotebookNode) -> bool:
    """Return False for a notice on stderr, and for a widget, which needs a running kernel."""
    return output.get("name") != "stderr" and WIDGET_VIEW not in output.get("data", {})


def _compressed(output: NotebookNode) -> NotebookNode:
    """Reduce each PNG picture in an output to 256 colours, including those inside HTML."""
    data = output.get("data", {})
    if "image/png" in data:
        data["image/png"] = _to_256_colours(data["image/png"])
    if "text/html" in data:
        pictures = r"(?<=image/png;base64,)[^\"]+"
        data["text/html"] = re.sub(pictures, lambda png: _to_256_colours(png[0]), data["text/html"])
    return output


def _to_256_colours(png: str) -> str:
    smaller = io.BytesIO()
    Image.open(io.BytesIO(base64.b64decode(png))).quantize(256).save(smaller, "png", optimize=True)
    return base64.b64encode(smaller.getvalue()).decode()


def main(numbers: list[str]) -> None:
    """Build the lessons with these numbers, or all of them if the list is empty."""
    os.environ.update({SNAPSHOTS_ONLY: "1", "TQDM_DISABLE": "1"})
    for path in sorted((NOTEBOOKS / "solutions").glob("*.ipynb")):
        if not numbers or int(path.name[:2]) in map(int, numbers):
            solution = nbformat.read(path, as_version=4)
            run(solution)
            students = for_students(solution)
            run(students)
            hide_outputs(students, solution)
            nbformat.write(solution, path)
            nbformat.write(students, NOTEBOOKS / path.name)
            print(f"Built {path.name}")


if __name__ == "__main__":
    main(sys.argv[1:])
