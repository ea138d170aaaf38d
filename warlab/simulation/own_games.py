"""Reading a user's own games from a list, an array, a Counter or a pandas Series."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warlab.errors import WarlabError, quote, whole_number
from warlab.rules import PointsRules
from warlab.simulation.counts import Counts, count_points_games

MAX_NUMBER = 1_000_000_000
COUNT_HEADINGS = {"count", "proportion", "size"}  # pandas' names for a column of counts
MEASUREMENT_HEADING = re.compile("score|point|rounds|flips|length", re.IGNORECASE)


def built_in_counts(games: object) -> Counts | None:
    """Return the counts of a Results, a Totals or a class's scores, and None for anything else."""
    counts = games if isinstance(games, Counts) else getattr(games, "counts", None)
    return counts if isinstance(counts, Counts) else None


def count_own_games(
    given: Any, widths: Collection[int], wanted: str, *, lowest: int = -MAX_NUMBER
) -> Counts:
    """Count games that are given as plain numbers.

    Args:
        given: A number or a pair of numbers for each game, or a Counter of them. A game that is
            None or NaN didn't finish.
        widths: How many numbers a game may have: 1, 2 or either.
        wanted: The words that follow "a list of" in the error message, such as "scores".
        lowest: The lowest number allowed. A score in a user's own game may be negative.

    Returns:
        The counts. The real rules are unknown, so they are given as the classroom rules, and every
        unfinished game is counted in `cut_offs`. Pairs of numbers go into `by_score`. A single
        number could be a score or a length, so it is stored both ways: in `by_rounds`, and in
        `by_score` as the score of both players.
    """
    rows = _as_rows(list(given) if isinstance(given, Counter) else given)
    if not rows.size:
        raise WarlabError("There are no games: the list is empty. Append each game to it.")
    if rows.dtype.kind not in "iuf" or rows.ndim != 2 or rows.shape[1] not in widths:
        raise WarlabError(
            f"This needs many games, from simulate, tally or load_scores, or a list of {wanted};"
            f' not {quote(given)}. To compare several, name them: {{"ours": a, "theirs": b}}.'
        )
    times = np.ones(len(rows), np.int64)
    if isinstance(given, Counter):
        times[:] = [whole_number("Each count", n, 1, 10**15) for n in given.values()]
    finished = ~np.isnan(rows).all(axis=1)
    for number in np.unique(rows[finished]).tolist():
        whole_number("Each number in the list", number, lowest, MAX_NUMBER)

    by_score: Counter[tuple[int, int]] = Counter()
    for row, games in zip(rows[finished].tolist(), times[finished].tolist(), strict=True):
        by_score[int(row[0]), int(row[-1])] += games
    rules = PointsRules()
    counts = count_points_games(rules, rules.deck, 0, by_score)
    by_rounds = counts.by_one_score(0) if rows.shape[1] == 1 else Counter()
    unfinished = int(times[~finished].sum())
    return replace(counts, by_rounds=by_rounds, by_flips=Counter(), cut_offs=unfinished)


def is_frame(given: object) -> bool:
    """Return whether this is a pandas Series or DataFrame, without importing pandas."""
    return hasattr(given, "iloc")


def refuse_counts(frame: Any) -> None:
    """Raise WarlabError if a Series or DataFrame seems to hold counts, not a row for each game."""
    table = frame.to_frame() if frame.ndim == 1 else frame
    headings = [str(heading).lower() for heading in table.columns]
    index_name = " ".join(str(name) for name in table.index.names if name is not None).lower()
    # Series(Counter(...)) and groupby(...).size() have no name, so their heading is "0". What gives
    # them away is the index: it holds the values that were counted, in place of row numbers.
    row_numbers = (set(range(start, start + len(table))) for start in (0, 1))
    indexed_by_values = headings == ["0"] and (
        index_name or (table.index.dtype.kind in "if" and set(table.index) not in row_numbers)
    )
    # An index that is named after the column, or after a score or a length, comes from grouping.
    grouped = headings == [index_name] or MEASUREMENT_HEADING.search(index_name)
    if indexed_by_values or grouped or COUNT_HEADINGS.intersection(headings):
        raise WarlabError(
            "Are these counts of games, as from value_counts()? Then give the numbers that were"
            " counted, one for each game. If there is a row for each game, add .to_numpy()."
        )


def _as_rows(given: Any) -> NDArray[Any]:
    """Return an array with a row for each game, and NaN for None. The caller checks its type."""
    if is_frame(given):
        refuse_counts(given)
        if given.shape[1:] not in [(), (1,)]:
            raise WarlabError(
                f"Which of the columns {quote(list(given.columns))} do you mean? Give one, like"
                ' table["rounds"]. To compare the columns, give dict(table).'
            )
        given = given.astype(object).where(given.notna(), None)
    try:
        rows = np.asarray(given)
        if rows.dtype == object:  # replace each None by NaN, and let NumPy choose the type again
            rows = np.asarray(np.where(np.equal(rows, np.array(None)), np.nan, rows).tolist())
    except (TypeError, ValueError):  # such as rows of unequal lengths
        return np.asarray(None)
    return rows[:, np.newaxis] if rows.ndim == 1 else rows
