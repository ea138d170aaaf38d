"""Run a student's game on test deals, under the guard, and record what it did."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np

from warlab.errors import is_number, quote
from warlab.rules import PointsRules, Rules, WarRules
from warlab.teaching.game_checker.expected import NEVER_ENDS, Answer, Answers, allows
from warlab.teaching.game_checker.leftover_state import OutsideVariables
from warlab.teaching.game_checker.rules_sentence import rules_sentence
from warlab.teaching.game_checker.test_cases import Trial, short_trial, smaller_deals
from warlab.user_code.guard import (
    ENDLESS,
    SLOW,
    TOO_MUCH_MEMORY,
    Guard,
    Inputs,
    StudentError,
    Typist,
    seeded_by,
)

# How many lines the student's code may run for each flip that the game should take. An endless
# loop runs all of these lines, which is slow, so fewer are allowed once an answer has been wrong.
STEPS_PER_FLIP, REDUCED_STEPS_PER_FLIP = 1_000, 100
SPARE_FLIPS = 50  # added to each game's flips, so that even a short game has lines for setting up

# The time budget begins as STARTING_SECONDS, and each deal adds SECONDS_PER_DEAL to it. A very slow
# function therefore runs out early, while an ordinary one on a slow computer never does.
STARTING_SECONDS, SECONDS_PER_DEAL = 5.0, 0.05

GIVE_UP_AFTER = 20  # stop after this many deals if the function has finished none of them

# The failure of a function that returns `...`. It continues the sentence "Your function".
RETURNED_DOTS = "got to `return ...`. Return your answer in place of its dots."


@dataclass(frozen=True)
class Attempt:
    """The outcome of running the student's function on one deal.

    Attributes:
        trial: The deal and its correct answers.
        answer: What the function returned. NEVER_ENDS if it didn't finish, and None if it failed in
            some other way.
        failure: Why there is no answer, as words that follow "Your function". Otherwise "".
        printed: What it printed.
        typist: The replacement for `input()` that it used, which knows any unanswered prompts.
    """

    trial: Trial
    answer: Answer | None
    failure: str
    printed: str
    typist: Typist

    def is_among(self, answers: Answers) -> bool:
        """Return True if the function gave one of these answers."""
        return self.answer is not None and allows(answers, self.answer)

    @property
    def right(self) -> bool:
        """Whether the function gave a correct answer."""
        return self.is_among(self.trial.answers)


Fault: TypeAlias = tuple[Attempt, list[str]]  # an attempt to show, and lines on what went wrong


class Runner:
    """Runs one student's function on many deals, within a time budget.

    Attributes:
        function: The student's game.
        rules: The rules that answers are worked out with. Under `any_pickup` their pickup is
            "random", because a shuffle can produce every order.
        rules_sentence: The summary of the rules that goes in every report.
        any_pickup: Whether the won cards may go under in any order.
        inputs: The answers to give when the function calls `input()`.
        outside_variables: The variables that the function keeps from one call to the next.
        whole_deck_only: True once the function is known to need a whole deck.
        seconds_left: What remains of the time budget.
        tries: How many times each deal is played.
    """

    def __init__(
        self, function: Callable[..., object], rules: Rules, any_pickup: bool, inputs: Inputs
    ) -> None:
        self.function, self.rules = function, rules
        if any_pickup and isinstance(rules, WarRules):
            self.rules = replace(rules, pickup="random")
        self.rules_sentence = rules_sentence(rules, any_pickup)
        self.any_pickup, self.inputs = any_pickup, inputs
        self.outside_variables = OutsideVariables(function)
        self.whole_deck_only = False
        self.seconds_left = STARTING_SECONDS
        self.tries = 1

    def call(self, trial: Trial, steps_per_flip: int = STEPS_PER_FLIP, seed: int = 0) -> Attempt:
        """Call the function once. With `seed=0`, it gets the same shuffles as in `watch`."""
        typist = Typist(self.inputs)
        guard = Guard(steps_per_flip * (trial.flips + SPARE_FLIPS), typist)
        hands = [list(hand) for hand in trial.deal]
        answer: Answer | None
        try:
            with seeded_by([*hands, [0] * seed]):  # each extra zero changes the shuffles
                returned = guard.call(self.function, *hands)
            answer, failure = _read_answer(returned, self.rules), ""
        except StudentError as error:
            endless = guard.stop_reason == ENDLESS or isinstance(guard.error, RecursionError)
            answer = NEVER_ENDS if endless else None
            failure = str(error)
        self.outside_variables.note_changes()
        if failure in (SLOW, TOO_MUCH_MEMORY):
            self.seconds_left = 0
        elif self.seconds_left > 0:
            self.seconds_left += SECONDS_PER_DEAL - guard.seconds
        return Attempt(trial, answer, failure, guard.printed.getvalue(), typist)

    def attempt(self, trial: Trial, steps_per_flip: int = STEPS_PER_FLIP) -> Attempt:
        """Play one deal `tries` times, and return a wrong attempt if there is one."""
        tries = [self.call(trial, steps_per_flip) for _ in range(self.tries)]
        # Wrong attempts sort first. Sorting by answer too makes the choice more repeatable.
        return min(tries, key=lambda each: (each.right, each.answer or NEVER_ENDS))

    def try_all(self, trials: Iterable[Trial]) -> list[Attempt]:
        """Try these deals, or as many of them as there is time for."""
        attempts: list[Attempt] = []
        steps_per_flip = STEPS_PER_FLIP
        for trial in trials:
            attempts.append(self.attempt(trial, steps_per_flip))
            if not attempts[-1].right:
                steps_per_flip = REDUCED_STEPS_PER_FLIP
            if self.seconds_left <= 0:
                break
            if len(attempts) == GIVE_UP_AFTER and all(
                each.answer == NEVER_ENDS for each in attempts
            ):
                break
        return attempts

    def varies(self, attempts: list[Attempt], seed: int) -> bool:
        """Replay the small deals with this seed, and return True if any answer changes."""
        answered = [each for each in attempts if each.answer and each.trial.is_small]
        return any(
            self.call(each.trial, REDUCED_STEPS_PER_FLIP, seed).answer
            not in (each.answer, NEVER_ENDS)
            for each in answered[-200:]
            if self.seconds_left > 0
        )

    def shrunk(self, attempt: Attempt) -> Attempt:
        """Remove cards from a failed deal for as long as it fails in the same way.

        The deal is not allowed to become more unusual: an ordinary war won't shrink to a draw.
        """
        for deal in smaller_deals(attempt.trial.deal):
            trial = short_trial(self.rules, deal, self.any_pickup)
            if trial and trial.rarity <= attempt.trial.rarity and self.seconds_left > 0:
                again = self.attempt(trial, REDUCED_STEPS_PER_FLIP)
                if not again.right and again.failure == attempt.failure:
                    return self.shrunk(again)
        return attempt


def _read_answer(returned: Any, rules: Rules) -> Answer:
    """Convert a function's return value to an Answer, or raise StudentError."""
    returned = returned.tolist() if isinstance(returned, np.ndarray) else returned
    parts = list(returned[:3]) if isinstance(returned, tuple | list) else [returned]
    if any(part is ... for part in parts):
        raise StudentError(RETURNED_DOTS)
    if isinstance(rules, PointsRules):
        wanted, sizes = "the two scores", [2]
    else:
        wanted, sizes = "the winner (1, 2, or 0 for a draw) or (winner, rounds)", [1, 2]
    are_whole = all(is_number(part) and abs(part) < 10**9 and part % 1 == 0 for part in parts)
    if are_whole and len(parts) in sizes and (isinstance(rules, PointsRules) or 0 <= parts[0] <= 2):
        return tuple(int(part) for part in parts)
    tip = " Is a `return` missing? Printing is not returning." if returned is None else ""
    raise StudentError(f"returned {quote(returned)}, but it should return {wanted}.{tip}")
