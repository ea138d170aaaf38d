"""Last rows of a sheet that may be no games. They are told by their structure, not their words."""

from statistics import fmean, median
from typing import NamedTuple

from warlab.files.tables import LETTERS, Row

LONGEST_FOOTER = 8  # rows
FEWEST_ABOVE = 2  # one row makes no pattern


class Entry(NamedTuple):
    """A row that stands where a game should."""

    row: Row
    numbers: tuple[float, ...]  # the two in its score columns, or none
    likely: bool  # are they a score that a class might well see?


class Doubt(NamedTuple):
    """Why a row may be no game."""

    reason: str
    sure: bool = False


def doubts(entries: list[Entry]) -> dict[int, Doubt]:
    """{line: doubt} for each of the last rows that sums up those above, or lacks what they have."""
    found: dict[int, Doubt] = {}
    for start in range(max(len(entries) - LONGEST_FOOTER, FEWEST_ABOVE), len(entries)):
        for line, doubt in _as_footer(entries[start:], entries[:start]).items():
            if line not in found or doubt.sure:
                found[line] = doubt
    return found


def _as_footer(footer: list[Entry], above: list[Entry]) -> dict[int, Doubt]:
    """The doubts about these rows, or none at all if an ordinary game is among them."""
    pairs = [one.numbers for one in above if one.numbers]
    columns = list(zip(*pairs, strict=True))
    summaries: dict[str, list[float]] = {
        "means": [fmean(column) for column in columns],
        "lowest scores": [min(column) for column in columns],
        "highest scores": [max(column) for column in columns],
        "totals": [sum(column) for column in columns],
        "wins": [sum(a > b for a, b in pairs), sum(b > a for a, b in pairs)],
    }
    middles = [summaries["means"], [median(column) for column in columns]]
    found = {}
    for entry in footer:
        if doubt := _doubt(entry, above, summaries):
            found[entry.row.line] = doubt
        elif not any(_is_near(entry, middle, 0.5) for middle in middles):
            return {}
        elif found:  # many a game is as near the middle, so that alone is no cause for doubt
            found[entry.row.line] = Doubt("may hold the rounded means or the medians")
    return found


def _doubt(entry: Entry, above: list[Entry], summaries: dict[str, list[float]]) -> Doubt | None:
    for name, numbers in summaries.items():
        if _is_near(entry, numbers, 0.051):  # a mean may be shown to one decimal
            return Doubt(f"holds the {name} of the rows above", sure=not entry.likely)
    if not entry.likely and all(one.likely for one in above):
        return Doubt("has a most unlikely score")
    for column in range(len(above[0].row.cells)):
        for has in (bool, _has_digit):  # any text, such as a name; or a number or a date
            if not has(entry.row.cell(column)) and all(has(one.row.cell(column)) for one in above):
                return Doubt(f"lacks what every row above has in column {LETTERS[column]}")
    return None


def _is_near(entry: Entry, numbers: list[float], margin: float) -> bool:
    gaps = [abs(a - b) for a, b in zip(entry.numbers, numbers, strict=False)]
    return len(gaps) == 2 and max(gaps) <= margin


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
