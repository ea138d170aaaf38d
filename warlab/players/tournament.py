"""A league of strategies, each playing all the others on the same deals.

Each deal is played twice, so that each strategy gets both seats: player 1's and player 2's.
"""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations, permutations

from warlab.errors import WarlabError, friendly_call_errors, one_of, quote, whole_number
from warlab.games.dealing import make_dealer
from warlab.games.flip import higher
from warlab.history import NOBODY, other
from warlab.players.duel import leader
from warlab.players.strategies import Player, RankHistory, Strategy, built_in
from warlab.randomness import Stream, game_key, resolve_seed
from warlab.rules import PointsRules
from warlab.simulation.estimates import Estimate, mean, share
from warlab.simulation.progress import progress_bar
from warlab.user_code.guard import StudentError

MAX_STRATEGIES = 60


@dataclass(frozen=True, repr=False)
class League:
    """The result of `tournament`. Show it to see the league table.

    Attributes:
        shares: Each strategy's share of games won, with its 95% interval, from best to worst.
            A draw counts as half a win.
        faults: For each strategy that was disqualified, what it did wrong.
        mode: "open" or "blind".
        deals: How many deals each pair of strategies played, once from each seat.
        seed: The seed that gives these deals again.

    >>> sorted(wl.tournament(deals=20, seed=1).shares)
    ['cheapest winner', 'highest first', 'random']
    """

    shares: dict[str, Estimate]
    faults: dict[str, str]
    mode: str
    deals: int
    seed: int
    _against: dict[tuple[str, str], Estimate] = field(compare=False)

    def against(self, name: str, rival: str) -> Estimate:
        """Return how one strategy did in its games against one other.

        Args:
            name: The strategy whose share of wins you want.
            rival: The strategy that it played against.

        Returns:
            An Estimate of the share of their games that `name` won, counting a draw as half a
            win: its `value`, and its 95% interval from `low` to `high`.

        >>> wl.tournament(deals=20, seed=1).against("cheapest winner", "random").low > 0.5
        True
        """
        for one in (name, rival):
            if isinstance(one, str) and one in self.faults:
                raise WarlabError(f"{one} was taken out: it {self.faults[one]}")
            one_of("A strategy's name", one, self.shares)
        if name == rival:
            raise WarlabError(f"{quote(name)} didn't play itself. Name two different strategies.")
        return self._against[name, rival]

    def __repr__(self) -> str:
        from warlab.views.text.summaries import league_summary

        return league_summary(self, self._against).text()

    def _repr_html_(self) -> str:
        from warlab.views.text.summaries import league_summary

        return league_summary(self, self._against).html()


@friendly_call_errors
def tournament(
    strategies: Mapping[str, Strategy] | None = None,
    *,
    mode: str = "open",
    deals: int = 100,
    seed: int | None = None,
    progress: bool = True,
) -> League:
    """Play your strategies against each other and against the three built-in ones.

    A strategy is a function of `hand` (its ranks, lowest first) and `led` (the other player's
    rank, or None if it can't be seen) that returns a rank from `hand`. A strategy that raises an
    error, never returns or plays a card that it doesn't hold is disqualified, and the rest go on.

    Args:
        strategies: Up to 60 strategies by name, such as `{"Ours": lowest}`.
        mode: "open", in which the players take turns to lead and the follower sees the card led,
            or "blind", in which neither sees the other's card.
        deals: How many deals each pair plays, from 2 to 100,000. Each is played from both seats.
        seed: A whole number that fixes the deals. By default they differ each time.
        progress: Whether to show a progress bar if the games take more than a second.

    Returns:
        A League, with each strategy's share of wins in `shares`.

    >>> def lowest(hand, led):
    ...     return min(hand)
    >>> league = wl.tournament({"Ours": lowest}, deals=20, seed=1)
    >>> list(league.shares)[0]
    'cheapest winner'
    """
    mode = one_of("mode", mode, ("blind", "open"))
    deals = whole_number("deals", deals, 2, 100_000)
    seed = resolve_seed(seed)
    players = _players({} if strategies is None else strategies, seed)
    dealer = make_dealer(PointsRules(), None, None, shuffle=True)
    dealt = [[hand.ranks for hand in dealer.deal_by_key(game_key(seed, i))] for i in range(deals)]

    faults: dict[str, str] = {}
    # For each (name, rival): what `name` scored on each deal, in half points. A win is 2 and a draw
    # is 1, so a deal's two games give from 0 to 4.
    won: dict[tuple[str, str], list[int]] = {}
    pairs = list(combinations(players, 2))
    with progress_bar(2 * deals * len(pairs), progress) as advance:
        for name, rival in pairs:
            won[name, rival] = []
            for hands in dealt:
                if name not in faults and rival not in faults:
                    as_player1 = _play({1: name, 2: rival}, players, hands, mode, faults)
                    as_player2 = _play({1: rival, 2: name}, players, hands, mode, faults)
                    won[name, rival].append(
                        _half_points(as_player1, seat=1) + _half_points(as_player2, seat=2)
                    )
                advance(2)
            won[rival, name] = [4 - half_points for half_points in won[name, rival]]

    names = [name for name in players if name not in faults]
    shares = {
        name: _share([won[name, rival] for rival in names if rival != name]) for name in names
    }
    best_first = sorted(names, key=lambda name: shares[name].value, reverse=True)
    against = {pair: _share([won[pair]]) for pair in permutations(names, 2)}
    return League({name: shares[name] for name in best_first}, faults, mode, deals, seed, against)


