"""The result table, in which an engine reports many games. In `simulation`, "table" means this.

It is an integer array, stored one column after another, so `table[ROUNDS, 5]` is the length of the
sixth game.

For an unfinished game, the columns say how far it got, and its winner is 0.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from warlab.cards import ACE
from warlab.history import Ending, Game
from warlab.rules import PointsRules

IntArray: TypeAlias = NDArray[np.int64]

WINNER, ROUNDS, FLIPS, WARS, SCORE1, SCORE2, ENDING = range(7)
DOUBLE_WARS, DEEPEST_WAR, ACES_CAPTURED, COMEBACK, LEAD_CHANGES = range(7, 12)
PLAIN_COLUMNS, ALL_COLUMNS = 7, 12  # how many columns `simulate` needs, and how many `tally` needs

# The ENDING column holds an index into ENDINGS. A game is finished if that is DRAW or less.
ENDINGS = (Ending.WIN, Ending.DRAW, Ending.CYCLE, Ending.CUT_OFF)
WIN, DRAW, CYCLE, CUT_OFF = range(4)


def table_of(games: Iterable[Game]) -> IntArray:
    """Make the result table of games from `warlab.games`. The other engines must match it."""
    return np.array([_plain_columns(game) + _statistics(game) for game in games], dtype=np.int64).T


def _plain_columns(game: Game) -> list[int]:
    ending = ENDINGS.index(game.ending)
    return [game.winner, game.rounds, game.flips, game.wars, *game.score, ending]


def _statistics(game: Game) -> list[int]:
    wars = [played for played in game.history if played.wars]
    double_wars = sum(played.wars >= 2 for played in wars)
    deepest_war = max((played.wars for played in wars), default=0)
    aces_captured = sum(
        laid.card.rank == ACE and played.winner not in (0, laid.player)
        for played in wars
        for laid in played.table
    )

    # The lead is player 1's score minus player 2's. A comeback is the most that the winner trailed.
    leads = [0 if isinstance(game.rules, PointsRules) else len(game.hand1) - len(game.hand2)]
    leads += [played.score[0] - played.score[1] for played in game.history]
    comeback = max(0, [0, -min(leads), max(leads)][game.winner])
    lead_changes = sum(a * b < 0 for a, b in pairwise(lead for lead in leads if lead))
    return [double_wars, deepest_war, aces_captured, comeback, lead_changes]
