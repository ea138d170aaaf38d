"""Copying a student's variables at one step: cards as cards, and everything else as text."""

import inspect
import re
from collections import deque
from operator import is_
from types import FrameType
from typing import Any

import numpy as np

from warlab.cards import JOKER, RANK_LABELS, Card, Hand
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
    parts,
    plain_contents,
)

MAX_WATCHED_CARDS = 208  # four decks; a longer list is shown as text
MAX_VARIABLES = 60  # beyond this many, objects are no longer split into their parts
MAX_DEPTH = 4  # levels of parts, as in game.players[0].hand.cards
MAX_NAMES = 3  # a list of up to this many words, such as ["Jack", "Ace"], may be players' names

# A variable with such a name holds a person's name, so its "JD" isn't the jack of diamonds.
NAME = re.compile(r"name[s\d\W]*$", re.IGNORECASE)
RANKS = set(range(2, JOKER + 1))
PILES = (list, deque, np.ndarray, Hand)  # numbers in a tuple or a set aren't drawn as cards
NUMBERS = {int, float, np.int64, np.int32}


class Cards(list[Any]):
    """A copy of a list of ranks or cards, to be drawn as cards."""


class OneCard(Card):
    """A variable that holds one card. Its `text` shows the student's own form of that card."""

    def __init__(self, card: Card, value: object) -> None:
        super().__init__(card)
        self.text = "" if value is card else as_text(value)


class Copier:
    """Copies the variables of one run, and remembers which of them are piles."""

    def __init__(self, *, windmills: bool) -> None:
        self._ranks = set(RANK_LABELS) if windmills else RANKS
        self._reader = CardReader()
        self._is_pile: dict[str, bool] = {}
        self._last: dict[str, tuple[list[Any], dict[str, Any]]] = {}

    def variables_of(self, frame: FrameType) -> dict[str, Any]:
        """Copy a frame's local variables, and the global variables that its code mentions."""
        code, shared = frame.f_code, frame.f_globals
        own = {} if code.co_name == "<module>" else dict(frame.f_locals)
        used = {name: shared[name] for name in code.co_names if name in shared and name not in own}
        variables: dict[str, Any] = {}
        for name, value in (own | used).items():
            if not (callable(value) or inspect.ismodule(value) or name.startswith("__")):
                variables |= self._copy_if_changed(name, value)
        return variables

    def _copy_if_changed(self, name: str, value: Any) -> dict[str, Any]:
        """Most steps change little, so words and numbers are copied again only if they change."""
        if type(value) in PLAIN:
            return {name: value}
        items = plain_contents(value, MAX_WATCHED_CARDS)
        earlier, copies = self._last.get(name, ([], {}))
        if not items or len(items) != len(earlier) or not all(map(is_, items, earlier)):
            self._copy(name, value, copies := {}, inside=())
            self._last[name] = items, copies
        return copies

    def _copy(
        self, name: str, value: Any, variables: dict[str, Any], inside: tuple[int, ...]
    ) -> None:
        """Add the value to `variables`, either whole or part by part, as in "player.pile".

        `inside` holds the ids of the objects that contain this value.
        """
        if type(value) in PLAIN:
            variables[name] = value
        elif NAME.search(name):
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
            are_ranks = set(items) <= self._ranks
            # Scores that start as [0, 0] don't turn into cards when they reach [2, 3].
            return Cards(items) if self._is_pile.setdefault(name, are_ranks) and are_ranks else None

        cards = Cards()
        for item in items:
            card = card_of(item) if type(item) is int and item in RANKS else self._reader.read(item)
            if card is None:
                return None
            cards.append(card)
        has_digits = any(type(item) is str and item.isdecimal() for item in items)
        lists_the_ranks = size == 13 and len(set(cards)) == 13
        may_be_a_pile = (size > MAX_NAMES or has_digits) and not lists_the_ranks
        if may_be_a_pile or any(map(is_surely_a_card, items, cards)):
            self._is_pile[name] = True
        return cards if self._is_pile.get(name) else None