def _half_points(winner: int, seat: int) -> int:
    """Return 2 if the player in this seat won, 1 for a draw and 0 for a loss."""
    if winner == NOBODY:
        return 1
    return 2 if winner == seat else 0


def _share(against: list[list[int]]) -> Estimate:
    """Estimate one strategy's share of wins, with its 95% interval.

    `against` has a list for each rival, of the half points won against it on each deal.
    Games on the same deal are not independent, so each deal counts as one observation.
    """
    most_per_deal = 4 * len(against)
    on_each_deal = [sum(half_points) for half_points in zip(*against, strict=True)]
    value, low, high = mean(Counter(on_each_deal))
    if math.isinf(high):
        # `mean` can't give an interval from these deals, for example because they all scored the
        # same. Use the interval for a proportion instead, which is wider but always finite.
        return share(sum(on_each_deal) / most_per_deal, len(on_each_deal))
    return Estimate(
        value / most_per_deal, max(low / most_per_deal, 0), min(high / most_per_deal, 1)
    )


def _players(strategies: Mapping[str, Strategy], seed: int) -> dict[str, Player]:
    """Return the built-in strategies and the user's, by name, each wrapped in a Player."""
    if not isinstance(strategies, Mapping) or not all(isinstance(n, str) for n in strategies):
        raise WarlabError(f'Give strategies by name, {{"Ours": ours}}, not {quote(strategies)}.')
    if len(strategies) > MAX_STRATEGIES:
        raise WarlabError(
            f"A tournament takes up to {MAX_STRATEGIES} strategies, not {len(strategies)}."
            " Put some of them in a second dict, and call tournament once for each."
        )
    players = {}
    for name, strategy in built_in(Stream(game_key(seed, 0))).items():
        players[f"{name} (built in)" if name in strategies else name] = Player(strategy)
    return players | {name: Player(strategy) for name, strategy in strategies.items()}


def _play(
    seats: dict[int, str],
    players: dict[str, Player],
    dealt: list[list[int]],
    mode: str,
    faults: dict[str, str],
) -> int:
    """Play one game and return the winner's seat.

    If a strategy fails, the reason is added to `faults` and the game ends with no winner.
    """
    hands = {1: list(dealt[0]), 2: list(dealt[1])}
    played: dict[int, RankHistory] = {1: [], 2: []}
    points = {1: 0, 2: 0, NOBODY: 0}
    for number in range(len(hands[1])):
        first = leader(number)
        cards: dict[int, int] = {}
        for seat in (first, other(first)):
            led = cards.get(first) if mode == "open" else None
            try:
                cards[seat] = players[seats[seat]].choose(hands[seat], led, played[seat])
            except StudentError as error:
                faults.setdefault(seats[seat], str(error))
                return NOBODY
            hands[seat].remove(cards[seat])
        played[1].append((cards[1], cards[2]))
        played[2].append((cards[2], cards[1]))
        points[higher(cards[1], cards[2])] += 1
    return higher(points[1], points[2])
