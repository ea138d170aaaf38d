"""`check_game`: does a student's own function play War by the rules?"""

from collections.abc import Callable
from textwrap import indent

from warlab.cards import MAX_CARDS
from warlab.checks.answers import NEVER, Answer, game_of
from warlab.checks.attempts import UNFINISHED, Attempt, Runner, and_no_draws, explanations
from warlab.checks.deals import (
    MAX_ROUNDS,
    MAX_SMALL_ROUNDS,
    SMALL,
    long_trials,
    shortened,
    small_trials,
)
from warlab.checks.expect import returned_dots
from warlab.checks.mistakes import mistakes, shuffled_pickups
from warlab.checks.naming import as_typed, name_of, names_of_hands
from warlab.checks.report import NOT_TRIED, Report
from warlab.checks.shuffling import faults_of_shuffling
from warlab.errors import WarlabError, explains_slips, quote
from warlab.guard import ENDLESS
from warlab.rules import (
    EGYPTIAN_1_0,
    POINTS_1_0,
    WAR_1_0,
    EgyptianRules,
    PointsRules,
    Rules,
    Understood,
    WarRules,
    as_rules,
    at_limit,
    unknown_rule,
)
from warlab.show.words import count

CHECKED: Understood = {PointsRules: POINTS_1_0, WarRules: WAR_1_0, EgyptianRules: EGYPTIAN_1_0}
MAX_LIMIT = 2_000  # the most max_rounds that can be checked, where it decides games
PRINTED_LINES = 12


