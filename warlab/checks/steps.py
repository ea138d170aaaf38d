"""A run of a student's function, kept as steps: each line, and her variables as they stood."""

import inspect
import reprlib
import time
import traceback
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from types import CodeType, FrameType
from typing import Any

import numpy as np

from warlab.cards import JOKER, RANK_LABELS, Card, Hand
from warlab.guard import ENDLESS, GREEDY, SLOW, Guard, StudentError, is_students, seeded_by

MAX_STEPS = 5_000  # that are kept
MAX_LINES = 300_000  # that are run
MAX_WATCHED_CARDS = 208  # in a list that is drawn as cards
MAX_PARTS = 12  # of an object, or a list of piles, that is shown part by part
DEPTH = 3  # as in game.players[0].pile

RANKS = set(range(2, JOKER + 1))
PLAIN = {int, float, bool, type(None)}
LISTS = (list, deque, np.ndarray, Hand)


class Cards(list[Any]):
    """A copy of a list of ranks or cards, to be drawn as cards."""


@dataclass(frozen=True)
class Step:
    """A moment in a run: the number of the `line` about to run, and the `variables` by name."""

    line: int
    variables: dict[str, Any]
    _code: CodeType = field(repr=False)
    _before: int | None = field(repr=False)  # the step before this one, in the same call
    _printed: int = field(repr=False)  # letters so far
    _note: str = field(repr=False)  # what a function returned, or why it stopped


class Recorder(Guard):
    """A guard that also writes down what it sees."""

    def __init__(self, *, windmills: bool) -> None:
        super().__init__(MAX_LINES)
        self.kept: list[Step] = []
        self.answer: object = None
        self.ending = ""  # a sentence
        self._ranks = set(RANK_LABELS) if windmills else RANKS
        self._latest: dict[FrameType, int] = {}  # each call's last step; the first call is first
        self._is_pile: dict[str, bool] = {}
        self._failing = self._left_out = False

    def record(self, function: Callable[..., object], *arguments: object) -> None:
        """Run the function. Whatever becomes of it is the last step."""
        try:
            with seeded_by(arguments):
                self.answer = self.call(function, *arguments)
            self.ending = f"Your function returns {as_text(self.answer)}."
            frames = list(self._latest)[:1]
        except StudentError as error:
            self.ending = f"Your function {error}"
            calls = traceback.walk_tb(self.error.__traceback__ if self.error else None)
            frames = [frame for frame, _ in calls if frame in self._latest]

        if self.trouble in (ENDLESS, GREEDY, SLOW):
            self.ending += f" These are its first {len(self.kept) - 1:,} steps."
        elif self._left_out:
            self.ending += f" Before that, the steps after {len(self.kept) - 1:,} are left out."
        if frames:
            self._keep(frames[-1], self.ending)
        elif self.kept:
            self.kept[-1] = replace(self.kept[-1], _note=self.ending)

    def on_line(self, frame: FrameType, event: str, value: object) -> Any:
        super().on_line(frame, event, value)
        if len(self.kept) >= MAX_STEPS - 1:
            self._left_out = self._left_out or event == "line"
            self._latest.setdefault(frame, -1)
        elif self._is_followed(frame):
            is_helper = frame is not next(iter(self._latest), frame)
            if event == "line":
                self._keep(frame, "")
            elif event == "return" and is_helper and not self._failing:
                self._keep(frame, f"{frame.f_code.co_name} returns {as_text(value)}.")
            self._failing = event == "exception"
        return self.on_line

    def _is_followed(self, frame: FrameType) -> bool:
        """Not a comprehension or a lambda inside her function, nor a dataclass's __init__."""
        code = frame.f_code
        if code.co_name.startswith("<"):
            return not self.kept or code is self.kept[0]._code
        return not (code.co_filename == "<string>" and code.co_name.startswith("__"))

    def _keep(self, frame: FrameType, note: str) -> None:
        began = time.perf_counter()
        code = frame.f_code
        shared = {name: frame.f_globals[name] for name in code.co_names if name in frame.f_globals}
        variables: dict[str, Any] = {}
        for name, value in (dict(frame.f_locals) | shared).items():
            if not callable(value) and not inspect.ismodule(value):
                self._copy(name, value, variables, DEPTH)
        before = None if self._left_out else self._latest.get(frame)
        self._latest[frame] = len(self.kept)
        self.kept.append(Step(frame.f_lineno, variables, code, before, self.printed.tell(), note))
        self.seconds -= time.perf_counter() - began  # this was our time, not hers

    def _copy(self, name: str, value: Any, variables: dict[str, Any], depth: int) -> None:
        """Add the value to `variables`, or else each of its parts, as "player.pile"."""
        if type(value) in PLAIN:
            variables[name] = value
        elif (cards := self._as_cards(name, value)) is not None:
            variables[name] = cards
        elif card := _as_card(value):
            variables[name] = card
        elif depth and 0 < len(parts := _parts(value)) <= MAX_PARTS:
            for suffix, part in parts.items():
                self._copy(name + suffix, part, variables, depth - 1)
        else:
            variables[name] = as_text(value)

    def _as_cards(self, name: str, value: Any) -> Cards | None:
        if (
            not isinstance(value, LISTS)
            or getattr(value, "ndim", 1) != 1
            or len(value) > MAX_WATCHED_CARDS
        ):
            return None
        cards = Cards(value.tolist() if isinstance(value, np.ndarray) else value)
        if not cards:
            return cards
        if set(map(type, cards)) <= {int, float, np.int64, np.int32}:
            are_ranks = set(cards) <= self._ranks
            # Scores that start as [0, 0] don't turn into cards when they reach [2, 3].
            return cards if self._is_pile.setdefault(name, are_ranks) and are_ranks else None
        cards = Cards(map(_as_card, cards))
        return cards if all(cards) else None


