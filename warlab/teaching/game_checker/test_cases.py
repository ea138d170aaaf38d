"""The deals that a student's game is tried on, each with the answers that it allows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache
from itertools import permutations, product
from typing import TypeAlias

from warlab.cards import WINDMILL
from warlab.chance import Stream
from warlab.games.flip import who_wins
from warlab.history import NOBODY, Game, Reason, other
from warlab.rules import PointsRules, Rules, WarRules, can_cycle
from warlab.teaching.game_checker.expected import (
    NEVER,
    Answers,
    Deal,
    answer_of,
    answers_for,
    game_of,
    won_by,
)

MAX_ROUNDS = 2_500  # a game that is longer is not used
MAX_SMALL_ROUNDS = 200  # nor is a longer one from a small deal
SMALL = 29  # a small deal has fewer cards than this
SMALL_DEALS_OF_A_SIZE = 40
LONG_KEYS = (314, 1014, 9418)  # under "homework" these take long, and the leader goes on to lose
ENOUGH_ROUNDS = 12_000  # in all the long games together

Rounds: TypeAlias = list[tuple[int, int]]  # the two ranks of each round of a points game


class Rarity(IntEnum):
    """How unusual a game is. A report shows the most ordinary one that went wrong."""

    NO_TIE = 0
    TIE = 1
    EDGE_CASE = 2  # a draw, or a player who runs out of cards in the first war


@dataclass(frozen=True)
class Trial:
    """A deal, and what should become of it."""

    deal: Deal
    answers: Answers
    flips: int
    rarity: Rarity = Rarity.TIE

    @property
    def size(self) -> int:
        return len(self.deal[0]) + len(self.deal[1])


def shortened(rules: Rules, rounds: int) -> Rules:
    """The same rules, giving up early on a long game, where it may well be endless."""
    if isinstance(rules, PointsRules) or not can_cycle(rules):
        return rules
    return replace(rules, max_rounds=min(rules.max_rounds, rounds))


def small_trial(rules: Rules, deal: Deal) -> Trial | None:
    """The trial of a small deal, or None if it can't be played or may not end."""
    if not all(deal) or (isinstance(rules, PointsRules) and len(deal[0]) != len(deal[1])):
        return None
    if rules.has_chance:
        answers = answers_for(rules, deal)
        return _trial(game_of(rules, deal), answers) if answers and NEVER not in answers else None
    if isinstance(rules, WarRules) and rules.max_rounds > MAX_SMALL_ROUNDS:
        rules = replace(rules, at_limit="cut_off")  # a distant limit is left to the long trials
    game = game_of(shortened(rules, MAX_SMALL_ROUNDS), deal)
    return _trial(game) if answer_of(game) != NEVER else None


@lru_cache(maxsize=8)
def small_trials(rules: Rules) -> list[Trial]:
    """Every pair of ranks, the edge cases, and deals that are rich in ties. Smallest first."""
    trials = (small_trial(rules, deal) for deal in dict.fromkeys(_small_deals(rules)))
    return sorted(filter(None, trials), key=lambda trial: trial.size)


@lru_cache(maxsize=8)
def long_trials(rules: Rules) -> list[Trial]:
    """Deals of the whole deck, and any that are needed to reach a limit. Quickest first."""
    if isinstance(rules, PointsRules):
        return [_trial(game_of(rules, deal)) for deal in _whole_points_deals(rules)]
    if isinstance(rules, WarRules) and rules.has_chance:
        trials = list(_whole_trials_with_chance(rules))
    else:
        trials = list(_whole_trials(rules))
    if isinstance(rules, WarRules) and rules.at_limit != "cut_off":
        for deal in _deals_at_the_limit(rules):
            answers = answers_for(replace(rules, pickup="as_laid"), deal) or set()
            trials.append(Trial(deal, answers, flips=rules.max_rounds))
    return sorted(trials, key=lambda trial: trial.flips)


