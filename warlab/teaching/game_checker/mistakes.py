"""Identify a student's mistake by imitating the usual ones.

Each known mistake has a description and an imitation: a game that makes exactly that mistake. A
mistake is named in a report only if its imitation gives the same answers as the student's game.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from typing import TypeAlias

from warlab.cards import RANK_LABELS
from warlab.exact.outcomes import DeferredShuffleTable
from warlab.history import NOBODY
from warlab.rules import PointsRules, Rules, WarRules
from warlab.teaching.game_checker.attempts import Attempt
from warlab.teaching.game_checker.expected import NEVER_ENDS, Answer, Answers, Deal, answers_for
from warlab.teaching.game_checker.rule_breaking_games import (
    RULE_BREAKING_TABLES,
    FirstShortLoses,
    NewestPairFirst,
    OnTop,
    PairByPair,
    Reversed,
    ReversedOnTop,
    RuleBreakingTable,
)
from warlab.user_code.beats import RANK_PAIRS, Beats

# An imitation returns the answers that it could give for a deal, or None if it can't tell.
Imitation: TypeAlias = Callable[[Deal], Answers | None]
# Each description continues the sentence "Your game plays as if".
Mistakes: TypeAlias = Iterator[tuple[str, Imitation]]

ENOUGH_EXPLAINED = 8  # how many wrong answers a mistake must account for before it is named
# An imitation takes a long time to give up on a large deal. After this many, it skips the rest.
MAX_UNSOLVED = 5

PICKUPS = {
    "as_laid": "the won cards went under in the order they were laid",
    "newest_first": "the won cards went under with the last one laid going first",
    "seat_order": "player 1's cards always went under first",
    "winner_first": "the winner's own cards went under first",
    "loser_first": "the loser's cards went under first",
    "high_first": "the won cards went under from highest to lowest",
    "low_first": "the won cards went under from lowest to highest",
}
WHEN_SHORT = {
    "last_card": "a player who is short in a war could flip their last card",
    "reuse": "a player with no card left could use the same card again",
    "lose": "a player who is short in a war lost at once",
    "draw": "running short in a war made a draw",
}
WRONG_RANKINGS: dict[str, Callable[[int], int | str]] = {
    "the lower card won": lambda rank: -rank,
    "a king were worth 0 and an ace 1, as rank % 13 makes them": lambda rank: rank % 13,
    'ranks were compared as text, so that "10" is less than "2"': str,
    'ranks were compared as text, so that "K" beats "A"': RANK_LABELS.__getitem__,
}
FROM_THE_END = "cards were taken from the end of the list, as pop() does. The top card is at 0"


def explanations(suspects: Mistakes, attempts: list[Attempt]) -> list[str]:
    """Return the descriptions of the mistakes that fit all of the student's answers."""
    # Start with the short games that went wrong: they rule out most suspects at once.
    attempts = sorted(attempts, key=lambda attempt: (attempt.trial.flips > 100, attempt.right))
    found = [description for description, imitate in suspects if explains(imitate, attempts)]
    found = list(dict.fromkeys(found))
    return found if len(found) <= 2 else []  # a longer list would be no help


def explains(imitate: Imitation, attempts: list[Attempt]) -> bool:
    """Return True if the imitation gives the student's answers, both the right and the wrong."""
    explained = unsolved = 0
    for attempt in attempts:
        is_large = not attempt.trial.is_small
        # Skip a large deal that the student's game didn't finish: the guard may have stopped a
        # game that was long, but not endless.
        if is_large and (attempt.answer == NEVER_ENDS or unsolved >= MAX_UNSOLVED):
            continue
        answers = imitate(attempt.trial.deal)
        if answers is None:
            unsolved += is_large
        elif not attempt.is_among(answers):
            return False
        elif not attempt.right:
            explained += 1
    wrong = sum(not attempt.right for attempt in attempts)
    return explained >= min(ENOUGH_EXPLAINED, wrong / 2)


