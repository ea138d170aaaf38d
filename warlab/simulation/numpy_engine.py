"""Dealing and playing many games at once with NumPy arrays, which needs no compiler.

It can deal under any rules, for `Results.dealt_ranks`. It can play only the points game, and does
so when the fast engine isn't available.
"""

from typing import Any

import numpy as np

from warlab.games.dealing import Dealer
from warlab.games.flip import who_wins
from warlab.randomness import GOLDEN, SMALL_PILE
from warlab.rules import PointsRules
from warlab.simulation import result_table as column
from warlab.simulation.result_table import IntArray


def mix(words: Any) -> Any:
    """Apply `randomness.mix` to each element of a uint64 array."""
    words = (words ^ words >> 30) * np.uint64(0xBF58476D1CE4E5B9)
    words = (words ^ words >> 27) * np.uint64(0x94D049BB133111EB)
    return words ^ words >> 31


def deal(dealer: Dealer, seed: int, indexes: IntArray) -> tuple[Any, Any]:
    """Deal the games with these numbers, and return both hands' ranks as `hand[place, game]`."""
    count, games = len(indexes), np.arange(len(indexes))
    streams = mix(np.uint64(seed) + (indexes + 1).astype(np.uint64) * np.uint64(GOLDEN))
    ranks = [np.array(pile.ranks, np.uint8) for pile in dealer.piles]
    piles: list[Any] = [np.tile(pile[:, np.newaxis], count) for pile in ranks]
    # This is the Fisher–Yates shuffle of `Stream.shuffled`, done for all the games together.
    for pile in piles if dealer.shuffle else []:
        cards = pile.reshape(-1)
        for step, i in enumerate(range(len(pile) - 1, 0, -1)):
            # One random word serves for six steps, or for three in a big pile.
            if step % (6 if len(pile) <= SMALL_PILE else 3) == 0:
                streams += np.uint64(GOLDEN)
                words = mix(streams)
                high, low = words >> 32, words & 0xFFFFFFFF
            # j, the place to swap with, is the part of word * (i + 1) above the lowest 64 bits.
            # NumPy has no 128-bit integers, so each word's two halves are multiplied separately.
            low *= i + 1
            high *= i + 1
            high += low >> 32
            j = high >> 32
            low &= 0xFFFFFFFF
            high &= 0xFFFFFFFF
            others = j.view(np.int64) * count + games  # the index of pile[j, game] in `cards`
            pile[i], cards[others] = cards[others], pile[i].copy()
    return dealer.split(piles)


def play_points(rules: PointsRules, dealer: Dealer, seed: int, games: range) -> IntArray:
    """Play the points games with these numbers, and return their result table."""
    # Who wins each possible flip. For the ranks a and b, it is at index 16 * a + b.
    winners = np.array([who_wins(rules, a, b) for a in range(16) for b in range(16)], np.int8)
    hand1, hand2 = deal(dealer, seed, np.arange(games.start, games.stop, dtype=np.int64))
    # Each of these has an element for every game. Multiplying by a comparison acts as an `if` for
    # each game: `stake * (winner == 1)` is the stake where player 1 won, and 0 elsewhere.
    score1, score2, stake, lowest, highest, last_sign, changes = np.zeros((7, len(games)), np.int16)
    for card1, card2 in zip(hand1, hand2, strict=True):
        winner = winners.take(16 * card1 + card2)
        stake = stake + 2 if rules.scoring == "cards" else np.ones_like(stake)
        score1 += stake * (winner == 1)
        score2 += stake * (winner == 2)
        stake *= winner == 0  # the stake carries over only after a tie
        lead = score1 - score2
        lowest, highest = np.minimum(lowest, lead), np.maximum(highest, lead)
        changes += np.sign(lead) * last_sign < 0  # add 1 where the other player now leads
        last_sign = np.sign(lead) + last_sign * (lead == 0)  # the sign of the last nonzero lead

    table = np.zeros((column.ALL_COLUMNS, len(games)), np.int64)
    table[column.WINNER] = (score1 > score2) + 2 * (score2 > score1)
    table[column.ROUNDS] = table[column.FLIPS] = len(hand1)
    table[column.SCORE1], table[column.SCORE2] = score1, score2
    table[column.ENDING] = np.where(score1 == score2, column.DRAW, column.WIN)
    table[column.COMEBACK] = -lowest * (score1 > score2) + highest * (score2 > score1)
    table[column.LEAD_CHANGES] = changes
    return table
