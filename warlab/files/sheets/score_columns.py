"""Choosing the columns of a sheet that hold the scores, by how well their numbers fit the game."""

from collections import Counter
from itertools import combinations
from math import lgamma, log
from statistics import fmean
from typing import NamedTuple

from warlab.errors import WarlabError
from warlab.files.csv_and_xlsx import LETTERS, Row, column_name, find_column
from warlab.files.sheets.headings import OPPONENT, as_words, player_1_first, says_player, says_score
from warlab.files.sheets.score_cells import Columns, Score, numbers_in, score_in
from warlab.files.sheets.suspect_rows import NEARLY_IMPOSSIBLE, NOT_A_GAME, ScoreChances

CLEAR_LEAD = 1000  # the best columns must be this many times likelier than the next best
# Columns can be the scores only if a typical score in them has at least this probability. "Typical"
# is the geometric mean over the rows, which is about 0.02 for real classroom games.
PLAUSIBLE = 0.001
ONE_SIDED_GAMES = 10  # in this many fair games, each player almost always loses at least once
SAMPLE_ROWS = 200  # a longer sheet is judged by about this many evenly spaced rows
# A wide sheet has many pairs of columns to try. Fewer rows are then sampled, so that the number of
# rows times the number of pairs stays below about this.
MAX_SCORES = 200_000
MAX_CHOICES = 10  # the most choices of columns that the user is offered

NONE_FITS = (
    "No columns look like the scores of real games. Each row must hold both scores of one game."
)
SEVERAL_FIT = "More than one choice of columns could be the scores."
HEADINGS_DISAGREE = (
    "The headings and the numbers point to different columns."
    " Each row must hold both scores of one game."
)
ONE_SIDED = (
    "One side never loses. Were the scores recorded as winner and loser? Then the sheet doesn't"
    " say who won: record player 1's score first, whoever wins."
)


class ColumnChoice(NamedTuple):
    """One way to read a sheet, offered to the user when the columns are unclear."""

    columns: tuple[str, ...]  # the columns' letters, player 1's first
    headings: tuple[str, ...]  # their headings, which may be names; a letter if there is none
    sample: str  # the first scores, such as "14 to 10, 9 to 15"

    @property
    def label(self) -> str:
        """A description for a list of choices. It holds no names."""
        return f"{' and '.join(self.columns)}: {self.sample}"


class UnclearColumnsError(WarlabError):
    """The user must choose the score columns. Each caller words the question in its own way.

    Attributes:
        reason: Why the columns couldn't be chosen. It never quotes the sheet.
        choices: The ways to read the sheet, likeliest first.
    """

    def __init__(self, reason: str, choices: list[ColumnChoice]) -> None:
        super().__init__(reason)
        self.reason, self.choices = reason, choices


def named_columns(given: object, heading: Row, rows: list[Row]) -> Columns | None:
    """Look up the headings or letters that the user gave as `columns=`, if any."""
    if given is None:
        return None
    width = max(len(row.cells) for row in rows)
    names = given if isinstance(given, tuple | list) else [given]
    columns = tuple(find_column(name, heading, width) for name in names)
    if len(columns) not in (1, 2) or len(set(columns)) < len(columns):
        raise WarlabError("columns must be two headings or letters, or one for both scores.")
    return columns


