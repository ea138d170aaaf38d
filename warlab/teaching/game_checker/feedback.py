"""Write the report on a wrong game: choose the deal to show, and say what went wrong."""

import inspect
import re
from collections.abc import Callable, Iterable

from warlab.cards import MAX_CARDS
from warlab.rules import PointsRules, Rules, WarRules
from warlab.teaching.call_text import as_typed, name_of, names_of_hands
from warlab.teaching.game_checker.attempts import REDUCED_STEPS_PER_FLIP, Attempt, Runner
from warlab.teaching.game_checker.card_counts import cards_lost_in_a_war, multiplying_cards
from warlab.teaching.game_checker.expected import NEVER_ENDS, Answer, game_of, has_pickup_order
from warlab.teaching.game_checker.interface_tips import conversion_tip
from warlab.teaching.game_checker.mistakes import (
    explanations,
    is_about_pickup_order,
    mistakes,
    shuffled_pickups,
    with_forgotten_draw,
)
from warlab.teaching.game_checker.test_cases import (
    MAX_ROUNDS,
    MAX_SMALL_ROUNDS,
    Trial,
    arranged_trials,
    short_trial,
    small_trials,
    with_round_limit,
)
from warlab.teaching.reachable_values import code_objects
from warlab.teaching.report import Report
from warlab.user_code.guard import ENDLESS, SLOW, TOO_MUCH_MEMORY, Typist
from warlab.views.text.sentences import count

PRINTED_LINES = 6  # a report shows this many lines from each end of the student's output
MAX_EXAMINED = 20  # how many wrong answers are examined, where examining all would be slow


def report_on_wrong(runner: Runner, attempts: list[Attempt]) -> Report:
    """Report one of the wrong attempts, and the mistake behind it if that can be identified.

    If one known mistake explains every answer, the smallest failed deal is shown. Otherwise there
    may be several mistakes. The most ordinary failed deal is then shown (one without ties, if
    possible), because a mistake in ordinary play should be fixed before one in a rare case.
    """
    rules = runner.rules
    wrong = [attempt for attempt in attempts if not attempt.right]
    if spoiled := _spoiled_by_an_earlier_game(runner, wrong):
        finding = runner.outside_variables.finding()
        return report_on(runner, spoiled, [*_what_happened(runner, spoiled), finding])

    smallest = min(wrong, key=lambda attempt: attempt.trial.size)
    most_ordinary = min(wrong, key=lambda attempt: (attempt.trial.rarity, attempt.trial.size))
    # An imitation of a mistake may never end, so give it a limit on rounds.
    imitated = with_round_limit(rules, MAX_SMALL_ROUNDS if smallest.trial.is_small else MAX_ROUNDS)
    varies = not rules.has_chance and runner.varies(attempts, seed=1)

    causes = explanations(mistakes(imitated), attempts)
    if not causes and varies and isinstance(rules, WarRules):
        causes = explanations(shuffled_pickups(rules), attempts)
    in_short_games = smallest.trial.is_small or runner.whole_deck_only
    shown = most_ordinary if in_short_games and not causes else smallest
    if not causes and not isinstance(rules, PointsRules) and smallest.trial.size == 2:
        causes = explanations(with_forgotten_draw(mistakes(imitated)), attempts)

    unfinished = [each for each in wrong if each.failure in (ENDLESS, TOO_MUCH_MEMORY, SLOW)]
    if unfinished and not causes:
        deal = unfinished[0].trial.deal
        if finding := multiplying_cards(runner.function, deal, Typist(runner.inputs)):
            return report_on(runner, unfinished[0], [finding])

    if not causes and (fault := cards_lost_in_a_war(runner)):
        return report_on(runner, *fault)

    if shown.trial.is_small and shown.trial.size > attempts[0].trial.size:
        shown = runner.shrunk(shown)
    if shown.answer == NEVER_ENDS:  # it may only have run out of its reduced allowance of lines
        again = runner.attempt(shown.trial)
        shown = wrong[0] if again.right else again

    lines = _what_happened(runner, shown)
    if causes:
        lines.append(f"Your game plays as if {', or else as if '.join(causes)}.")
        if re.search("tie scored for player|won every tie", causes[0]) and _has_suits(runner):
            lines.append("If your cards have suits, check that only the ranks are compared.")
    elif not any(attempt.answer for attempt in attempts):
        lines += conversion_tip(runner.function, shown.failure)
    elif varies:
        lines.append("It doesn't always give the same answer to the same deal.")
    elif (
        shown is wrong[0]
        and not in_short_games
        and shown.trial.flips > 100
        and not rules.has_chance
    ):
        lines.append(f"It was right on all {attempts.index(shown):,} shorter games.")
    elif smallest is wrong[0] and smallest.trial.flips == 1 < shown.trial.flips:
        also = f"It also goes wrong for {_deal_in_words(runner.function, smallest)}."
        lines.append(" ".join([f"({also}", *_what_happened(runner, smallest)]) + ")")
    if causes:
        blames_order = any(map(is_about_pickup_order, causes))
    else:  # it may use an order that mistakes.py doesn't list, which would show in short games
        blames_order = in_short_games and _is_right_in_another_order(runner, wrong)
    if blames_order:
        lines += any_pickup_tip(runner)
    return report_on(runner, shown, lines)


