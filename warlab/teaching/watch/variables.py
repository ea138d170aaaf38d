"""Copying a student's variables at one step: cards as cards, and everything else as text."""

import re
from collections import deque
from collections.abc import Iterable
from itertools import chain
from operator import is_
from types import FrameType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from warlab.cards import ACE, JOKER, WINDMILL, Card, Hand
from warlab.teaching.watch.card_detection import (
    CardReader,
    card_of,
    is_called_a_card,
    is_surely_a_card,
)
from warlab.teaching.watch.introspection import (
    COLLECTIONS,
    PLAIN,
    as_text,
    attributes,
    first_items,
    live_contents,
    parts,
)

MAX_WATCHED_CARDS = 208  # four decks; a longer list is shown as text
MAX_VARIABLES = 60  # beyond this many, objects are no longer split into their parts
# A value with more parts than this is copied again at every step. That is quicker than checking all
# of it for changes, because a copy reads only the first few items.
MAX_CACHED_PARTS = 1_000
MAX_DEPTH = 4  # levels of parts, as in game.players[0].hand.cards
MAX_NAMES = 3  # a list of up to this many words, such as ["Jack", "Ace"], may be players' names

# A variable called "name", "names" or "player_name2" is never a card: "JD" there is a person.
PERSONS_NAME = re.compile(r"name[s\d\W]*$", re.IGNORECASE)
LOW_ACE = 1
RANKS = set(range(2, JOKER + 1))
PILES = (list, deque, np.ndarray, Hand)  # numbers in a tuple or a set aren't drawn as cards
NUMBERS = {int, float, np.int64, np.int32}


class Cards(list[Any]):
    """A copy of a list of ranks or cards, to be drawn as cards."""

    def drawn(self) -> list[Card]:
        """Return the Card to draw for each item."""
        return [item if isinstance(item, Card) else card_of(item) for item in self]


class OneCard(Card):
    """A variable that holds one card. Its `text` shows the student's own form of that card."""

    def __init__(self, card: Card, value: object) -> None:
        super().__init__(card)
        self.text = "" if value is card else as_text(value)


class CachedCopy(NamedTuple):
    """A variable's last copy, and what is needed to tell whether the variable has changed."""

    value: Any
    views: list[Iterable[Any]]  # from `live_contents`
    items: list[Any]  # what the views yielded when the copy was made
    copies: dict[str, Any]


