"""`check_game`: does a student's own function play War by the rules?"""

import inspect
from collections.abc import Callable
from functools import partial

from warlab.errors import WarlabError, friendly_call_errors, quote
from warlab.rules import (
    EgyptianRules,
    PointsRules,
    Rules,
    WarRules,
    as_rules,
    at_limit,
)
from warlab.teaching.call_text import name_of
from warlab.teaching.cell_source import returned_dots_hint
from warlab.teaching.game_checker.attempts import UNFINISHED, Attempt, Runner, explanations
from warlab.teaching.game_checker.expected import NEVER
from warlab.teaching.game_checker.feedback import report_on, report_on_no_hands, report_on_wrong
from warlab.teaching.game_checker.mistakes import mistakes
from warlab.teaching.game_checker.shuffling import faults_of_shuffling
from warlab.teaching.game_checker.test_cases import (
    long_trials,
    small_trials,
)
from warlab.teaching.report import NOT_TRIED, Report
from warlab.teaching.run_check import run_check

MAX_LIMIT = 2_000  # the most max_rounds that can be checked, where it decides games


@friendly_call_errors
def check_game(function: Callable[..., object], rules: str | Rules = "homework") -> Report:
    """Try your own game on hundreds of deals, and show a small one that it gets wrong.

    Your function gets two lists of ranks, top card first. It returns the winner (1, 2, or 0 for
    a draw) or `(winner, rounds)`; under points rules, the two scores. Only deals that end are used.
    Where the rules shuffle the won cards, any answer that the deal allows is right. If your
    function calls `input()`, Enter is pressed.

    >>> def my_game(mine, yours):
    ...     pairs = list(zip(mine, yours))
    ...     return sum(a >= b for a, b in pairs), sum(b > a for a, b in pairs)
    >>> wl.check_game(my_game, "classroom")
    Not yet. Look at mine = [2] and yours = [2].
    Your function said 1 to 0. The right answer is 0 to 0.
    Your game plays as if a tie scored for player 1.
    To see what your function does, line by line, run this:
    wl.watch(my_game, [2], [2])
    """
    rules = _checkable(rules)
    if not callable(function):
        raise WarlabError(
            f"check_game needs a function, not {quote(function)}. Give its name without brackets."
        )
    name = name_of(function).split(".")[-1]
    judge = partial(_judge, function, rules)
    return run_check(judge, exercise=name, checked=[function], not_yet="Not yet.")


def takes_two_hands(function: Callable[..., object]) -> bool:
    """Return False if the function can't be called with two arguments."""
    try:
        inspect.signature(function).bind([], [])
    except TypeError:
        return False
    except ValueError:  # some built-in functions have no signature
        pass
    return True


def _judge(function: Callable[..., object], rules: Rules) -> Report:
    runner = Runner(function, rules)
    attempts = _try_points(runner) if isinstance(rules, PointsRules) else _try_war(runner)
    if not takes_two_hands(function) and "TypeError" in attempts[0].trouble:
        return report_on_no_hands(function, rules)
    only_dots = all(attempt.trouble == UNFINISHED for attempt in attempts)
    if only_dots and returned_dots_hint(function) == NOT_TRIED:
        words = f"Your game: {NOT_TRIED}. It still returns the three dots."
        return Report(False, words, tried=False)
    if not all(attempt.right for attempt in attempts):
        return report_on_wrong(runner, attempts)
    if runner.seconds_left <= 0:
        words = "It is right so far, but too slow to try on every deal. Does it sleep or plot?"
        return report_on(runner, attempts[-1], [words])
    for attempt, findings in faults_of_shuffling(runner, attempts):
        return report_on(runner, attempt, findings)
    words = f"Right! Your game agreed with warlab on all {len(attempts):,} deals."
    if rules.has_chance and len(attempts[0].answer or ()) == 1:
        words += "\nA shuffle can hide a small fault. To check for those, return (winner, rounds)."
    return Report(True, words)


def _checkable(given: str | Rules) -> Rules:
    rules = as_rules(given)
    if isinstance(rules, EgyptianRules) and rules.has_chance:
        raise WarlabError(
            "These rules leave the snaps to chance, so a deal has no one right answer to check."
            ' Use "beggar", which has no snaps.'
        )
    if (
        isinstance(rules, WarRules)
        and at_limit(rules) != "cut_off"
        and rules.max_rounds > MAX_LIMIT
    ):
        raise WarlabError(
            f"Games that reach {rules.max_rounds:,} rounds take too long to check. Use"
            f" max_rounds={MAX_LIMIT} or fewer, both in these rules and in your function."
        )
    return rules


def _try_points(runner: Runner) -> list[Attempt]:
    """Try whole deals. If one fails, add small deals, which are easier to read.

    A game may count on 26 cards a hand. If it seems to, its small deals are left out again.
    """
    whole = runner.try_all(long_trials(runner.rules))
    if all(attempt.right for attempt in whole):
        return whole
    small = runner.try_all(small_trials(runner.rules))
    if any("IndexError" in attempt.trouble for attempt in small):
        return whole
    takes_any_size = any(attempt.right or attempt.trouble for attempt in small)
    if takes_any_size or explanations(mistakes(runner.rules), small + whole):
        return small + whole
    return whole


def _try_war(runner: Runner) -> list[Attempt]:
    """Try small deals, and if those are all right, long games."""
    attempts = runner.try_all(small_trials(runner.rules))
    if not all(attempt.right for attempt in attempts):
        if runner.varies(attempts, seed=0):  # the game has luck of its own, which we can't seed
            runner.tries = 12
            return runner.try_all(small_trials(runner.rules)[:400]) + attempts
        return attempts
    for trial in long_trials(runner.rules):
        for attempt in runner.try_all([trial]):
            if not _is_excused(attempt, runner.rules):
                attempts.append(attempt)
        if attempts[-1].trouble:
            break
    return attempts


def _is_excused(attempt: Attempt, rules: Rules) -> bool:
    """True if the failure is no fault of the program: the game was too deep, big or long."""
    too_deep = "RecursionError" in attempt.trouble
    too_big = attempt.answer is None and attempt.trial.size > max(54, len(rules.deck))
    too_long = attempt.answer == NEVER and rules.has_chance and at_limit(rules) == "cut_off"
    return too_deep or too_big or too_long
