"""Choose the deals that a student's game is tried on, each with its correct answers.

A "small deal" gives each player a few cards. A "whole deal" shares out the whole deck.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache
from itertools import permutations, product
from typing import TypeAlias

from warlab.cards import WINDMILL
from warlab.games.flip import who_wins
from warlab.history import NOBODY, Game, Reason, other
from warlab.randomness import Stream
from warlab.rules import PointsRules, Rules, WarRules, can_cycle
from warlab.teaching.game_checker.arranged_deals import arranged_deals, ranks_by_strength
from warlab.teaching.game_checker.expected import (
    NEVER_ENDS,
    Answers,
    Deal,
    answer_of,
    answers_for,
    game_of,
    won_by,
)

MAX_ROUNDS = 2_500  # a whole deal that takes longer is not used
MAX_SMALL_ROUNDS = 200  # the same for a small deal, or an arranged one
SMALL_DEAL_LIMIT = 29  # a small deal has fewer cards than this
SMALL_DEALS_OF_A_SIZE = 40  # how many random deals are made for each number of cards
# Seeds for `shuffled_deal` that give very long "homework" games, which the early leader loses. They
# catch a function that gives up after some number of rounds and names whoever is ahead.
LONG_GAME_KEYS = (314, 1014, 9418)
ENOUGH_ROUNDS = 12_000  # whole deals are added until their rounds total this many

Rounds: TypeAlias = list[tuple[int, int]]  # the two ranks of each round of a points game


class Rarity(IntEnum):
    """How unusual a game is. A report shows the most ordinary one that went wrong."""

    NO_TIE = 0
    TIE = 1
    EDGE_CASE = 2  # a draw, or a player who runs out of cards in the first war


@dataclass(frozen=True)
class Trial:
    """A test case: a deal and its correct answers.

    Attributes:
        deal: The two hands.
        answers: Every correct answer.
        flips: About how many flips the game takes, which limits how many lines may be run.
        rarity: How unusual the game is.
    """

    deal: Deal
    answers: Answers
    flips: int
    rarity: Rarity = Rarity.TIE

    @property
    def size(self) -> int:
        """The number of cards dealt."""
        return len(self.deal[0]) + len(self.deal[1])

    @property
    def is_small(self) -> bool:
        """Whether the deal has few enough cards to be played many times, or followed by hand."""
        return self.size < SMALL_DEAL_LIMIT


def with_round_limit(rules: Rules, rounds: int) -> Rules:
    """Return the rules with a limit of this many rounds, if their games can be endless."""
    if isinstance(rules, PointsRules) or not can_cycle(rules):
        return rules
    return replace(rules, max_rounds=min(rules.max_rounds, rounds))


def short_trial(rules: Rules, deal: Deal, any_pickup: bool) -> Trial | None:
    """Return this deal's trial, or None if its game may be long or has too many ways to go."""
    if not all(deal) or (isinstance(rules, PointsRules) and len(deal[0]) != len(deal[1])):
        return None
    if rules.has_chance:
        answers = answers_for(rules, deal, any_pickup=any_pickup)
        return (
            _trial(game_of(rules, deal), answers) if answers and NEVER_ENDS not in answers else None
        )
    if isinstance(rules, WarRules) and rules.max_rounds > MAX_SMALL_ROUNDS:
        rules = replace(rules, at_limit="cut_off")  # leave so high a limit to long_trials
    game = game_of(with_round_limit(rules, MAX_SMALL_ROUNDS), deal)
    return _trial(game) if answer_of(game) != NEVER_ENDS else None


@lru_cache(maxsize=8)
def small_trials(rules: Rules, any_pickup: bool = False) -> list[Trial]:
    """Return small deals, smallest first: every pair of ranks, edge cases, and many ties."""
    deals = list(_small_deals(rules))
    if any_pickup and isinstance(rules, WarRules):
        deals += _wars_that_must_be_collected(rules)
    trials = (short_trial(rules, deal, any_pickup) for deal in dict.fromkeys(deals))
    return sorted(filter(None, trials), key=lambda trial: trial.size)


