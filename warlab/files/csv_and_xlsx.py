"""Reading a text, CSV or Excel file into rows of text cells, for decks and class sheets."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable
from itertools import islice
from string import ascii_uppercase
from typing import NamedTuple

from warlab.errors import WarlabError, one_of
from warlab.files.disk import (
    MAX_BYTES,
    ZIP_SIGNATURE,
    check_size,
    decode,
    import_optional,
    report_as_damaged,
)

MAX_ROWS = 20_000
MAX_COLUMNS = 200
MAX_CELLS = 500_000
EXCEL_ROWS = 1_048_576  # the most rows that a worksheet can have
# Column letters as in a spreadsheet: A to Z, and then AA to GZ.
LETTERS = [(first + last).strip() for first in " ABCDEFG" for last in ascii_uppercase]
TOO_BIG = "is too big: the limits are 20,000 rows, 200 columns and 500,000 cells. Save a part."
UNSUPPORTED_FORMAT = (
    "is in a format that isn't read, such as .ods, .xls or .numbers. Save it as .csv or .xlsx."
)
DELIMITERS = ("\t", ";", ",", "|")
# In a workbook's XML: a formula followed by a stored result that is neither empty nor 0.
FORMULA_RESULT = re.compile(rb"</f>\s*<v>(?!0?<)")
# A stray " in a CSV file makes the rows after it part of one cell. This finds such a cell: it has a
# line break followed by what looks like a row of scores, such as "14,10" or "Ana,14-10".
SWALLOWED_ROW = re.compile(r"\n.*\d\s*[,;\t|]\s*\d|\n(.*[,;\t|] ?)?\d+[-–:]\d+\s*[\n,;]")


class Row(NamedTuple):
    """A row that isn't empty, with its line number. `a < b` means that row a is above row b."""

    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        """Return the text in a column, which is "" past the end of the row."""
        return self.cells[column] if column < len(self.cells) else ""


def read_rows(data: bytes, name: str, sheet: str | None = None) -> list[Row]:
    """Return the non-empty rows of a file's contents, with whitespace and Unicode normalised."""
    with report_as_damaged(name, "Save it again as .xlsx or CSV."):
        if data.startswith(ZIP_SIGNATURE):
            with warnings.catch_warnings(action="ignore"):  # openpyxl warns about styles
                raw = _one_sheet(_read_workbook(data, name), name, sheet)
        else:
            raw = _text_rows(data, name)
    rows = []
    for line, cells in raw:
        trimmed = [" ".join(unicodedata.normalize("NFKC", cell).split()) for cell in cells]
        if any(trimmed):
            # Joining and splitting again drops the empty cells at the end of the row.
            rows.append(Row(line, "\t".join(trimmed).rstrip().split("\t")))
    if not rows:
        raise WarlabError(f"{name} is empty. Was it saved?")
    width = max(len(row.cells) for row in rows)
    if len(rows) > MAX_ROWS or width > MAX_COLUMNS or len(rows) * width > MAX_CELLS:
        raise WarlabError(f"{name} {TOO_BIG}")
    return rows


def parse_integer(cell: str) -> int | None:
    """Return the whole number in a cell, written like 7, 07, '7, 7.0, 7,00 or 7.0e+00; or None."""
    text = cell.lstrip("'=").strip('"').replace("−", "-")
    # Exactly three decimal places aren't accepted, because 1.000 and 1,000 may mean a thousand.
    if re.fullmatch(
        r"[+-]?\d{1,9}([.,](0{0,2}|0{4,20}))?|[+-]?\d(\.\d{1,20})?[eE][+-]?\d\d?", text
    ):
        number = float(text.replace(",", "."))
        return int(number) if number.is_integer() else None
    return None


def column_name(heading: Row, column: int) -> str:
    """Return a column's heading, or its letter if the heading is missing or not unique."""
    text = heading.cell(column)
    return text if text and heading.cells.count(text) == 1 else LETTERS[column]


