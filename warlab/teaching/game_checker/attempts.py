"""Running a student's game on deals, and finding the one mistake that explains its answers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from warlab.errors import is_number, quote
from warlab.rules import PointsRules, Rules
from warlab.teaching.game_checker.expected import NEVER, Answer, Answers, allows
from warlab.teaching.game_checker.mistakes import Imitation, Mistakes, without_draws
from warlab.teaching.game_checker.test_cases import SMALL, Trial, small_trial, smaller_deals
from warlab.user_code.guard import (
    ENDLESS,
    SLOW,
    TOO_MUCH_MEMORY,
    Guard,
    StudentError,
    Typist,
    seeded_by,
)

# The lines that the student's code may run for each flip, with 50 flips to spare. An endless game
# uses them all up, so once a function is known to be wrong, its other deals are tried in a hurry.
STEPS_PER_FLIP, STEPS_IN_A_HURRY = 1_000, 100
# The function has this many seconds, and earns more with each deal. So one that sleeps is
# soon stopped, and a slow computer has time for them all.
MAX_SECONDS, SECONDS_A_DEAL = 5.0, 0.05
HOPELESS = 20  # if a function finishes none of its first so many deals, it gets no more
ENOUGH_EXPLAINED = 8  # wrong answers, before a mistake is named as their cause
UNFINISHED = "got to `return ...`. Return your answer in place of its dots."


@dataclass(frozen=True)
class Attempt:
    """What the student's function made of one deal."""

    trial: Trial
    answer: Answer | None  # None if it gave none, for the reason in `trouble`
    trouble: str
    printed: str
    last_prompt: str | None  # of input(), if it was called

    def is_among(self, answers: Answers) -> bool:
        """True if the function gave one of these answers."""
        return self.answer is not None and allows(answers, self.answer)

    @property
    def right(self) -> bool:
        return self.is_among(self.trial.answers)


class Runner:
    """One function on trial, within a budget of work."""

    def __init__(self, function: Callable[..., object], rules: Rules) -> None:
        self.function, self.rules = function, rules
        self.seconds_left = MAX_SECONDS
        self.tries = 1  # of each deal

    def attempt(self, trial: Trial, steps_per_flip: int = STEPS_PER_FLIP) -> Attempt:
        """Try one deal. If it is tried several times, return a wrong try before a right one."""
        tries = [self.call(trial, steps_per_flip) for _ in range(self.tries)]
        return min(tries, key=lambda each: (each.right, each.answer or NEVER))

    def call(self, trial: Trial, steps_per_flip: int = STEPS_PER_FLIP, seed: int = 0) -> Attempt:
        """Call the function once. With `seed=0`, its shuffles fall just as they will in `watch`."""
        typist = Typist()
        guard = Guard(steps_per_flip * (trial.flips + 50), typist)
        hands = [list(hand) for hand in trial.deal]
        answer: Answer | None
        try:
            with seeded_by([*hands, [0] * seed]):
                returned = guard.call(self.function, *hands)
            answer, trouble = _read_answer(returned, self.rules), ""
        except StudentError as error:
            endless = guard.trouble == ENDLESS or isinstance(guard.error, RecursionError)
            answer = NEVER if endless else None
            trouble = str(error)
        if trouble in (SLOW, TOO_MUCH_MEMORY):
            self.seconds_left = 0
        elif self.seconds_left > 0:
            self.seconds_left += SECONDS_A_DEAL - guard.seconds
        return Attempt(trial, answer, trouble, guard.printed.getvalue(), typist.unanswered)

    def try_all(self, trials: Iterable[Trial]) -> list[Attempt]:
        """Try these deals, or as many of them as there is time for."""
        attempts: list[Attempt] = []
        steps_per_flip = STEPS_PER_FLIP
        for trial in trials:
            if self.seconds_left <= 0:
                break
            attempts.append(self.attempt(trial, steps_per_flip))
            if not attempts[-1].right:
                steps_per_flip = STEPS_IN_A_HURRY
            if len(attempts) == HOPELESS and all(each.answer == NEVER for each in attempts):
                break
        return attempts

    def varies(self, attempts: list[Attempt], seed: int) -> bool:
        """True if the function gives another answer when some of these deals are tried again."""
        answered = [
            attempt for attempt in attempts if attempt.answer and attempt.trial.size < SMALL
        ]
        return any(
            self.call(attempt.trial, STEPS_IN_A_HURRY, seed).answer not in (attempt.answer, NEVER)
            for attempt in answered[-200:]
            if self.seconds_left > 0
        )

    def shrunk(self, attempt: Attempt) -> Attempt:
        """A smaller failure: cards are taken away while it still fails, and is no more unusual."""
        for deal in smaller_deals(attempt.trial.deal):
            trial = small_trial(self.rules, deal) if self.seconds_left > 0 else None
            if trial and trial.rarity <= attempt.trial.rarity:
                again = self.attempt(trial, STEPS_IN_A_HURRY)
                if not again.right and again.trouble == attempt.trouble:
                    return self.shrunk(again)
        return attempt


def explanations(suspects: Mistakes, attempts: list[Attempt]) -> list[str]:
    """The words of each mistake that would give each of the student's answers, right or wrong."""
    # Most suspects are cleared at once by a short game that went wrong.
    attempts = sorted(attempts, key=lambda attempt: (attempt.trial.flips > 100, attempt.right))
    found = [words for words, imitate in suspects if explains(imitate, attempts)]
    found = list(dict.fromkeys(found))
    return found if len(found) <= 2 else []  # more would only be guessing


def and_no_draws(suspects: Mistakes) -> Mistakes:
    """Each mistake together with the commonest small one, which is to forget the draw."""
    for words, imitate in suspects:
        for more_words, both in without_draws(cache(imitate)):
            yield f"{words}. Also, it plays as if {more_words}", both


def explains(imitate: Imitation, attempts: list[Attempt]) -> bool:
    """True if a game with this mistake would have given the student's answers."""
    explained = 0  # wrong answers. The imitation has no answer to some deals
    for attempt in attempts:
        answers = imitate(attempt.trial.deal)
        if answers is None:
            continue
        if not attempt.is_among(answers):
            return False
        if not attempt.right:
            explained += 1
    wrong = sum(not attempt.right for attempt in attempts)
    return explained >= min(ENOUGH_EXPLAINED, wrong / 2)


def _read_answer(returned: Any, rules: Rules) -> Answer:
    returned = returned.tolist() if isinstance(returned, np.ndarray) else returned
    parts = list(returned[:3]) if isinstance(returned, tuple | list) else [returned]
    if any(part is ... for part in parts):
        raise StudentError(UNFINISHED)
    if isinstance(rules, PointsRules):
        wanted, sizes = "the two scores", [2]
    else:
        wanted, sizes = "the winner (1, 2, or 0 for a draw) or (winner, rounds)", [1, 2]
    are_whole = all(is_number(part) and abs(part) < 10**9 and part % 1 == 0 for part in parts)
    if are_whole and len(parts) in sizes and (isinstance(rules, PointsRules) or 0 <= parts[0] <= 2):
        return tuple(int(part) for part in parts)
    slip = " Is a `return` missing? Printing is not returning." if returned is None else ""
    raise StudentError(f"returned {quote(returned)}, but it should return {wanted}.{slip}")