@lru_cache(maxsize=8)
def arranged_trials(rules: Rules, any_pickup: bool) -> list[Trial]:
    """Return whole deals whose result doesn't depend on the pickup (see arranged_deals.py)."""
    deals = dict.fromkeys(arranged_deals(rules)) if isinstance(rules, WarRules) else {}
    return list(filter(None, (short_trial(rules, deal, any_pickup) for deal in deals)))


@lru_cache(maxsize=8)
def long_trials(rules: Rules, any_pickup: bool = False) -> list[Trial]:
    """Return shuffled whole deals, and deals that reach the limit on rounds. Quickest first."""
    if isinstance(rules, PointsRules):
        return [_trial(game_of(rules, deal)) for deal in _whole_points_deals(rules)]
    if isinstance(rules, WarRules) and any_pickup:
        trials = list(_trials_that_count_a_war(rules))  # any shuffled deal might be endless
    elif isinstance(rules, WarRules) and rules.has_chance:
        trials = list(_whole_trials_with_chance(rules))
    else:
        trials = list(_whole_trials(rules))
    if isinstance(rules, WarRules) and rules.at_limit != "cut_off":
        for deal in _deals_at_the_limit(rules):
            answers = answers_for(replace(rules, pickup="as_laid"), deal) or set()
            trials.append(Trial(deal, answers, flips=rules.max_rounds))
    return sorted(trials, key=lambda trial: trial.flips)


def one_sided_trials(rules: Rules) -> Iterator[list[Trial]]:
    """Yield pairs of trials that show whether a function needs a whole deck.

    In the first of a pair, one player has the higher half of the deck. The second is the same deal
    without each hand's top card. Only the function's two winners are compared, with each other, so
    these trials have no correct answers.
    """
    deck = sorted(rules.deck.ranks)
    half = len(deck) // 2
    low, high = tuple(deck[:half]), tuple(deck[half:])
    for first, second in [(high, low), (low, high)] if half > 1 else []:
        deals = (first, second), (first[1:], second[1:])
        yield [Trial(deal, set(), flips=MAX_SMALL_ROUNDS) for deal in deals]


def smaller_deals(deal: Deal) -> Iterator[Deal]:
    """Yield each deal that is made by removing a card from both hands, or from one."""
    first, second = deal
    for i in range(min(len(first), len(second))):
        yield first[:i] + first[i + 1 :], second[:i] + second[i + 1 :]
    yield from ((first[:i] + first[i + 1 :], second) for i in range(len(first)))
    yield from ((first, second[:i] + second[i + 1 :]) for i in range(len(second)))


def _trial(game: Game, answers: Answers | None = None) -> Trial:
    deal = tuple(game.hand1.ranks), tuple(game.hand2.ranks)
    return Trial(deal, answers or {answer_of(game)}, game.flips, _rarity(game))


def _rarity(game: Game) -> Rarity:
    ties = [played for played in game.history if played.wars or played.winner == NOBODY]
    if not ties:
        return Rarity.NO_TIE
    if game.winner == NOBODY or ties[0].reason == Reason.SHORT:
        return Rarity.EDGE_CASE
    return Rarity.TIE


