"""The report on a wrong game: which deal to show the student, and what to say about it."""

from collections.abc import Callable
from textwrap import indent

from warlab.cards import MAX_CARDS
from warlab.errors import quote
from warlab.rules import PointsRules, Rules, WarRules
from warlab.teaching.call_text import as_typed, name_of, names_of_hands
from warlab.teaching.game_checker.attempts import Attempt, Runner, and_no_draws, explanations
from warlab.teaching.game_checker.expected import NEVER, Answer, game_of
from warlab.teaching.game_checker.list_faults import multiplying_cards
from warlab.teaching.game_checker.mistakes import mistakes, shuffled_pickups
from warlab.teaching.game_checker.test_cases import MAX_ROUNDS, MAX_SMALL_ROUNDS, SMALL, shortened
from warlab.teaching.report import Report
from warlab.user_code.guard import ENDLESS, SLOW, TOO_MUCH_MEMORY, Typist
from warlab.views.text.sentences import count

PRINTED_LINES = 12


def report_on_wrong(runner: Runner, attempts: list[Attempt]) -> Report:
    """Report one of the failures, and the mistake behind it if we can tell.

    If one mistake explains every answer, the smallest failure is shown. Otherwise there may be
    several mistakes, and the most ordinary game is shown, as its mistake matters most.
    """
    rules = runner.rules
    wrong = [attempt for attempt in attempts if not attempt.right]
    smallest = min(wrong, key=lambda attempt: attempt.trial.size)
    most_ordinary = min(wrong, key=lambda attempt: (attempt.trial.rarity, attempt.trial.size))
    imitated = shortened(rules, MAX_SMALL_ROUNDS if smallest.trial.size < SMALL else MAX_ROUNDS)
    varies = not rules.has_chance and runner.varies(attempts, seed=1)

    causes = explanations(mistakes(imitated), attempts)
    if not causes and varies and isinstance(rules, WarRules):
        causes = explanations(shuffled_pickups(rules), attempts)
    shown = smallest if causes or smallest.trial.size >= SMALL else most_ordinary
    if not causes and not isinstance(rules, PointsRules) and smallest.trial.size == 2:
        causes = explanations(and_no_draws(mistakes(imitated)), attempts)
    if not causes and (report := _report_on_multiplying(runner, wrong)) is not None:
        return report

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
    return report_on(runner, shown, lines)


def _report_on_multiplying(runner: Runner, wrong: list[Attempt]) -> Report | None:
    """Run the first unfinished game again, and report a pile that outgrows the deal, if any."""
    unfinished = [
        attempt for attempt in wrong if attempt.trouble in (ENDLESS, TOO_MUCH_MEMORY, SLOW)
    ]
    if not unfinished:
        return None
    trial = unfinished[0].trial
    finding = multiplying_cards(runner.function, trial.deal, Typist())
    return report_on(runner, unfinished[0], [finding]) if finding else None


def report_on(runner: Runner, shown: Attempt, findings: list[str]) -> Report:
    """Report this attempt: its deal, the findings, what it printed, and how to watch it."""
    lines = [f"Not yet. Look at {_deal_in_words(runner.function, shown)}.", *findings]
    if shown.trouble and shown.last_prompt is not None:
        lines.append(f"check_game can only press Enter, as it did at {quote(shown.last_prompt)}.")
    if printed := shown.printed.strip("\n").splitlines():
        start = [line[:200] for line in printed[:PRINTED_LINES]]
        if len(printed) > PRINTED_LINES:
            start.append("...")
        lines += ["It printed:", indent("\n".join(start), "    ", lambda _: True)]
    first, second = map(as_typed, shown.trial.deal)
    lines.append("To see what your function does, line by line, run this:")
    lines.append(f"wl.watch({name_of(runner.function)}, {first}, {second})")
    game = game_of(runner.rules, shown.trial.deal) if shown.trial.size <= MAX_CARDS else None
    return Report(False, "\n".join(lines), game)


def report_on_no_hands(function: Callable[..., object], rules: Rules) -> Report:
    """Show how a function that deals for itself can be given two hands."""
    name = name_of(function).split(".")[-1]
    answer = (
        "score1, score2" if isinstance(rules, PointsRules) else "winner  # 1, 2, or 0 for a draw"
    )
    lines = [
        f"Not yet. check_game deals the cards itself, so {name} must take just two hands:",
        f"    def {name}(hand1, hand2):  # two lists of ranks, top card first",
        "        ...  # your game, without its shuffling and dealing",
        f"        return {answer}",
    ]
    return Report(False, "\n".join(lines))


def _what_happened(attempt: Attempt, rules: Rules) -> list[str]:
    """What the function answered, and what is right."""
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
