"""Enumerating every possible course of a game of take-all War, including its random pickups.

Trying every order of each shuffle would be far too slow. So the order of shuffled cards is left
undecided, and they are called "unseen", until one of them is played. The round is then played once
for each rank that this card could have. The rounds are played by the ordinary engine in
games/take_all.py, with a subclass of its card table.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from warlab.cards import RANK_LABELS, Card
from warlab.games.take_all import Pile, Table, take_all_rounds
from warlab.history import NOBODY
from warlab.randomness import Stream
from warlab.rules import WarRules

CARDS = {rank: Card(label) for rank, label in RANK_LABELS.items()}  # suits never matter


class Position(NamedTuple):
    """The state of a game between two rounds.

    A known card is stored as its rank. An unseen card is stored as a tuple of the ranks of all the
    cards that were shuffled with it. So the pile (9, (2, 5), (2, 5)) is a 9, followed by a 2 and
    a 5 in either order.
    """

    piles: tuple[tuple[Any, ...], ...]
    won_piles: tuple[tuple[int, ...], ...] = ((), ())
    wind_turned: bool = False

    def as_piles(self) -> list[Pile]:
        """Convert the position to two piles that the engine can play."""
        # A rank becomes a Card. An unseen card's tuple isn't in CARDS, so it stays as it is.
        cards = [[CARDS.get(rank, rank) for rank in pile] for pile in self.piles + self.won_piles]
        return [Pile(1, cards[0], won=cards[2]), Pile(2, cards[1], won=cards[3])]


class DeferredShuffleTable(Table):
    """A card table for playing one round, with given ranks for the unseen cards.

    Once the given ranks run out, each unseen card takes the lowest rank that it could have.

    Attributes:
        given_ranks: The ranks that the first unseen cards to be played will have.
        chosen: The ranks that unseen cards have had so far.
        ways: The numerator of the probability that the unseen cards have those ranks.
        out_of: The denominator of that probability.
        alternatives: For each rank that an unseen card could have had instead, the `given_ranks`
            with which to play the round again.
    """

    def __init__(self, rules: WarRules, before: Position, given_ranks: Sequence[int] = ()) -> None:
        super().__init__(rules, Stream(0))
        self.piles = before.as_piles()
        self.wind_turned = before.wind_turned
        self.given_ranks = given_ranks
        self.chosen: list[int] = []
        self.ways, self.out_of = 1, 1
        self.alternatives: list[list[int]] = []

    def play_round(self) -> Position | int:
        """Return the position after one round, or the winner if the game is over."""
        pile1, pile2 = self.piles
        played = next(take_all_rounds(pile1, pile2, self))
        if played.winner == NOBODY or 0 in played.score:
            return played.winner
        piles = [tuple(getattr(card, "rank", card) for card in pile.cards) for pile in self.piles]
        won_piles = [tuple(sorted(card.rank for card in pile.won)) for pile in self.piles]
        return Position(tuple(piles), tuple(won_piles), self.wind_turned)

    def in_order(self, pickup: str, winner: int) -> list[Card]:
        """Order the won cards for the pickup. A random order is left as unseen cards."""
        if pickup == "random":
            return _unseen(laid.card.rank for laid in self.laid)
        return super().in_order(pickup, winner)

    def lay(self, hand: Pile, face_up: bool) -> Card:
        """Lay the top card, first deciding its rank if it is unseen."""
        if len(hand.cards) == 0:
            hand.cards.extend(_unseen(card.rank for card in hand.won))
            hand.won.clear()
        top: Any = hand.cards[0]
        if isinstance(top, tuple):
            rank = self.choose(top)
            # The cards shuffled with this one come next in the pile, and share the other ranks.
            rest = list(top)
            rest.remove(rank)
            for place, card in enumerate([CARDS[rank], *_unseen(rest)]):
                hand.cards[place] = card
        return super().lay(hand, face_up)

    def choose(self, ranks: tuple[int, ...]) -> int:
        """Decide which of these ranks the next unseen card has."""
        if len(self.chosen) < len(self.given_ranks):
            rank = self.given_ranks[len(self.chosen)]
        else:
            rank, *others = sorted(set(ranks))
            self.alternatives += [[*self.chosen, other] for other in others]
        self.chosen.append(rank)
        self.ways *= ranks.count(rank)
        self.out_of *= len(ranks)
        return rank


def _unseen(ranks: Iterable[int]) -> list[Any]:
    """Return cards of these ranks in an undecided order, as described under `Position`."""
    together = tuple(sorted(ranks))
    if len(set(together)) == 1:  # cards that are all alike have just one order
        return [CARDS[rank] for rank in together]
    return [together] * len(together)


def enumerate_rounds(
    rules: WarRules,
    deals: Sequence[Position],
    make_table: type[DeferredShuffleTable] = DeferredShuffleTable,
) -> Iterator[tuple[Position, Position | int, DeferredShuffleTable]]:
    """Play every possible round from every position that these deals can lead to.

    Yields:
        The position before the round; the position after it, or the winner if the game is over;
        and the card table at which it was played, which holds the round's probability.
    """
    seen = set(deals)
    untried: list[tuple[Position, list[int]]] = [(deal, []) for deal in deals]
    while untried:
        before, given_ranks = untried.pop()
        table = make_table(rules, before, given_ranks)
        after = table.play_round()
        yield before, after, table
        untried += [(before, other) for other in table.alternatives]
        if isinstance(after, Position) and after not in seen:
            seen.add(after)
            untried.append((after, []))
