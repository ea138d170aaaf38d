"""Deciding which rows of a sheet count as games, and which are suspect, impossible or left out."""

import re
from collections.abc import Collection
from enum import StrEnum
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from warlab.errors import WarlabError
from warlab.exact.score_distribution import points
from warlab.files.csv_and_xlsx import Row
from warlab.files.sheets.headings import as_words
from warlab.files.sheets.score_cells import (
    Columns,
    Score,
    numbers_in,
    score_in,
    spreadsheet_problem,
)
from warlab.rules import PointsRules

NEARLY_IMPOSSIBLE = 1e-5  # about 1 fair classroom game in 8,000 has a score less likely than this
# A sheet may end with totals or averages that look like a game. To find them, count back LAST_ROWS
# rows that hold a believable score. Each row from there on is compared with the totals, means and
# so on of the games above it.
LAST_ROWS = 3
LONGEST_FOOTER = 20  # only this many rows at the end of a sheet are ever compared in that way
SUMMARY_WORD = re.compile(
    r"\b(total|sum|summe|average|avg|mean|median|mittelwert|moyenne|promedio)s?\b"
)
# The whole label of a row that isn't a game. "e g" is "e.g." after `as_words`.
NOT_A_GAME = re.compile(rf"{SUMMARY_WORD.pattern}|(example|e g)\b.*")
DECIMAL = re.compile(r"\d{1,9}([.,]\d+)?")
CLASSROOM = PointsRules()


class Status(StrEnum):
    """What becomes of a row."""

    COUNTED = "counted"
    SUSPECT = "suspect"  # a possible score that counts only if the user confirms it
    IMPOSSIBLE = "impossible"  # an unreadable score, or one that these rules can't give
    LEFT_OUT = "left out"  # clearly not a game, such as an empty row or a total


class SheetRow(NamedTuple):
    """One row of a sheet, and whether it counts as a game."""

    line: int
    score: Score
    status: Status
    reason: str  # completes "This row ...". It never quotes the row, and is "" if the row counts
    text: str  # an excerpt of the row, which may include students' names


class ScoreChances(NamedTuple):
    """The scores that a game can end with under some rules, and how likely they are.

    Attributes:
        by_score: The probability of each possible score.
        exact: False if warlab can't calculate the probabilities. `by_score` then holds
            placeholders: 0 for the score 0 to 0, which makes it suspect, and 1 for every other.
    """

    by_score: dict[Score, float]
    exact: bool


@lru_cache(8)
def score_chances(rules: PointsRules) -> ScoreChances:
    """Return the possible scores under these rules, with their probabilities if they are known."""
    try:
        return ScoreChances({score: float(p) for score, p in points(rules).items()}, exact=True)
    except WarlabError:
        most = len(rules.deck) if rules.scoring == "cards" else len(rules.deck) // 2
        scores = ((a, b) for a in range(most + 1) for b in range(most + 1 - a))
        return ScoreChances({score: float(any(score)) for score in scores}, exact=False)


def judge_score(score: Score, rules: PointsRules = CLASSROOM, games: int = 1) -> tuple[Status, str]:
    """Return the status of one score, and the reason if it doesn't count.

    A score is suspect if its probability is below NEARLY_IMPOSSIBLE. The more games a sheet has,
    the more rare scores it will really contain. So beyond 100 `games` that threshold shrinks in
    proportion: in 1,000 games, a score must be ten times rarer to be suspect.
    """
    chance = score_chances(rules).by_score.get(tuple(score))
    if chance is None:
        return Status.IMPOSSIBLE, "has an impossible score" if score else "doesn't have two scores"
    if chance < NEARLY_IMPOSSIBLE * min(1, 100 / games):
        return Status.SUSPECT, "has a nearly impossible score"
    return Status.COUNTED, ""


