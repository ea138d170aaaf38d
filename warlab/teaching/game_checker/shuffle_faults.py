"""Find faults in a shuffled game that only show over many games.

When the won cards are shuffled, each single answer of a faulty game may still be a possible one.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import cycle, islice, product

from warlab.cards import ACE
from warlab.randomness import Stream
from warlab.rules import WarRules
from warlab.teaching.game_checker.arranged_deals import ranks_by_strength
from warlab.teaching.game_checker.attempts import REDUCED_STEPS_PER_FLIP, Attempt, Fault, Runner
from warlab.teaching.game_checker.expected import (
    NEVER_ENDS,
    Deal,
    allows,
    answer_of,
    game_of,
    won_by,
)
from warlab.teaching.game_checker.feedback import any_pickup_tip
from warlab.teaching.game_checker.mistakes import explains, fixed_pickups
from warlab.teaching.game_checker.test_cases import MAX_SMALL_ROUNDS, Trial, shuffled_deal

# Both numbers are high enough that a correct game almost never fails by bad luck.
# A game is said not to shuffle if it always gives the answer of one fixed pickup order, while
# warlab's own shuffled game gives a different answer this many times on the same deals.
ENOUGH_EVIDENCE = 15
TRIES = 60  # how many times to play a deal that one player should usually win


def faults_of_shuffling(runner: Runner, attempts: list[Attempt]) -> Iterator[Fault]:
    """Yield a fault if the won cards aren't shuffled, or a player who should win seldom does."""
    rules = runner.rules
    if not isinstance(rules, WarRules) or not rules.has_chance or runner.any_pickup:
        return
    if runner.whole_deck_only:
        yield from _same_result_every_time(runner)
        return
    varies = runner.varies(attempts, seed=1)
    if not varies:  # a shuffle may hardly matter in these deals, so add some in which it does
        attempts = attempts + runner.try_all(_either_can_win_trials(rules))
        varies = runner.varies(attempts, seed=1)
    if varies:
        yield from _too_few_wins(runner, rules)
        yield from _never_shuffles(runner, rules, attempts, tries=10)
    else:  # the function doesn't shuffle, or sets its own seed, so repeating a deal adds nothing
        yield from _never_shuffles(runner, rules, attempts, tries=1)


def _same_result_every_time(runner: Runner) -> Iterator[Fault]:
    """Yield a fault if no whole deal's result ever changes with the seed."""
    trials = [Trial(shuffled_deal(runner.rules, key), set(), flips=1_000) for key in range(20)]
    for trial in trials:
        attempts = [runner.call(trial, REDUCED_STEPS_PER_FLIP, seed) for seed in (0, 1)]
        if len({attempt.answer for attempt in attempts}) > 1:
            return
    finding = (
        "Your game gives the same result every time for this deal, and for others, but these rules"
        " shuffle the won cards. Does it leave out the shuffle, or set a seed of its own?"
    )
    yield attempts[0], [finding, *any_pickup_tip(runner)]


def _either_can_win_trials(rules: WarRules) -> Iterator[Trial]:
    """Yield small deals that either player may well win. Any answer to them is accepted."""
    cards = sorted(set(rules.deck.ranks))[-4:] * 3
    quick = replace(rules, max_rounds=min(rules.max_rounds, MAX_SMALL_ROUNDS))
    for key in range(100):
        dealt = tuple(Stream(key).shuffled(cards))
        deal = dealt[0::2], dealt[1::2]
        game = game_of(quick, deal)
        if answer_of(game) != NEVER_ENDS and game.rounds < MAX_SMALL_ROUNDS:
            yield Trial(deal, won_by([0, 1, 2]) | {NEVER_ENDS}, game.flips)


def _never_shuffles(
    runner: Runner, rules: WarRules, attempts: list[Attempt], tries: int
) -> Iterator[Fault]:
    """Yield a fault if the student's game always answers as one fixed pickup order would.

    That could be a coincidence, so warlab's own shuffled game plays the same deals too. It must
    differ from that fixed order at least ENOUGH_EVIDENCE times.
    """
    informative = [
        each
        for each in attempts
        if each.answer and each.trial.is_small and len(each.trial.answers) > 1
    ]
    for description, imitate in fixed_pickups(rules):
        imitate = cache(imitate)
        if not explains(imitate, informative):
            continue
        evidence: list[Attempt] = []
        for attempt, seed in product(informative, range(tries)):
            if answers := imitate(attempt.trial.deal):
                answer = runner.call(attempt.trial, seed=seed).answer
                if not answer or not allows(answers, answer):
                    evidence = []
                    break
                shuffled = answer_of(game_of(rules, attempt.trial.deal, seed))
                if not allows(answers, shuffled[: len(answer)]):
                    evidence.append(attempt)
        if len(evidence) >= ENOUGH_EVIDENCE:
            finding = "By these rules it can end in more ways than it does in your game."
            cause = f"Your game plays as if {description}."
            yield evidence[0], [finding, cause, *any_pickup_tip(runner)]


def _too_few_wins(runner: Runner, rules: WarRules) -> Iterator[Fault]:
    """Yield a fault if a player who captures the only aces in a war wins far too seldom.

    That happens when some of a war's cards are lost, or go to the wrong player.
    """
    for deal, winner in _wars_for_aces(rules):
        trial = Trial(deal, won_by([winner]), flips=500)
        attempt = runner.call(trial)
        if attempt.right or runner.seconds_left <= 0:
            continue
        student_wins = sum(runner.call(trial, seed=seed).right for seed in range(TRIES))
        expected_wins = sum(game_of(rules, deal, seed).winner == winner for seed in range(TRIES))
        if expected_wins - student_wins > TRIES / 2:
            yield (
                attempt,
                [f"Player {winner} should usually win this, but seldom does in your game."],
            )


def _wars_for_aces(rules: WarRules) -> Iterator[tuple[Deal, int]]:
    """Yield deals that open with one to three wars for the aces, each with its likely winner.

    The loser of the wars is left with a king, which beats everything but those aces. Here "ace"
    and "king" mean the two strongest ranks, whatever the rules and the deck.
    """
    ranks = [rank for rank in ranks_by_strength(rules) if rank <= ACE]  # without jokers
    if len(ranks) < 4 or rules.face_down > 5:
        return
    *low_ranks, king, ace = ranks
    down = rules.face_down
    # The aces are in the first war: as its tied cards, or as one player's face-down cards.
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