def smaller_deals(deal: Deal) -> Iterator[Deal]:
    """Each way to take a card from both hands, or from one."""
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
    yield from _last_flips(ranks, face_down)
    for cards in (3, 4):
        for dealt in product(ranks[:3], repeat=cards):
            yield from ((dealt[:cut], dealt[cut:]) for cut in range(1, cards))
    for dealt in permutations(ranks[:5]):  # with no ties, only the pickup matters
        yield dealt[: len(dealt) // 2], dealt[len(dealt) // 2 :]
    stream = Stream(1)
    for cards in range(5, min(13 + 4 * face_down, SMALL)):
        for number in range(SMALL_DEALS_OF_A_SIZE):
            few = stream.shuffled(ranks)[: 2 + stream.word() % 5]
            dealt = tuple(few[stream.word() % len(few)] for _ in range(cards))
            is_even = number % 2 or isinstance(rules, PointsRules)
            cut = cards // 2 if is_even else 1 + stream.word() % (cards - 1)
            yield dealt[:cut], dealt[cut:]
    yield from _deep_wars(ranks, face_down)


def _last_flips(ranks: list[int], face_down: int) -> Iterator[Deal]:
    """Each pair of ranks decides a game: at once, after a tie, and after the wind has turned."""
    tie = (min(set(ranks) - {WINDMILL}),) * (1 + face_down)
    openings: list[Deal] = [((), ()), (tie, tie)]
    if WINDMILL in ranks:
        openings.append(((WINDMILL, *tie[1:]), tie))
    for (first, second), rank1, rank2 in product(openings, ranks, ranks):
        yield (*first, rank1), (*second, rank2)


def _deep_wars(ranks: list[int], face_down: int) -> Iterator[Deal]:
    """Deals that open with a double war or a triple one, and have two more cards each."""
    for wars, (a, b, c) in product((2, 3), permutations(ranks[-3:], 3)):
        for tied in (a, b, c):
            ties = (tied,) * wars * (1 + face_down)
            if 2 * (len(ties) + 2) < SMALL:
                yield (*ties, a, b), (*ties, b, c)


def _whole_points_deals(rules: PointsRules) -> Iterator[Deal]:
    """Deals in which each rank meets each other, and then deals with more and more ties.

    Two errors can cancel out in a score. So the same rounds are also dealt with every winning
    card in one hand, and then in the other. There no error can make up for another.
    """
    stream, deck = Stream(2), sorted(rules.deck.ranks)
    all_rounds = []
    for rounds in _every_pair_in_turn(rules, stream):
        all_rounds += [rounds, _all_won_by(1, rounds, rules), _all_won_by(2, rounds, rules)]
    first, second = deck[0::2], deck[1::2]  # as these stand, equal ranks meet
    for tied in range(len(first)):
        opposite = second[:tied] + stream.shuffled(second[tied:])
        all_rounds.append(stream.shuffled(zip(first, opposite, strict=True)))
    for rounds in all_rounds:
        hand1, hand2 = zip(*rounds, strict=True)
        yield hand1, hand2


def _every_pair_in_turn(rules: PointsRules, stream: Stream) -> Iterator[Rounds]:
    """Shuffles of the deck, each ending in a pair of ranks that has not been tried yet."""
    deck = rules.deck.ranks
    tried: set[tuple[int, int]] = set()
    for rank1, rank2 in sorted(set(permutations(deck, 2))):
        if (rank1, rank2) not in tried:
            rest = stream.shuffled(deck)
            rest.remove(rank1)
            rest.remove(rank2)
            rounds = [*zip(rest[0::2], rest[1::2], strict=True), (rank1, rank2)]
            yield rounds
            # Where tied cards go to the next winner, a false tie is sure to show only at the end.
            if rules.scoring == "rounds":
                tried.update(rounds)


def _all_won_by(player: int, rounds: Rounds, rules: PointsRules) -> Rounds:
    """These rounds, with the two cards swapped wherever the other player would win."""
    return [(b, a) if who_wins(rules, a, b) == other(player) else (a, b) for a, b in rounds]


def _whole_deal(rules: Rules, key: int) -> Deal:
    deck = Stream(key).shuffled(rules.deck.ranks)
    half = (len(deck) + 1) // 2
    return tuple(deck[:half]), tuple(deck[half:])


def _whole_trials(rules: Rules) -> Iterator[Trial]:
    rounds = 0
    for key in [*LONG_KEYS, *range(40)]:
        game = game_of(shortened(rules, MAX_ROUNDS), _whole_deal(rules, key))
        if answer_of(game) != NEVER:
            yield _trial(game)
        rounds += game.rounds
        if rounds > ENOUGH_ROUNDS:
            return


def _whole_trials_with_chance(rules: WarRules) -> Iterator[Trial]:
    """A whole deal can go in too many ways to follow, so only its possible winners are given."""
    if rules.at_limit == "cut_off" and rules.max_rounds < 10 * MAX_ROUNDS:
        return  # any of them might be cut off
    is_plain = rules == replace(
        WarRules(), face_down=min(rules.face_down, 3), pickup=rules.pickup, jokers=rules.jokers
    )
    for key in range(16):
        deal = _whole_deal(rules, key)
        # In the plain game, a draw takes about seven wars in a row.
        winners = [1, 2] if is_plain else [NOBODY, 1, 2]
        if is_plain and rules.face_down == 0 and key < 10:
            # One card that can never be taken must win in the end, and it takes a long time.
            top = max(rules.deck.ranks)
            others = tuple(rank for rank in deal[0] + deal[1] if rank < top)
            deal, winners = (((top,), others), [1]) if key % 2 else ((others, (top,)), [2])
        yield Trial(deal, won_by(winners), flips=MAX_ROUNDS)


def _deals_at_the_limit(rules: WarRules) -> Iterable[Deal]:
    """Hands so big that no won card comes up again, so the pickup doesn't matter."""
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
