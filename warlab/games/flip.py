"""Who wins a flip of two cards, allowing for low aces, jokers, Windmills and `beats`."""

from warlab.cards import ACE, JOKER, WINDMILL
from warlab.history import NOBODY
from warlab.rules import PointsRules, WarRules


def higher(first: int, second: int) -> int:
    """1 if the first number is higher, 2 if the second is, and NOBODY if they are equal."""
    if first > second:
        return 1
    if second > first:
        return 2
    return NOBODY


def who_wins(rules: PointsRules | WarRules, rank1: int, rank2: int) -> int:
    """The player whose card wins a flip, 1 or 2, or NOBODY for a tie."""
    if WINDMILL in (rank1, rank2):  # an extra card of Dutch War, which always makes a tie
        return NOBODY

    # The usual way. `beats` is None unless you give a rule of your own, and jokers ignore that.
    if rules.beats is None or JOKER in (rank1, rank2):
        return higher(worth(rank1, rules.aces), worth(rank2, rules.aces))

    # Your own rule: a function that says whether its first rank beats its second.
    if rules.beats(rank1, rank2):
        return 1
    if rules.beats(rank2, rank1):
        return 2
    return NOBODY


def worth(rank: int, aces: str) -> int:
    """What a card is worth: its rank, except that a low ace is worth 1."""
    if rank == ACE and aces == "low":
        return 1
    return rank
