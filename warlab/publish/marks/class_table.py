"""The table of students by exercises: grouping the files by student, printing it, and saving it."""

import csv
import re
from dataclasses import dataclass
from pathlib import Path

from warlab.errors import WarlabError
from warlab.files.disk import check_may_replace_csv, decode, read_bytes, write_csv
from warlab.publish.exercise_results import (
    COUNTS_AS_RIGHT,
    NOT_TRIED,
    STATUSES,
    UNVERIFIED,
    explanations,
)
from warlab.publish.lab.folder import lessons
from warlab.publish.marks.submissions import Submission

COLUMN_GAP = "  "
FILE_ENDINGS = re.compile(r"(\.(ipynb|html?|json|txt))+$", re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    """One student's marks.

    Attributes:
        student: The name to show.
        files: The files that the marks come from.
        statuses: The status of each exercise in those files.
    """

    student: str
    files: list[str]
    statuses: dict[str, str]


class ClassTable:
    """A row for each student, and a column for each exercise that is in anyone's file.

    Attributes:
        rows: The students, in alphabetical order.
        exercises: The exercises' names, with the numbered ones first.
        notes: Sentences for the teacher about files that need a second look.
    """

    def __init__(self, submissions: list[Submission]) -> None:
        self.rows: list[Row] = []
        self.notes: list[str] = []
        lesson_names = re.compile("|".join(re.escape(path.stem) for path in lessons()))
        by_student: dict[str, list[tuple[str, Submission]]] = {}
        for submission in submissions:
            student = submission.student or _name_from_path(submission.file, lesson_names)
            student = printable(student)
            by_student.setdefault(student.casefold(), []).append((student, submission))
        for key in sorted(by_student, key=_natural_order):
            names, files = zip(*by_student[key], strict=True)
            self._add_student(names[0], files)
        exercises = {exercise for row in self.rows for exercise in row.statuses}
        self.exercises = sorted(exercises, key=_natural_order)
        doubtful = {
            "Nothing was tried in these files. Is each the right copy?": [
                each.file for each in submissions if set(each.statuses.values()) == {NOT_TRIED}
            ],
            "No name was typed in these files, so their paths are shown instead:": [
                each.file for each in submissions if not each.student
            ],
        }
        for sentence, paths in doubtful.items():
            if paths:
                self.notes.append(f"{sentence} {printable(', '.join(paths))}")

    def _add_student(self, student: str, files: tuple[Submission, ...]) -> None:
        """Add one row for the files with this name, or a row for each if their exercises overlap.

        Overlapping files may be two attempts, or the work of two students with the same name, and
        only the teacher can tell.
        """
        # A notebook and its own page count as one file, if their results agree. They then have
        # the same key here: the path without its ending, followed by the results.
        distinct = {(FILE_ENDINGS.sub("", f.file), *f.statuses.items()): f for f in files}.values()
        merged = {name: status for file in distinct for name, status in file.statuses.items()}
        if len(merged) == sum(len(file.statuses) for file in distinct):  # no exercise is repeated
            self.rows.append(Row(student, [file.file for file in files], merged))
            return
        self.notes.append(
            f"More than one file of {student} has the same exercise, so each has its own row."
        )
        for file in distinct:
            label = f"{student} ({printable(file.file)})"
            self.rows.append(Row(label, [file.file], file.statuses))

    def text(self, width: int) -> str:
        """Return the table for a terminal, split into several if it is wider than `width`."""
        names = ["Student", *(row.student for row in self.rows), "Students right"]
        columns = []
        for exercise in self.exercises:
            statuses = [row.statuses.get(exercise, NOT_TRIED) for row in self.rows]
            columns.append([printable(exercise), *statuses, _fraction_right(statuses)])
        columns.append(["Total", *(_fraction_right(self._statuses(row)) for row in self.rows), ""])

        # A block is a list of lines that fit the terminal. It starts as the column of names. More
        # columns are joined to its right until one doesn't fit, and that one starts a new block.
        names = _padded(names)
        blocks = [names]
        for column in map(_padded, columns):
            too_wide = len(blocks[-1][0] + COLUMN_GAP + column[0]) > width
            if too_wide and blocks[-1] is not names:
                blocks.append(names)
            blocks[-1] = [a + COLUMN_GAP + b for a, b in zip(blocks[-1], column, strict=True)]
        tables = ["\n".join(line.rstrip() for line in block) for block in blocks]

        shown = {status for row in self.rows for status in row.statuses.values()}
        return "\n\n".join([*tables, "\n".join(explanations(shown) + self.notes)]).rstrip()

    def save_csv(self, path: Path) -> None:
        """Save the table for a spreadsheet, with just a header and a line for each student."""
        # "Exercise" keeps a spreadsheet from reading 1.10 as a number, or 1.1 as a date.
        exercises = [f"Exercise {printable(name)}" for name in self.exercises]
        header = ["Student", *exercises, "Right", "Of which unverified", "Out of", "Files"]
        check_may_replace_csv(path, header)
        if path.exists() and _was_edited(path):
            raise WarlabError(
                f'"{path}" has your own changes, so it was kept. Choose another name.'
            )
        lines = []
        for row in self.rows:
            statuses = self._statuses(row)
            files = _as_text(printable(" | ".join(row.files)))
            lines.append([_as_text(row.student), *statuses, *_totals(statuses), files])
        write_csv(path, header, lines, encoding="utf-8-sig")  # Excel needs the byte order mark

    def _statuses(self, row: Row) -> list[str]:
        return [row.statuses.get(exercise, NOT_TRIED) for exercise in self.exercises]


def _name_from_path(file: str, lesson_names: re.Pattern[str]) -> str:
    """Name a student after a file, leaving out its ending and the name of any built-in lesson.

    So "ana/01_the_classroom_game.ipynb" and "ana_02_your_turn.html" both belong to "ana".
    """
    name = lesson_names.sub("", FILE_ENDINGS.sub("", file)).strip(" _-/.")
    # What remains must have a letter, or three digits of a student number. If only something like
    # "(1)" remains, use the whole path.
    return name if re.search(r"[^\W\d_]|\d{3}", name) else file


def _totals(statuses: list[str]) -> list[str]:
    """Return the three numbers of a line of the CSV file: right, unverified, and out of."""
    return [str(_count_right(statuses)), str(statuses.count(UNVERIFIED)), str(len(statuses))]


def _was_edited(path: Path) -> bool:
    """Return whether a saved table has a line that `save_csv` can't have written."""
    lines = list(csv.reader(decode(read_bytes(path), path.name).splitlines()))
    for line in filter(any, lines[1:]):
        statuses, totals, files = line[1:-4], line[-4:-1], line[-1]
        if not (files and set(statuses) <= set(STATUSES) and totals == _totals(statuses)):
            return True
    return False


def _padded(column: list[str]) -> list[str]:
    width = max(map(len, column))
    return [cell.ljust(width) for cell in column]


def _count_right(statuses: list[str]) -> int:
    return sum(status in COUNTS_AS_RIGHT for status in statuses)


def _fraction_right(statuses: list[str]) -> str:
    return f"{_count_right(statuses)} of {len(statuses)}"


def _natural_order(text: str) -> list[str]:
    """Return a sort key that puts "1.2" before "1.10"."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", text)]


def printable(text: str) -> str:
    """Replace line breaks and terminal control codes, so that a name can't disturb the table."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "?", text)


def _as_text(text: str) -> str:
    """Keep a spreadsheet from reading text as a formula, a number or a date.

    A leading apostrophe does that. Semicolons become commas, because some spreadsheets start a new
    cell at a semicolon, and that cell would have no apostrophe.
    """
    text = text.replace(";", ",")
    return text if text[:1].isalpha() else f"'{text}"
