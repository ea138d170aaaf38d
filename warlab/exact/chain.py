"""Take-all War on a tiny deck as a Markov chain: a state is a position, and a step is a round."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from heapq import heapify, heappop, heappush
from itertools import product
from math import prod
from typing import NamedTuple, TypeVar

from warlab.cards import RANK_LABELS, Card, HandLike
from warlab.chance import Stream
from warlab.errors import WarlabError, explains_slips
from warlab.games.dealing import Dealer, make_dealer
from warlab.games.take_all import Pile, Table, take_all_rounds
from warlab.rules import Rules, WarRules, as_rules

T = TypeVar("T")

MAX_WAR_CARDS = 8
MAX_POSITIONS = 20_000
MAX_POSITIONS_WITH_CHANCE = 600  # these equations are tangled, and their Fractions grow long


@dataclass(frozen=True)
class Chances:
    """The answer of `exact.war`. `wins`, `draw` and `endless` add up to 1.

    >>> wl.exact.war(wl.WarRules(pickup="seat_order"), hands=["2 4", "5 3"]).endless
    Fraction(1, 1)
    """

    wins: tuple[Fraction, Fraction]
    draw: Fraction
    endless: Fraction
    mean_rounds: Fraction | None  # of the games that end; None if none does


class Position(NamedTuple):
    """All that is known between two rounds."""

    piles: tuple[tuple[Card, ...], ...]
    won_piles: tuple[tuple[Card, ...], ...] = ((), ())
    wind_turned: bool = False


@explains_slips
def war(
    rules: str | Rules,
    *,
    hands: "Iterable[HandLike] | None" = None,
    deck: "HandLike | None" = None,
    shuffle: bool = False,
) -> Chances:
    """Solve take-all War on a tiny deck. The arguments are those of `play`; nothing is cut off.

    The limits are 8 cards, and 20,000 positions, or 600 if the pickup is left to chance.

    >>> answer = wl.exact.war(wl.WarRules(ranks=4, suits=1))
    >>> answer.wins, answer.mean_rounds
    ((Fraction(1, 2), Fraction(1, 2)), Fraction(4, 1))
    """
    rules = as_rules(rules)
    if not isinstance(rules, WarRules):
        raise WarlabError("exact.war is for take-all rules, such as WarRules(ranks=3, suits=2).")
    if rules.at_limit != "cut_off":
        raise WarlabError(
            "exact.war plays every game to its end, so it can't follow at_limit."
            " Leave that out, or use simulate."
        )
    dealer = make_dealer(rules, hands, deck, shuffle)
    if sum(len(pile) for pile in dealer.piles) > MAX_WAR_CARDS:
        raise _too_big(f"{MAX_WAR_CARDS} cards")
    deals = _deals(dealer)
    moves, endings = _explore(rules, deals)
    equations = Equations(moves)

    def from_the_deal(values: list[Fraction]) -> Fraction:
        return sum(values[: len(deals)], Fraction(0)) / len(deals)

    by_winner = [equations.solve([ending[winner] for ending in endings]) for winner in range(3)]
    draw, win1, win2 = (from_the_deal(values) for values in by_winner)
    # A round counts towards the mean just as far as the game goes on from it to end.
    rounds = from_the_deal(equations.solve([a + b + c for a, b, c in zip(*by_winner, strict=True)]))
    ends = draw + win1 + win2
    return Chances((win1, win2), draw, 1 - ends, rounds / ends if ends else None)


def _too_big(limit: str) -> WarlabError:
    return WarlabError(
        f"This game is too big to solve exactly: the limit is {limit}."
        " Use a smaller deck, such as ranks=3, suits=2, or simulate it."
    )


def _orders(cards: Sequence[T]) -> list[tuple[T, ...]]:
    """Every different order of these cards. A fair shuffle makes all equally likely."""
    if len(cards) <= 1:
        return [tuple(cards)]
    places = [cards.index(card) for card in dict.fromkeys(cards)]
    return [(cards[i], *rest) for i in places for rest in _orders([*cards[:i], *cards[i + 1 :]])]


def _deals(dealer: Dealer) -> list[Position]:
    plain = [tuple(Card(RANK_LABELS[rank]) for rank in pile.ranks) for pile in dealer.piles]
    shuffles = product(*(_orders(pile) if dealer.shuffle else [pile] for pile in plain))
    return [Position(tuple(tuple(hand) for hand in dealer.split(piles))) for piles in shuffles]


def _explore(
    rules: WarRules, deals: list[Position]
) -> tuple[list[dict[int, Fraction]], list[list[Fraction]]]:
    """For each position that can come up: its moves, and its chance of ending with each winner."""
    limit = MAX_POSITIONS_WITH_CHANCE if rules.has_chance else MAX_POSITIONS
    positions = list(deals)
    numbers = {position: number for number, position in enumerate(positions)}
    moves: list[dict[int, Fraction]] = []
    endings = []
    for position in positions:  # the list grows as new positions turn up
        moves.append({})
        endings.append([Fraction(0)] * 3)
        for after, chance in _next_round(rules, position):
            if isinstance(after, int):
                endings[-1][after] += chance
                continue
            number = numbers.setdefault(after, len(positions))
            if number == len(positions):
                positions.append(after)
            moves[-1][number] = moves[-1].get(number, 0) + chance
        if len(positions) > limit:
            raise _too_big(f"{limit:,} positions with this pickup")
    return moves, endings


def _next_round(rules: WarRules, position: Position) -> Iterator[tuple[Position | int, Fraction]]:
    """Each way the real engine can play a round: a new position or a winner, and its chance."""
    scripts: list[list[int]] = [[]]
    for script in scripts:
        stream = _Scripted(script)
        hand1 = Pile(1, position.piles[0], position.won_piles[0])
        hand2 = Pile(2, position.piles[1], position.won_piles[1])
        table = Table(rules, stream)
        table.wind_turned = position.wind_turned
        played = next(take_all_rounds(hand1, hand2, table))
        over = played.winner == 0 or 0 in played.score
        # The order in which the last table of a game is picked up makes no difference.
        choices = stream.options[: len(played.reshuffles)] if over else stream.options
        if len(choices) > len(script):
            scripts += [[*script, choice] for choice in range(choices[len(script)])]
            continue
        piles = tuple(hand1.cards), tuple(hand2.cards)
        won_piles = tuple(sorted(hand1.won, key=str)), tuple(sorted(hand2.won, key=str))
        after = Position(piles, won_piles, table.wind_turned)
        yield played.winner if over else after, Fraction(1, prod(choices))


class _Scripted(Stream):
    """Replays the given choices. After those, it always takes the first option."""

    def __init__(self, script: list[int]) -> None:
        self.script = iter(script)
        self.options: list[int] = []  # how many there were to choose from, each time

    def choose(self, options: Sequence[T]) -> T:
        self.options.append(len(options))
        return options[next(self.script, 0)]

    def coin(self, index: int) -> bool:
        return self.choose([False, True])

    def shuffled(self, cards: Iterable[T]) -> list[T]:
        return list(self.choose(_orders(list(cards))))


class Equations:
    """value[i] = reward[i] + the sum of chance * value[j], over each {j: chance} in moves[i].

    A state that can never be left gets the value 0.
    """

    def __init__(self, moves: list[dict[int, Fraction]]) -> None:
        self.moves = [dict(row) for row in moves]
        self.sources: list[set[int]] = [set() for _ in moves]
        for state, row in enumerate(moves):
            for target in row:
                self.sources[target].add(state)
        self.steps: list[tuple[int, Fraction, dict[int, Fraction]]] = []
        # Removing the least tangled state first keeps the equations short.
        queue = [(self._tangle(state), state) for state in range(len(moves))]
        heapify(queue)
        while queue:
            tangle, state = heappop(queue)
            if self._tangle(state) > tangle:
                heappush(queue, (self._tangle(state), state))
            else:
                self._remove(state)

    def solve(self, rewards: list[Fraction]) -> list[Fraction]:
        """The value of every state."""
        values = list(rewards)
        for state, visits, sources in self.steps:
            values[state] *= visits
            for source, chance in sources.items():
                values[source] += chance * values[state]
        for state, _, _ in reversed(self.steps):
            values[state] += sum(chance * values[j] for j, chance in self.moves[state].items())
        return values

    def _tangle(self, state: int) -> int:
        return len(self.sources[state]) * len(self.moves[state])

    def _remove(self, state: int) -> None:
        """Join each way into this state to each way out of it."""
        row = self.moves[state]
        stay = row.pop(state, Fraction(0))
        visits = 1 / (1 - stay) if stay < 1 else Fraction(0)
        sources = {i: self.moves[i].pop(state) for i in self.sources[state] - {state}}
        for target in row:
            row[target] *= visits
            self.sources[target].discard(state)
            self.sources[target].update(sources)
            for source, chance in sources.items():
                known = self.moves[source].get(target, 0)
                self.moves[source][target] = known + chance * row[target]
        self.steps.append((state, visits, sources))