def choose_columns(heading: Row, rows: list[Row], chances: ScoreChances) -> Columns:
    """Return the columns whose numbers are clearly the likeliest scores, player 1's first.

    Raises:
        UnclearColumnsError: If no columns fit, none stand out, or one side never loses.
    """
    games = [
        row for row in rows if row > heading and not NOT_A_GAME.fullmatch(as_words(row.cells[0]))
    ]
    games = games[:: len(games) // SAMPLE_ROWS + 1]
    candidates = [player_1_first(columns, heading) for columns in _candidates(games)]
    games = games[:: len(games) * len(candidates) // MAX_SCORES + 1]
    scores = {columns: tuple(score_in(row, columns) for row in games) for columns in candidates}
    fit = {columns: _log_likelihood(scores[columns], chances) for columns in candidates}
    ranked = sorted(candidates, key=lambda columns: -fit[columns])

    def question(reason: str, first: list[Columns]) -> WarlabError:
        """Make the error that asks the user to choose, with the `first` choices at the top."""
        offered = list(dict.fromkeys(first + ranked))[:MAX_CHOICES]
        choices = [_as_choice(columns, heading, scores[columns]) for columns in offered]
        return UnclearColumnsError(reason, choices) if choices else WarlabError(NONE_FITS)

    # The columns whose headings mention a score, a player or an opponent.
    score_titles = {c for c, title in enumerate(heading.cells) if says_score(title)}
    player_titles = {c for c, title in enumerate(heading.cells) if says_player(title)}
    opponent_titles = {
        c for c, title in enumerate(heading.cells) if OPPONENT.search(as_words(title))
    }
    # The candidates that look like scores from their headings alone.
    headed = {columns for columns in ranked if set(columns) <= score_titles | opponent_titles}

    # A mostly empty column isn't the scores, even if one of its notes says "14-10 at the end".
    filled = {columns: sum(map(bool, scores[columns])) for columns in candidates}
    enough = max(filled.values(), default=0) / 3
    in_use = [columns for columns in ranked if filled[columns] >= enough or columns in headed]
    best = [columns for columns in in_use if is_plausible(scores[columns], chances)]
    if chances.exact:
        best = [columns for columns in best if fit[best[0]] - fit[columns] < log(CLEAR_LEAD)]
    # If the numbers don't point to exactly one set of scores, let the headings decide. Candidates
    # with the same scores count as one, as when a sheet has "14-10" as well as 14 and 10.
    if len({scores[columns] for columns in best}) != 1:
        by_heading = [columns for columns in best or ranked if columns in headed]
        if len(by_heading) != 1:
            # Offer first the columns in which both sides lose, and whose headings name players.
            best.sort(
                key=lambda c: (_is_one_sided(scores[c], chances), not set(c) <= player_titles)
            )
            raise question(SEVERAL_FIT if best else NONE_FITS, best)
        best = by_heading
    # Other numbers, such as ages, can look like scores. So ask the user if the best candidate pairs
    # a "Score" column with one like "Age", or if it was preferred to columns like "Score 1".
    passed_over = [c for c in ranked if c in headed and set(c) & score_titles & player_titles]
    if headed.isdisjoint(best) and (passed_over or set(best[0]) & score_titles):
        raise question(HEADINGS_DISAGREE, passed_over + best)
    if _is_one_sided(scores[best[0]], chances):
        raise question(ONE_SIDED, best)
    return best[0]


def _is_one_sided(scores: tuple[Score, ...], chances: ScoreChances) -> bool:
    """Does one side never lose, in too many games for that to be chance?"""
    played = [score for score in scores if score in chances.by_score]
    both_lose = any(a < b for a, b in played) and any(b < a for a, b in played)
    return len(played) >= ONE_SIDED_GAMES and not both_lose


def is_plausible(scores: tuple[Score, ...], chances: ScoreChances) -> bool:
    """Could these be the scores of real games, allowing for a few typing mistakes?"""
    readable = [_log_chance(score, chances) for score in scores if score]
    return bool(readable) and fmean(readable) >= log(PLAUSIBLE)


def _candidates(rows: list[Row]) -> list[Columns]:
    """List each pair of columns of numbers, and each column of cells like "14-10"."""
    # Each pair is (a column, how many numbers one of its cells holds). An uncalculated formula
    # counts as one number, so that its column can be chosen and the user is told about the formula.
    kinds = {
        (column, len(numbers_in(cell)) or int(cell.startswith("=")))
        for row in rows
        for column, cell in enumerate(row.cells)
    }
    singles, doubles = (sorted(c for c, numbers in kinds if numbers == n) for n in (1, 2))
    return [*combinations(singles, 2), *combinations(doubles, 1)]


def _log_chance(score: Score, chances: ScoreChances) -> float:
    """The log of a score's probability, with a minimum so that one typo can't rule out a column."""
    return log(max(chances.by_score.get(score, 0), NEARLY_IMPOSSIBLE))


def _log_likelihood(scores: tuple[Score, ...], chances: ScoreChances) -> float:
    """Measure how well these scores fit real games. Higher is better.

    This is the log of the multinomial probability of each score occurring as often as it does,
    without a constant that is the same for all columns. lgamma(times + 1) is log(times!), and it
    penalises repeats. Without it, a column of ages and a column of grades that both say 12 in
    every row would beat real games, since 12 to 12 is the likeliest score.
    """
    return sum(
        times * _log_chance(score, chances) - (lgamma(times + 1) if score else 0)
        for score, times in Counter(scores).items()
    )


def _as_choice(columns: Columns, heading: Row, scores: tuple[Score, ...]) -> ColumnChoice:
    first_scores = [f"{a} to {b}" for a, b in filter(None, scores)][:3]
    return ColumnChoice(
        columns=tuple(LETTERS[column] for column in columns),
        headings=tuple(column_name(heading, column) for column in columns),
        sample=", ".join(first_scores) or "no scores",
    )
