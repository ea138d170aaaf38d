"""A game's rounds as the columns of a spreadsheet."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warlab.history import Round


def round_columns(history: Sequence[Round]) -> dict[str, NDArray[Any]]:
    """Return an array for each column. The columns are the same under all rules."""
    rows = [round_row(played) for played in history]
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


def round_row(played: Round) -> dict[str, object]:
    """Return one round as a dict from column name to value."""
    card1, card2 = played.showing(1), played.showing(2)
    return {
        "round": played.number,
        "card1": str(card1),
        "card2": str(card2),
        "winner": played.winner,
        "score1": played.score[0],
        "score2": played.score[1],
        "rank1": card1.rank,
        "rank2": card2.rank,
        "wars": played.wars,
        "cards": len(played.table),
        "reason": str(played.reason),
        "wind_turned": played.wind_turned,
    }
