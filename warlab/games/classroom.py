"""The classroom game: go through the hands once, with a point for each higher card.

A winner is 1, 2, or NOBODY for a tie. A Round notes what happened, and a Laid who laid which card.
"""

from warlab.cards import Card, Hand
from warlab.games.flip import who_wins
from warlab.history import NOBODY, Laid, Round
from warlab.rules import PointsRules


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
