"""Reading a student's name and each exercise's result from a saved notebook. No code is run."""

import re
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from warlab.teaching.saved_reports import METADATA_KEY, saved_reports

Cell = dict[str, Any]  # a cell of a notebook file, with its source as one string

RIGHT = "right"
UNVERIFIED = "unverified"
EDITED = "edited"
NOT_YET = "not yet"
NO_REPORT = "no report"
NOT_RUN = "not run"
NOT_TRIED = "not tried"
# Best first. If an exercise is checked more than once in a notebook, its best result counts.
STATUSES = [RIGHT, UNVERIFIED, EDITED, NOT_YET, NO_REPORT, NOT_RUN, NOT_TRIED]
COUNTS_AS_RIGHT = (RIGHT, UNVERIFIED)
RUN_AGAIN = "To settle it, the student should run the notebook, save it and hand it in again"
EXPLANATIONS = {
    UNVERIFIED: "counts as right, but a later edit can't be ruled out, because the report was"
    " printed or was saved by warlab 1.1",
    EDITED: f"doesn't count as right, because the code was changed after its check. {RUN_AGAIN}",
    NO_REPORT: f"the cell was run, but the check wasn't its last line. {RUN_AGAIN}",
    NOT_RUN: 'the cell shows "right!" but has no run number, as in a copy of the solutions, so it'
    f" doesn't count as right. {RUN_AGAIN}",
}

# The first line of a report. One from `check` names its exercise. One from `check_game` doesn't.
REPORT_HEADLINE = re.compile(
    r"^(?:Exercise (?P<exercise>.+?): (?:(?P<right>right!)|(?P<wrong>not yet\.)|not tried yet\.)"
    r"|(?P<right_game>Right! Your game )|(?P<wrong_game>Not yet\. )|Your game: not tried yet\.)",
    re.MULTILINE,
)
# A call such as wl.check("1.1", ...), wl.check(our_checks.aces, ...) or wl.check_game(my_war),
# outside a comment. The exercise is the first argument, without its quotes or its module's name.
CHECK_CALL = re.compile(
    r"""^[^#\n]*? \b(?:wl|warlab)\.(?P<function>check|check_game)\(\s*
    ["']? (?:[^\W\d]\w*\.)* (?P<exercise>[\w.]+) ["']? \s*[,)]""",
    re.MULTILINE | re.VERBOSE,
)
# A line such as "Name: Ana" or "**Name:** Ana". The name may also be on the next line.
NAME_LINE = re.compile(r"^[*_ ]*Name[*_ ]*:[*_\s]*(?P<name>.*)", re.MULTILINE | re.IGNORECASE)
MAX_NAME_LENGTH = 80


class Result(NamedTuple):
    """An exercise's status (one of STATUSES), and the position of its cell in the notebook."""

    status: str
    cell: int


def exercise_results(cells: list[Cell]) -> dict[str, Result]:
    """Return the result of each exercise in a notebook, by name, in the notebook's order."""
    # A displayed report stores its result and a hash of the answer's code in the notebook, so a
    # later edit can be detected. These are the (exercise, status) pairs of such reports, by cell.
    verified: dict[int, list[tuple[str, str]]] = {}
    for report in saved_reports(cells):
        status = EDITED if report.result == RIGHT and report.edited else report.result
        verified.setdefault(report.cell, []).append((report.exercise, status))

    results: dict[str, Result] = {}
    for position, cell in enumerate(cells):
        # A cell tagged "answer" is the lesson's own demonstration, and not the student's work.
        if cell["cell_type"] == "code" and "answer" not in cell["metadata"].get("tags", []):
            for exercise, status in _statuses_in(cell, verified.get(position, [])):
                best = results.setdefault(exercise, Result(status, position))
                if STATUSES.index(status) < STATUSES.index(best.status):
                    results[exercise] = Result(status, position)
    return results


def explanations(statuses: Collection[str]) -> list[str]:
    """Return a sentence about each of these statuses whose meaning isn't obvious."""
    return [f'"{status}": {text}.' for status, text in EXPLANATIONS.items() if status in statuses]


def student_name(cells: list[Cell]) -> str:
    """Return what follows the first "Name:" that starts a line of a text cell, or ""."""
    for cell in cells:
        if cell["cell_type"] == "markdown" and (line := NAME_LINE.search(cell["source"])):
            return " ".join(line["name"].strip("*_ \r").split())[:MAX_NAME_LENGTH]
    return ""


def was_run(cell: Cell) -> bool:
    """Return whether someone ran this cell.

    Having outputs doesn't prove it, because warlab 1.1 handed out lessons with outputs. Colab can
    save a cell that ran without its run number, but then records `executionInfo`. A report that
    stored its result in the output's metadata is also proof, as only running the cell does that.
    """
    has_report = any(METADATA_KEY in out.get("metadata", {}) for out in cell.get("outputs", []))
    return bool(cell.get("execution_count")) or "executionInfo" in cell["metadata"] or has_report


def output_text(output: dict[str, Any]) -> str:
    """Return the plain text of one output of a cell."""
    return "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))


def _statuses_in(cell: Cell, verified: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Return an (exercise, status) pair for each check in a cell.

    `verified` holds the pairs that were read from the outputs' metadata. To them are added the
    reports that exist only as text, and then the calls to a check that showed no report at all.
    """
    calls = list(CHECK_CALL.finditer(cell["source"]))
    statuses = list(verified)
    if "check" in cell["source"]:
        games = [call["exercise"] for call in calls if call["function"] == "check_game"]
        statuses += _read_from_text(cell, iter(games))
    if len(statuses) < len(calls):
        crashed = any(output["output_type"] == "error" for output in cell["outputs"])
        status = (NOT_YET if crashed else NO_REPORT) if was_run(cell) else NOT_TRIED
        reported = dict(statuses)
        statuses += [(c["exercise"], status) for c in calls if c["exercise"] not in reported]
    return statuses


def _read_from_text(cell: Cell, games: Iterator[str]) -> Iterator[tuple[str, str]]:
    """Yield (exercise, status) for each report that was printed, or saved by warlab 1.1.

    Such a report exists only as text. The text of a `check_game` report doesn't name the student's
    function, so each one takes the next name from `games`.
    """
    for output in cell["outputs"]:
        if METADATA_KEY not in output.get("metadata", {}):
            for headline in REPORT_HEADLINE.finditer(output_text(output)):
                right = headline["right"] or headline["right_game"]
                wrong = headline["wrong"] or headline["wrong_game"]
                if exercise := headline["exercise"] or next(games, None):
                    if was_run(cell):
                        yield exercise, UNVERIFIED if right else NOT_YET if wrong else NOT_TRIED
                    else:
                        yield exercise, NOT_RUN if right else NOT_TRIED
