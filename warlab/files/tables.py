"""Rows of cells from a text, CSV or Excel file, as people really save and type them."""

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
from warlab.files.disk import MAX_BYTES, ZIP_START, check_size, decode, need, or_damaged

MAX_ROWS = 20_000
MAX_COLUMNS = 200
MAX_CELLS = 500_000
EXCEL_ROWS = 1_048_576
LETTERS = [(first + last).strip() for first in " ABCDEFG" for last in ascii_uppercase]
TOO_BIG = "is too big: the limits are 20,000 rows, 200 columns and 500,000 cells. Save a part."
OTHER_FORM = (
    "is in a form that isn't read, such as .ods, .xls or .numbers. Save it as .csv or .xlsx."
)
DELIMITERS = ("\t", ";", ",", "|")
RESULT = re.compile(rb"</f>\s*<v>(?!0?<)")  # of a formula, and other than 0
SWALLOWED_ROW = re.compile(r"\n.*\d\s*[,;\t|]\s*\d|\n(.*[,;\t|] ?)?\d+[-–:]\d+\s*[\n,;]")


class Row(NamedTuple):
    """A row that isn't empty, and its line in the file."""

    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        """The text in a column, which is "" past the end of the row."""
        return self.cells[column] if column < len(self.cells) else ""


def read_rows(data: bytes, name: str, sheet: str | None = None) -> list[Row]:
    """The rows that hold anything, with their cells trimmed."""
    with or_damaged(name, "Save it again as .xlsx or CSV."):
        if data.startswith(ZIP_START):
            with warnings.catch_warnings(action="ignore"):  # about styles, which we don't read
                raw = _one_sheet(_read_workbook(data, name), name, sheet)
        else:
            raw = _text_rows(data, name)
    rows = []
    for line, cells in raw:
        trimmed = [" ".join(unicodedata.normalize("NFKC", cell).split()) for cell in cells]
        if any(trimmed):
            rows.append(Row(line, "\t".join(trimmed).rstrip().split("\t")))  # no empty last cells
    if not rows:
        raise WarlabError(f"{name} is empty. Was it saved?")
    width = max(len(row.cells) for row in rows)
    if len(rows) > MAX_ROWS or width > MAX_COLUMNS or len(rows) * width > MAX_CELLS:
        raise WarlabError(f"{name} {TOO_BIG}")
    return rows


def whole(cell: str) -> int | None:
    """The whole number in a cell, written like 7, 07, '7, 7.0, 7,00 or 7.0e+00; or None."""
    text = cell.lstrip("'=").strip('"').replace("−", "-")
    # Three decimals are left out, because 1.000 and 1,000 may well mean a thousand.
    if re.fullmatch(
        r"[+-]?\d{1,9}([.,](0{0,2}|0{4,20}))?|[+-]?\d(\.\d{1,20})?[eE][+-]?\d\d?", text
    ):
        number = float(text.replace(",", "."))
        return int(number) if number.is_integer() else None
    return None


def column_name(heading: Row, column: int) -> str:
    """What to call a column: its heading, if no other has the same, or else its letter."""
    text = heading.cell(column)
    return text if text and heading.cells.count(text) == 1 else LETTERS[column]


def find_column(name: object, heading: Row, width: int) -> int:
    """The column with this heading or this letter."""
    names = {LETTERS[column]: column for column in range(width)}
    names |= {column_name(heading, c): c for c, text in enumerate(heading.cells) if text}
    return names[one_of("A column", name, names)]


def which(doubt: str, argument: str, choices: Iterable[str]) -> WarlabError:
    """The question for a file that can be read in several ways. It favours none of them."""
    ways = " or ".join(f'{argument}="{choice}"' for choice in choices)
    return WarlabError(f"{doubt} Say which, with {ways}.")


def _text_rows(data: bytes, name: str) -> list[Row]:
    if bytes(8) in data or data.startswith((b"%PDF", b"\x89PNG", b"\xff\xd8")):
        raise WarlabError(f"{name} {OTHER_FORM}")
    text = decode(data, name)
    unquoted = [line.strip() for line in re.sub(r'"[^"]*"', "", text).split("\n")]
    delimiter = max(DELIMITERS, key=lambda sign: sum(sign in line for line in unquoted))
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = [Row(reader.line_num, cells) for cells in reader if cells]
    for line, cells in rows:
        for cell in filter(SWALLOWED_ROW.search, cells):
            # A form saves a comment in proper quotes. Two stray ones, such as ditto marks, may look
            # proper too, but then the cell's first and last lines make up a whole row between them.
            first, *_, last = cell.split("\n")
            quoted = '"' + cell.replace('"', '""') + '"'
            if quoted not in text or (first + last).count(delimiter) >= len(cells) - 1:
                raise WarlabError(
                    f'Close the " in {name} that swallows the rows up to line {line}.'
                    " If that is a comment, put it on one line."
                )
    return rows


def _one_sheet(sheets: dict[str, list[Row]], name: str, sheet: str | None) -> list[Row]:
    if sheet is not None:
        return sheets[one_of("sheet", sheet, sheets)]
    cells = {title: [cell for row in rows for cell in row.cells] for title, rows in sheets.items()}
    titles = [t for t in sheets if any(cell[:1].isdigit() for cell in cells[t])] or list(sheets)
    if len(titles) > 1:
        raise which(f"{name} has several sheets.", "sheet", titles)
    return sheets[titles[0]] if titles else []


def _read_workbook(data: bytes, name: str) -> dict[str, list[Row]]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(part.file_size for part in archive.filelist), MAX_BYTES, f"Unpacked, {name}")
        if "xl/workbook.xml" not in archive.namelist():
            raise WarlabError(f"{name} {OTHER_FORM}")
        # A program that writes formulas without working them out leaves this note, and zeros.
        noted = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
        calculated = not noted or any(RESULT.search(archive.read(p)) for p in archive.filelist)
    load_workbook = need("openpyxl", name).load_workbook
    sheets: dict[str, list[Row]] = {}
    cells_left = 10 * MAX_CELLS  # empty cells count here, if they are formatted
    for page in load_workbook(io.BytesIO(data), read_only=True, data_only=calculated).worksheets:
        page.reset_dimensions()  # some programs write them wrong
        for line, values in enumerate(islice(page.values, EXCEL_ROWS), start=1):
            cells_left -= len(values)
            if cells_left < 0:
                raise WarlabError(f"{name} {TOO_BIG}")
            if any(cells := ["" if value is None else str(value) for value in values]):
                sheets.setdefault(page.title, []).append(Row(line, cells))
    return sheets