class Copier:
    """Copies the variables of one run, and remembers which of them are piles."""

    def __init__(self) -> None:
        self._extra_ranks: set[int] = set()  # 1 for an ace and 0 for a Windmill, once seen as cards
        self._reader = CardReader()
        self._is_pile: dict[str, bool] = {}
        self._cache: dict[str, CachedCopy] = {}

    def note_arguments(self, arguments: Iterable[object]) -> None:
        """If the function's lists hold a 1 or a 0, draw those as an ace and a Windmill."""
        dealt = [rank for given in arguments if type(given) is list for rank in given]
        self._extra_ranks |= {LOW_ACE, WINDMILL} & {rank for rank in dealt if type(rank) in NUMBERS}

    def variables_of(self, frame: FrameType) -> dict[str, Any]:
        """Copy a frame's local variables, and the global variables that its code mentions."""
        code, shared = frame.f_code, frame.f_globals
        own = {} if code.co_name == "<module>" else dict(frame.f_locals)
        used = {name: shared[name] for name in code.co_names if name in shared and name not in own}
        variables: dict[str, Any] = {}
        for name, value in (own | used).items():
            if name.startswith("__"):
                continue
            if type(value) in PLAIN:
                variables[name] = value
            elif not (callable(value) or isinstance(value, ModuleType)):
                variables |= self._copy_if_changed(name, value)
        return variables

    def _copy_if_changed(self, name: str, value: Any) -> dict[str, Any]:
        """Copy a variable, or reuse its last copy. Most lines leave most variables as they were."""
        cached = self._cache.get(name)
        if cached and cached.value is value:
            items = list(chain.from_iterable(cached.views))
            if len(items) == len(cached.items) and all(map(is_, items, cached.items)):
                return cached.copies
        copies: dict[str, Any] = {}
        self._copy(name, value, copies, inside=())
        self._cache.pop(name, None)
        if (views := live_contents(value, MAX_CACHED_PARTS)) is not None:
            # These two sets record how the program numbers its cards. If either grows, the variable
            # may have to be drawn differently, so that counts as a change too.
            views += [self._extra_ranks, self._reader.other_scales]
            self._cache[name] = CachedCopy(value, views, list(chain.from_iterable(views)), copies)
        return copies

    def _copy(
        self, name: str, value: Any, variables: dict[str, Any], inside: tuple[int, ...]
    ) -> None:
        """Add the value to `variables`, either whole or part by part, as in "player.pile".

        `inside` holds the ids of the objects that contain this value.
        """
        if type(value) in PLAIN:
            variables[name] = value
        elif PERSONS_NAME.search(name):
            variables[name] = as_text(value)
        elif card := self._one_card(value):
            variables[name] = OneCard(card, value)
        elif (cards := self._as_cards(name, value)) is not None:
            variables[name] = cards
        elif id(value) in inside:
            return  # a circular reference, such as player.game.player
        elif len(inside) < MAX_DEPTH and len(variables) < MAX_VARIABLES and self._has_piles(value):
            for suffix, part in parts(value):
                self._copy(name + suffix, part, variables, (*inside, id(value)))
        elif self._is_pile.get(name):
            variables[name] = as_text(value).replace(" items)", " cards)")
        else:
            variables[name] = as_text(value)

    def _has_piles(self, value: Any) -> bool:
        """Return True if its parts may hold cards, as those of a player or a list of hands do."""
        if held := attributes(value):
            has_a_list = any(isinstance(part, PILES) for part in held.values())
            return has_a_list or not is_called_a_card(value)
        # Split a list only if every item may hold cards. For a tuple or a dict, one is enough.
        holders = [
            isinstance(part, (*PILES, dict)) or attributes(part) or self._one_card(part)
            for _, part in parts(value)
        ]
        return any(holders) and (all(holders) or not isinstance(value, list))

    def _one_card(self, value: Any) -> Card | None:
        card = self._reader.read(value)
        return card if card and is_surely_a_card(value, card) else None

    def _as_cards(self, name: str, value: Any) -> Cards | None:
        if not isinstance(value, COLLECTIONS) or isinstance(value, dict):
            return None
        items, size = first_items(value, MAX_WATCHED_CARDS)
        if size > MAX_WATCHED_CARDS:
            return None
        if set(map(type, items)) <= NUMBERS:
            if not isinstance(value, PILES):
                return None
            if not items:
                return Cards()
            return Cards(items) if self._are_ranks(name, set(items)) else None

        cards = Cards()
        for item in items:
            is_a_rank = type(item) is int and LOW_ACE <= item <= JOKER
            card = card_of(item) if is_a_rank else self._reader.read(item)
            if card is None:
                return None
            cards.append(card)
        # Every item reads as a card, but ["Jack", "Ace"] may be names, and a list of all 13 ranks
        # is probably for building a deck. Once a variable has been a pile, it stays one.
        has_digits = any(type(item) is str and item.isdecimal() for item in items)
        lists_the_ranks = size == 13 and len(set(cards)) == 13
        may_be_a_pile = (size > MAX_NAMES or has_digits) and not lists_the_ranks
        if may_be_a_pile or any(map(is_surely_a_card, items, cards)):
            self._is_pile[name] = True
        return cards if self._is_pile.get(name) else None

    def _are_ranks(self, name: str, numbers: set[Any]) -> bool:
        """Return True if a list of these numbers, in this variable, is to be drawn as cards."""
        if LOW_ACE in numbers and LOW_ACE not in self._extra_ranks:
            if numbers <= {1, 2}:
                return False  # too soon to tell: it may list the winners, or be the start of a deck
            if numbers <= set(range(LOW_ACE, ACE)) and self._is_pile.get(name, True):
                self._extra_ranks.add(LOW_ACE)
        are_ranks = numbers <= RANKS | self._extra_ranks
        # A variable's first contents decide whether it is a pile. So a list of scores that starts
        # as [0, 0] isn't drawn as cards when it later reaches [2, 3].
        return self._is_pile.setdefault(name, are_ranks) and are_ranks