def judge_rows(
    rows: list[Row], heading: Row, columns: Columns, rules: PointsRules, keep: Collection[int]
) -> list[SheetRow]:
    """Give a status to every row but the headings and titles.

    A row whose line is in `keep` counts, provided that its score is possible.
    """
    scores = {row.line: score_in(row, columns) for row in rows}
    by_score = {line: judge_score(score, rules, len(rows)) for line, score in scores.items()}
    likely = [line for line, (status, _) in by_score.items() if status is Status.COUNTED]
    # Find the first line that may be a summary of the games. Count back over likely scores only, so
    # that a row of averages is still checked when several rows of totals or maxima follow it.
    last_rows_start = max(min(likely[-LAST_ROWS:], default=0), rows[-LONGEST_FOOTER:][0].line)
    judged: list[SheetRow] = []
    counted: list[Score] = []
    for row in rows:
        score, (status, reason) = scores[row.line], by_score[row.line]
        cells = [row.cell(column) for column in columns]
        # Look for a label such as "Total" in the cells to the left of the scores. If the scores
        # come first, look in the whole row, but only if it has at most three cells.
        before = row.cells[: min(columns)]
        labels = list(map(as_words, before or (row.cells if len(row.cells) <= 3 else [])))
        # A first row of "1, 2" numbers the columns, and so does the "0, 1" that pandas writes.
        numbered_heading = row == rows[0] and score in [(1, 2), (0, 1)]
        if row == heading or (row < heading and not any(map(numbers_in, cells))):
            continue
        if row.line in keep and status is not Status.IMPOSSIBLE:
            status, reason = Status.COUNTED, ""
        elif row < heading or row.cells == heading.cells or numbered_heading:
            status, reason = Status.LEFT_OUT, "is a title or a row of headings"
        elif any(map(NOT_A_GAME.fullmatch, labels)):
            status, reason = Status.LEFT_OUT, "is labelled as a summary or an example"
        elif not any(cells) or (score == (0, 0) and status is Status.SUSPECT):
            status, reason = Status.LEFT_OUT, "has no scores"
        elif row.line >= last_rows_start and (summary := _summary(score, cells, labels, counted)):
            reason = f"matches the {summary} of the rows above"
            if status is not Status.IMPOSSIBLE:
                status = Status.SUSPECT
            elif any(map(SUMMARY_WORD.search, labels)):  # such as "Class average, 12.3, 11.9"
                status = Status.LEFT_OUT
        elif not score:
            reason += spreadsheet_problem(cells)
        if status is Status.COUNTED:
            counted.append(score)
        judged.append(SheetRow(row.line, score, status, reason, _excerpt(row, cells)))
    return judged


def _excerpt(row: Row, score_cells: list[str]) -> str:
    """Return a row's text for a message, or just its scores if the row is long."""
    text = ", ".join(filter(None, row.cells))
    return ", ".join(score_cells) if len(text) > 40 and any(score_cells) else text


def _summary(score: Score, cells: list[str], labels: list[str], above: list[Score]) -> str:
    """If a row's numbers are the totals, means or the like of the games `above`, say which."""
    numbers = score or [float(cell.replace(",", ".")) for cell in cells if DECIMAL.fullmatch(cell)]
    if len(numbers) != 2 or len(above) < 2:
        return ""
    first, second = zip(*above, strict=True)
    summaries = {
        "means": (fmean(first), fmean(second)),
        "lowest scores": (min(first), min(second)),
        "highest scores": (max(first), max(second)),
        "totals": (sum(first), sum(second)),
        "wins": (sum(a > b for a, b in above), sum(b > a for a, b in above)),
    }
    # A mean is usually shown to one decimal place. Many real games equal the means rounded to whole
    # numbers, so allow for that rounding only under a label such as "Class average".
    tolerance = 0.501 if any(map(SUMMARY_WORD.search, labels)) else 0.051
    for name, (a, b) in summaries.items():
        if abs(numbers[0] - a) <= tolerance and abs(numbers[1] - b) <= tolerance:
            return name
    return ""
