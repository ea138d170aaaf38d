"""The classroom game: go through the hands once, with a point for each higher card.

A winner is 1, 2, or NOBODY for a tie. A Round notes what happened, and a Laid who laid which card.
"""

from warlab.cards import ACE, JOKER, WINDMILL, Card, Hand
from warlab.history import NOBODY, Laid, Round
from warlab.rules import PointsRules, WarRules


def classroom_rounds(hand1: Hand, hand2: Hand, rules: PointsRules) -> list[Round]:
    """Play two hands of the same length, and return what happened in each round."""
    points1 = 0
    points2 = 0
    waiting: list[Card] = []  # under scoring="cards", tied cards wait here for the next winner
    history = []

    for i in range(len(hand1)):
        card1 = hand1[i]
        card2 = hand2[i]
        winner = who_wins(rules, card1.rank, card2.rank)

        prize = 1
        if rules.scoring == "cards":
            waiting += [card1, card2]
            prize = len(waiting)

        if winner == 1:
            points1 += prize
        elif winner == 2:
            points2 += prize

        captured = []  # this stays empty, unless the scoring is "cards"
        if winner != NOBODY:
            captured = waiting
            waiting = []  # so the next prize starts afresh

        # The rest is the record, from which the slider and the plots are drawn.
        history.append(
            Round(
                number=i + 1,
                table=(Laid(1, card1), Laid(2, card2)),
                winner=winner,
                score=(points1, points2),
                taken=tuple(captured),
            )
        )
    return history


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
