"""Reading a score from a sheet's cells: a number in each of two cells, or both in one."""

import re
from functools import lru_cache

from warlab.files.csv_and_xlsx import Row, parse_integer

Score = tuple[int, ...]  # player 1's points and player 2's, or () if they can't be read
Columns = tuple[int, ...]  # player 1's column and player 2's, or one column that holds both

# "14-10", "14:10", "14 to 10" or "14 10" at the end of a cell. A name may come before it.
BOTH_SCORES = re.compile(r"(?:^|[^\d\s/-] )(\d{1,3})(?: ?[-–:] ?| to | )(\d{1,3})$")
# What spreadsheets turn "14-10" into: "14-Oct", "14. Okt", "Oct-14", "2026-10-14" or "14:10:00".
DATE = re.compile(r"\d\d?(-|\. )[^\W\d]{3,4}\.?$|[^\W\d]{3}[- ]\d\d$|\d+([-/.:])\d+\2\d+")


@lru_cache(1000)
def numbers_in(cell: str) -> tuple[int, ...]:
    """Return the one whole number in a cell, or the two in a cell like "14-10", or ()."""
    if (number := parse_integer(cell)) is not None:
        return (number,)
    is_heading = cell.lower().startswith(("score", "points", "result"))  # as in "Score 0-26"
    return () if is_heading else parse_score(cell)


def parse_score(text: str) -> Score:
    """Read both players' points from text like "14-10" or "14 to 10"; or return ()."""
    both = BOTH_SCORES.search(" ".join(text.lower().split()))
    return (int(both[1]), int(both[2])) if both else ()


def score_in(row: Row, columns: Columns) -> Score:
    """Return the score in these columns of a row, or () unless they hold exactly two numbers."""
    found = [numbers_in(row.cell(column)) for column in columns]
    numbers = sum(found, ())  # joins the tuples
    return numbers if all(found) and len(numbers) == 2 else ()


def spreadsheet_problem(cells: list[str]) -> str:
    """Explain, in parentheses, how a spreadsheet has spoiled one of these cells; or return ""."""
    if any(cell.startswith("=") for cell in cells):
        return " (a formula was never calculated: open the file in Excel, and save it again)"
    if any(map(DATE.match, cells)):
        return " (a spreadsheet makes a date of a score like 14-10, so type it as 14 to 10)"
    return ""
