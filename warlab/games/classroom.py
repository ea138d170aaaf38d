"""The classroom game: go through the hands once, with a point for each higher card."""

from warlab.cards import Card, Hand
from warlab.games.flip import who_wins
from warlab.history import NOBODY, Laid, Round
from warlab.rules import PointsRules


def classroom_rounds(hand1: Hand, hand2: Hand, rules: PointsRules) -> list[Round]:
    """Play two hands of the same length, and return what happened in each round."""
    score1 = 0
    score2 = 0
    history: list[Round] = []

    for i in range(len(hand1)):
        card1 = hand1[i]
        card2 = hand2[i]
        winner = who_wins(rules, card1.rank, card2.rank)  # 1, 2, or NOBODY for a tie

        points = 1
        captured: tuple[Card, ...] = ()
        if rules.scoring == "cards" and winner != NOBODY:
            captured = (*_cards_left_by_ties(history), card1, card2)
            points = len(captured)

        if winner == 1:
            score1 += points
        elif winner == 2:
            score2 += points
        # A tie scores nothing.

        # Keep a record of the round, from which the slider and the plots are drawn.
        table = (Laid(player=1, card=card1), Laid(player=2, card=card2))
        history.append(
            Round(number=i + 1, table=table, winner=winner, score=(score1, score2), taken=captured)
        )
    return history


def _cards_left_by_ties(history: list[Round]) -> list[Card]:
    """The cards of the tied rounds since the last round that somebody won, oldest first."""
    cards: list[Card] = []
    for played in reversed(history):
        if played.winner != NOBODY:
            break
        cards = [laid.card for laid in played.table] + cards
    return cards