def is_about_pickup_order(description: str) -> bool:
    """Return True if this mistake is only a different order of putting won cards under."""
    return "went under" in description or "were shuffled" in description


def mistakes(rules: Rules) -> Mistakes:
    """Yield the description and the imitation of each mistake that is possible under the rules."""
    if isinstance(rules, PointsRules | WarRules):
        yield from _ranking_mistakes(rules)
    if isinstance(rules, PointsRules):
        yield from _scoring_mistakes(rules)
        return
    right = partial(answers_for, rules)
    swapped = {NOBODY: NOBODY, 1: 2, 2: 1}
    for description, change in {
        "the two winners were swapped at the end": lambda won, rounds: (swapped[won], rounds),
        "it counted one round too many": lambda won, rounds: (won, rounds + 1),
        "it counted one round too few": lambda won, rounds: (won, rounds - 1),
    }.items():
        yield description, partial(_with_changed_answer, right, change)
    yield from _without_draws(right)
    if isinstance(rules, WarRules):
        yield from fixed_pickups(rules)
        yield from _take_all_mistakes(rules)


def with_forgotten_draw(suspects: Mistakes) -> Mistakes:
    """Yield each mistake combined with the commonest minor one, which is to forget the draw."""
    for description, imitate in suspects:
        for addition, both in _without_draws(cache(imitate)):
            yield f"{description}. Also, it plays as if {addition}", both


def _without_draws(imitate: Imitation) -> Mistakes:
    """Yield the same imitation with every draw given to player 1, and then to player 2."""
    for player in (1, 2):
        yield (
            f"player {player} won the games that should be draws",
            partial(_with_changed_answer, imitate, partial(_draw_given_to, player)),
        )


def _draw_given_to(player: int, winner: int, rounds: float) -> Answer:
    return player if winner == NOBODY else winner, rounds


def fixed_pickups(rules: WarRules) -> Mistakes:
    """Yield the mistake of using each fixed pickup order.

    If the rules call for a shuffle, then a shuffle could have produced any of these orders, so none
    of them ever gives a wrong answer. shuffle_faults.py detects them over many games instead.
    """
    unshuffled = ", and were never shuffled" if rules.has_chance else ""
    for pickup, description in PICKUPS.items():
        yield description + unshuffled, _imitation(rules, pickup=pickup)
    for table in (PairByPair, NewestPairFirst):
        yield table.description + unshuffled, _imitation(rules, table, pickup="winner_first")
    if rules.pickup == "won_pile":
        yield (
            "the won cards went under the pile, and were not set aside",
            _imitation(rules, pickup="random"),
        )


def shuffled_pickups(rules: WarRules) -> Mistakes:
    """Yield the mistake of shuffling the won cards, for a function whose answers vary."""
    advice = '. To check a game that shuffles, give its rules: "take_all", "standard" or your own'
    yield "the won cards were shuffled" + advice, _imitation(rules, pickup="random")


def _imitation(
    rules: Rules, table: type[DeferredShuffleTable] = DeferredShuffleTable, **changes: object
) -> Imitation:
    """Return an imitation whose rounds are played by `table`, under the rules with `changes`."""
    return partial(answers_for, replace(rules, **changes), table=table)  # type: ignore[arg-type]


def _with_changed_answer(
    imitate: Imitation, change: Callable[..., Answer], deal: Deal
) -> Answers | None:
    """Imitate a game that passes its answer through `change` before returning it."""
    answers = imitate(deal)
    if answers is None:
        return None
    return {NEVER_ENDS if answer == NEVER_ENDS else change(*answer) for answer in answers}


def _with_sliced_hands(imitate: Imitation, part: slice, deal: Deal) -> Answers | None:
    """Imitate a game that plays only this slice of each hand."""
    first, second = deal[0][part], deal[1][part]
    return imitate((first, second)) if first else {(0, 0)}


