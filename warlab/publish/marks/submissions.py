"""Reading handed-in notebooks and pages. The students' code is never run."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from warlab.errors import WarlabError
from warlab.files.disk import read_bytes, report_as_damaged
from warlab.publish.exercise_results import STATUSES, Cell, exercise_results, student_name
from warlab.publish.site.cells import read_cells

# Students' modules, data and charts are expected beside their work, so they are skipped silently.
SUPPORTING_FILES = {".py", ".pyc", ".csv", ".json", ".mat", ".m", ".md", ".png", ".svg"}
ASK_AGAIN = "Ask for it again."


@dataclass(frozen=True)
class Submission:
    """One handed-in file.

    Attributes:
        file: Its path within the folder that is being marked.
        student: The name that is typed in it, or "".
        statuses: The status of each of its exercises.
    """

    file: str
    student: str
    statuses: dict[str, str]


def read_submissions(folder: Path) -> tuple[list[Submission], list[str]]:
    """Read every notebook and handed-in page in a folder and its sub-folders.

    Returns:
        The files that could be marked, and a sentence about each one that couldn't.
    """
    if not folder.is_dir():
        raise WarlabError(f'"{folder}" is not a folder. Give the folder of handed-in work.')
    submissions: list[Submission] = []
    problems: list[str] = []
    for path in _files_in(folder, problems):
        name = path.relative_to(folder).as_posix()
        try:
            submissions.append(_read_submission(path, name))
        except WarlabError as error:
            problems.append(str(error) if name in str(error) else f"{name}: {error}")
    return submissions, problems


def _files_in(folder: Path, problems: list[str]) -> Iterator[Path]:
    """Yield the files that may be work, and add any folder that can't be opened to `problems`."""

    def note(error: OSError) -> None:
        problems.append(f"Can't open the folder {error.filename}: {error.strerror}.")

    # Hidden folders include .ipynb_checkpoints, which holds older copies of the same work.
    hidden = (".", "~$", "__")
    for parent, folders, files in os.walk(folder, onerror=note):
        folders[:] = sorted(name for name in folders if not name.startswith(hidden))
        for path in (Path(parent, name) for name in sorted(files) if not name.startswith(hidden)):
            # Some browsers and learning platforms save a notebook as "name.ipynb.json".
            if path.suffix.lower() not in SUPPORTING_FILES or ".ipynb" in path.name.lower():
                yield path


def _read_submission(path: Path, name: str) -> Submission:
    """Read one file. Its contents decide what kind it is, because renaming can lose the ending."""
    data = read_bytes(path)
    start = data[:100].lstrip(b"\xef\xbb\xbf \t\r\n")  # without a byte order mark
    with report_as_damaged(name, ASK_AGAIN):
        if start.startswith(b"<"):
            student, statuses = _read_page(data, name)
        elif start.startswith(b"{") or path.suffix.lower() == ".ipynb":
            student, statuses = _read_notebook(read_cells(data))
        else:
            advice = "Unzip it first." if path.suffix.lower() == ".zip" else "Ask for one of those."
            raise WarlabError(
                f"{name} is neither a notebook (.ipynb) nor a handed-in page (.html). {advice}"
            )
    if not statuses:
        raise WarlabError(f"{name} has no exercise in it.")
    return Submission(name, student, statuses)


def _read_notebook(cells: list[Cell]) -> tuple[str, dict[str, str]]:
    results = exercise_results(cells)
    return student_name(cells), {exercise: result.status for exercise, result in results.items()}


def _read_page(data: bytes, name: str) -> tuple[str, dict[str, str]]:
    """Return the student's name and each exercise's status from a handed-in page."""
    # Splitting and joining the lines turns every kind of line ending into "\n".
    page = BeautifulSoup(b"\n".join(data.splitlines()), "html.parser", from_encoding="utf-8")
    top = page.select_one("main > p.handed-in")
    if top is None:
        raise WarlabError(f"{name} is not a handed-in page made by warlab. Ask for the notebook.")
    if b"</html>" not in data:
        raise WarlabError(f"{name} is cut off before its end. {ASK_AGAIN}")
    if not top.has_attr("data-student"):
        return _read_notebook(_cells_of_a_page_by_1_1(top))
    links = page.select("main > ul.tally a[data-exercise]")
    statuses = {str(link["data-exercise"]): str(link["data-status"]) for link in links}
    if not set(statuses.values()) <= set(STATUSES):
        raise WarlabError(f"{name} has a tally that this warlab can't read. Ask for the notebook.")
    return str(top["data-student"]), statuses


def _cells_of_a_page_by_1_1(top: Tag) -> list[Cell]:
    """Rebuild a notebook's cells from a page saved by warlab 1.1, which has no tally."""
    cells: list[Cell] = []
    code_cell: Cell | None = None
    for part in top.find_next_siblings(True):
        text, classes = part.get_text(), part.get_attribute_list("class")
        if part.name == "pre" and "code" in classes:
            # The page doesn't have the cells' tags, so lesson 5's demonstration is known by name.
            tags = ["answer"] if "check_game(first_try" in text else []
            # This may only be an example within a text cell, which looks the same on the page.
            # So the cell gets a run number only if an output follows it.
            code_cell = {
                "cell_type": "code",
                "source": text,
                "metadata": {"tags": tags},
                "outputs": [],
            }
            cells.append(code_cell)
        elif code_cell and (part.name == "pre" or "output" in classes):
            is_error = re.search(r"^\w*(Error|Interrupt)\b", text, re.MULTILINE)
            kind = "error" if part.name == "pre" and is_error else "stream"
            code_cell["outputs"].append({"output_type": kind, "text": part.get_text("\n")})
            code_cell["execution_count"] = 1
        elif part.name == "p":
            cells.append({"cell_type": "markdown", "source": text, "metadata": {}})
    return cells
