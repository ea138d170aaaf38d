"""The scores of games played with real cards, from a class's spreadsheet."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, product
from os import PathLike

import numpy as np

from warlab.errors import WarlabError, friendly_call_errors, quote, true_or_false
from warlab.exact.score_distribution import points
from warlab.files.disk import as_path, read_bytes
from warlab.files.footers import Entry, doubts
from warlab.files.headings import PLAYER, SCORE, in_order, words
from warlab.files.tables import Row, column_name, find_column, read_rows, whole
from warlab.rules import PointsRules, Rules, as_rules
from warlab.simulation.counts import Counts, count_scores
from warlab.simulation.result_table import GameRows

# What headings and labels say, once `words` has set their words apart.
DERIVED = re.compile(r"\b(total|sum|summe|diff|difference)\b|^(result|ergebnis)$")
OTHER = re.compile(
    r"\b(ties|draws|wars|winner|time|timestamp|uhrzeit|date|id)\b"
    r"|^(no|nr|pair|group|table|game|row)s?(id|no|nr|num|number)?\b|^team ?(no|nr|num|number)?$"
)
SUMMARY = re.compile(
    r"(total|average|mittelwert|moyenne|promedio|\b(avg|mean|median)|^(sum|summe|lowest|example))"
    r"s?($| (score|points|of|for|per|rounded)\b)|^e g\b"
)

BOTH_SCORES = re.compile(r"(?:^|[^\d\s/-] )(\d{1,3})(?: ?[-–:] ?| to | )(\d{1,3})$")
DATE = re.compile(r"\d\d?(-|\. )[^\W\d]{3,4}\.?$|[^\W\d]{3}[- ]\d\d$|\d+([-/.:])\d+\2\d+")
DECIMAL = re.compile(r"\d{1,9}([.,]\d+)?")
MISTYPED = re.compile(rf"\d+ ?[-–:]|{DATE.pattern}")
HOW_TO_CHOOSE = """Say which, with columns=("player 1's", "player 2's") or columns="both in one"."""
COUNTED = "It was counted as a game. If it isn't one, delete that row."
RARE = 1e-5  # the chance of a score that a class will hardly see
MAX_NAMED = 10

Columns = tuple[int, ...]  # player 1's and player 2's, or one that holds both scores
Chances = dict[tuple[int, ...], float]


@dataclass(frozen=True, eq=False, repr=False)
class ClassScores:
    """What `load_scores` returns. `plot_scores`, `plot_wins` and `exact.verdict` take it."""

    score: GameRows  # a row for each game: player 1's points, and player 2's
    rules: Rules
    skipped: tuple[str, ...]  # a sentence on each row that was left out
    _source: tuple[str, ...] = ()  # where the scores were found, and any doubts about them

    @property
    def counts(self) -> Counts:
        """The outcomes and the histograms."""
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
) -> ClassScores:
    """Read the two scores of each game from a CSV or Excel sheet; other columns are ignored.

    A row with an impossible score is an error that names it. With `skip_bad=True` it is left
    out instead, and named in the result's `skipped`. If it isn't clear where the scores are,
    the error asks for `sheet`, or for `columns`: two headings or letters, player 1's first.
    A last row that may be a summary, but may be a game, is counted with a warning.

    >>> wl.load_scores(wl.data_file("class_scores.csv")).score.shape
    (30, 2)
    """
    rules = as_rules(rules)
    if not isinstance(rules, PointsRules):
        raise WarlabError('load_scores is for points rules, such as "classroom".')
    file, chances = as_path(path), _chances(rules)
    rows = read_rows(read_bytes(file), file.name, sheet)
    heading = _heading(rows, file.name)
    chosen = _score_columns(heading, rows, columns, chances, file.name)
    entries, notes = _entries(rows, heading, chosen, chances)
    doubted = doubts(entries)
    scores, bad, unsure = [], [], []
    for row, _, _ in entries:
        score, doubt = _score(row, chosen), doubted.get(row.line)
        if doubt and doubt.sure:
            notes.append(f"{_named(row)} {doubt.reason}, so it is not a game.")
        elif score in chances:
            scores.append(score)
            if doubt:
                unsure.append(f"{_named(row)} {doubt.reason}. {COUNTED}")
        else:
            problem = "is impossible" if score else "doesn't have two scores"
            bad.append(f"{_named(row)} {problem}.{_advice([row.cell(c) for c in chosen])}")
    titles = " and ".join(f"column {quote(column_name(heading, column))}" for column in chosen)
    source = f"The scores are from {titles} of {file.name}, starting at line {heading.line + 1}."
    if not scores or (bad and not true_or_false("skip_bad", skip_bad)):
        more = [f"And {len(bad) - MAX_NAMED} more."] if len(bad) > MAX_NAMED else []
        fix = "add skip_bad=True" if len(scores) >= len(bad) > 0 else "check rules= and columns="
        lines = [source, *(bad or notes)[:MAX_NAMED], *more, f"Mend the sheet, or {fix}."]
        raise WarlabError("\n".join(lines))
    for sentence in unsure:
        warnings.warn(sentence, stacklevel=3)  # the user's line, beyond friendly_call_errors
    return ClassScores(np.array(scores, dtype=np.int64), rules, (*bad, *notes), (source, *unsure))


def _entries(
    rows: list[Row], heading: Row, chosen: Columns, chances: Chances
) -> tuple[list[Entry], list[str]]:
    """The rows that should be games, and a sentence on each row that plainly isn't one."""
    entries, notes = [], []
    for row in rows:
        score, cells = _score(row, chosen), [row.cell(column) for column in chosen]
        if row == heading or (row < heading and not any(map(_numbers, cells))):
            continue  # the headings, or a title
        is_heading = row.cells == heading.cells or (row == rows[0] and cells == ["1", "2"])
        # A label like "Total" stands before the scores, or in the only cell after them.
        labels = row.cells[: min(chosen)] or (row.cells if len(row.cells) <= 3 else [])
        likely = chances.get(score, 0) > RARE
        if row < heading or is_heading or any(SUMMARY.search(words(text)) for text in labels):
            notes.append(f"{_named(row)} is a heading or a summary, not a game.")
        elif not any(cells) or (score == (0, 0) and not likely):
            notes.append(f"{_named(row)} has no scores.")
        else:
            decimals = tuple(float(c.replace(",", ".")) for c in cells if DECIMAL.fullmatch(c))
            entries.append(Entry(row, decimals if len(decimals) == 2 else score, likely))
    return entries, notes


