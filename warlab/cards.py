"""Cards and hands: reading them, comparing them and printing them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, islice
from typing import Any, NoReturn, TypeAlias, overload

import numpy as np

from warlab.errors import (
    UsageError,
    WarlabError,
    did_you_mean,
    friendly_call_errors,
    is_number,
    quote,
    whole_number,
)

WINDMILL, JACK, QUEEN, KING, ACE, JOKER = 0, 11, 12, 13, 14, 15
MAX_CARDS = 2_000

RANK_LABELS = dict(enumerate(["2", "3", "4", "5", "6", "7", "8", "9", "10", *"JQKA"], start=2))
RANK_LABELS |= {JOKER: "Joker", WINDMILL: "Windmill"}
RANK_NAMES = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight"}
RANK_NAMES |= {9: "nine", 10: "ten", JACK: "jack", QUEEN: "queen", KING: "king", ACE: "ace"}
RANK_NAMES |= {JOKER: "joker", WINDMILL: "Windmill"}
SUIT_NAMES = {"C": "clubs", "S": "spades", "H": "hearts", "D": "diamonds"}
SUIT_SYMBOLS = {"C": "♣♧", "S": "♠♤", "H": "♥♡", "D": "♦♢"}

CardLike: TypeAlias = "Card | str | int"
HandLike: TypeAlias = "str | Iterable[CardLike]"

USE_RANK = "A card is not a number. Use its rank, as in card.rank == 14 or a.rank > b.rank."
NEVER_CHANGES = (
    "A hand never changes. For a list that you can change, write pile = hand.ranks, or"
    " list(hand). To shuffle, write deck = deck[wl.randperm(len(deck)) - 1]."
)
NOT_NUMBERS = (
    "A hand is not a row of numbers. To work card by card, as MATLAB does, write"
    " A = np.array(hand1.ranks) and B = np.array(hand2.ranks); then A > B, or A == 14."
)
LIST_METHODS = ("append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort")


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Card:
    """A playing card. It is not a number: to compare cards, use their ranks.

    Args:
        card: A name such as "10H", "10♥", "ten of hearts" or "Joker", or a rank alone.

    Attributes:
        rank: 2 to 14, which is the ace. A joker is 15, and a Windmill is 0.
        suit: "C", "S", "H" or "D", or "" for a card that was given by its rank alone.

    >>> card = wl.Card("ten of hearts")
    >>> card, card.rank, card.suit
    (Card('10H'), 10, 'H')
    >>> wl.Card("AS").rank > card.rank
    True
    """

    rank: int
    suit: str

    def __init__(self, card: CardLike) -> None:
        rank, suit = (card.rank, card.suit) if isinstance(card, Card) else _read_card(card)
        object.__setattr__(self, "rank", rank)
        object.__setattr__(self, "suit", suit)

    @property
    def name(self) -> str:
        """The card in words, such as "ten of hearts"."""
        rank = RANK_NAMES[self.rank]
        return f"{rank} of {SUIT_NAMES[self.suit]}" if self.suit else rank

    def __str__(self) -> str:
        return RANK_LABELS[self.rank] + self.suit

    def __repr__(self) -> str:
        return f"Card({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Card):
            return self.rank == other.rank and self.suit == other.suit
        if _looks_like_a_card(other):  # answering False to `card == 14` would hide the mistake
            raise UsageError(f'{USE_RANK} With its suit, write card == wl.Card("AS").')
        return False

    def __hash__(self) -> int:
        return hash((self.rank, self.suit))

    def _not_a_number(self, other: object = None) -> NoReturn:
        raise UsageError(USE_RANK)

    __lt__ = __le__ = __gt__ = __ge__ = __sub__ = __add__ = __radd__ = _not_a_number

    def _repr_html_(self) -> str:
        return Hand([self])._repr_html_()


class Hand(Sequence[Card]):
    """Some cards in order, the top card first. A hand never changes once it is made.

    Args:
        cards: Text such as "AS 10H 3D", or a list of cards, of their names or of their ranks.

    >>> hand = wl.Hand("AS 10H 3D")
    >>> hand[0], len(hand), hand.ranks
    (Card('AS'), 3, [14, 10, 3])
    >>> print(hand[1:] + wl.Hand("Joker"))
    10H 3D Joker
    """

    def __init__(self, cards: "HandLike | Card" = ()) -> None:
        if isinstance(cards, Card):
            cards = [cards]
        elif isinstance(cards, str):
            cards = (word.group() for word in CARD_IN_TEXT.finditer(cards))
        self._cards = tuple(
            card if isinstance(card, Card) else Card(card) for card in _listed(cards)
        )

    @classmethod
    def from_numbers(cls, numbers: Iterable[int]) -> "Hand":
        """Make a hand from card numbers, such as those that `randperm` gives.

        Args:
            numbers: 1 to 52 in the order of `new_deck`; 53 and 54 are the jokers.

        Returns:
            A hand of those cards, in the same order.

        >>> wl.Hand.from_numbers([1, 14, 52])
        Hand('AC AS KD')
        """
        return cls(
            NUMBERED_CARDS[whole_number("A card number", number, 1, len(NUMBERED_CARDS)) - 1]
            for number in _listed(numbers)
        )

    @property
    def ranks(self) -> list[int]:
        """The rank of each card, in a new list that is yours to change."""
        return [card.rank for card in self._cards]

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice | Iterable[int]) -> "Hand": ...
    def __getitem__(self, index: Any) -> "Card | Hand":
        if isinstance(index, np.ndarray):
            index = index.tolist()  # a list, or one number if the array has no dimensions
        if isinstance(index, slice):
            parts = (index.start, index.stop, index.step)
            start, stop, step = (None if part is None else _position(part) for part in parts)
            return Hand(self._cards[start:stop:step])
        if isinstance(index, Iterable) and not isinstance(index, str):
            return self._pick(list(index))
        if not -len(self) <= _position(index) < len(self):
            raise IndexError(
                f"There is no card at position {index}. Python counts from 0,"
                f" so the last of these {len(self)} cards is at {len(self) - 1}."
            )
        return self._cards[_position(index)]

    def _pick(self, chosen: list[Any]) -> "Hand":
        """The cards at some positions, or those that have True in a list of True and False."""
        if not chosen or not all(isinstance(item, bool | np.bool_) for item in chosen):
            return Hand(self[position] for position in chosen)
        if len(chosen) != len(self):
            raise UsageError(f"Give a True or False for each of the {len(self)} cards.")
        return Hand(compress(self, chosen))

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __contains__(self, card: object) -> bool:
        return self.count(card) > 0

    def count(self, value: object) -> int:
        """Count the copies of a card in this hand.

        Args:
            value: A card or its name. A rank, such as 14 or "A", matches any suit.

        Returns:
            The number of cards that match.
        """
        return sum(_matches(value, card) for card in self)

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        """Find a card in this hand.

        Args:
            value: A card, its name or its rank, as for `count`.
            start: The position at which to start looking.
            stop: The position before which to stop.

        Returns:
            The position of the first match, counting from 0.
        """
        for position in range(len(self))[start:stop]:
            if _matches(value, self._cards[position]):
                return position
        raise WarlabError(f"{quote(value)} is not in this hand.")

    def __add__(self, other: "HandLike | Card") -> "Hand":
        return Hand([*self, *Hand(other)])

    def __eq__(self, other: object) -> bool:
        if isinstance(other, list):
            return len(other) == len(self) and all(map(_matches, other, self))
        if _looks_like_a_card(other):
            raise UsageError(NOT_NUMBERS)
        return isinstance(other, Hand) and self._cards == other._cards

    def __hash__(self) -> int:
        return hash(self._cards)

    def __str__(self) -> str:
        return " ".join(str(card) for card in self._cards)

    def __repr__(self) -> str:
        return f"Hand({str(self)!r})"

    def _repr_html_(self) -> str:
        from warlab.views.web.card_html import hand_html

        return hand_html(self)

    # The remaining methods explain what to type in place of a MATLAB or list operation.

    def __call__(self, *_: object) -> NoReturn:
        """Explain square brackets to someone who types deck(4)."""
        raise UsageError(
            "A position goes in square brackets, and counts from 0: MATLAB's deck(4) is deck[3],"
            " and deck(1:26) is deck[0:26]."
        )

    def __getattr__(self, name: str) -> NoReturn:
        advice = f" {NEVER_CHANGES}" if name in LIST_METHODS else did_you_mean(name, ["ranks"])
        raise AttributeError(f'A hand has no "{name}".{advice}')

    def __setitem__(self, *_: object) -> NoReturn:
        raise UsageError(NEVER_CHANGES)

    __delitem__ = __setitem__

    def _not_numbers(self, other: object) -> NoReturn:
        raise UsageError(NOT_NUMBERS)

    __lt__ = __le__ = __gt__ = __ge__ = __sub__ = _not_numbers


@friendly_call_errors
def new_deck(*, ranks: int = 13, suits: int = 4, jokers: int = 0, windmills: int = 0) -> Hand:
    """Make an unshuffled deck.

    Args:
        ranks: How many ranks to keep, from the 2 upwards.
        suits: How many of clubs, spades, hearts and diamonds to keep.
        jokers: How many jokers to add.
        windmills: How many Windmills, the extra cards of Dutch War, to add.

    Returns:
        Ace to king of each suit in turn, then the jokers, then the Windmills.

    >>> deck = wl.new_deck()
    >>> len(deck), deck[0], deck[51]
    (52, Card('AC'), Card('KD'))
    >>> wl.new_deck(ranks=3, suits=2, jokers=1)
    Hand('2C 3C 4C 2S 3S 4S Joker')
    """
    highest = whole_number("ranks", ranks, 1, 13) + 1
    kept_suits = list(SUIT_NAMES)[: whole_number("suits", suits, 1, 4)]
    cards = [card for card in NUMBERED_CARDS if card.rank <= highest and card.suit in kept_suits]
    cards += [Card("Joker")] * whole_number("jokers", jokers, 0, 20)
    cards += [Card("Windmill")] * whole_number("windmills", windmills, 0, 20)
    return Hand(cards)


def _position(index: Any) -> int:
    """A position as an int. A whole float is accepted, because 52 / 2 gives 26.0."""
    if hasattr(index, "__index__") or (is_number(index) and index % 1 == 0):
        return int(index)
    raise UsageError(
        f"A position is a whole number, not {quote(index)}. To halve one, write // in place of /."
        " To find a card's position, write hand.index(card)."
    )


def card_named(value: object) -> Card | None:
    """The card that this text or this rank names, if any."""
    return Card(value) if _spelling(value) in _SPELLINGS else None  # type: ignore[arg-type]


def _looks_like_a_card(value: object) -> bool:
    """Is this a whole number or a card's name? pandas compares cards with other text, and NaN."""
    return (is_number(value) and value % 1 == 0) or card_named(value) is not None


