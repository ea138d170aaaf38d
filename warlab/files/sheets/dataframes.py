"""Reading both players' scores from a pandas DataFrame, for charts and the verdict."""

import math
import re
from collections.abc import Sequence
from typing import Any

from warlab.errors import WarlabError, quote
from warlab.files.csv_and_xlsx import LETTERS, MAX_COLUMNS, MAX_ROWS, Row
from warlab.files.sheets.headings import OPPONENT, SCORE, as_words, player_1_first
from warlab.files.sheets.reader import read_sheet
from warlab.files.sheets.score_cells import score_in
from warlab.files.sheets.score_columns import UnclearColumnsError, is_plausible
from warlab.files.sheets.suspect_rows import CLASSROOM, Status, score_chances
from warlab.simulation.own_games import is_frame, refuse_counts

MAX_ROWS_NAMED = 20  # in the error about impossible or suspect rows
PLAYER = re.compile(rf"\b(player|p|me|my|mine|you|yours?|them)\b|{OPPONENT.pattern}")


def frame_scores(given: Any, columns: Sequence[object] | None = None) -> list[list[Any]]:
    """Return both scores of each game in a DataFrame, player 1's first.

    Classroom scores go through the sheet reader, so an impossible or suspect row is an error.
    Two columns of other numbers, such as 52 and 0, are returned as they are, with any NaN.

    Args:
        given: The DataFrame.
        columns: The headings of player 1's and player 2's scores, if the caller knows them.
    """
    refuse_counts(given)
    table = given.to_frame() if given.ndim == 1 else given
    if columns is None and {"score1", "score2", "ending"} <= set(table.columns):
        return _plain_rows(table[["score1", "score2"]])  # simulated games, from Results.to_pandas
    table = _in_player_order(table) if columns is None else table[list(columns)]
    if len(table) > MAX_ROWS and table.shape[1] == 2:  # far too long for a class's sheet
        return _plain_rows(table)
    if len(table) > MAX_ROWS or not 2 <= table.shape[1] < MAX_COLUMNS:
        raise WarlabError(
            f"Which of the columns {quote(list(table.columns))} are the two players' scores?"
            ' Give just those, like table[["score1", "score2"]].'
        )
    # Put the DataFrame's index in an extra first column, since it may hold a label such as "mean".
    # Index values that aren't text are left blank, so that they can't be mistaken for scores.
    heading = Row(0, ["", *map(str, table.columns)])
    rows = [
        Row(line, [label if isinstance(label, str) else "", *map(_as_text, values)])
        for line, (label, values) in enumerate(zip(table.index, _plain_rows(table), strict=True), 1)
    ]
    if table.shape[1] == 2:
        scores = tuple(score_in(row, (1, 2)) for row in rows)
        if not is_plausible(scores, score_chances(CLASSROOM)):
            return _plain_rows(table)
    try:
        sheet = read_sheet(rows, heading, columns=None if columns is None else (1, 2))
    except UnclearColumnsError as error:
        chosen = [table.columns[LETTERS.index(letter) - 1] for letter in error.choices[0].columns]
        raise WarlabError(
            f"Which of the columns {quote(list(table.columns))} are the two players' scores?"
            f" {error.reason}\n"
            f"If the scores are {error.choices[0].sample} and so on, give this:\n"
            f"    table[{chosen}]{'.to_numpy()' if table.shape[1] == 2 else ''}"
        ) from None
    if bad := sheet.with_status(Status.SUSPECT, Status.IMPOSSIBLE):
        labels = table.index[[row.line - 1 for row in bad]].tolist()
        advice = f"To leave out the doubtful rows, give this:\n    table.drop(index={labels})"
        if len(labels) > MAX_ROWS_NAMED:
            advice = f"{len(labels):,} rows are doubtful, so these may not be classroom scores."
        raise WarlabError(
            f"Row {quote(labels[0])} of the table, {quote(bad[0].text)}, {bad[0].reason}."
            " If every row is a real game, give the two score columns with .to_numpy() added."
            f" {advice}"
        )
    return [list(row.score) for row in sheet.with_status(Status.COUNTED)]


def own_headings(given: Any) -> list[str]:
    """Return a two-column DataFrame's headings, player 1's first, for a chart to use as names.

    The result is empty if the headings only mean "player 1" and "player 2", or say nothing.
    """
    if not is_frame(given) or given.shape[1:] != (2,):
        return []
    headings = [str(heading) for heading in _in_player_order(given).columns]
    nameless = headings == ["0", "1"] or headings[0] == headings[1]
    return [] if nameless or all(map(_means_a_player, headings)) else headings


def _means_a_player(heading: str) -> bool:
    """True of "Score 2", "P2" and "Computer", but not of "Rule 2", "B" or "Points with jokers"."""
    title = as_words(heading)
    return bool(PLAYER.search(title) or (SCORE.search(title) and re.search(r"\b[12]\b", title)))


def _in_player_order(table: Any) -> Any:
    """Swap the columns of a two-column DataFrame if its headings put player 2 first."""
    heading = Row(0, [str(heading) for heading in table.columns])
    return table.iloc[:, list(player_1_first((0, 1), heading))] if table.shape[1] == 2 else table


def _plain_rows(table: Any) -> list[list[Any]]:
    """Return the rows as lists of Python values, with NaN for every kind of missing value."""
    rows: list[list[Any]] = table.astype(object).where(table.notna(), math.nan).to_numpy().tolist()
    return rows


def _as_text(value: object) -> str:
    return "" if isinstance(value, float) and math.isnan(value) else " ".join(str(value).split())