def report_on(runner: Runner, shown: Attempt, findings: list[str]) -> Report:
    """Report one attempt: its deal, the findings, the rules, its output, and how to watch it."""
    lines = [f"Not yet. Look at {_deal_in_words(runner.function, shown)}.", *findings]
    prompt = shown.typist.unanswered
    if prompt is not None and (shown.failure or "press enter" not in prompt.lower()):
        lines.append(shown.typist.advice())
    if runner.whole_deck_only:
        lines.append("Your game only works with a whole deck, so only whole deals were used.")
    lines.append(runner.rules_sentence)
    if printed := shown.printed.strip("\n").splitlines():
        if len(printed) > 2 * PRINTED_LINES + 1:
            printed[PRINTED_LINES:-PRINTED_LINES] = ["..."]
        lines += ["It printed:", *(f"    {line[:200]}" for line in printed)]
    arguments = [name_of(runner.function), *map(as_typed, shown.trial.deal)]
    if runner.inputs:
        arguments.append(f"inputs={runner.inputs!r}")
    lines.append("To see what your function does, line by line, run this:")
    lines.append(f"wl.watch({', '.join(arguments)})")
    game = game_of(runner.rules, shown.trial.deal) if shown.trial.size <= MAX_CARDS else None
    return Report(False, "\n".join(lines), game)


def any_pickup_tip(runner: Runner) -> list[str]:
    """Return a line that suggests `any_pickup=True`, if it is possible and wasn't given."""
    if runner.any_pickup or not has_pickup_order(runner.rules):
        return []
    return ["If your assignment lets the won cards go under in any order, add any_pickup=True."]


def _has_suits(runner: Runner) -> bool:
    """Return True if the function's code seems to give its cards suits."""
    code = getattr(inspect.unwrap(runner.function), "__code__", None)
    words = [(each.co_consts, each.co_names) for each in code_objects(code)] if code else []
    return bool(re.search("suit|heart|spade|'[hs♥♠]'", str(words), re.IGNORECASE))


def _spoiled_by_an_earlier_game(runner: Runner, wrong: list[Attempt]) -> Attempt | None:
    """Return a wrong attempt that comes out right once the outside variables are reset, if any.

    Outside variables are those, such as globals, that keep their values between calls. First they
    get back the values that they had when check_game began. If that doesn't help, they are emptied,
    because the student's own test run may already have left data in them.
    """
    for empty in (False, True) if runner.outside_variables.changed else ():
        for attempt in wrong[:MAX_EXAMINED]:
            runner.outside_variables.reset(empty=empty)
            if runner.call(attempt.trial, REDUCED_STEPS_PER_FLIP).right:
                return attempt
            if runner.seconds_left <= 0:
                break
    return None


def _is_right_in_another_order(runner: Runner, wrong: list[Attempt]) -> bool:
    """Return True if the function would be right with `any_pickup=True`, which wasn't given."""
    if not any_pickup_tip(runner):
        return False
    lenient = Runner(runner.function, runner.rules, True, runner.inputs)

    def passes(trials: Iterable[Trial | None]) -> bool:
        return all(lenient.call(trial).right for trial in filter(None, trials))

    # Begin with deals that it got wrong. Those rule out most functions, and cost the least.
    return (
        passes(short_trial(lenient.rules, each.trial.deal, True) for each in wrong[:MAX_EXAMINED])
        and passes(arranged_trials(lenient.rules, True))
        and (runner.whole_deck_only or passes(small_trials(lenient.rules, True)))
    )


def _what_happened(runner: Runner, attempt: Attempt) -> list[str]:
    """Return lines that say what the function did, and what the right answer is."""
    right = _right_answer(runner, attempt)
    if attempt.answer:
        return [f"Your function said {_in_words(attempt.answer, runner.rules)}. {right}"]
    failure = "never finished." if attempt.failure == ENDLESS else attempt.failure
    return [f"Your function {failure}", right]


def _right_answer(runner: Runner, attempt: Attempt) -> str:
    answers = sorted(attempt.trial.answers)
    if len(answers) == 1:
        return f"The right answer is {_in_words(answers[0], runner.rules)}."
    always = f"However the won cards are {'ordered' if runner.any_pickup else 'shuffled'},"
    winners = sorted({answer[:1] for answer in answers})
    if attempt.answer and attempt.answer[:1] in winners:
        return f"{always} that can't happen in that number of rounds."
    if len(winners) == 3:
        return f"{always} this game ends."
    results = " or ".join(_in_words(winner, runner.rules) for winner in winners)
    return f"{always} it ends in {results}."


def _in_words(answer: Answer, rules: Rules) -> str:
    if isinstance(rules, PointsRules):
        return f"{answer[0]} to {answer[1]}"
    result = f"a win for player {answer[0]}" if answer[0] else "a draw"
    return f"{result} in {count(int(answer[1]), 'round')}" if len(answer) == 2 else result


def _deal_in_words(function: Callable[..., object], attempt: Attempt) -> str:
    """Return the two hands, under the names of the function's parameters."""
    name1, name2 = names_of_hands(function)
    first, second = map(as_typed, attempt.trial.deal)
    return f"{name1} = {first} and {name2} = {second}"
