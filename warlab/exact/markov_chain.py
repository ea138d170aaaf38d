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
MAX_POSITIONS_WITH_CHANCE = 600  # a random pickup gives denser equations and longer Fractions


@dataclass(frozen=True)
class Chances:
    """The result of `exact.war`. The probabilities in `wins`, `draw` and `endless` add up to 1.

    Attributes:
        wins: The probability that player 1 wins, and that player 2 does.
        draw: The probability of a draw.
        endless: The probability that the game never ends.
        mean_rounds: The mean length of the games that end, or None if none does.

    >>> wl.exact.war(wl.WarRules(pickup="seat_order"), hands=["2 4", "5 3"]).endless
    Fraction(1, 1)
    """

    wins: tuple[Fraction, Fraction]
    draw: Fraction
    endless: Fraction
    mean_rounds: Fraction | None


@friendly_call_errors
def war(
    rules: str | Rules,
    *,
    hands: "Iterable[HandLike] | None" = None,
    deck: "HandLike | None" = None,
    shuffle: bool = False,
) -> Chances:
    """Solve take-all War on a tiny deck exactly. No game is cut off, however long it runs.

    The limits are 8 cards and 20,000 positions, or 600 positions if the pickup is random.

    Args:
        rules: Take-all rules with a small deck, such as `WarRules(ranks=3, suits=2)`.
        hands: Two hands to start from, in place of every possible deal.
        deck: A deck to deal from, in place of the rules' own.
        shuffle: Whether to average over every order of your `hands` or `deck`.

    Returns:
        The probability of each outcome and the mean length, as Fractions.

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

    def mean_over_deals(values: list[Fraction]) -> Fraction:
        """Average a value over the starting positions, which come first in `values`."""
        return sum(values[: len(deals)], Fraction(0)) / len(deals)

    # For a draw (0) and for each player: the probability of that result from each position.
    by_winner = [equations.solve([ending[winner] for ending in endings]) for winner in range(3)]
    draw, win1, win2 = (mean_over_deals(values) for values in by_winner)
    # The mean length is over the games that end, so the rounds of endless games mustn't count. Each
    # round therefore counts not as 1, but as the probability that the game will end from its
    # position (a draw or either win). Dividing the total by `ends` then gives the mean.
    rounds = mean_over_deals(
        equations.solve([a + b + c for a, b, c in zip(*by_winner, strict=True)])
    )
    ends = draw + win1 + win2
    return Chances((win1, win2), draw, 1 - ends, rounds / ends if ends else None)


def _too_big(limit: str) -> WarlabError:
    return WarlabError(
        f"This game is too big to solve exactly: the limit is {limit}."
        " Use a smaller deck, such as ranks=3, suits=2, or simulate it."
    )


def _deals(dealer: Dealer) -> list[Position]:
    """List every distinct deal. A fair shuffle makes them all equally likely."""
    piles = [tuple(pile.ranks) for pile in dealer.piles]
    orders = [sorted(set(permutations(pile))) if dealer.shuffle else [pile] for pile in piles]
    return [Position(tuple(map(tuple, dealer.split(each)))) for each in product(*orders)]


def _explore(
    rules: WarRules, deals: list[Position]
) -> tuple[list[dict[int, Fraction]], list[dict[int, Fraction]]]:
    """Number every reachable position, starting with the deals, and find the transitions.

    Returns:
        Two lists with an entry for each position: the probability of each next position, and the
        probability that the next round ends the game with each winner.
    """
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
    """The linear equations of a Markov chain with rewards, solved by sparse Gaussian elimination.

    Each visit to a state earns that state's reward, and a state's value is the expected total
    earned from there on. For example, if the reward is the probability of winning in the next
    round, then the value is the probability of winning in the end.

    For each state i, value[i] = reward[i] + the sum of chance * value[j] over each {j: chance} in
    moves[i]. A state that can never be left gets the value 0. The elimination is done once, so
    that `solve` is quick for each set of rewards.

    Attributes:
        moves: Each state's transitions, as they were when that state was eliminated.
        sources: For each state, the states that lead to it.
        steps: The eliminations in order. Each is the state, its expected number of visits in a
            row, and the probability of reaching it from each remaining state.
    """

    def __init__(self, moves: list[dict[int, Fraction]]) -> None:
        self.moves = [dict(row) for row in moves]
        self.sources: list[set[int]] = [set() for _ in moves]
        for state, row in enumerate(moves):
            for target in row:
                self.sources[target].add(state)
        self.steps: list[tuple[int, Fraction, dict[int, Fraction]]] = []
        # Eliminating the state that adds the fewest transitions first (Markowitz's rule) keeps the
        # equations sparse. Eliminating one state changes the costs of others, so a state whose cost
        # has risen since it was queued goes back into the queue.
        queue = [(self._fill_in(state), state) for state in range(len(moves))]
        heapify(queue)
        while queue:
            cost, state = heappop(queue)
            if self._fill_in(state) > cost:
                heappush(queue, (self._fill_in(state), state))
            else:
                self._eliminate(state)

    def solve(self, rewards: list[Fraction]) -> list[Fraction]:
        """Return the value of every state, by forward and then back substitution."""
        values = list(rewards)
        for state, visits, sources in self.steps:
            values[state] *= visits
            for source, chance in sources.items():
                values[source] += chance * values[state]
        for state, _, _ in reversed(self.steps):
            values[state] += sum(chance * values[j] for j, chance in self.moves[state].items())
        return values

    def _fill_in(self, state: int) -> int:
        """The most transitions that eliminating this state can add."""
        return len(self.sources[state]) * len(self.moves[state])

    def _eliminate(self, state: int) -> None:
        """Bypass a state, by joining each transition into it to each transition out of it."""
        row = self.moves[state]
        stay = row.pop(state, Fraction(0))
        # A state may lead back to itself. The expected visits are then 1 + stay + stay**2 + ...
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
