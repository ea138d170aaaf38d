"""Egyptian War and beggar-my-neighbour: lay cards in turn on one pile, and pay the demands."""

from collections.abc import Iterator

from warlab.cards import ACE, JACK, KING, QUEEN
from warlab.games.take_all import Pile
from warlab.history import Laid, Reason, Round, other
from warlab.randomness import Stream
from warlab.rules import EgyptianRules

DEMANDS = {JACK: 1, QUEEN: 2, KING: 3, ACE: 4}  # the cards that each makes the other player lay


def egyptian_rounds(
    hand1: Pile, hand2: Pile, rules: EgyptianRules, stream: Stream
) -> Iterator[Round]:
    """Play until a hand is empty. Whoever takes the table starts the next round."""
    hands = {1: hand1, 2: hand2}
    player = 1
    number = 0
    while len(hand1) > 0 and len(hand2) > 0:
        number += 1
        table: list[Laid] = []
        owed = 0  # how many more cards the player must lay, after a jack, queen, king or ace

        while True:
            if len(hands[player]) == 0:
                winner, reason = other(player), Reason.SHORT
                break
            card = hands[player].cards.popleft()
            table.append(Laid(player, card))
            if snap := snap_at(table, rules):
                winner = 1 if stream.fraction() < rules.snap_chance else 2
                reason = snap
                break
            if card.rank in DEMANDS:
                owed = DEMANDS[card.rank]
                player = other(player)
            elif owed == 0:
                player = other(player)
            elif owed == 1:
                winner, reason = other(player), Reason.DEMAND
                break
            else:
                owed -= 1

        taken = tuple(laid.card for laid in table)
        hands[winner].cards.extend(taken)
        player = winner
        yield Round(
            number=number,
            table=tuple(table),
            winner=winner,
            score=(len(hand1), len(hand2)),
            reason=reason,
            flips=len(table),
            taken=taken,
        )


def snap_at(table: list[Laid], rules: EgyptianRules) -> Reason | None:
    """Why the players race to snap (slap) the pile after this card, or None if they don't."""
    rank = table[-1].card.rank
    if "double" in rules.snaps and len(table) >= 2 and table[-2].card.rank == rank:
        return Reason.DOUBLE
    if "sandwich" in rules.snaps and len(table) >= 3 and table[-3].card.rank == rank:
        return Reason.SANDWICH
    return None