def _named(row: Row) -> str:
    return f"Line {row.line}, {quote(', '.join(filter(None, row.cells)))},"


@lru_cache(8)
def _chances(rules: PointsRules) -> Chances:
    """The possible scores, with their chances. With no exact answer, all but 0 to 0 get 1."""
    try:
        return {score: float(chance) for score, chance in points(rules).items()}
    except WarlabError:
        cards = len(rules.deck)
        most = cards if rules.scoring == "cards" else cards // 2
        return {(a, b): min(a + b, 1) for a in range(most + 1) for b in range(most + 1 - a)}


@lru_cache(1000)
def _numbers(cell: str) -> tuple[int, ...]:
    """The one number in a cell, or the two in a cell like "14-10" or "Ana 14 10", or none."""
    if (number := whole(cell)) is not None:
        return (number,)
    both = BOTH_SCORES.search(cell)
    return (int(both[1]), int(both[2])) if both and not SCORE.match(cell.lower()) else ()


def _score(row: Row, columns: Columns) -> tuple[int, ...]:
    """The two scores in these columns, or none."""
    found = [_numbers(row.cell(column)) for column in columns]
    return sum(found, ()) if all(found) and sum(map(len, found)) == 2 else ()


def _advice(cells: list[str]) -> str:
    if any(cell.startswith("=") for cell in cells):
        return " A formula was never calculated: open the file in Excel, and save it again."
    if any(map(DATE.match, cells)):
        return " A spreadsheet makes a date of a score like 14-10, so type it as 14 to 10."
    return ""


