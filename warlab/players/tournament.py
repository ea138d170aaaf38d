"""A league of strategies, each playing all the others on the same deals from both seats."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations, permutations

from warlab.chance import Stream, game_key, resolve_seed
from warlab.errors import WarlabError, friendly_call_errors, one_of, quote, whole_number
from warlab.games.dealing import make_dealer
from warlab.games.flip import higher
from warlab.history import NOBODY, other
from warlab.players.duel import leader
from warlab.players.strategies import Played, Player, Strategy, built_in
from warlab.rules import PointsRules
from warlab.simulation.estimates import Estimate, mean, share
from warlab.simulation.progress import progress_bar
from warlab.user_code.guard import StudentError

MAX_STRATEGIES = 60


@dataclass(frozen=True, repr=False)
class League:
    """The answer of `tournament`."""

    shares: dict[str, Estimate]  # of games won, a draw being half a win; the best first
    faults: dict[str, str]  # what each strategy that was taken out did wrong
    mode: str
    deals: int
    seed: int
    _against: dict[tuple[str, str], Estimate] | None = field(default=None, compare=False)

    def against(self, name: str, rival: str) -> Estimate:
        """The first one's share of the games between these two, with its 95% interval.

        >>> wl.tournament(deals=20, seed=1).against("cheapest winner", "random").low > 0.5
        True
        """
        for one in (name, rival):
            if isinstance(one, str) and one in self.faults:
                raise WarlabError(f"{one} was taken out: it {self.faults[one]}")
            one_of("A strategy's name", one, self.shares)
        if name == rival:
            raise WarlabError(f"{quote(name)} didn't play itself. Name two different strategies.")
        if self._against is None:
            raise WarlabError("This league kept only its totals. Run the tournament again.")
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
    """Play your strategies, given by name, against each other and the three built-in ones.

    A strategy is a function of `hand` (its ranks, lowest first) and `led` (the other player's
    rank, or None if it can't be seen) that returns a rank. In "open" mode the lead alternates;
    in "blind" mode no card is ever seen. A strategy that goes wrong is named and taken out.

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
    won: dict[tuple[str, str], list[int]] = {}  # half points against a rival: 0 to 4 on each deal
    pairs = list(combinations(players, 2))
    with progress_bar(2 * deals * len(pairs), progress) as advance:
        for name, rival in pairs:
            won[name, rival] = []
            for hands in dealt:
                if name not in faults and rival not in faults:
                    home = _play({1: name, 2: rival}, players, hands, mode, faults)
                    away = _play({1: rival, 2: name}, players, hands, mode, faults)
                    won[name, rival].append(_half_points(home, seat=1) + _half_points(away, seat=2))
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
    """2 for a win, 1 for a draw and 0 for a loss."""
    if winner == NOBODY:
        return 1
    return 2 if winner == seat else 0


def _share(against: list[list[int]]) -> Estimate:
    """Games on one deal are not independent, so the deal is the unit of the error bars."""
    most = 4 * len(against)
    on_each_deal = [sum(half_points) for half_points in zip(*against, strict=True)]
    value, low, high = mean(Counter(on_each_deal))
    if math.isinf(high):  # a share's interval is wider than it need be, but holds for any deals
        return share(sum(on_each_deal) / most, len(on_each_deal))
    return Estimate(value / most, max(low / most, 0), min(high / most, 1))


def _players(strategies: Mapping[str, Strategy], seed: int) -> dict[str, Player]:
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
    """Play one game and return the winner's seat. A fault is noted, and ends the game."""
    hands = {1: list(dealt[0]), 2: list(dealt[1])}
    played: dict[int, Played] = {1: [], 2: []}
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
