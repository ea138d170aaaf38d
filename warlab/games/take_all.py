"""Take-all War: the higher card takes the table, and a tie starts a war.

The whole game is the first function. The two classes after it look after the details that the
variants add: won piles, the wind, short hands and the order of picking up. (Their names stand in
quotes where they are used before they are defined.)
"""

from collections import deque
from collections.abc import Iterable, Iterator

from warlab.cards import WINDMILL, Card, Hand
from warlab.games.flip import higher, who_wins, worth
from warlab.history import NOBODY, Laid, Reason, Round, other
from warlab.randomness import Stream
from warlab.rules import WarRules


def take_all_rounds(hand1: "Pile", hand2: "Pile", table: "Table") -> Iterator[Round]:
    """Play until a hand is empty.

    Some games never end, so `yield` hands each round to the caller, which may stop the game.
    If the caller asks for another round, the loop goes on from there.
    """
    while len(hand1) > 0 and len(hand2) > 0:
        card1 = table.turn_up(hand1)
        card2 = table.turn_up(hand2)
        winner = table.compare(card1, card2)

        # A tie is a war. It goes on until a card wins, or a player has too few cards.
        while winner == NOBODY and table.can_fight(hand1, hand2):
            table.lay_face_down(hand1, hand2)
            card1 = table.turn_up(hand1)
            card2 = table.turn_up(hand2)
            winner = table.compare(card1, card2)

        if winner == NOBODY:
            winner = table.settle_short_war(hand1, hand2)

        if winner == 1:
            table.give_to(hand1)
        elif winner == 2:
            table.give_to(hand2)

        yield table.end_round(winner, score=(len(hand1), len(hand2)))
        if winner == NOBODY:  # the game is a draw
            break


class Pile:
    """The cards that a player holds. Unlike a Hand, a pile changes as the game goes on."""

    def __init__(self, player: int, cards: Iterable[Card], won: Iterable[Card] = ()) -> None:
        self.player = player
        self.cards = deque(cards)  # a list that is quick at both ends; the top card is on the left
        self.won = list(won)  # under pickup="won_pile", the cards set aside

    def __len__(self) -> int:
        return len(self.cards) + len(self.won)

    def as_hand(self) -> Hand:
        """All the cards, with any that are set aside last."""
        return Hand(list(self.cards) + self.won)