def _heading(rows: list[Row], name: str) -> Row:
    """The row of headings; those above it are titles. An empty row if there are none."""
    games = [row for row in rows if sum(len(_numbers(cell)) for cell in row.cells) >= 2]
    if not games:
        advice = _advice([row.cells[-1] for row in rows]) or " Put each in a column of its own."
        raise WarlabError(f"{name} has no row with two scores.{advice}")
    games = [row for row in games if len(row.cells) > 1] or games  # a lone "3-4" may be a title
    used = {c for row in games for c, cell in enumerate(row.cells) if _numbers(cell)}
    fits = []
    for row in rows[: rows.index(games[0]) + 5]:
        cells = [row.cell(c) for c in used if row.cell(c)]
        named = sum(bool(SCORE.search(cell.lower())) for cell in cells)
        players = sum(bool(PLAYER.search(words(cell))) for cell in cells)
        is_text = not any(_numbers(cell) or MISTYPED.match(cell) for cell in cells)
        if (row < games[0] and is_text) or (row < games[-1] and named >= 2):
            # Of equal rows the first wins; but a lone cell is a title, if another follows.
            place = -row.line if len(row.cells) > 1 else row.line
            fits.append(((len(cells), named, players, place), row))
    return max(fits)[1] if fits else Row(0, [])


def _score_columns(
    heading: Row, rows: list[Row], given: object, chances: Chances, name: str
) -> Columns:
    """The columns that were given, or else those of the sheet's only reasonable reading."""
    body = [row for row in rows if row > heading]
    width = max(len(row.cells) for row in body)
    if given is not None:
        names = given if isinstance(given, tuple | list) else [given]
        chosen = tuple(find_column(column, heading, width) for column in names)
        if len(chosen) not in (1, 2) or len(set(chosen)) < len(chosen):
            raise WarlabError("columns must be two headings or letters, or one for both scores.")
        return chosen

    def looks_played(way: Columns) -> bool:  # seats, like 1-2 and 3-4, don't
        scores = [score for row in body if (score := _score(row, way))]
        return 2 * sum(chances.get(score, 0) > RARE for score in scores) >= max(len(scores), 1)

    def merit(way: Columns) -> tuple[int, int]:  # games that look played, then players named
        games = sum(chances.get(_score(row, way), 0) > RARE for row in body)
        return games, sum(bool(titles[c] and PLAYER.search(titles[c])) for c in way)

    titles = [words(heading.cell(c)) for c in range(width)]
    cells = [[row.cell(c) for row in body if row.cell(c)] for c in range(width)]
    sizes = [_scores_in_a_cell(cells[c], titles[c]) for c in range(width)]
    named = [c for c in range(width) if sizes[c] and SCORE.search(titles[c])]
    likely = [c for c in range(width) if sizes[c]]
    likely = [c for c in likely if sizes[c] == 1 or c in named or looks_played((c,))]
    telling = [c for c in likely if c in named or PLAYER.search(titles[c])]
    for columns in (named, telling if named else likely):  # so "Score" never pairs with "Age"
        ways = [*combinations(columns, 1), *combinations(columns, 2)]
        ways = [in_order(way, titles) for way in ways if sum(sizes[c] for c in way) == 2]
        readings = {tuple(_score(row, way) for row in body) for way in ways[:3]}
        clear = len(ways) < 3 and len(readings) == 1  # "14-10" may stand beside 14 and 10
        if clear and (looks_played(ways[0]) or sorted(ways[0]) == telling == likely):
            # "Predicted score" and "Your score" make a poorer pair than that and "Computer".
            others = [c for c in likely if c not in ways[0] and sizes[c] == 1]
            rivals = [merit(pair) for pair in product(ways[0], others)]
            if max(rivals, default=(0, 0)) <= merit(ways[0]):
                return ways[0]
    lines = [f"It isn't clear which columns of {name} are the two scores. It has:"]
    for c in (c for c in range(width) if any(map(_numbers, cells[c]))):
        lines.append(f'  "{column_name(heading, c)}", with {", ".join(map(quote, cells[c][:3]))}')
    raise WarlabError("\n".join([*lines, HOW_TO_CHOOSE]))


def _scores_in_a_cell(cells: list[str], title: str) -> int:
    """Does a column hold one player's scores (1), both players' (2), or something else (0)?"""
    sizes = [len(_numbers(cell)) or int(cell.startswith("=")) for cell in cells]
    size = max((2, 1), key=sizes.count)
    if size not in sizes or (size == 1 and DERIVED.search(title) and not PLAYER.search(title)):
        return 0
    if SCORE.search(title) or (size == 2 and title.startswith("game")):
        return size
    numbers = [number for cell in cells if (number := whole(cell)) is not None]
    counts_rows = numbers in [list(range(first, first + max(len(numbers), 3))) for first in (0, 1)]
    return 0 if OTHER.search(title) or counts_rows or 2 * sizes.count(size) < len(cells) else size
