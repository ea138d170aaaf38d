"""`check_game`: test whether a student's own function plays War by the rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from warlab.errors import WarlabError, friendly_call_errors, quote, true_or_false
from warlab.rules import EgyptianRules, PointsRules, Rules, WarRules, as_rules, at_limit
from warlab.teaching.call_text import name_of
from warlab.teaching.cell_source import returned_dots_hint
from warlab.teaching.game_checker.attempts import RETURNED_DOTS, Attempt, Runner
from warlab.teaching.game_checker.card_counts import cards_lost_in_a_war
from warlab.teaching.game_checker.expected import NEVER_ENDS, has_pickup_order
from warlab.teaching.game_checker.feedback import report_on, report_on_wrong
from warlab.teaching.game_checker.interface_tips import takes_two_hands, two_hands_tip
from warlab.teaching.game_checker.mistakes import explanations, mistakes
from warlab.teaching.game_checker.shuffle_faults import faults_of_shuffling
from warlab.teaching.game_checker.test_cases import (
    Trial,
    arranged_trials,
    long_trials,
    one_sided_trials,
    small_trials,
)
from warlab.teaching.report import NOT_TRIED, Report
from warlab.teaching.run_check import run_check
from warlab.user_code.guard import Inputs, Typist

MAX_LIMIT = 2_000  # the largest max_rounds that can be checked, if the limit decides games


@friendly_call_errors
def check_game(
    function: Callable[..., object],
    rules: str | Rules = "homework",
    *,
    any_pickup: bool = False,
    inputs: Inputs = (),
) -> Report:
    """Try your own game on hundreds of deals, and show one that it gets wrong.

    Only deals that end are used. Where the rules shuffle the won cards, any answer that the deal
    allows is right. Your function's printing is hidden, and its `time.sleep` is skipped.

    Args:
        function: Your game. It gets two lists of ranks from 2 to 14, top card first. It returns
            the winner (1, 2, or 0 for a draw) or `(winner, rounds)`. Under points rules, such as
            "classroom", it returns the two scores.
        rules: A name in `PRESETS`, or a rules object such as `WarRules(face_down=1)`.
        any_pickup: If True, the won cards may go under the pile in any order.
        inputs: What to type in each game when your function calls `input()`. Give a list of
            lines, or a dict from words in the prompt to the answer, like `{"Flip": "y"}`. At any
            other prompt, Enter is pressed.

    Returns:
        A Report. For a wrong game it has a deal, the right answer and, if possible, the mistake.

    >>> def my_game(mine, yours):
    ...     pairs = list(zip(mine, yours))
    ...     return sum(a >= b for a, b in pairs), sum(b > a for a, b in pairs)
    >>> wl.check_game(my_game, "classroom")
    Not yet. Look at mine = [2] and yours = [2].
    Your function said 1 to 0. The right answer is 0 to 0.
    Your game plays as if a tie scored for player 1.
    Rules ("classroom"): the higher card scores a point, a tie scores nothing, and aces are high.
    To see what your function does, line by line, run this:
    wl.watch(my_game, [2], [2])
    """
    rules = _checkable(as_rules(rules), true_or_false("any_pickup", any_pickup))
    if not callable(function):
        raise WarlabError(
            f"check_game needs a function, not {quote(function)}. Give its name without brackets."
        )
    runner = Runner(function, rules, any_pickup, Typist(inputs).inputs)  # Typist validates them
    try:
        return run_check(
            partial(_judge, runner),
            exercise=name_of(function).split(".")[-1],
            checked=[function],
            not_yet="Not yet.",
        )
    finally:
        runner.outside_variables.reset()


def _checkable(rules: Rules, any_pickup: bool) -> Rules:
    """Return the rules, or raise WarlabError if a game can't be checked against them."""
    if isinstance(rules, EgyptianRules) and rules.has_chance:
        raise WarlabError(
            "These rules leave the snaps to chance, so a deal has no one right answer to check."
            ' Use "beggar", which has no snaps.'
        )
    if any_pickup and not has_pickup_order(rules):
        raise WarlabError(
            "any_pickup=True is for take-all War in which the won cards go straight under the"
            ' pile, such as "homework" or "standard". With these rules, leave it out.'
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


def _judge(runner: Runner) -> Report:
    """Try the function on the test deals, and report the first kind of problem that it has."""
    function = runner.function
    attempts = _try_points(runner) if isinstance(runner.rules, PointsRules) else _try_war(runner)

    def report(passed: bool, *lines: str) -> Report:
        return Report(passed, "\n".join([*lines, runner.rules_sentence]))

    if not takes_two_hands(function) and "TypeError" in attempts[0].failure:
        first, *code = two_hands_tip(function, runner.rules)
        return report(False, f"Not yet. {first}", *code)
    only_dots = all(attempt.failure == RETURNED_DOTS for attempt in attempts)
    if attempts and only_dots and returned_dots_hint(function) == NOT_TRIED:
        untried = report(False, f"Your game: {NOT_TRIED}. It still returns the three dots.")
        return replace(untried, tried=False)
    if not all(attempt.right for attempt in attempts):
        return report_on_wrong(runner, attempts)
    if attempts and runner.seconds_left <= 0:
        finding = "It is right so far, but too slow to try on every deal. Does it draw a chart?"
        return report_on(runner, attempts[-1], [finding])
    if runner.whole_deck_only and (gap := _left_undecided(runner, attempts)):
        return report(
            False,
            f"Not yet. Your game only works with a whole deck, and whole deals can't decide {gap}.",
            "Make it work with hands of any size: play until a hand is empty.",
        )
    if fault := cards_lost_in_a_war(runner) or next(faults_of_shuffling(runner, attempts), None):
        return report_on(runner, *fault)

    lines = [f"Right! Your game agreed with warlab on all {len(attempts):,} deals."]
    if runner.whole_deck_only:
        lines.append("It only works with a whole deck, so only whole deals were used.")
    if runner.rules.has_chance and len(attempts[0].answer or ()) == 1:
        cause = "A free pickup order" if runner.any_pickup else "A shuffle"
        lines.append(
            f"{cause} can hide a small fault. To check for those, return (winner, rounds)."
        )
    return report(True, *lines)


def _try_points(runner: Runner) -> list[Attempt]:
    """Try deals of the whole deck. If one fails, add small deals, which are easier to follow.

    A function may rely on having 26 cards a hand. If it seems to, the small deals are left out.
    """
    whole = runner.try_all(long_trials(runner.rules))
    if all(attempt.right for attempt in whole):
        return whole
    small = runner.try_all(small_trials(runner.rules))
    if any("IndexError" in attempt.failure for attempt in small):
        return whole
    takes_any_size = any(attempt.right or attempt.failure for attempt in small)
    if takes_any_size or explanations(mistakes(runner.rules), small + whole):
        return small + whole
    return whole


def _try_war(runner: Runner) -> list[Attempt]:
    """Try small deals and then, if it gets all of them right, deals of the whole deck."""
    rules, any_pickup = runner.rules, runner.any_pickup
    small = small_trials(rules, any_pickup)
    runner.whole_deck_only = _needs_whole_deck(runner, small)
    attempts = [] if runner.whole_deck_only else runner.try_all(small)
    if not all(attempt.right for attempt in attempts):
        # If the same seed gives another answer, the function uses a random generator that we
        # can't seed. Try each deal several times, so that the report is much the same each time.
        if runner.varies(attempts, seed=0):
            runner.tries = 12
            return runner.try_all(small[:400]) + attempts
        return attempts

    if any_pickup or runner.whole_deck_only:
        attempts += runner.try_all(arranged_trials(rules, any_pickup))
    for trial in long_trials(rules, any_pickup):
        if runner.seconds_left <= 0:
            break
        if runner.whole_deck_only and trial.size != len(rules.deck):
            continue
        attempt = runner.attempt(trial)
        if not _is_skipped(attempt, rules):
            attempts.append(attempt)
            if attempt.failure:  # one is enough, since an endless game is slow to detect
                break
        elif runner.whole_deck_only and attempt.answer == NEVER_ENDS:
            break  # it may not shuffle at all, which shuffle_faults.py finds out more quickly
    return attempts


def _needs_whole_deck(runner: Runner, small: list[Trial]) -> bool:
    """Return True for a function that relies on the deck's size, as `while len(hand) != 52` does.

    There are two signs, and both are needed. It fails at least a third of the deals that have one
    card each. And when one player has all the deck's high cards, it names a winner, but it doesn't
    name the same winner once two cards are removed from that deal.
    """
    one_card_each = [trial for trial in small if trial.size == 2]
    sample = runner.try_all(one_card_each[:: 1 + len(one_card_each) // 12])  # about 12 of them
    if sum(not attempt.right for attempt in sample) < len(sample) / 3:
        return False
    for whole, nearly_whole in one_sided_trials(runner.rules):
        answer, other_answer = (runner.call(trial).answer for trial in (whole, nearly_whole))
        if answer and answer[:1] != (other_answer or NEVER_ENDS)[:1]:
            return True
    return False


def _is_skipped(attempt: Attempt, rules: Rules) -> bool:
    """Return True for a failure on a long game that doesn't show a fault in the function.

    There are three such failures. A recursive game may exceed Python's recursion limit. A game may
    not cope with more cards than a deck has. And a shuffled game may, by chance, last so long that
    the guard stops it.
    """
    too_deep = "RecursionError" in attempt.failure
    too_big = attempt.answer is None and attempt.trial.size > max(54, len(rules.deck))
    too_long = attempt.answer == NEVER_ENDS and rules.has_chance and at_limit(rules) == "cut_off"
    return too_deep or too_big or too_long


def _left_undecided(runner: Runner, attempts: list[Attempt]) -> str:
    """Name what these attempts at whole deals could not test, or return "" if they are enough."""
    # At least one deal must be a certain win for player 1, and another for player 2.
    winners = [{answer[0] for answer in attempt.trial.answers if answer} for attempt in attempts]
    if {1} not in winners or {2} not in winners:
        return "whether it follows these rules"
    if runner.rules.has_chance and at_limit(runner.rules) != "cut_off":
        return "what it does at the limit on rounds"
    return ""
