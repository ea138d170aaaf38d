"""Take-all War on a tiny deck as a Markov chain: a state is a position, and a step is a round."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from heapq import heapify, heappop, heappush
from itertools import permutations, product

from warlab.cards import HandLike
from warlab.errors import WarlabError, friendly_call_errors
from warlab.exact.outcomes import Position, enumerate_rounds
from warlab.games.dealing import Dealer, make_dealer
from warlab.rules import Rules, WarRules, as_rules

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


@friendly_call_errors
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
    if rules.at_limit != "cut_off":  # the chain follows every game to its end
        raise WarlabError(
            f"exact.war can't follow at_limit={rules.at_limit!r}. Leave that out, or use simulate."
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


def _deals(dealer: Dealer) -> list[Position]:
    """Every different deal. A fair shuffle makes them all equally likely."""
    piles = [tuple(pile.ranks) for pile in dealer.piles]
    orders = [sorted(set(permutations(pile))) if dealer.shuffle else [pile] for pile in piles]
    return [Position(tuple(map(tuple, dealer.split(each)))) for each in product(*orders)]


def _explore(
    rules: WarRules, deals: list[Position]
) -> tuple[list[dict[int, Fraction]], list[dict[int, Fraction]]]:
    """For each position, deals first: its chance of each next position, and of each winner."""
    limit = MAX_POSITIONS_WITH_CHANCE if rules.has_chance else MAX_POSITIONS
    numbers = {deal: number for number, deal in enumerate(deals)}
    moves: dict[Position, dict[int, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    endings: dict[Position, dict[int, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    for before, after, table in enumerate_rounds(rules, deals):
        chance = Fraction(table.ways, table.out_of)
        if isinstance(after, Position):
            number = numbers.setdefault(after, len(numbers))
            moves[before][number] += chance
        else:
            endings[before][after] += chance
        if len(numbers) > limit:
            raise _too_big(f"{limit:,} positions with this pickup")
    return [moves[position] for position in numbers], [endings[position] for position in numbers]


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