def _matches(value: object, card: Card) -> bool:
    """Is `value` the card itself, its name or its rank?"""
    if isinstance(value, Card):
        return value == card
    if is_number(value):
        return value == card.rank
    named = card_named(value)
    return named is not None and named.rank == card.rank and named.suit in ("", card.suit)


def _listed(cards: Iterable[CardLike]) -> list[CardLike]:
    """The items as a list. Reading stops at the limit, so an endless iterator is an error."""
    try:
        items = iter(cards)
    except TypeError:
        raise WarlabError(
            f'{quote(cards)} is not a list of cards. Write one like "AS 10H 3D" or [14, 10, 3].'
        ) from None
    listed = list(islice(items, MAX_CARDS + 1))
    if len(listed) > MAX_CARDS:
        raise WarlabError(f"That is too many cards: the limit is {MAX_CARDS:,}.")
    return listed


def _spellings() -> dict[str, tuple[int, str]]:
    """Every way of writing a card, in lower case and without spaces, with its rank and suit."""
    table = {"joker": (JOKER, ""), "windmill": (WINDMILL, "")}
    for rank in range(2, ACE + 1):
        short = {RANK_LABELS[rank].lower(), "t" if rank == 10 else str(rank)}
        table |= dict.fromkeys([*short, RANK_NAMES[rank]], (rank, ""))
        for suit, name in SUIT_NAMES.items():
            marks = [suit.lower(), *SUIT_SYMBOLS[suit]]
            words = [*SUIT_SYMBOLS[suit], name, name[:-1], f"of{name}", f"of{name[:-1]}"]
            forms = [form for r in short for mark in marks for form in (r + mark, mark + r)]
            forms += [r + word for r in [*short, RANK_NAMES[rank]] for word in words]
            forms += ["0" + mark for mark in marks if rank == 10]  # some decks write 10D as 0D
            table |= dict.fromkeys(forms, (rank, suit))
    return table