def _attributes(value: Any) -> dict[str, Any]:
    """What an object of the student's own class holds. None of her code is run to find out."""
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return dict(zip(value._fields, value, strict=True))
    home = getattr(inspect.getmodule(type(value)), "__file__", None) or "a cell"
    held = getattr(value, "__dict__", {}) if is_students(home) else {}
    return {name: part for name, part in held.items() if not name.endswith("_")}


def _as_card(value: Any) -> Card | None:
    """A card of ours, or one of her own class that has a rank."""
    if isinstance(value, Card):
        return value
    attributes = _attributes(value)
    rank: Any = attributes.get("rank", attributes.get("value"))
    is_card = type(rank) is int and rank in RANKS and "card" in type(value).__name__.lower()
    return Card(RANK_LABELS[rank]) if is_card else None


def _parts(value: Any) -> dict[str, Any]:
    """An object's attributes, or the items of a list or dictionary of piles or players."""
    if attributes := _attributes(value):
        return {f".{name}": part for name, part in attributes.items()}
    if isinstance(value, list | tuple | dict) and len(value) <= MAX_PARTS:
        items = dict(value.items() if isinstance(value, dict) else enumerate(value))
        if all(isinstance(item, LISTS) or _attributes(item) for item in items.values()):
            return {f"[{as_text(key)}]": item for key, item in items.items()}
    return {}


class _ShortText(reprlib.Repr):
    """Like repr, but short, and it never calls a __repr__ of hers, which might not end."""

    def repr_instance(self, value: Any, level: int) -> str:
        if value is ...:
            return "..."
        if isinstance(value, np.generic | np.ndarray) and value.size <= MAX_WATCHED_CARDS:
            return self.repr1(value.tolist(), level)
        if type(value) in PLAIN or isinstance(value, Card | Hand | range):
            return repr(value)
        return f"<{type(value).__name__}>"


def as_text(value: object) -> str:
    """Any value, in a few words."""
    short = _ShortText()
    short.maxlevel = 3
    short.maxlist = short.maxtuple = short.maxdeque = MAX_PARTS
    return short.repr(value)[:200]
