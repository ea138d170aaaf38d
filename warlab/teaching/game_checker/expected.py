"""The answers that a deal allows: just one, unless the pickup is left to chance.

They come from the readable engine. With chance, it plays each round in every way that it can go.
"""

from collections.abc import Iterable
from itertools import product
from math import inf
from typing import TypeAlias
from zlib import crc32

from warlab.cards import Hand
from warlab.exact.outcomes import CARDS, DeferredShuffleTable, Position, enumerate_rounds
from warlab.games.flip import higher
from warlab.games.play import play_hands, play_out
from warlab.games.take_all import take_all_rounds
from warlab.history import NOBODY, Ending, Game
from warlab.rules import PointsRules, Rules, WarRules

Deal: TypeAlias = tuple[tuple[int, ...], tuple[int, ...]]
Answer: TypeAlias = tuple[float, ...]  # the two scores; or the winner, and perhaps the rounds
Answers: TypeAlias = set[Answer]

NEVER: Answer = ()  # the answer of a game that doesn't end
MANY_ROUNDS = 30  # with chance, longer games are all alike: their rounds are given as inf
MAX_WAYS = 60  # of playing a round, that are followed from one deal


def game_of(rules: Rules, deal: Deal, seed: int = 0) -> Game:
    """The game of this deal. With chance, it is one of the ways that it can go."""
    first, second = (Hand(CARDS[rank] for rank in hand) for hand in deal)
    return play_hands(rules, (first, second), key=crc32(bytes(deal[0] + deal[1])) + seed)


def answer_of(game: Game) -> Answer:
    """What a student's function should return for this game."""
    if game.ending not in (Ending.WIN, Ending.DRAW):
        return NEVER
    return game.score if isinstance(game.rules, PointsRules) else (game.winner, game.rounds)


def allows(answers: Answers, answer: Answer) -> bool:
    """True if this is one of the answers. It may be a winner alone, with no rounds."""
    if len(answer) == 1:
        return any(each[:1] == answer for each in answers)
    is_long = answer != NEVER and answer[1] >= MANY_ROUNDS
    return answer in answers or (is_long and (answer[0], inf) in answers)


def won_by(winners: Iterable[int]) -> Answers:
    """The answers with these winners, in any number of rounds."""
    return set(product(winners, [*range(1, MANY_ROUNDS), inf]))


class TiesForEverError(Exception):
    """A round can't end. Only a table that makes a mistake gets into this."""


def answers_for(
    rules: Rules, deal: Deal, table: type[DeferredShuffleTable] = DeferredShuffleTable
) -> Answers | None:
    """Every answer that this deal allows, or None if it goes on too long or in too many ways."""
    if not isinstance(rules, WarRules):
        return {answer_of(game_of(rules, deal))}
    start = Position(deal)
    try:
        if not rules.has_chance:
            return _only_answer(rules, start, table)
        moves = _all_moves(rules, start, table)
    except TiesForEverError:
        return None if rules.has_chance else {NEVER}
    return _endings(rules, start, moves) if moves else None


# From each position, what the next round can lead to, and how many rounds it counts as.
# It leads to another position, or else to the winner of the game.
_Moves: TypeAlias = dict[Position, set[tuple[Position | int, int]]]


def _only_answer(
    rules: WarRules, start: Position, make_table: type[DeferredShuffleTable]
) -> Answers | None:
    table = make_table(rules, start)
    pile1, pile2 = table.piles
    outcome = play_out(rules, take_all_rounds(pile1, pile2, table), pile1, pile2)
    if outcome.ending == Ending.CUT_OFF:
        return None
    if outcome.ending == Ending.CYCLE:
        return {NEVER}
    return {(outcome.winner, len(outcome.history) + _extra_rounds(table))}


def _all_moves(
    rules: WarRules, start: Position, make_table: type[DeferredShuffleTable]
) -> _Moves | None:
    moves: _Moves = {}
    for number, (before, after, table) in enumerate(enumerate_rounds(rules, [start], make_table)):
        if number == MAX_WAYS:
            return None
        moves.setdefault(before, set()).add((after, 1 + _extra_rounds(table)))
    return moves


def _extra_rounds(table: DeferredShuffleTable) -> int:
    """How many rounds too many were counted, at a table that makes a mistake."""
    return getattr(table, "extra_rounds", 0)


def _endings(rules: WarRules, start: Position, moves: _Moves) -> Answers:
    """Every answer that these moves lead to: first round by round, and then the long games."""
    answers: Answers = set()
    going = {(start, 0)}
    for _ in range(min(MANY_ROUNDS, rules.max_rounds)):
        reached = {(after, rounds + more) for at, rounds in going for after, more in moves[at]}
        answers |= {(after, rounds) for after, rounds in reached if isinstance(after, int)}
        going = {(after, rounds) for after, rounds in reached if isinstance(after, Position)}
    if not going:
        return answers

    if rules.at_limit != "cut_off" and rules.max_rounds <= MANY_ROUNDS:
        for position, rounds in going:
            ahead = higher(*map(len, position.as_piles()))
            answers.add((NOBODY if rules.at_limit == "draw" else ahead, rounds))
        return answers
    winners = {after for ways in moves.values() for after, _ in ways if isinstance(after, int)}
    if rules.at_limit != "cut_off":
        winners |= {NOBODY} if rules.at_limit == "draw" else {NOBODY, 1, 2}
    elif rules.max_rounds < 1_000 or _has_a_trap(moves):
        answers.add(NEVER)
    return answers | {(winner, inf) for winner in winners}


def _has_a_trap(moves: _Moves) -> bool:
    """True if the game can reach a position from which no luck can end it."""
    trapped = set(moves)
    while leaving := {at for at in trapped if any(to not in trapped for to, _ in moves[at])}:
        trapped -= leaving
    return bool(trapped)