def _spelling(card: object) -> str:
    """A card as it was typed, converted to the form that `_spellings` lists."""
    if isinstance(card, str):
        # Phones and editors put an invisible mark, U+FE0E or U+FE0F, after a suit symbol.
        return re.sub(r"[\s\ufe0e\ufe0f]", "", card.lower())
    if is_number(card) and abs(card) < 10**6:
        return str(float(card)).removesuffix(".0")
    return ""


def _read_card(card: object) -> tuple[int, str]:
    """The rank and suit of a card as somebody typed it."""
    if is_number(card) and card in (JOKER, WINDMILL):  # as in `hand.ranks`
        return int(card), ""
    text = _spelling(card)
    if text in _SPELLINGS:
        return _SPELLINGS[text]
    raise WarlabError(f"{quote(card)} is not a card.{_hint(text)}")


def _hint(text: str) -> str:
    """A sentence that suggests how to correct a misspelt card."""
    if text.isdecimal():
        return (
            ' Ranks run from 2 to 14, the ace; a joker is "Joker".'
            " For card numbers from 1 to 52, use Hand.from_numbers."
        )
    lookalike = re.sub(r"^[1il][o0]", "10", text)
    ace_as_one = re.sub(r"^1(?=\D)", "a", text)
    for guess in (lookalike, ace_as_one):
        if guess in _SPELLINGS:
            return f' Did you mean "{Card(guess)}"?'
    known = [form for card in NUMBERED_CARDS for form in (str(card), card.name)]
    known += [f"{rank} of {suit}" for rank in range(2, 11) for suit in SUIT_NAMES.values()]
    return did_you_mean(text, [*known, *RANK_NAMES.values(), *RANK_LABELS.values()]) or (
        ' Write a rank (2 to 10, J, Q, K, A) and a suit (C, S, H, D), like "10H".'
    )


_SPELLINGS = _spellings()
CARD_IN_TEXT = re.compile(r"[^\s,;]+(?:\s+of\s+[^\s,;]+)?", re.IGNORECASE)

NUMBERED_CARDS = (
    *(Card(RANK_LABELS[rank] + suit) for suit in SUIT_NAMES for rank in (ACE, *range(2, ACE))),
    Card("Joker"),
    Card("Joker"),
)
