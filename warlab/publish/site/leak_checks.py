"""The checks that stop an export because it would publish answers or a private file."""

import posixpath
import re
from collections.abc import Iterator

from warlab.errors import WarlabError
from warlab.files.package_data import shipped_folder
from warlab.publish.exercise_results import Cell, output_text
from warlab.publish.site.cells import read_cells, readable_notebook
from warlab.publish.site.markdown import linked_paths
from warlab.publish.site.publish_list import PUBLISH_LIST
from warlab.publish.written_files import fingerprint

MAX_PROBLEMS_SHOWN = 20
# How the fingerprint of each sample score sheet starts, as warlab ships it.
SAMPLE_SHEETS = {"class_scores.csv": "375bd1b5aa443d78", "class_typos.csv": "e521f4b41189b654"}
# The comments with which warlab and nbgrader mark an answer. A heading "# Solution" matches too.
SOLUTION_MARK = re.compile(r"#[ \t]*(solutions?\b|begin +(solution|hidden +tests))", re.IGNORECASE)
PASSING_REPORT = re.compile(r"Exercise \S+: right!|Right! Your game ")
# Imports are found with a regular expression, because `ast` can't parse an unfinished exercise.
IMPORT = re.compile(
    r"""(?:^|[;:]) [ \t]* (?:from [ ]+ (?P<package>[\w.]+) [ ]+)?
    import [ ]+ (?P<names> \([^)]*\) | [\w., *]+ )""",
    re.MULTILINE | re.VERBOSE,
)
# Text in quotes, which may be a file's path. The group "saving" matches if the code only writes
# that file, as in chart.savefig("chart.png").
QUOTED_TEXT = re.compile(
    r"""(?P<saving> \.(?:save|savefig|to_csv)\( )? (?P<quote>["']) (?P<text>.*?) (?P=quote)""",
    re.VERBOSE,
)


def check_for_leaks(course: dict[str, bytes], unlisted: list[str]) -> None:
    """Raise an error that names every place where the course isn't safe to publish.

    Args:
        course: The files to publish, by name.
        unlisted: The names of the other files in the course's folder.
    """
    private = {name.casefold(): name for name in unlisted}
    problems = []
    for name, data in course.items():
        if name.endswith(".ipynb"):
            with readable_notebook(name):
                cells = read_cells(data)
                has_outputs = any(cell.get("outputs") for cell in cells)
                for number, cell in enumerate(cells, start=1):
                    place = f"{name}, cell {number} ({_first_words(cell)})"
                    found = _cell_problems(cell, name, private, has_outputs)
                    problems += [f"{place}, {problem}" for problem in found]
        else:
            text = data.decode(errors="replace")
            problems += [f"{name} {it}" for it in _file_problems(text, name, private)]
    if problems:
        lines = [f"- {problem}" for problem in problems[:MAX_PROBLEMS_SHOWN]]
        if len(problems) > MAX_PROBLEMS_SHOWN:
            lines.append(f"- and {len(problems) - MAX_PROBLEMS_SHOWN:,} more.")
        advice = f"Fix these, or take the file out of {PUBLISH_LIST}, and export again."
        raise WarlabError("\n".join(["Nothing was exported.", *lines, advice]))


def check_sample_sheets() -> None:
    """Raise an error if a real class's scores may have been saved over one of warlab's samples.

    The samples are part of warlab itself, so every live site has them, whatever publish.txt lists.
    """
    for name, expected in SAMPLE_SHEETS.items():
        path = shipped_folder("data") / name
        if not fingerprint(path.read_bytes()).startswith(expected):
            raise WarlabError(
                f"Nothing was exported. warlab's sample file {path} has been changed, and it could"
                " become public. Move your version elsewhere, and get the original from a new"
                " download of warlab."
            )


def _first_words(cell: Cell) -> str:
    """Quote the start of a cell, since JupyterLab doesn't show a cell's position."""
    first_line = cell["source"].strip().partition("\n")[0]
    return f'"{first_line[:40]}"'


def _cell_problems(
    cell: Cell, notebook: str, private: dict[str, str], has_outputs: bool
) -> Iterator[str]:
    """Describe a cell's problems. `has_outputs` says whether its notebook has any saved output."""
    yield from _solution_marks(cell["source"])
    for output in cell.get("outputs", []):
        if report := PASSING_REPORT.search(output_text(output)):
            yield (
                f'has the saved report "{report[0].strip()}", so the answer is filled in.'
                f" If this is an answer key, take it out of {PUBLISH_LIST}. If it is a lesson,"
                " replace the answer with ..., run the cell, and save."
            )
    if cell["cell_type"] == "code":
        yield from _uses_of_unlisted("imports", _imported_paths(cell["source"]), notebook, private)
        if has_outputs:  # any cell of the notebook may show what this one read
            paths = _paths_read_by(cell["source"])
            for problem in _uses_of_unlisted("uses", paths, notebook, private):
                yield (
                    f"{problem} If not, the notebook's saved outputs may show what is in it:"
                    " choose Edit > Clear Outputs of All Cells, and save."
                )
    elif cell["cell_type"] == "markdown":
        yield from _uses_of_unlisted("links to", linked_paths(cell["source"]), notebook, private)


def _file_problems(text: str, name: str, private: dict[str, str]) -> Iterator[str]:
    yield from _solution_marks(text)
    if name.endswith(".py"):
        yield from _uses_of_unlisted("imports", _imported_paths(text), name, private)
    elif report := PASSING_REPORT.search(text):  # a handed-in page, or a renamed notebook
        yield f'has the saved report "{report[0].strip()}", so it has answers in it.'


def _solution_marks(text: str) -> Iterator[str]:
    if mark := SOLUTION_MARK.search(text):
        yield f'has the solution mark "{mark[0]}". Take the answer out, with its mark.'


def _uses_of_unlisted(
    verb: str, paths: list[str], file: str, private: dict[str, str]
) -> Iterator[str]:
    """Yield a message for each of `paths` that leads to an unlisted file.

    Args:
        verb: What `file` does with the paths, such as "imports".
        paths: The paths that `file` refers to, relative to its own folder.
        file: The name of a listed file.
        private: The unlisted files' names, each keyed by its name in lower case.
    """
    for path in dict.fromkeys(paths):
        full_path = posixpath.normpath(posixpath.join(posixpath.dirname(file), path))
        if name := private.get(full_path.casefold()):
            yield f"{verb} {name}, which isn't listed. If students may read it, list it."


def _paths_read_by(code: str) -> list[str]:
    """Return everything in this code that could be the path of a file that it reads."""
    paths = []
    for line in map(str.strip, code.splitlines()):
        if line.startswith(("%", "!")):  # a command such as %run key.py needs no quotes
            paths += line.split()
        if not line.startswith("#"):
            paths += [found["text"] for found in QUOTED_TEXT.finditer(line) if not found["saving"]]
    return [path.replace("\\", "/") for path in paths]


def _imported_paths(code: str) -> list[str]:
    """Return every file that this code's imports could refer to, relative to the code's folder."""
    paths = []
    for statement in IMPORT.finditer(code):
        for name in re.findall(r"(?:^|[,(])\s*([\w.]+|\*)", statement["names"]):
            parts = f"{statement['package'] or ''}.{name}".strip(".").split(".")
            for length in range(1, len(parts) + 1):  # "a.b" imports both a and a.b
                module = "/".join(parts[:length])
                paths += [f"{module}.py", f"{module}/__init__.py"]
    return paths
