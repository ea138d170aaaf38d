"""Reading a class's sheet: choosing its score columns, and giving each row a status."""

from collections.abc import Collection
from typing import NamedTuple

from warlab.files.csv_and_xlsx import Row, column_name, read_rows
from warlab.files.sheets.headings import find_heading_row
from warlab.files.sheets.score_cells import Columns
from warlab.files.sheets.score_columns import choose_columns, named_columns
from warlab.files.sheets.suspect_rows import CLASSROOM, SheetRow, Status, judge_rows, score_chances
from warlab.rules import PointsRules

# The headings of a scoreboard's file. The last column says "yes" or "no" for each game.
SCOREBOARD_HEADER = ["Score 1", "Score 2", "Counted"]


class Sheet(NamedTuple):
    """What was read from a sheet."""

    headings: list[str]  # the score columns' headings or letters, player 1's first
    rows: list[SheetRow]

    def with_status(self, *statuses: Status) -> list[SheetRow]:
        """Return the rows that have one of these statuses."""
        return [row for row in self.rows if row.status in statuses]


def read_sheet(
    rows: list[Row],
    heading: Row,
    *,
    rules: PointsRules = CLASSROOM,
    columns: Columns | None = None,
    keep: Collection[int] = (),
) -> Sheet:
    """Find the score columns, and give each row a status. A bad row raises no error.

    Args:
        rows: The sheet's rows.
        heading: Its row of headings, as from `find_heading_row`.
        rules: The rules by which the games were played.
        columns: The indexes of the columns that the user chose, or None to choose by the numbers.
        keep: The lines that the user has confirmed as real games.

    Raises:
        UnclearColumnsError: If the user must choose the columns.
    """
    answers = {}
    if heading.cells == SCOREBOARD_HEADER:  # the teacher has already decided what counts
        answers = {row.line: row.cell(2).lower() for row in rows if row.line not in keep}
        keep = {*keep, *(line for line, answer in answers.items() if answer == "yes")}
        columns = columns or (0, 1)
    chosen = columns or choose_columns(heading, rows, score_chances(rules))
    judged = [
        row._replace(status=Status.LEFT_OUT, reason="is marked as not counted")
        if answers.get(row.line) == "no"
        else row
        for row in judge_rows(rows, heading, chosen, rules, keep)
    ]
    return Sheet([column_name(heading, column) for column in chosen], judged)


def read_pasted(text: str, columns: object = None) -> Sheet:
    """Read classroom games from cells that were pasted from a spreadsheet.

    `columns` are letters, as in `ColumnChoice.columns`. Otherwise this is like `read_sheet`.
    """
    name = "the pasted text"
    rows = read_rows(text.encode(errors="replace"), name.capitalize())
    # No headings are given, so that the letter "B" can't be mistaken for a heading "B".
    chosen = named_columns(columns, Row(0, []), rows)
    return read_sheet(rows, find_heading_row(rows, name), columns=chosen)
