"""The famous deals in data/famous_deals.json."""

import json
from dataclasses import dataclass

from warlab.cards import JACK, Card, Hand, new_deck
from warlab.errors import friendly_call_errors, one_of
from warlab.files.package_data import data_file
from warlab.rules import FAMILIES, Rules


@dataclass(frozen=True)
class FamousDeal:
    """A known deal, as returned by `famous_deal`.

    Attributes:
        rules: The rules under which the deal is remarkable.
        hands: Player 1's hand and player 2's.
        credit: Who found the deal.

    >>> [len(hand) for hand in wl.famous_deal("casella").hands]
    [26, 26]
    """

    rules: Rules
    hands: tuple[Hand, Hand]
    credit: str


@friendly_call_errors
def famous_deal(name: str) -> FamousDeal:
    """Look up a deal that gives a remarkable game.

    Args:
        name: "nessler" (very long), "casella" (endless) or "tiny_endless".

    Returns:
        The rules and hands to give to `play`, and who found the deal.

    >>> famous = wl.famous_deal("casella")
    >>> wl.play(famous.rules, hands=famous.hands).cycle_length
    62
    """
    deals = json.loads(data_file("famous_deals.json").read_text(encoding="utf-8"))
    entry = deals[one_of("The deal", name, deals)]
    # Deals of beggar-my-neighbour are published with "-" for any of 2 to 10, and no suits.
    deck = list(new_deck())

    def take(symbol: str) -> Card:
        """Remove and return the first card left in the deck that this symbol can stand for."""
        ranks = range(2, JACK) if symbol == "-" else [Card(symbol).rank]
        return deck.pop(next(i for i, card in enumerate(deck) if card.rank in ranks))

    first, second = (Hand(take(symbol) for symbol in hand) for hand in entry["hands"])
    return FamousDeal(FAMILIES[entry["family"]](**entry["rules"]), (first, second), entry["credit"])
