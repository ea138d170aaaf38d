"""The answers that a deal allows: just one, unless the pickup is left to chance.

They come from the readable engine. With chance, it plays each round in every way that it can go.
"""

from collections.abc import Iterable, Sequence
from itertools import product
from math import inf
from typing import Any, NamedTuple, TypeAlias
from zlib import crc32

from warlab.cards import RANK_LABELS, Card, Hand
from warlab.chance import Stream
from warlab.games.classroom import higher
from warlab.games.referee import play_hands, play_out
from warlab.games.take_all import Pile, Table, take_all_rounds
from warlab.record import NOBODY, Ending, Game
from warlab.rules import PointsRules, Rules, WarRules

Deal: TypeAlias = tuple[tuple[int, ...], tuple[int, ...]]
Answer: TypeAlias = tuple[float, ...]  # the two scores; or the winner, and perhaps the rounds
Answers: TypeAlias = set[Answer]

NEVER: Answer = ()  # the answer of a game that doesn't end
MANY_ROUNDS = 30  # with chance, longer games are all alike: their rounds are given as inf
MAX_WAYS = 60  # that are followed from one deal
CARDS = {rank: Card(label) for rank, label in RANK_LABELS.items()}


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
    """Is this one of the answers? It may be a winner alone."""
    if len(answer) == 1:
        return any(each[:1] == answer for each in answers)
    is_long = answer != NEVER and answer[1] >= MANY_ROUNDS
    return answer in answers or (is_long and (answer[0], inf) in answers)


def won_by(winners: Iterable[int]) -> Answers:
    """The answers with these winners, in any number of rounds."""
    return set(product(winners, [*range(1, MANY_ROUNDS), inf]))


class TiesForEverError(Exception):
    """A round can't end. Only a table that makes a mistake gets into this."""


class TrialTable(Table):
    """A table that leaves shuffled cards unseen until one is laid, and then takes orders.

    In a pile, each of the cards that were shuffled together is a tuple of all their ranks.
    """

    extra_rounds = 0  # that a game with a mistake would count

    def __init__(self, rules: WarRules, piles: Sequence[Pile], orders: Sequence[int] = ()) -> None:
        super().__init__(rules, Stream(0))
        self.piles = piles
        self.orders = orders  # the ranks to turn up. After those, it takes the lowest that it can
        self.chosen: list[int] = []
        self.other_ways: list[list[int]] = []  # the orders for each choice that it passed over

    def in_order(self, pickup: str, winner: int) -> list[Card]:
        if pickup == "random":
            return _unseen(laid.card.rank for laid in self.laid)
        return super().in_order(pickup, winner)

    def lay(self, hand: Pile, face_up: bool) -> Card:
        if len(hand.cards) == 0:
            hand.cards.extend(_unseen(card.rank for card in hand.won))
            hand.won.clear()
        top: Any = hand.cards[0]
        if isinstance(top, tuple):
            rank, rest = self.choose(top), list(top)
            rest.remove(rank)
            for place, card in enumerate([CARDS[rank], *_unseen(rest)]):
                hand.cards[place] = card
        return super().lay(hand, face_up)

    def choose(self, ranks: tuple[int, ...]) -> int:
        """Which of these unseen cards comes first."""
        if len(self.chosen) < len(self.orders):
            rank = self.orders[len(self.chosen)]
        else:
            rank, *others = sorted(set(ranks))
            self.other_ways += [[*self.chosen, other] for other in others]
        self.chosen.append(rank)
        return rank


def _unseen(ranks: Iterable[int]) -> list[Any]:
    together = tuple(sorted(ranks))
    return [together] * len(together)


def answers_for(rules: Rules, deal: Deal, table: type[TrialTable] = TrialTable) -> Answers | None:
    """Every answer that this deal allows, or None if it goes on too long or in too many ways."""
    if not isinstance(rules, WarRules):
        return {answer_of(game_of(rules, deal))}
    start = _Position(deal, ((), ()), wind_turned=False)
    try:
        if not rules.has_chance:
            return _only_answer(rules, start, table)
        moves = _all_moves(rules, start, table)
    except TiesForEverError:
        return None if rules.has_chance else {NEVER}
    return _endings(rules, start, moves) if moves else None


class _Position(NamedTuple):
    """All that is known between two rounds, as ranks."""

    piles: tuple[tuple[Any, ...], ...]
    won_piles: tuple[tuple[int, ...], ...]
    wind_turned: bool

    def as_piles(self) -> list[Pile]:
        cards = [[CARDS.get(rank, rank) for rank in pile] for pile in self.piles + self.won_piles]
        return [Pile(1, cards[0], won=cards[2]), Pile(2, cards[1], won=cards[3])]


# From each position, what the next round can lead to, and how many rounds it counts as.
# It leads to another position, or else to the winner of the game.
_Moves: TypeAlias = dict[_Position, set[tuple[_Position | int, int]]]


def _only_answer(rules: WarRules, start: _Position, make_table: type[TrialTable]) -> Answers | None:
    pile1, pile2 = start.as_piles()
    table = make_table(rules, (pile1, pile2))
    outcome = play_out(rules, take_all_rounds(pile1, pile2, table), pile1, pile2)
    if outcome.ending == Ending.CUT_OFF:
        return None
    if outcome.ending == Ending.CYCLE:
        return {NEVER}
    return {(outcome.winner, len(outcome.history) + table.extra_rounds)}


def _all_moves(rules: WarRules, start: _Position, make_table: type[TrialTable]) -> _Moves | None:
    moves: _Moves = {start: set()}
    untried: list[tuple[_Position, list[int]]] = [(start, [])]
    for _ in range(MAX_WAYS):
        position, orders = untried.pop()
        table = make_table(rules, position.as_piles(), orders)
        table.wind_turned = position.wind_turned
        after = _one_round(table)
        moves[position].add((after, 1 + table.extra_rounds))
        untried += [(position, other_way) for other_way in table.other_ways]
        if isinstance(after, _Position) and after not in moves:
            moves[after] = set()
            untried.append((after, []))
        if not untried:
            return moves
    return None


def _one_round(table: TrialTable) -> _Position | int:
    pile1, pile2 = table.piles
    played = next(take_all_rounds(pile1, pile2, table))
    if played.winner == NOBODY or 0 in played.score:
        return played.winner
    piles = [tuple(getattr(card, "rank", card) for card in pile.cards) for pile in table.piles]
    won_piles = [tuple(sorted(card.rank for card in pile.won)) for pile in table.piles]
    return _Position(tuple(piles), tuple(won_piles), played.wind_turned)


def _endings(rules: WarRules, start: _Position, moves: _Moves) -> Answers:
    answers: Answers = set()
    going = {(start, 0)}
    for _ in range(min(MANY_ROUNDS, rules.max_rounds)):
        reached = {(after, rounds + more) for at, rounds in going for after, more in moves[at]}
        answers |= {(after, rounds) for after, rounds in reached if isinstance(after, int)}
        going = {(after, rounds) for after, rounds in reached if isinstance(after, _Position)}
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
    """Is there a position from which the game can't end, whatever the luck?"""
    trapped = set(moves)
    while leaving := {at for at in trapped if any(to not in trapped for to, _ in moves[at])}:
        trapped -= leaving
    return bool(trapped)
