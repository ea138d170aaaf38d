"""A student's `beats` function, called on every pair of different ranks and kept as a table."""

import inspect
import pickle
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import permutations

import numpy as np

from warlab.cards import ACE
from warlab.errors import WarlabError, quote
from warlab.user_code.guard import MAX_STEPS, Guard, StudentError, seeded_by

RANKS = range(2, ACE + 1)
RANK_PAIRS = list(permutations(RANKS, 2))  # (2, 3), (2, 4) ... (14, 13)
REPEATS = 200  # how many more times each pair is tried, to see whether the answer changes
MAX_REPEAT_SECONDS = 2.0  # a slow function gets fewer repeats
BEATS_HELP = (
    "beats gets only two ranks, numbers from 2 to 14, and must always give the same answer for"
    " them. For a rule with suits, pile sizes or chance, change your own game: see"
    ' "Any rule at all", in lesson 8 or in docs/recipes.md.'
)


@dataclass(frozen=True, repr=False)
class Beats:
    """Which ranks beat which. Unlike a function, this can be compared, saved and compiled."""

    wins: frozenset[tuple[int, int]]  # each (rank, other) in which the rank beats the other
    name: str = field(compare=False)  # the name of the student's function

    def __post_init__(self) -> None:
        for rank, other in sorted(self.wins):
            if (other, rank) in self.wins:
                raise WarlabError(
                    f"beats says that {rank} beats {other}, and also that {other} beats {rank}."
                    " Return True for one of the two, or for neither to make it a tie."
                )

    def __call__(self, rank: int, other: int) -> bool:
        """Does `rank` beat `other`?"""
        return (rank, other) in self.wins

    def __repr__(self) -> str:
        return self.name if self.name.isidentifier() and len(self.name) <= 40 else "<own rule>"


def as_table(function: object) -> Beats:
    """The table of a student's function. One whose answers can vary raises WarlabError."""
    if isinstance(function, Beats):
        return function
    if not callable(function):
        raise WarlabError(
            f"beats must be a function of two ranks, not {quote(function)}."
            " Give its name, without brackets or quotes."
        )
    with seeded_by([]):  # this restores the state of `random` and `np.random` afterwards
        state_before = _random_state(function)
        answers = {pair: _call_on_pair(function, *pair) for pair in RANK_PAIRS}
        # Repeating the calls can miss rare randomness, so also check whether any generator's
        # state has changed.
        if _random_state(function) != state_before:
            raise WarlabError(f"Your rule uses chance. {BEATS_HELP}")
        _check_answers_repeat(function, answers)
    wins = frozenset(pair for pair in RANK_PAIRS if answers[pair])
    return Beats(wins, str(getattr(function, "__name__", "")))


def _random_state(function: Callable[..., object]) -> bytes:
    """The state of `random`, of `np.random`, and of any generator among the function's globals."""
    global_values = getattr(inspect.unwrap(function), "__globals__", {}).values()
    kinds = (random.Random, np.random.Generator, np.random.RandomState)
    generators = [value for value in global_values if type(value) in kinds]
    return pickle.dumps([random.getstate(), np.random.get_state(), generators])


def _check_answers_repeat(
    function: Callable[..., object], answers: dict[tuple[int, int], bool]
) -> None:
    """Catch randomness that leaves no state behind, such as a generator made inside the rule."""

    def pairs_with_a_new_answer() -> list[tuple[int, int]]:
        return [pair for pair in reversed(RANK_PAIRS) if function(*pair) != answers[pair]]

    deadline = time.process_time() + MAX_REPEAT_SECONDS
    for _ in range(REPEATS):
        try:
            changed = Guard(MAX_STEPS * len(RANK_PAIRS)).call(pairs_with_a_new_answer)
        except StudentError as error:
            raise WarlabError(f"Called again, your rule {error}\n{BEATS_HELP}") from None
        if isinstance(changed, list) and changed:
            rank, other = changed[0]
            raise WarlabError(
                f"Asked again whether {rank} beats {other}, your rule changed its answer."
                f" {BEATS_HELP}"
            )
        if time.process_time() > deadline:
            return


def _call_on_pair(function: Callable[..., object], rank: int, other: int) -> bool:
    """The function's answer for one pair. Anything but True or False raises WarlabError."""
    asked = f"Asked whether {rank} beats {other}, your rule"
    guard = Guard(MAX_STEPS)
    try:
        answer = guard.call(function, rank, other)
    except StudentError as error:
        # These errors usually mean that the rule wants a third argument, a suit or a pile.
        wants_more = isinstance(guard.error, TypeError | AttributeError | NameError)
        raise WarlabError(f"{asked} {error}" + (f"\n{BEATS_HELP}" if wants_more else "")) from None
    if answer is None:
        raise WarlabError(f"{asked} returned nothing. Every path needs a `return`.")
    if str(answer) not in ("True", "False", "1", "0") or isinstance(answer, str):
        raise WarlabError(f"{asked} returned {quote(answer)}. It must return True or False.")
    return bool(answer)