def _small_deals(rules: Rules) -> Iterator[Deal]:
    ranks = sorted(set(rules.deck.ranks))
    face_down = min(getattr(rules, "face_down", 0), 10)
    yield from _deciding_flips(ranks, face_down)
    for cards in (3, 4):  # every way to deal this many cards of the three lowest ranks
        for dealt in product(ranks[:3], repeat=cards):
            yield from ((dealt[:cut], dealt[cut:]) for cut in range(1, cards))
    for dealt in permutations(ranks[:5]):  # these have no ties, so they test the pickup
        yield dealt[: len(dealt) // 2], dealt[len(dealt) // 2 :]
    # Random deals, each made from two to six ranks so that ties are common. Half are split evenly
    # between the players, and the rest at a random place. `stream.word() % n` is from 0 to n - 1.
    stream = Stream(1)
    for cards in range(5, min(13 + 4 * face_down, SMALL_DEAL_LIMIT)):
        for number in range(SMALL_DEALS_OF_A_SIZE):
            few = stream.shuffled(ranks)[: 2 + stream.word() % 5]
            dealt = tuple(few[stream.word() % len(few)] for _ in range(cards))
            is_even = number % 2 or isinstance(rules, PointsRules)
            cut = cards // 2 if is_even else 1 + stream.word() % (cards - 1)
            yield dealt[:cut], dealt[cut:]
    yield from _deep_wars(ranks, face_down)


def _deciding_flips(ranks: list[int], face_down: int) -> Iterator[Deal]:
    """Yield deals that compare each pair of ranks: in the first flip, and at the end of a war.

    If the deck has Windmills, each pair also ends a war that a Windmill started.
    """
    tie = (min(set(ranks) - {WINDMILL}),) * (1 + face_down)
    openings: list[Deal] = [((), ()), (tie, tie)]
    if WINDMILL in ranks:
        openings.append(((WINDMILL, *tie[1:]), tie))
    for (first, second), rank1, rank2 in product(openings, ranks, ranks):
        yield (*first, rank1), (*second, rank2)


def _deep_wars(ranks: list[int], face_down: int) -> Iterator[Deal]:
    """Yield deals that open with a double or triple war, and then have two more cards each."""
    for wars, (a, b, c) in product((2, 3), permutations(ranks[-3:], 3)):
        for tied in (a, b, c):
            ties = (tied,) * wars * (1 + face_down)
            if 2 * (len(ties) + 2) < SMALL_DEAL_LIMIT:
                yield (*ties, a, b), (*ties, b, c)


def _wars_that_must_be_collected(rules: WarRules) -> Iterator[Deal]:
    """Yield deals that a player wins in any pickup order, but only by collecting a war's cards.

    Every card in the war is an ace (the strongest rank), except the three and the two that decide
    it. The war's loser keeps cards that can beat those two, so the winner needs the aces as well.
    """
    ranks = ranks_by_strength(rules)
    if len(ranks) < 4 or rules.face_down > 5:
        return
    two, three, four, *_, ace = ranks
    for wars, left in product((1, 2, 3), [(four,), (three, three)]):
        aces = (ace,) * wars * (1 + rules.face_down)
        hands = (*aces, three), (*aces, two, *left)
        yield from (hands, hands[::-1])


def _whole_points_deals(rules: PointsRules) -> Iterator[Deal]:
    """Yield deals in which every pair of ranks meets, and then deals with more and more ties.

    Two wrongly scored rounds can cancel out in the total. To prevent that, the same rounds are
    also dealt with all the winning cards in player 1's hand, and again in player 2's.
    """
    stream, deck = Stream(2), sorted(rules.deck.ranks)
    all_rounds = []
    for rounds in _every_pair_in_turn(rules, stream):
        all_rounds += [rounds, _all_won_by(1, rounds, rules), _all_won_by(2, rounds, rules)]
    first, second = deck[0::2], deck[1::2]  # until one is shuffled, every round is a tie
    for tied in range(len(first)):
        opposite = second[:tied] + stream.shuffled(second[tied:])
        all_rounds.append(stream.shuffled(zip(first, opposite, strict=True)))
    for rounds in all_rounds:
        hand1, hand2 = zip(*rounds, strict=True)
        yield hand1, hand2


def _every_pair_in_turn(rules: PointsRules, stream: Stream) -> Iterator[Rounds]:
    """Yield shuffled deals, each ending with a pair of ranks that has not been tested yet."""
    deck = rules.deck.ranks
    tried: set[tuple[int, int]] = set()
    for rank1, rank2 in sorted(set(permutations(deck, 2))):
        if (rank1, rank2) not in tried:
            rest = stream.shuffled(deck)
            rest.remove(rank1)
            rest.remove(rank2)
            rounds = [*zip(rest[0::2], rest[1::2], strict=True), (rank1, rank2)]
            yield rounds
            # With a point for each round, every pair in this deal has now been tested. With a
            # point for each card, only the last pair has: tied cards go to the next winner, so
            # mistaking an earlier win for a tie might not change the score.
            if rules.scoring == "rounds":
                tried.update(rounds)


def _all_won_by(player: int, rounds: Rounds, rules: PointsRules) -> Rounds:
    """Return the rounds with the two cards swapped wherever the other player would win."""
    return [(b, a) if who_wins(rules, a, b) == other(player) else (a, b) for a, b in rounds]


def shuffled_deal(rules: Rules, key: int) -> Deal:
    """Return the whole deck, shuffled by this key and split in half."""
    deck = Stream(key).shuffled(rules.deck.ranks)
    half = (len(deck) + 1) // 2
    return tuple(deck[:half]), tuple(deck[half:])


def _whole_trials(rules: Rules) -> Iterator[Trial]:
    rounds = 0
    for key in [*LONG_GAME_KEYS, *range(40)]:
        game = game_of(with_round_limit(rules, MAX_ROUNDS), shuffled_deal(rules, key))
        if answer_of(game) != NEVER_ENDS:
            yield _trial(game)
        rounds += game.rounds
        if rounds > ENOUGH_ROUNDS:
            return


def _whole_trials_with_chance(rules: WarRules) -> Iterator[Trial]:
    """Yield long shuffled games. Any number of rounds is accepted, so only the winner is tested."""
    if rules.at_limit == "cut_off" and rules.max_rounds < 10 * MAX_ROUNDS:
        return  # any of them might be cut off
    # These are ordinary rules: the defaults, apart from pickup, jokers and fewer cards face down.
    is_plain = rules == replace(
        WarRules(), face_down=min(rules.face_down, 3), pickup=rules.pickup, jokers=rules.jokers
    )
    for key in range(16):
        deal = shuffled_deal(rules, key)
        # Under ordinary rules a draw needs about seven wars in a row, so treat it as impossible.
        winners = [1, 2] if is_plain else [NOBODY, 1, 2]
        if is_plain and rules.face_down == 0 and key < 10:
            # Give one player a single ace, and the other every card below an ace. The ace can't be
            # captured, so its owner must win in the end, but only after a very long game.
            top = max(rules.deck.ranks)
            others = tuple(rank for rank in deal[0] + deal[1] if rank < top)
            deal, winners = (((top,), others), [1]) if key % 2 else ((others, (top,)), [2])
        yield Trial(deal, won_by(winners), flips=MAX_ROUNDS)


def _trials_that_count_a_war(rules: WarRules) -> Iterator[Trial]:
    """Yield games whose length, in any pickup order, shows how many cards a war's winner took.

    The war is fought with the weakest ranks. Its winner then loses those cards, one each round.
    """
    ranks = ranks_by_strength(rules)
    if len(ranks) < 3 or rules.face_down > 3:
        return
    two, three, *_, ace = ranks
    if any(who_wins(rules, *pair) != 1 for pair in [(three, two), (ace, two), (ace, three)]):
        return  # a `beats` rule need not put the ranks in order
    for wars in (1, 2, 3):
        ties = (two,) * wars * (1 + rules.face_down)
        hands = (*ties, three), (*ties, two, *[ace] * 2 * (len(ties) + 1))
        games = [game_of(rules, deal) for deal in (hands, hands[::-1])]
        yield from (_trial(game) for game in games if answer_of(game) != NEVER_ENDS)


def _deals_at_the_limit(rules: WarRules) -> Iterable[Deal]:
    """Return deals that test the limit on rounds.

    The hands are so long that no won card is played before the limit, so the pickup doesn't matter.
    """
    for high, low in permutations(sorted(set(rules.deck.ranks)), 2):
        if who_wins(rules, high, low) == 1:
            rounds, war = rules.max_rounds, (low,) * (1 + rules.face_down)
            turns = rounds // 2 + 1
            return [
                ((high,) * rounds, (low,) * rounds),  # won in the very last round
                ((high,) * (rounds + 1), (low,) * (rounds + 1)),  # one round too long
                (war + (high,) * rounds, war + (low,) * rounds),  # a war is just one round
                ((high, low) * turns, (low, high) * turns),  # level after every second round
                ((low, high) * turns, (high, low) * turns),
                ((low,) * (3 * rounds + 1), (high,) * (rounds + 1)),  # level just at the limit
            ]
    return []