@explains_slips
def check_game(function: Callable[..., object], rules: str | Rules = "homework") -> Report:
    """Try your own game on hundreds of deals, and show a small one that it gets wrong.

    Your function gets two lists of ranks, top card first. It returns the winner (1, 2, or 0 for
    a draw) or `(winner, rounds)`; under points rules, the two scores. Only deals that end are used.
    Where the rules shuffle the won cards, any answer that the deal allows is right.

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
    runner = Runner(function, rules)
    attempts = _try_points(runner) if isinstance(rules, PointsRules) else _try_war(runner)
    only_dots = all(attempt.trouble == UNFINISHED for attempt in attempts)
    if only_dots and returned_dots(function) == NOT_TRIED:
        words = f"Your game: {NOT_TRIED}. It still returns the three dots."
        return Report(False, words, tried=False)
    if not all(attempt.right for attempt in attempts):
        return _wrong(runner, attempts)
    if runner.seconds_left <= 0:
        words = "It is right so far, but too slow to try on every deal. Does it sleep or plot?"
        return _report(runner, attempts[-1], [words])
    for attempt, findings in faults_of_shuffling(runner, attempts):
        return _report(runner, attempt, findings)
    words = f"Right! Your game agreed with warlab on all {len(attempts):,} deals."
    if rules.has_chance and len(attempts[0].answer or ()) == 1:
        words += "\nA shuffle can hide a small fault. To check for those, return (winner, rounds)."
    return Report(True, words)


def _checkable(given: str | Rules) -> Rules:
    rules = as_rules(given)
    if rule := unknown_rule(rules, CHECKED):
        raise WarlabError(f"check_game has no deals to try {rule} on. Check your game without it.")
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
    """Only whole deals decide, as a game may count on 26 cards. Small ones are easier to read."""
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
    """Small deals, and if those are right, long games."""
    attempts = runner.try_all(small_trials(runner.rules))
    if not all(attempt.right for attempt in attempts):
        if runner.varies(attempts, seed=0):  # she has luck of her own, which we can't seed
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
    """Could a right game have had this trouble with a long one?"""
    too_deep = "RecursionError" in attempt.trouble
    too_big = attempt.answer is None and attempt.trial.size > max(54, len(rules.deck))
    unlucky = attempt.answer == NEVER and rules.has_chance and at_limit(rules) == "cut_off"
    return too_deep or too_big or unlucky


def _wrong(runner: Runner, attempts: list[Attempt]) -> Report:
    """The smallest failure if one mistake explains them all; otherwise the most ordinary first."""
    rules = runner.rules
    wrong = [attempt for attempt in attempts if not attempt.right]
    smallest = min(wrong, key=lambda attempt: attempt.trial.size)
    largest = min(wrong, key=lambda attempt: (attempt.trial.rarity, attempt.trial.size))
    imitated = shortened(rules, MAX_SMALL_ROUNDS if smallest.trial.size < SMALL else MAX_ROUNDS)
    varies = not rules.has_chance and runner.varies(attempts, seed=1)

    causes = explanations(mistakes(imitated), attempts)
    if not causes and varies and isinstance(rules, WarRules):
        causes = explanations(shuffled_pickups(rules), attempts)
    shown = smallest if causes or smallest.trial.size >= SMALL else largest
    if not causes and not isinstance(rules, PointsRules) and smallest.trial.size == 2:
        causes = explanations(and_no_draws(mistakes(imitated)), attempts)

    if attempts[0].trial.size < shown.trial.size < SMALL:
        shown = runner.shrunk(shown)
    if shown.answer == NEVER:  # perhaps only because of our hurry
        again = runner.attempt(shown.trial)
        shown = wrong[0] if again.right else again

    lines = _what_happened(shown, rules)
    if causes:
        lines.append(f"Your game plays as if {', or else as if '.join(causes)}.")
    elif varies:
        lines.append("It doesn't always give the same answer to the same deal.")
    elif shown is wrong[0] and shown.trial.flips > 100 and not rules.has_chance:
        lines.append(f"It was right on all {attempts.index(shown):,} shorter games.")
    elif smallest is wrong[0] and smallest.trial.flips == 1 < shown.trial.flips:
        also = f"It also goes wrong for {_deal_in_words(runner.function, smallest)}."
        lines.append(" ".join([f"({also}", *_what_happened(smallest, rules)]) + ")")
    return _report(runner, shown, lines)


def _report(runner: Runner, shown: Attempt, findings: list[str]) -> Report:
    lines = [f"Not yet. Look at {_deal_in_words(runner.function, shown)}.", *findings]
    if printed := shown.printed.strip("\n").splitlines():
        start = [line[:200] for line in printed[:PRINTED_LINES]]
        start += ["..."] if len(printed) > PRINTED_LINES else []
        lines += ["It printed:", indent("\n".join(start), "    ", lambda _: True)]
    first, second = map(as_typed, shown.trial.deal)
    lines.append("To see what your function does, line by line, run this:")
    lines.append(f"wl.watch({name_of(runner.function)}, {first}, {second})")
    game = game_of(runner.rules, shown.trial.deal) if shown.trial.size <= MAX_CARDS else None
    return Report(False, "\n".join(lines), game)


def _what_happened(attempt: Attempt, rules: Rules) -> list[str]:
    """What she answered, and what is right."""
    if attempt.answer:
        return [f"Your function said {_in_words(attempt.answer, rules)}. {_right(attempt, rules)}"]
    trouble = "never finished." if attempt.trouble == ENDLESS else attempt.trouble
    return [f"Your function {trouble}", _right(attempt, rules)]


def _right(attempt: Attempt, rules: Rules) -> str:
    answers = sorted(attempt.trial.answers)
    if len(answers) == 1:
        return f"The right answer is {_in_words(answers[0], rules)}."
    always = "However the won cards are shuffled,"
    winners = sorted({answer[:1] for answer in answers})
    if attempt.answer and attempt.answer[:1] in winners:
        return f"{always} that can't happen in that number of rounds."
    if len(winners) == 3:
        return f"{always} this game ends."
    return f"{always} it ends in {' or '.join(_in_words(winner, rules) for winner in winners)}."


def _in_words(answer: Answer, rules: Rules) -> str:
    if isinstance(rules, PointsRules):
        return f"{answer[0]} to {answer[1]}"
    result = f"a win for player {answer[0]}" if answer[0] else "a draw"
    return f"{result} in {count(int(answer[1]), 'round')}" if len(answer) == 2 else result


def _deal_in_words(function: Callable[..., object], attempt: Attempt) -> str:
    """The two hands, under the names that the function gives them."""
    name1, name2 = names_of_hands(function)
    first, second = map(as_typed, attempt.trial.deal)
    return f"{name1} = {first} and {name2} = {second}"