def _ranking_mistakes(rules: PointsRules | WarRules) -> Mistakes:
    if rules.beats:
        yield "the higher card always won, with no rule of your own", _imitation(rules, beats=None)
        return
    aces = "low" if rules.aces == "high" else "high"
    yield f"aces were {aces}", _imitation(rules, aces=aces)
    for description, worth in WRONG_RANKINGS.items():
        wins = frozenset((a, b) for a, b in RANK_PAIRS if worth(a) > worth(b))  # type: ignore[operator]
        yield description, _imitation(rules, beats=Beats(wins, ""))


def _scoring_mistakes(rules: PointsRules) -> Mistakes:
    right = partial(answers_for, rules)

    def scoring_ties(first: int, second: int, deal: Deal) -> Answers | None:
        """Imitate a game in which a tie scores `first` for player 1 and `second` for player 2."""
        ties = sum(a == b for a, b in zip(*deal, strict=True))
        return _with_changed_answer(right, lambda a, b: (a + first * ties, b + second * ties), deal)

    by_rounds = _imitation(rules, scoring="rounds")
    yield (
        "the two scores were swapped at the end",
        partial(_with_changed_answer, right, lambda a, b: (b, a)),
    )
    yield "a win scored 1 point, whatever it captured", by_rounds
    yield (
        "every win scored 2 points",
        partial(_with_changed_answer, by_rounds, lambda a, b: (2 * a, 2 * b)),
    )
    yield "a win scored a point for each card captured", _imitation(rules, scoring="cards")
    yield "a tie scored for player 1", partial(scoring_ties, 1, 0)
    yield "a tie scored for player 2", partial(scoring_ties, 0, 1)
    yield "a tie scored for both players", partial(scoring_ties, 1, 1)
    for description, part in {
        "the first round were left out: Python counts from 0": slice(1, None),
        "the last round were left out": slice(-1),
        "it stopped after the first round": slice(1),
        "only the last round counted": slice(-1, None),
        "every second round were left out": slice(None, None, 2),
        FROM_THE_END: slice(None, None, -1),
    }.items():
        yield description, partial(_with_sliced_hands, right, part)


def _take_all_mistakes(rules: WarRules) -> Mistakes:
    for short, description in WHEN_SHORT.items():
        yield description, _imitation(rules, when_short=short)
    for down in range(5):
        yield f"each player laid {down} face down in a war", _imitation(rules, face_down=down)
    yield "it stopped after the first flip: the return belongs after the loop", _after_one_flip
    table: type[RuleBreakingTable]
    for table in RULE_BREAKING_TABLES:
        yield table.description, _imitation(rules, table)
    if rules.face_down and rules.when_short == "lose":
        yield FirstShortLoses.description, _imitation(rules, FirstShortLoses)
    elif rules.face_down:
        yield (
            f"{WHEN_SHORT['lose']}, and {FirstShortLoses.description}",
            _imitation(rules, FirstShortLoses),
        )
    # A game that takes cards from the end of the list may put the won cards at either end, in
    # either order. (RuleBreakingTable itself picks them up correctly.)
    for table in (RuleBreakingTable, Reversed, OnTop, ReversedOnTop):
        yield (
            FROM_THE_END,
            partial(_with_sliced_hands, _imitation(rules, table), slice(None, None, -1)),
        )
    if rules.at_limit != "cut_off":
        yield (
            "the game had no limit",
            _imitation(rules, at_limit="cut_off", max_rounds=2 * rules.max_rounds),
        )
        yield "a game that reaches the limit were a draw", _imitation(rules, at_limit="draw")
        yield "whoever holds more cards at the limit won", _imitation(rules, at_limit="most_cards")
        for rounds in (max(1, rules.max_rounds - 1), rules.max_rounds + 1):
            yield f"play stopped after round {rounds:,}", _imitation(rules, max_rounds=rounds)


def _after_one_flip(deal: Deal) -> Answers:
    """Imitate a game that plays one flip, and then says that player 1 won if they have cards."""
    (card1, *rest1), (card2, *rest2) = deal
    if rest1 or card1 > card2:
        return {(1, 1)}
    if rest2 or card2 > card1:
        return {(2, 1)}
    return {(NOBODY, 1)}
