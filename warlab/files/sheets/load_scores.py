"""`load_scores`: reading a class's sheet from a file, and wording the errors for an unclear one."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike

import numpy as np
from numpy.typing import NDArray

from warlab.errors import WarlabError, friendly_call_errors, quote, true_or_false, whole_number
from warlab.files import mat_files
from warlab.files.csv_and_xlsx import read_rows
from warlab.files.disk import as_path, read_bytes
from warlab.files.sheets.headings import find_heading_row
from warlab.files.sheets.reader import Sheet, read_sheet
from warlab.files.sheets.score_columns import ColumnChoice, UnclearColumnsError, named_columns
from warlab.files.sheets.suspect_rows import SheetRow, Status
from warlab.rules import PointsRules, Rules, as_rules
from warlab.simulation.counts import Counts, count_scores

MAX_ROWS_NAMED = 10  # in one error message
MAX_CHOICES_NAMED = 4


@dataclass(frozen=True, eq=False, repr=False)
class ClassScores:
    """The games that `load_scores` read. `plot_scores`, `plot_wins` and `exact.verdict` take it.

    Attributes:
        score: An array with a row for each game: player 1's points, and player 2's.
        rules: The rules by which the games were played.
        skipped: A sentence about each row of the sheet that was left out.

    >>> scores = wl.load_scores(wl.data_file("class_scores.csv"))
    >>> len(scores), scores.score[0].tolist()
    (30, [15, 11])
    """

    score: NDArray[np.int64]
    rules: Rules
    skipped: tuple[str, ...]
    _source: tuple[str, ...] = ()  # a sentence that says which columns were read

    @property
    def counts(self) -> Counts:
        """How many games each player won, and how often each score came up."""
        return count_scores(self.rules, self.score)

    def __len__(self) -> int:
        return len(self.score)

    def __repr__(self) -> str:
        from warlab.views.text.summaries import counts_summary

        return counts_summary(self.counts, self._source + self.skipped).text()

    def _repr_html_(self) -> str:
        from warlab.views.text.summaries import counts_summary

        return counts_summary(self.counts, self._source + self.skipped).html()


@friendly_call_errors
def load_scores(
    path: str | PathLike[str],
    *,
    rules: str | Rules = "classroom",
    columns: Sequence[str] | None = None,
    sheet: str | None = None,
    skip_bad: bool = False,
    keep: Iterable[int] = (),
) -> ClassScores:
    """Read the two scores of each game from a CSV or Excel sheet that has a row for each game.

    The score columns are found by their numbers, and other columns are ignored. If the columns
    are unclear, or a row is impossible or suspect, an error says so and shows what to add.
    A suspect row has a nearly impossible score, or seems to summarise the rows above it.

    Args:
        path: The file's name.
        rules: The points rules by which the games were played.
        columns: The headings or letters of the two score columns, player 1's first; or of one
            column that holds both scores, like "14 to 10".
        sheet: The name of the sheet to read, if a workbook has several.
        skip_bad: Whether to leave out impossible and suspect rows, instead of raising an error.
        keep: The line numbers of suspect rows that are real games.

    Returns:
        The scores. Its `skipped` names each row that was left out.

    >>> wl.load_scores(wl.data_file("class_scores.csv")).score.shape
    (30, 2)
    >>> len(wl.load_scores(wl.data_file("class_typos.csv"), skip_bad=True).skipped)
    2
    """
    rules, skip_bad = as_rules(rules), true_or_false("skip_bad", skip_bad)
    if not isinstance(rules, PointsRules):
        raise WarlabError('load_scores is for points rules, such as "classroom".')
    lines = keep if isinstance(keep, Iterable) and not isinstance(keep, str) else [keep]
    kept = {whole_number("Each line in keep", line, 1, 10**7) for line in lines}
    file = as_path(path)
    data = read_bytes(file)
    # Refuse only the binary formats. Octave's text format has no zero bytes, and is read as text.
    if mat_files.SIGNATURE.match(data) and b"\0" in data:
        raise WarlabError(
            f"{file.name} is a MATLAB file. Save the matrix of scores as CSV instead, with your"
            " variable's name for scores: csvwrite('scores.csv', scores)"
        )
    rows = read_rows(data, file.name, sheet)
    heading = find_heading_row(rows, file.name)
    chosen = named_columns(columns, heading, rows)
    try:
        found = read_sheet(rows, heading, rules=rules, columns=chosen, keep=kept)
    except UnclearColumnsError as error:
        raise WarlabError(_question_about_columns(error, file.name)) from None
    games = found.with_status(Status.COUNTED)
    if not_games := kept - {row.line for row in games}:
        raise WarlabError(
            f"Line {min(not_games)} of {file.name} has no possible score, so it can't be kept."
            " Correct the sheet, or take that line out of keep."
        )
    titles = " and ".join(f"column {quote(title)}" for title in found.headings)
    source = f"The scores are from {titles} of {file.name}, starting at line {heading.line + 1}."
    if not games or (found.with_status(Status.SUSPECT, Status.IMPOSSIBLE) and not skip_bad):
        raise WarlabError(f"{source}\n{_question_about_rows(found, kept)}")
    skipped = tuple(_describe(row) for row in found.rows if row.status is not Status.COUNTED)
    return ClassScores(np.array([row.score for row in games], np.int64), rules, skipped, (source,))


def _describe(row: SheetRow) -> str:
    return f"Line {row.line}, {quote(row.text)}, {row.reason}."


def _question_about_columns(error: UnclearColumnsError, name: str) -> str:
    """List the likeliest columns, and end with the argument that chooses the first of them."""

    def argument(choice: ColumnChoice) -> str:
        names = [json.dumps(heading, ensure_ascii=False) for heading in choice.headings]
        return f"columns={names[0]}" if len(names) == 1 else f"columns=({', '.join(names)})"

    choices = error.choices[:MAX_CHOICES_NAMED]
    return "\n".join(
        [
            f"It isn't clear which columns of {name} are the two players' scores. {error.reason}",
            *(f"  {argument(choice)} gives {choice.sample}" for choice in choices),
            "If the first choice gives player 1's and player 2's scores, add this to load_scores:",
            f"    {argument(choices[0])}",
        ]
    )


def _question_about_rows(sheet: Sheet, kept: set[int]) -> str:
    """Name the rows that stopped the sheet from loading, and the ways to go on."""
    bad = sheet.with_status(Status.SUSPECT, Status.IMPOSSIBLE)
    lines = [_describe(row) for row in (bad or sheet.rows)[:MAX_ROWS_NAMED]]
    if len(bad) > MAX_ROWS_NAMED:
        lines.append(f"And {len(bad) - MAX_ROWS_NAMED} more.")
    if len(sheet.with_status(Status.COUNTED)) >= len(bad) > 0:
        lines.append("Correct the sheet, or add skip_bad=True to leave out each row named here.")
    else:  # with so few good rows, the rules or the columns are probably wrong
        lines.append("Correct the sheet, or check rules= and columns=.")
    if suspect := [row.line for row in bad[:MAX_ROWS_NAMED] if row.status is Status.SUSPECT]:
        which = f"line {suspect[0]} is a real game"
        if len(suspect) > 1:
            which = f"lines {', '.join(map(str, suspect))} are real games"
        lines.append(f"If {which}, add this to load_scores:")
        lines.append(f"    keep={sorted([*kept, *suspect])}")
    return "\n".join(lines)
