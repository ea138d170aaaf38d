"""Versions of take-all War that each break one rule, to imitate a student's mistake.

In warlab's engine, a Table (a card table) is the object that plays a round: it compares the cards,
fights any war, and gives the cards to the winner. Each class here changes one of those steps.
"""

# ruff: noqa: D102 (the methods override those of Table, which documents them)

from warlab.cards import Card
from warlab.exact.outcomes import DeferredShuffleTable
from warlab.games.take_all import Pile
from warlab.history import other
from warlab.teaching.game_checker.expected import TiesForEverError


class RuleBreakingTable(DeferredShuffleTable):
    """Plays rounds correctly. Each subclass overrides the method that its mistake is in."""

    description = ""  # continues the sentence "Your game plays as if"
    extra_rounds = 0  # how many more rounds the mistaken game counts than were really played


class TiesTo1(RuleBreakingTable):
    """Gives every tie to player 1."""

    description = "player 1 won every tie"

    def compare(self, card1: Card, card2: Card) -> int:
        return super().compare(card1, card2) or 1


class TiesTo2(RuleBreakingTable):
    """Gives every tie to player 2."""

    description = "player 2 won every tie"

    def compare(self, card1: Card, card2: Card) -> int:
        return super().compare(card1, card2) or 2


class FlipsAreRounds(RuleBreakingTable):
    """Counts each flip of a war as a round."""

    description = "every flip were a round, though a whole war counts as one"

    def compare(self, card1: Card, card2: Card) -> int:
        self.extra_rounds += self.flips > 0  # add 1 for each flip after the round's first
        return super().compare(card1, card2)


class TiesGoBack(RuleBreakingTable):
    """Returns tied cards to their owners instead of starting a war."""

    description = "tied cards went back to their owners, when they should stay on the table"

    def compare(self, card1: Card, card2: Card) -> int:
        hand1, hand2 = self.piles
        # After this many ties, the same two cards have met again, so the ties will never stop.
        for _ in range((len(hand1) + 1) * (len(hand2) + 1)):
            if winner := super().compare(card1, card2):
                return winner
            hand1.cards.append(card1)
            hand2.cards.append(card2)
            self.laid.clear()
            self.extra_rounds += 1  # such a game counts each tie as a round
            card1, card2 = self.turn_up(hand1), self.turn_up(hand2)
        raise TiesForEverError


class TiedCardsLost(RuleBreakingTable):
    """Gives a war's winner only the last two cards."""

    description = "the winner of a war took only the last two cards, and the rest were lost"

    def give_to(self, hand: Pile) -> None:
        del self.laid[:-2]
        super().give_to(hand)


class PairByPair(RuleBreakingTable):
    """Picks up a war's cards in pairs, with the winner's card first in each."""

    description = (
        "the cards of a war went under pair by pair, and not one player's before the other's"
    )
    direction = 1  # 1 starts with the first pair that was laid, and -1 with the last

    def in_order(self, pickup: str, winner: int) -> list[Card]:
        pairs = list(zip(self.laid_by(winner), self.laid_by(other(winner)), strict=False))
        cards = [card for pair in pairs[:: self.direction] for card in pair]
        return cards + self.laid_by(1)[len(pairs) :] + self.laid_by(2)[len(pairs) :]


class NewestPairFirst(PairByPair):
    """Picks up a war's cards in pairs, starting with the last pair."""

    description = "the last two cards of a war went under before the tied ones"
    direction = -1


class Reversed(RuleBreakingTable):
    """Picks up the won cards in the opposite order."""

    def in_order(self, pickup: str, winner: int) -> list[Card]:
        return super().in_order(pickup, winner)[::-1]


class OnTop(RuleBreakingTable):
    """Puts the won cards on top of the pile."""

    description = "the won cards went on top of the pile, not under it"

    def give_to(self, hand: Pile) -> None:
        held = len(hand.cards)
        super().give_to(hand)
        hand.cards.rotate(-held)  # move the cards that it already held to the bottom


class ReversedOnTop(Reversed, OnTop):
    """Puts the won cards on top one at a time, which reverses their order."""

    description = OnTop.description


class FirstShortLoses(RuleBreakingTable):
    """Tests player 1's hand first, so that player 1 loses when both are short in a war."""

    description = "player 1 lost whenever both players are short in a war"

    def can_fight(self, hand1: Pile, hand2: Pile) -> bool:
        return min(len(hand1), len(hand2)) > self.rules.face_down

    def settle_short_war(self, hand1: Pile, hand2: Pile) -> int:
        loser = hand2 if len(hand1) > self.rules.face_down else hand1
        while loser:
            self.lay(loser, face_up=False)
        return other(loser.player)


RULE_BREAKING_TABLES = (
    TiesTo1,
    TiesTo2,
    FlipsAreRounds,
    TiesGoBack,
    TiedCardsLost,
    OnTop,
    ReversedOnTop,
)
