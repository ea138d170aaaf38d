"""The CSV file in which a scoreboard keeps its games. It holds scores only, and never names."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from warlab.errors import WarlabError
from warlab.files.csv_and_xlsx import parse_integer, read_rows
from warlab.files.disk import check_may_replace_csv, read_bytes, write_csv
from warlab.files.sheets.reader import SCOREBOARD_HEADER
from warlab.files.sheets.suspect_rows import Status, judge_score


class Entry(NamedTuple):
    """One game on a scoreboard."""

    score: tuple[int, ...]  # player 1's points, and player 2's
    counted: bool  # False while it waits for the teacher to confirm, correct or remove it


def read_entries(path: Path) -> list[Entry]:
    """Return the games in a scoreboard's file, which may be missing or empty.

    Raises:
        WarlabError: If the file is of another kind, or has a row that a scoreboard didn't write.
    """
    check_may_replace_csv(path, SCOREBOARD_HEADER, kind="a scoreboard's file")
    data = read_bytes(path) if path.exists() else b""
    entries = []
    for row in read_rows(data, path.name)[1:] if data.strip() else []:
        first, second = parse_integer(row.cell(0)), parse_integer(row.cell(1))
        answer = row.cell(2).lower()
        # Skipping such a row, or an extra cell, would lose it when the file is next written.
        if first is None or second is None or answer not in ("yes", "no") or row.cells[3:]:
            raise WarlabError(
                f"Line {row.line} of {path.name} should be two scores and then yes or no, such as"
                " 14,10,yes. Correct or delete that line, and try again."
            )
        is_possible = judge_score((first, second))[0] is not Status.IMPOSSIBLE
        entries.append(Entry((first, second), answer == "yes" and is_possible))
    return entries


def write_entries(path: Path, entries: Sequence[Entry]) -> None:
    """Save these games as a scoreboard's file."""
    rows = ([*entry.score, "yes" if entry.counted else "no"] for entry in entries)
    write_csv(path, SCOREBOARD_HEADER, rows)


def unused_name(path: Path) -> Path:
    """Return the first of "name-1.csv", "name-2.csv" and so on that doesn't exist."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())