class Table:
    """The cards between the players, and the rules for laying and taking them."""

    def __init__(self, rules: WarRules, stream: Stream) -> None:
        self.rules = rules
        self.stream = stream  # where shuffles and coin tosses come from
        self.wind_turned = False  # in Dutch War; while it is turned, the lower card wins
        self.rounds_played = 0
        self.clear()

    def clear(self) -> None:
        """Get ready for a new round."""
        self.laid: list[Laid] = []
        self.showing: dict[int, Card] = {}  # each player's latest card face up
        self.taken: list[Card] = []
        self.reshuffles: list[tuple[int, Hand]] = []
        self.flips = 0
        self.wars = 0

    def lay(self, hand: Pile, face_up: bool) -> Card:
        """Move a player's top card to the table."""
        if len(hand.cards) == 0:  # only the cards set aside are left, so they become the pile
            hand.cards.extend(self.stream.shuffled(hand.won))
            hand.won.clear()
            self.reshuffles.append((hand.player, Hand(hand.cards)))
        card = hand.cards.popleft()
        self.laid.append(Laid(hand.player, card, face_up))
        return card

    def turn_up(self, hand: Pile) -> Card:
        """Turn a player's top card face up for a flip, and return it."""
        if len(hand) == 0:  # under when_short="reuse", the card already face up stands again
            return self.showing[hand.player]
        card = self.lay(hand, face_up=True)
        self.showing[hand.player] = card
        if card.rank == WINDMILL:
            self.wind_turned = not self.wind_turned
        return card

    def compare(self, card1: Card, card2: Card) -> int:
        """Count a flip, and return the player who wins it, or NOBODY."""
        self.flips += 1
        winner = who_wins(self.rules, card1.rank, card2.rank)
        if winner == NOBODY:
            self.wars += 1
        elif self.wind_turned:
            winner = other(winner)
        return winner

    def can_fight(self, hand1: Pile, hand2: Pile) -> bool:
        """Have both players enough cards to go on with a war?

        Under when_short="lose" or "draw", each needs all the cards for it. Under "last_card", one
        card to flip will do. Under "reuse", a player with none may use the card already face up.
        """
        fewest = min(len(hand1), len(hand2))
        if self.rules.when_short in ("lose", "draw"):
            return fewest >= self.rules.face_down + 1
        if self.rules.when_short == "reuse" and fewest == 0:
            if len(hand1) == len(hand2):  # neither has a new card to flip
                return False
            empty_handed = 1 if len(hand1) == 0 else 2
            return self.showing[empty_handed].rank != WINDMILL  # a Windmill can't stand again
        return fewest >= 1

    def lay_face_down(self, hand1: Pile, hand2: Pile) -> None:
        """The players lay cards in turn, but each keeps at least one back for the next flip."""
        for _ in range(self.rules.face_down):
            for hand in (hand1, hand2):
                if len(hand) > 1:
                    self.lay(hand, face_up=False)

    def settle_short_war(self, hand1: Pile, hand2: Pile) -> int:
        """End a war that can't be fought. Return its winner, or NOBODY for a draw."""
        if self.rules.when_short == "draw":
            return NOBODY
        # The player with fewer cards loses, and lays them all on the table. In a draw, both do.
        winner = higher(len(hand1), len(hand2))
        losers = [hand for hand in (hand1, hand2) if hand.player != winner]
        for _ in range(len(losers[0])):  # in a draw, they hold equally many
            for hand in losers:
                self.lay(hand, face_up=False)
        return winner

    def give_to(self, hand: Pile) -> None:
        """The winner picks up the table."""
        pickup = self.rules.pickups[hand.player - 1]  # this player's rule for the order
        self.taken = self.in_order(pickup, winner=hand.player)
        if pickup == "won_pile":
            hand.won.extend(self.taken)
        else:
            hand.cards.extend(self.taken)

    def in_order(self, pickup: str, winner: int) -> list[Card]:
        """The cards on the table in the order of a pickup. The first will be played first."""
        cards = [laid.card for laid in self.laid]
        match pickup:  # like a row of if and elif; | means "or"
            case "as_laid" | "won_pile":
                return cards
            case "newest_first":
                return list(reversed(cards))
            case "random" if len(cards) == 2:  # most rounds: a coin is quicker than a shuffle
                if self.stream.coin(self.rounds_played):  # each round has a toss of its own
                    cards.reverse()
                return cards
            case "random":
                return self.stream.shuffled(cards)
            case "seat_order":
                return self.laid_by(1) + self.laid_by(2)
            case "winner_first":
                return self.laid_by(winner) + self.laid_by(other(winner))
            case "loser_first":
                return self.laid_by(other(winner)) + self.laid_by(winner)
            case "high_first":
                return sorted(cards, key=self.worth_of, reverse=True)
            case "low_first":
                return sorted(cards, key=self.worth_of)
        raise NotImplementedError(f"The pickup {pickup} needs a case here.")

    def laid_by(self, player: int) -> list[Card]:
        """One player's cards on the table."""
        return [laid.card for laid in self.laid if laid.player == player]

    def worth_of(self, card: Card) -> int:
        """The sort key of the pickups "high_first" and "low_first"."""
        return worth(card.rank, self.rules.aces)

    def end_round(self, winner: int, score: tuple[int, int]) -> Round:
        """Return the record of this round, and clear the table for the next."""
        self.rounds_played += 1
        every_flip_tied = self.wars == self.flips  # then a player must have run out of cards
        played = Round(
            number=self.rounds_played,
            table=tuple(self.laid),
            winner=winner,
            score=score,
            reason=Reason.SHORT if every_flip_tied else Reason.FLIP,
            flips=self.flips,
            wars=self.wars,
            taken=tuple(self.taken),
            wind_turned=self.wind_turned,
            reshuffles=tuple(self.reshuffles),
        )
        self.clear()
        return played
