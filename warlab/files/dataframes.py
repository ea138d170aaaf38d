"""A pandas Series or DataFrame of a user's own games, read by its headings."""

from typing import Any

from warlab.errors import WarlabError, quote
from warlab.files.headings import PLAYER, SCORE, in_order, words

COUNTED = {"count", "proportion", "size"}  # what pandas calls a column that says how many


def is_frame(given: object) -> bool:
    """Is this a Series or a DataFrame? Asking pandas itself would load it."""
    return hasattr(given, "iloc")


def frame_rows(given: Any, most_columns: int) -> list[list[Any]]:
    """A row of numbers for each game, with player 1's first."""
    table = given.to_frame() if given.ndim == 1 else given
    titles = [words(str(heading)) for heading in table.columns]
    index = words(" ".join(str(name) for name in table.index.names if name is not None))
    grouped = index and (titles in (["0"], [index]) or SCORE.search(index))  # as by groupby
    if grouped or COUNTED.intersection(titles):
        raise WarlabError(
            "Are these counts of games, as from value_counts()? Then give the numbers that were"
            " counted, one for each game. If there is a row for each game, add .to_numpy()."
        )
    if not 1 <= len(titles) <= most_columns:
        raise WarlabError(
            f"Which of the columns {quote(list(table.columns))} do you mean? Give one,"
            ' like table["rounds"], or both scores, like table[["score1", "score2"]].'
            " To compare columns in a chart, give dict(table)."
        )
    if table.isna().any(axis=None):
        raise WarlabError("Some games have an empty cell. To leave them out, add .dropna().")
    rows: list[list[Any]] = _player_1_first(table).to_numpy().tolist()
    return rows


def own_headings(given: Any) -> list[str]:
    """The headings of a DataFrame of two columns, unless they just mean players 1 and 2."""
    if not is_frame(given) or given.shape[1:] != (2,):
        return []
    headings = [str(heading) for heading in _player_1_first(given).columns]
    nameless = headings == ["0", "1"] or headings[0] == headings[1]
    return [] if nameless or all(map(_means_a_player, headings)) else headings


def _player_1_first(table: Any) -> Any:
    titles = [words(str(heading)) for heading in table.columns]
    return table.iloc[:, list(in_order(tuple(range(len(titles))), titles))]


def _means_a_player(heading: str) -> bool:
    """True of "Score 2", "P2" and "Computer", but not of "Rule 2", "B" or "Points with jokers"."""
    title = words(heading)
    if SCORE.search(title):
        return bool(PLAYER.search(title))
    return any(found[0] not in ("", "1", "2", "a", "b") for found in PLAYER.finditer(title))
