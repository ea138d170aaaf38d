"""The famous deals in data/famous_deals.json."""

import json
from dataclasses import dataclass

from warlab.cards import JACK, Card, Hand, new_deck
from warlab.errors import friendly_call_errors, one_of
from warlab.files.package_data import data_file
from warlab.rules import FAMILIES, Rules


@dataclass(frozen=True)
class FamousDeal:
    """What `famous_deal` returns."""

    rules: Rules
    hands: tuple[Hand, Hand]
    credit: str


@friendly_call_errors
def famous_deal(name: str) -> FamousDeal:
    """A deal worth knowing: "nessler" (very long), "casella" (endless) or "tiny_endless".

    >>> famous = wl.famous_deal("casella")
    >>> wl.play(famous.rules, hands=famous.hands).cycle_length
    62
    """
    deals = json.loads(data_file("famous_deals.json").read_text(encoding="utf-8"))
    entry = deals[one_of("The deal", name, deals)]
    # Deals of beggar-my-neighbour are published with "-" for any of 2 to 10, and no suits.
    deck = list(new_deck())

    def take(sign: str) -> Card:
        ranks = range(2, JACK) if sign == "-" else [Card(sign).rank]
        return deck.pop(next(i for i, card in enumerate(deck) if card.rank in ranks))

    first, second = (Hand(take(sign) for sign in hand) for hand in entry["hands"])
    return FamousDeal(FAMILIES[entry["family"]](**entry["rules"]), (first, second), entry["credit"])
