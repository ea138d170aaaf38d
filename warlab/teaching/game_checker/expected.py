"""Work out the correct answers for a deal.

If the won cards go under the pile in a fixed order, there is exactly one. If they are shuffled, or
may go under in any order, there are several. They are found by playing every round in every way
that it can go.
"""

from collections.abc import Callable, Iterable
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

Deal: TypeAlias = tuple[tuple[int, ...], tuple[int, ...]]  # the ranks in each hand, top card first
Answer: TypeAlias = tuple[float, ...]  # (score 1, score 2), (winner,) or (winner, rounds)
Answers: TypeAlias = set[Answer]

# A graph of the game. It maps each position to the moves that the next round can make. A move is
# the new position (or the winner, if the game is over) and how many rounds it counts as. That is
# 1, unless we are imitating a student's game that miscounts its rounds.
_Moves: TypeAlias = dict[Position, set[tuple[Position | int, int]]]

NEVER_ENDS: Answer = ()  # stands for the answer of a game that doesn't end
MANY_ROUNDS = 30  # (winner, inf) stands for a win in this many rounds or more
MAX_MOVES = 60  # a deal whose graph has more moves than this is too expensive to solve


class TiesForEverError(Exception):
    """A round can never end. Only the imitation of a mistake (see mistakes.py) raises this."""


def has_pickup_order(rules: Rules) -> bool:
    """Return True if won cards go straight under the pile, so that `any_pickup` can apply."""
    return isinstance(rules, WarRules) and "won_pile" not in rules.pickups


def game_of(rules: Rules, deal: Deal, seed: int = 0) -> Game:
    """Play this deal. If the rules involve chance, `seed` selects one way that it can go."""
    first, second = (Hand(CARDS[rank] for rank in hand) for hand in deal)
    return play_hands(rules, (first, second), key=crc32(bytes(deal[0] + deal[1])) + seed)


def answer_of(game: Game) -> Answer:
    """Return what a student's function should return for this game."""
    if game.ending not in (Ending.WIN, Ending.DRAW):
        return NEVER_ENDS
    return game.score if isinstance(game.rules, PointsRules) else (game.winner, game.rounds)


def allows(answers: Answers, answer: Answer) -> bool:
    """Return True if `answer` is one of the `answers`. It may be a winner without the rounds."""
    if len(answer) == 1:
        return any(each[:1] == answer for each in answers)
    is_long = answer != NEVER_ENDS and answer[1] >= MANY_ROUNDS
    return answer in answers or (is_long and (answer[0], inf) in answers)


def won_by(winners: Iterable[int]) -> Answers:
    """Return every answer that has one of these winners, in any number of rounds."""
    return set(product(winners, [*range(1, MANY_ROUNDS), inf]))


def answers_for(
    rules: Rules,
    deal: Deal,
    table: type[DeferredShuffleTable] = DeferredShuffleTable,
    *,
    any_pickup: bool = False,
) -> Answers | None:
    """Return every answer that this deal allows, or None if it is too expensive to solve.

    Args:
        rules: The rules of the game.
        deal: The two hands.
        table: The class that plays each round. The default follows the rules. To imitate a
            student's mistake, give one from rule_breaking_games.py.
        any_pickup: True if the student may put the won cards under in any order, instead of
            shuffling them. That adds just one possible answer. If the game can return to an
            earlier position, a fixed order might loop for ever, so NEVER_ENDS is included.
    """
    if not isinstance(rules, WarRules):
        return {answer_of(game_of(rules, deal))}
    start = Position(deal)
    try:
        if not rules.has_chance:
            return _only_answer(rules, start, table)
        moves = _all_moves(rules, start, table)
    except TiesForEverError:
        return None if rules.has_chance else {NEVER_ENDS}
    return _endings(rules, start, moves, any_pickup) if moves else None


def _only_answer(
    rules: WarRules, start: Position, make_table: type[DeferredShuffleTable]
) -> Answers | None:
    """Play a game that involves no chance. Return its one answer, or None if it is cut off."""
    table = make_table(rules, start)
    pile1, pile2 = table.piles
    outcome = play_out(rules, take_all_rounds(pile1, pile2, table), pile1, pile2)
    if outcome.ending == Ending.CUT_OFF:
        return None
    if outcome.ending == Ending.CYCLE:
        return {NEVER_ENDS}
    return {(outcome.winner, len(outcome.history) + _extra_rounds(table))}


def _all_moves(
    rules: WarRules, start: Position, make_table: type[DeferredShuffleTable]
) -> _Moves | None:
    """Return the graph of the game from this position, or None if it has too many moves."""
    moves: _Moves = {}
    for number, (before, after, table) in enumerate(enumerate_rounds(rules, [start], make_table)):
        if number == MAX_MOVES:
            return None
        moves.setdefault(before, set()).add((after, 1 + _extra_rounds(table)))
    return moves


def _extra_rounds(table: DeferredShuffleTable) -> int:
    """Return how many rounds too many a rule-breaking game has counted, or 0 for a correct game."""
    return getattr(table, "extra_rounds", 0)


def _endings(rules: WarRules, start: Position, moves: _Moves, any_pickup: bool) -> Answers:
    """Return every answer that these moves can lead to."""
    # Follow every possible game, a round at a time, to get the exact lengths of the short ones.
    # A move leads `to` a Position if the game goes on, or to an int, the winner, if it ends.
    answers: Answers = set()
    unfinished = {(start, 0)}
    for _ in range(min(MANY_ROUNDS, rules.max_rounds)):
        reached = {(to, rounds + more) for at, rounds in unfinished for to, more in moves[at]}
        answers |= {(to, rounds) for to, rounds in reached if isinstance(to, int)}
        unfinished = {(to, rounds) for to, rounds in reached if isinstance(to, Position)}
    if not unfinished:
        return answers

    # If the remaining games have reached the rules' limit on rounds, that decides them.
    if rules.at_limit != "cut_off" and rules.max_rounds <= MANY_ROUNDS:
        for position, rounds in unfinished:
            leader = higher(*map(len, position.as_piles()))
            answers.add((NOBODY if rules.at_limit == "draw" else leader, rounds))
        return answers

    # A longer game may have any winner that occurs in the graph, or that the limit can produce.
    winners = {to for outcomes in moves.values() for to, _ in outcomes if isinstance(to, int)}
    if rules.at_limit != "cut_off":
        winners |= {NOBODY} if rules.at_limit == "draw" else {NOBODY, 1, 2}
    elif rules.max_rounds < 1_000 or _can_be_endless(moves, any_pickup):
        answers.add(NEVER_ENDS)
    return answers | {(winner, inf) for winner in winners}


def _can_be_endless(moves: _Moves, any_pickup: bool) -> bool:
    """Return True if the game may go on for ever.

    Repeatedly remove the positions that are sure to end, and see whether any remain. A shuffled
    game takes every move sooner or later, so it is enough for one move to lead towards the end.
    With a free choice of pickup, all of a position's moves must.
    """
    enough: Callable[[Iterable[bool]], bool] = all if any_pickup else any
    remaining = set(moves)
    while ending := {at for at in remaining if enough(to not in remaining for to, _ in moves[at])}:
        remaining -= ending
    return bool(remaining)
