"""A rule of your own. Its function is asked about every pair of ranks, and kept as a table."""

import inspect
import pickle
import random
import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import permutations, takewhile

import numpy as np

from warlab.cards import ACE
from warlab.errors import WarlabError, quote

RANKS = range(2, ACE + 1)
RANK_PAIRS = list(permutations(RANKS, 2))  # (2, 3), (2, 4) ... (14, 13)
BEATS_HELP = (
    "beats gets just two ranks, numbers from 2 to 14, and must always answer them alike. For a"
    ' rule with suits, pile sizes or chance, change your own game: see "Any rule at all", in'
    " lesson 8 or in docs/recipes.md."
)


@dataclass(frozen=True, repr=False)
class Beats:
    """A rule of your own, kept as a table, so that it can be compared, saved and compiled."""

    wins: frozenset[tuple[int, int]]  # each (rank, other) in which the rank beats the other
    name: str = field(compare=False)

    def __post_init__(self) -> None:
        for rank, other in sorted(self.wins):
            if (other, rank) in self.wins:
                raise WarlabError(
                    f"beats says that {rank} beats {other}, and also that {other} beats {rank}."
                    " Return True for one of the two, or for neither to make it a tie."
                )

    def __call__(self, rank: int, other: int) -> bool:
        return (rank, other) in self.wins

    def __repr__(self) -> str:
        return self.name if self.name.isidentifier() and len(self.name) <= 40 else "<own rule>"


def as_table(function: object) -> Beats | None:
    """The table of a student's function. A rule that no table can hold is refused."""
    if function is None or isinstance(function, Beats):
        return function
    if not callable(function):
        raise WarlabError(
            f"beats must be a function of two ranks, not {quote(function)}."
            " Give its name, without brackets or quotes."
        )
    from warlab.user_code.guard import seeded_by

    with seeded_by([]):  # which afterwards puts `random` and `np.random` back as they were
        table = Beats(_wins(function), str(getattr(function, "__name__", "")))
        with suppress(WarlabError):  # a rule need not have an answer for equal ranks
            _warn_of_equal_ranks([rank for rank in RANKS if _ask(function, rank, rank)])
    return table


def _wins(function: Callable[..., object]) -> frozenset[tuple[int, int]]:
    """The pairs in which the first rank wins, by a rule that never changes its mind."""
    before = _state_of_chance(function)
    answers = {pair: _ask(function, *pair) for pair in RANK_PAIRS}
    # A rule that seldom takes its chance would pass a second asking, but it draws numbers.
    if _state_of_chance(function) != before:
        raise WarlabError(f"Your rule uses chance. {BEATS_HELP}")
    for rank, other in reversed(RANK_PAIRS):
        if _ask(function, rank, other) != answers[rank, other]:
            raise WarlabError(
                f"Asked twice whether {rank} beats {other}, your rule gave two answers."
                f" {BEATS_HELP}"
            )
    return frozenset(pair for pair in RANK_PAIRS if answers[pair])


def _state_of_chance(function: Callable[..., object]) -> bytes:
    """The state of `random`, of `np.random`, and of any generator made beside the function."""
    beside = getattr(inspect.unwrap(function), "__globals__", {}).values()
    kinds = (random.Random, np.random.Generator, np.random.RandomState)
    generators = [value for value in beside if type(value) in kinds]
    return pickle.dumps([random.getstate(), np.random.get_state(), generators])


def _ask(function: Callable[..., object], rank: int, other: int) -> bool:
    from warlab.user_code.guard import MAX_STEPS, Guard, StudentError

    asked = f"Asked whether {rank} beats {other}, your rule"
    guard = Guard(MAX_STEPS)
    try:
        answer = guard.call(function, rank, other)
    except StudentError as error:
        # These come of asking for a third value, a card's suit, or a pile.
        wants_more = isinstance(guard.error, TypeError | AttributeError | NameError)
        raise WarlabError(f"{asked} {error}" + (f"\n{BEATS_HELP}" if wants_more else "")) from None
    if answer is None:
        raise WarlabError(f"{asked} returned nothing. Every path needs a `return`.")
    if str(answer) not in ("True", "False", "1", "0") or isinstance(answer, str):
        raise WarlabError(f"{asked} returned {quote(answer)}. It must return True or False.")
    return bool(answer)


def _warn_of_equal_ranks(ranks: list[int]) -> None:
    if ranks:
        # A warning shows one line of code. That should be the student's, not one of ours.
        stack = traceback.walk_stack(inspect.currentframe())
        callers = [frame.f_globals.get("__name__", "") for frame, _ in stack]
        ours = takewhile(lambda name: name.startswith("warlab"), callers)
        warnings.warn(
            f"Your rule says that {ranks[0]} beats {ranks[0]}, but equal ranks always tie."
            " Did you write >= for >, or <= for <?",
            stacklevel=len(list(ours)) + 1,
        )
