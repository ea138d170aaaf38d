"""Recognising a playing card in whatever form a student stores it, such as "10h" or (10, "H").

Each part of the value (its attributes, its items or its words) is read as a rank, a suit or both.
If the parts disagree about the rank, a word is trusted over a number, because a student may give a
king the value 12, or an ace the value 1.
"""

import gc
import re
from enum import Enum
from functools import cache, lru_cache
from typing import Any, NamedTuple

from warlab.cards import ACE, JOKER, RANK_LABELS, SUIT_NAMES, SUIT_SYMBOLS, Card, card_named
from warlab.teaching.watch.introspection import attributes, own_dict, parts

SUITS = {
    spelling.lower(): suit
    for suit, name in SUIT_NAMES.items()
    for spelling in (suit, name, name.removesuffix("s"), *SUIT_SYMBOLS[suit])
}
WORD = re.compile(rf"\d+|[^\W\d_]+|[{''.join(SUIT_SYMBOLS.values())}]")
ORDINARY_WORD = re.compile("[Aa][cdhs]")  # "As", "Ah" and "Ad" are words as well as aces
RANK_PART = re.compile("rank|face")
MAX_NAME_LENGTH = 30  # longer text is never a card's name
WORDS, DIGITS, NUMBER = range(3)  # how a rank is written: "Ten", "10" or 10. Lower is more reliable


class Clue(NamedTuple):
    """The rank and suit found in one part of a value, and how the rank was written."""

    rank: int | None
    suit: str
    written: int


class CardReader:
    """Converts a student's values to Cards, and caches the results for one run."""

    def __init__(self) -> None:
        # Maps id(value) to the card that it was read as, the ids of its parts at that time, its
        # __dict__, and a reference to the value and those parts.
        self._known: dict[int, tuple[Card, list[int], Any, object]] = {}
        # Card types that number their ranks differently, such as from 0 to 12. A rank of 5 may not
        # mean a five there, so these are drawn as cards only if they give the rank in words.
        self.other_scales: set[type] = set()

    def read(self, value: object) -> Card | None:
        """Return the card that this value could be, or None. See also `is_surely_a_card`."""
        # Reading 52 cards at every step would be slow, so each is read again only if it changes.
        # gc.get_referents lists the objects that a value holds, without running the student's code.
        if known := self._known.get(id(value)):
            card, ids, holder, _ = known
            if ids == list(map(id, gc.get_referents(value, holder))):
                return card
        found = value if isinstance(value, Card) else self._read_parts(value)
        if found:
            holder = own_dict(value)
            held = gc.get_referents(value, holder)
            # Keep the value and its parts alive, so that Python can't reuse their ids.
            self._known[id(value)] = found, list(map(id, held)), holder, (value, held)
        return found

    def _read_parts(self, value: object) -> Card | None:
        clue = _clue_in_parts(value)
        if clue is None or clue.rank is None:
            return None
        if clue.written == WORDS:
            return card_of(clue.rank, clue.suit)
        kind, is_a_rank = type(value), 1 <= clue.rank <= JOKER
        if kind in self.other_scales:
            return None
        if not is_a_rank and (clue.suit or is_called_a_card(value)):
            self.other_scales.add(kind)
            self._known.clear()
        return card_of(clue.rank, clue.suit) if is_a_rank else None


def is_surely_a_card(value: object, card: Card) -> bool:
    """Return True if a value that reads as this card could hardly mean anything else.

    A rank alone isn't enough: "Jack" may be a player, and "q" may mean quit. Nor is a suit
    enough in an ordinary word, such as "As" or "Ah".
    """
    if type(value) is str and ORDINARY_WORD.fullmatch(value):
        return False
    return bool(card.suit) or is_called_a_card(value)


@cache
def card_of(rank: int, suit: str = "") -> Card:
    """Return the card with this rank and suit. 1 is an ace. Jokers and Windmills get no suit."""
    rank = ACE if rank == 1 else rank
    return Card(RANK_LABELS[rank] + (suit if 2 <= rank <= ACE else ""))


def is_called_a_card(value: object) -> bool:
    """Return True if the value's class has a name like Card, PlayingCard or Cards."""
    return type(value).__name__.lower().rstrip("s0123456789").endswith("card")


def _clue_in_parts(value: object) -> Clue | None:
    """Combine the clues in a value's parts. Return None unless they describe exactly one card."""
    named = [(type(value).__name__, value)] if isinstance(value, str | Enum) else parts(value)
    clues = {name.lower(): clue for name, part in named if (clue := _clue_in(part))}
    ranks = {name: c for name, c in clues.items() if c.rank is not None and "suit" not in name}
    suits = {clue.suit for clue in clues.values() if clue.suit}
    if not ranks or len(suits) > 1:
        return None

    def priority(name: str) -> tuple[int, bool, bool]:
        """Sort words before numbers, and then parts called "rank", "face" or "value" first."""
        return ranks[name].written, not RANK_PART.search(name), "value" not in name

    name = min(ranks, key=priority)
    best = [ranks[other].rank for other in ranks if priority(other) == priority(name)]
    clue = ranks[name]._replace(suit="".join(suits))

    has_a_suit = suits and any("suit" in other for other in clues)
    has_a_pile = any(isinstance(part, list) for _, part in named)
    if is_called_a_card(value) or (has_a_suit and not has_a_pile):
        # The name of its class, or a part called "suit", shows that it is a card. So allow extra
        # parts, such as an image, and allow the rank to be stored twice.
        is_one_card = len(set(best)) == 1
    else:
        is_one_card = (
            len(best) == 1 and len(clues) == len(named) and _has_a_cards_shape(value, clue)
        )
    # A number with no suit could be anything, unless its part is called "rank" or "value".
    is_any_number = clue.written == NUMBER and not suits and not re.search("rank|value", name)
    return clue if is_one_card and not is_any_number else None


def _has_a_cards_shape(value: object, clue: Clue) -> bool:
    """Rule out look-alikes: a player who holds a card, piles like ["10H"] or ["K", 5], and "1"."""
    if isinstance(value, str | Enum):
        return bool(clue.suit) or clue.rank != 1
    if attributes(value) or (isinstance(value, list | tuple) and len(parts(value)) == 1):
        return False
    return bool(clue.suit) or (clue.written != NUMBER and not isinstance(value, list))


def _clue_in(part: object) -> Clue | None:
    if isinstance(part, Enum):
        return _clue_in(part._name_) or _clue_in(part._value_)
    if type(part) is int:
        return Clue(part, "", NUMBER)
    return _clue_in_text(part) if type(part) is str and len(part) <= MAX_NAME_LENGTH else None


@lru_cache(maxsize=1000)
def _clue_in_text(text: str) -> Clue | None:
    """Read text such as "Ten", "♥", "10h" or "Hearts-10". Return None if it has other words."""
    if text.strip().isdecimal():
        return Clue(int(text), "", DIGITS)
    words = [word for word in WORD.findall(text.lower()) if word != "of"]
    suits = [SUITS[word] for word in words if word in SUITS]
    others = ["A" if word == "1" else word for word in words if word not in SUITS]
    if len(suits) == 1 and not others:
        return Clue(None, suits[0], WORDS)
    if card := card_named(text):
        return Clue(card.rank, card.suit, WORDS)
    if len(suits) == len(others) == 1 and (card := card_named(others[0])):
        return Clue(card.rank, suits[0], WORDS)
    return None