def find_column(name: object, heading: Row, width: int) -> int:
    """Return the index of the column with this heading or letter."""
    names = {LETTERS[column]: column for column in range(width)}
    names |= {column_name(heading, c): c for c, text in enumerate(heading.cells) if text}
    return names[one_of("A column", name, names)]


def ambiguity_error(problem: str, argument: str, choices: Iterable[str]) -> WarlabError:
    """Make the error for a file that can be read in several ways, listing the argument for each."""
    ways = " or ".join(f'{argument}="{choice}"' for choice in choices)
    return WarlabError(f"{problem} Say which, with {ways}.")


def _text_rows(data: bytes, name: str) -> list[Row]:
    """Split text into rows, at whichever delimiter appears in the most lines."""
    # Eight zero bytes in a row mean a binary file. The prefixes are those of PDF, PNG and JPEG.
    if bytes(8) in data or data.startswith((b"%PDF", b"\x89PNG", b"\xff\xd8")):
        raise WarlabError(f"{name} {UNSUPPORTED_FORMAT}")
    text = decode(data, name)
    unquoted = [line.strip() for line in re.sub(r'"[^"]*"', "", text).split("\n")]
    delimiter = max(DELIMITERS, key=lambda sign: sum(sign in line for line in unquoted))
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = [Row(reader.line_num, cells) for cells in reader if cells]
    for line, cells in rows:
        for cell in filter(SWALLOWED_ROW.search, cells):
            # The cell may just be a comment of several lines, typed into a form. It is refused if
            # its quotes aren't valid CSV. It is also refused if its first and last lines together
            # have as many delimiters as a whole row. That happens when two stray quotes, such as
            # ditto marks in the same column, enclose the rows between them.
            first, *_, last = cell.split("\n")
            quoted = '"' + cell.replace('"', '""') + '"'
            if quoted not in text or (first + last).count(delimiter) >= len(cells) - 1:
                raise WarlabError(
                    f'Close the " in {name} that swallows the rows up to line {line}.'
                    " If that is a comment, put it on one line."
                )
    return rows


def _one_sheet(sheets: dict[str, list[Row]], name: str, sheet: str | None) -> list[Row]:
    """Return the sheet that was asked for, or else the only one that has numbers in it."""
    if sheet is not None:
        return sheets[one_of("sheet", sheet, sheets)]
    cells = {title: [cell for row in rows for cell in row.cells] for title, rows in sheets.items()}
    titles = [t for t in sheets if any(cell[:1].isdigit() for cell in cells[t])] or list(sheets)
    if len(titles) > 1:
        raise ambiguity_error(f"{name} has several sheets.", "sheet", titles)
    return sheets[titles[0]] if titles else []


def _read_workbook(data: bytes, name: str) -> dict[str, list[Row]]:
    """Return the rows of each non-empty sheet of an .xlsx file, by the sheet's title."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(part.file_size for part in archive.filelist), MAX_BYTES, f"Unpacked, {name}")
        if "xl/workbook.xml" not in archive.namelist():
            raise WarlabError(f"{name} {UNSUPPORTED_FORMAT}")
        # Some libraries write formulas without calculating them. They set fullCalcOnLoad, and store
        # 0 or nothing as each result. For such a file, read the text of the formulas instead of
        # their results, so that those zeros aren't mistaken for scores.
        flagged = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
        calculated = not flagged or any(
            FORMULA_RESULT.search(archive.read(p)) for p in archive.filelist
        )
    load_workbook = import_optional("openpyxl", name).load_workbook
    sheets: dict[str, list[Row]] = {}
    # Allow more than MAX_CELLS here, because openpyxl also returns cells that are empty.
    cells_left = 10 * MAX_CELLS
    for page in load_workbook(io.BytesIO(data), read_only=True, data_only=calculated).worksheets:
        page.reset_dimensions()  # some programs store the wrong size for a sheet
        for line, values in enumerate(islice(page.values, EXCEL_ROWS), start=1):
            cells_left -= len(values)
            if cells_left < 0:
                raise WarlabError(f"{name} {TOO_BIG}")
            if any(cells := ["" if value is None else str(value) for value in values]):
                sheets.setdefault(page.title, []).append(Row(line, cells))
    return sheets
