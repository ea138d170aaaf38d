"""Build the lessons: `python -m scripts.lessons [NUMBER ...]`.

The notebooks in notebooks/solutions/ are the ones to edit. This runs each, stores its outputs, and
makes the students' notebook from it, with the answers taken out.

Two tags on a code cell matter here. `answer` marks a cell whose output answers a prediction: the
students get it unrun, and its outputs are put aside for the reading site. `slider` marks a cell
that calls `interact`: what it first draws is stored, and not the slider.
"""

import base64
import io
import os
import re
import sys
from copy import deepcopy
from pathlib import Path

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
WIDGET = "application/vnd.jupyter.widget-view+json"

BLOCK = re.compile(r"^( *)# BEGIN SOLUTION$.*?# END SOLUTION$", re.MULTILINE | re.DOTALL)
LINE = re.compile(r"^( *(?:return |\w+ = )).*  # SOLUTION$", re.MULTILINE)


def without_answers(source: str) -> str:
    """A cell's source as the students get it, with `...` where each marked solution was."""

    def blank(block: re.Match[str]) -> str:
        indent, checked = block[1], re.findall(r'wl.check\(".*", (\w+)\)', source)
        last = "return ..." if indent else f"{checked[0]} = ..."
        return f"{indent}# Write your lines here, in place of the next one.\n{indent}{last}"

    source = LINE.sub(r"\1...", BLOCK.sub(blank, source))
    if "SOLUTION" in source:
        raise ValueError(f"A solution is marked wrongly in this cell:\n{source}")
    return source


def for_students(solution: NotebookNode) -> NotebookNode:
    """The students' notebook, not yet run."""
    notebook = deepcopy(solution)
    for cell in notebook.cells:
        cell.source = without_answers(cell.source)
    return notebook


def put_answers_aside(students: NotebookNode, solution: NotebookNode) -> None:
    """Move each answer to a prediction out of sight, into its cell's metadata.

    The code that made an output is noted there too, so that no page shows it under other code.
    """
    for cell, solved in zip(students.cells, solution.cells, strict=True):
        if "answer" in cell.metadata.get("tags", []):
            cell.metadata.warlab = {"source": cell.source, "outputs": solved.outputs}
            cell.outputs = []
        elif cell.get("outputs"):
            cell.metadata.warlab = {"source": cell.source}


def run(notebook: NotebookNode) -> None:
    """Run a notebook, and keep small outputs that owe nothing to this computer."""
    client = NotebookClient(notebook, record_timing=False, store_widget_state=False)
    client.coalesce_streams = True
    client.comm_open_handlers = {}  # so that what a slider draws is an output of its cell
    client.execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [_small(out) for out in cell.outputs if _lasts(out)]
            for part in [cell, *cell.outputs]:  # with numbers, a lesson looks as if it had been run
                if "execution_count" in part:
                    part.execution_count = None


def _lasts(output: NotebookNode) -> bool:
    """Notices are of the moment, and a widget can't be shown without its kernel."""
    return output.get("name") != "stderr" and WIDGET not in output.get("data", {})


def _small(output: NotebookNode) -> NotebookNode:
    data = output.get("data", {})
    if "image/png" in data:
        data["image/png"] = _few_colours(data["image/png"])
    if "text/html" in data:
        pictures = r"(?<=image/png;base64,)[^\"]+"
        data["text/html"] = re.sub(pictures, lambda png: _few_colours(png[0]), data["text/html"])
    return output


def _few_colours(png: str) -> str:
    smaller = io.BytesIO()
    Image.open(io.BytesIO(base64.b64decode(png))).quantize(256).save(smaller, "png", optimize=True)
    return base64.b64encode(smaller.getvalue()).decode()


def main(numbers: list[str]) -> None:
    """Build the lessons with these numbers, or all of them."""
    os.environ.update({SNAPSHOTS_ONLY: "1", "TQDM_DISABLE": "1"})
    for path in sorted((NOTEBOOKS / "solutions").glob("*.ipynb")):
        if not numbers or int(path.name[:2]) in map(int, numbers):
            solution = nbformat.read(path, as_version=4)
            students = for_students(solution)
            run(solution)
            run(students)
            put_answers_aside(students, solution)
            nbformat.write(solution, path)
            nbformat.write(students, NOTEBOOKS / path.name)
            print(f"Built {path.name}")


if __name__ == "__main__":
    main(sys.argv[1:])
