"""Every way that a game of take-all War can go, when its won cards are shuffled.

The readable engine plays each round, at a table that puts off every shuffle: the shuffled cards
stay unseen until one is laid. Then the round is played again for each rank that it could be.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from warlab.cards import RANK_LABELS, Card
from warlab.chance import Stream
from warlab.games.take_all import Pile, Table, take_all_rounds
from warlab.history import NOBODY
from warlab.rules import WarRules

CARDS = {rank: Card(label) for rank, label in RANK_LABELS.items()}  # suits never matter


class Position(NamedTuple):
    """All that is known between two rounds.

    A card is its rank. Each of some cards that were shuffled together is a tuple of all their
    ranks, so the pile (9, (2, 5), (2, 5)) is a 9, and then a 2 and a 5 in either order.
    """

    piles: tuple[tuple[Any, ...], ...]
    won_piles: tuple[tuple[int, ...], ...] = ((), ())
    wind_turned: bool = False

    def as_piles(self) -> list[Pile]:
        """The two piles, ready to play."""
        cards = [[CARDS.get(rank, rank) for rank in pile] for pile in self.piles + self.won_piles]
        return [Pile(1, cards[0], won=cards[2]), Pile(2, cards[1], won=cards[3])]


class DeferredShuffleTable(Table):
    """A table that is told which unseen cards turn up. After those, it takes the lowest."""

    def __init__(self, rules: WarRules, before: Position, script: Sequence[int] = ()) -> None:
        super().__init__(rules, Stream(0))
        self.piles = before.as_piles()
        self.wind_turned = before.wind_turned
        self.script = script
        self.chosen: list[int] = []
        self.ways, self.out_of = 1, 1  # the chance that just these ranks turn up
        self.other_scripts: list[list[int]] = []  # one for each rank that was passed over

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
        if pickup == "random":
            return _unseen(laid.card.rank for laid in self.laid)
        return super().in_order(pickup, winner)

    def lay(self, hand: Pile, face_up: bool) -> Card:
        if len(hand.cards) == 0:
            hand.cards.extend(_unseen(card.rank for card in hand.won))
            hand.won.clear()
        top: Any = hand.cards[0]
        if isinstance(top, tuple):
            rank = self.choose(top)
            rest = list(top)
            rest.remove(rank)
            for place, card in enumerate([CARDS[rank], *_unseen(rest)]):
                hand.cards[place] = card
        return super().lay(hand, face_up)

    def choose(self, ranks: tuple[int, ...]) -> int:
        """Which of these unseen cards comes first."""
        if len(self.chosen) < len(self.script):
            rank = self.script[len(self.chosen)]
        else:
            rank, *others = sorted(set(ranks))
            self.other_scripts += [[*self.chosen, other] for other in others]
        self.chosen.append(rank)
        self.ways *= ranks.count(rank)
        self.out_of *= len(ranks)
        return rank


def _unseen(ranks: Iterable[int]) -> list[Any]:
    together = tuple(sorted(ranks))
    if len(set(together)) == 1:  # cards that are all alike have just one order
        return [CARDS[rank] for rank in together]
    return [together] * len(together)


def enumerate_rounds(
    rules: WarRules,
    deals: Sequence[Position],
    make_table: type[DeferredShuffleTable] = DeferredShuffleTable,
) -> Iterator[tuple[Position, Position | int, DeferredShuffleTable]]:
    """Each way of each round that these deals can lead to.

    A way is the position before, the position after or else the game's winner, and the table.
    """
    seen = set(deals)
    untried: list[tuple[Position, list[int]]] = [(deal, []) for deal in deals]
    while untried:
        before, script = untried.pop()
        table = make_table(rules, before, script)
        after = table.play_round()
        yield before, after, table
        untried += [(before, other) for other in table.other_scripts]
        if isinstance(after, Position) and after not in seen:
            seen.add(after)
            untried.append((after, []))
