"""Faults of a student's game that show only in many games, as luck allows each single answer."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import cycle, islice, product
from typing import TypeAlias

from warlab.chance import Stream
from warlab.games.flip import who_wins
from warlab.rules import WarRules
from warlab.teaching.game_checker.attempts import Attempt, Runner, explains
from warlab.teaching.game_checker.expected import NEVER, Deal, allows, answer_of, game_of, won_by
from warlab.teaching.game_checker.mistakes import fixed_pickups
from warlab.teaching.game_checker.test_cases import MAX_SMALL_ROUNDS, SMALL, Trial

# These are high enough that a right game all but never fails by bad luck.
ENOUGH_SIGNS = 15
TRIES = 60

Faults: TypeAlias = Iterator[tuple[Attempt, list[str]]]  # each with a deal, and some sentences


def faults_of_shuffling(runner: Runner, attempts: list[Attempt]) -> Faults:
    """Yield each fault found: a pickup that isn't shuffled, or a likely win that seldom comes."""
    rules = runner.rules
    if not isinstance(rules, WarRules) or not rules.has_chance:
        return
    varies = runner.varies(attempts, seed=1)
    if not varies:  # perhaps only because these deals left little to chance
        attempts = attempts + runner.try_all(_open_trials(rules))
        varies = runner.varies(attempts, seed=1)
    if varies:
        yield from _unlikely(runner, rules)
        yield from _unshuffled(runner, rules, attempts, tries=10)
    else:  # the game doesn't shuffle, or it sets a seed of its own. A second try adds nothing
        yield from _unshuffled(runner, rules, attempts, tries=1)


def _open_trials(rules: WarRules) -> Iterator[Trial]:
    """Deals that either player may well win, so that any answer is allowed."""
    cards = sorted(set(rules.deck.ranks))[-4:] * 3
    quick = replace(rules, max_rounds=min(rules.max_rounds, MAX_SMALL_ROUNDS))
    for key in range(100):
        dealt = tuple(Stream(key).shuffled(cards))
        deal = dealt[0::2], dealt[1::2]
        game = game_of(quick, deal)
        if answer_of(game) != NEVER and game.rounds < MAX_SMALL_ROUNDS:
            yield Trial(deal, won_by([0, 1, 2]) | {NEVER}, game.flips)


def _unshuffled(runner: Runner, rules: WarRules, attempts: list[Attempt], tries: int) -> Faults:
    """Yield a fault if the student's answers all fit another pickup, and ours often don't."""
    telling = [each for each in attempts if each.answer and each.trial.size < SMALL]
    telling = [each for each in telling if len(each.trial.answers) > 1]
    for words, imitate in fixed_pickups(rules):
        imitate = cache(imitate)
        if not explains(imitate, telling):
            continue
        signs: list[Attempt] = []
        for attempt, seed in product(telling, range(tries)):
            if answers := imitate(attempt.trial.deal):
                answer = runner.call(attempt.trial, seed=seed).answer
                if not answer or not allows(answers, answer):
                    signs = []
                    break
                ours = answer_of(game_of(rules, attempt.trial.deal, seed))
                if not allows(answers, ours[: len(answer)]):
                    signs.append(attempt)
        if len(signs) >= ENOUGH_SIGNS:
            finding = "By these rules it can end in more ways than it does in your game."
            yield signs[0], [finding, f"Your game plays as if {words}."]


def _unlikely(runner: Runner, rules: WarRules) -> Faults:
    """Yield a fault if a player who takes the only aces in a war wins far less than in our game."""
    for deal, winner in _wars_for_aces(rules):
        trial = Trial(deal, won_by([winner]), flips=500)
        attempt = runner.call(trial)
        if attempt.right or runner.seconds_left <= 0:
            continue
        student_wins = sum(runner.call(trial, seed=seed).right for seed in range(TRIES))
        our_wins = sum(game_of(rules, deal, seed).winner == winner for seed in range(TRIES))
        if our_wins - student_wins > TRIES / 2:
            yield (
                attempt,
                [f"Player {winner} should usually win this, but seldom does in your game."],
            )


def _wars_for_aces(rules: WarRules) -> Iterator[tuple[Deal, int]]:
    """Deals that open with up to three wars. The loser is left with a king, to beat all but aces.

    Here the ace and the king are the best two ranks, whatever the rules and the deck.
    """
    ranks = range(2, rules.ranks + 2)
    if len(ranks) < 4 or rules.face_down > 5:
        return
    ranks_beaten = {a: sum(who_wins(rules, a, b) == 1 for b in ranks) for a in ranks}
    *low_ranks, king, ace = sorted(ranks, key=lambda rank: ranks_beaten[rank])
    down = rules.face_down
    for wars, place in product((1, 2, 3), ("tied", "winner's", "loser's")):
        low = cycle(low_ranks)
        winners: list[int] = []
        losers: list[int] = []
        for war in range(wars):
            aces = place if war == 0 else ""
            tied = ace if aces == "tied" else next(low)
            winners += [tied, *([ace] * down if aces == "winner's" else islice(low, down))]
            losers += [tied, *([ace] * down if aces == "loser's" else islice(low, down))]
        hands = (*winners, low_ranks[1]), (*losers, low_ranks[0], king)
        yield from ((hands, 1), (hands[::-1], 2))
