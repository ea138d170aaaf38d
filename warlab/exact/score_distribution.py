"""The exact chance of every score in a points game.

A shuffle pairs the cards off at random. Swapping the two cards of a round gives a deal that is
just as likely, so each round that isn't a tie is a fair coin, whatever the other rounds do.
All that is left to count is how many rounds are ties.
"""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb, prod

from warlab.cards import HandLike
from warlab.errors import WarlabError, friendly_call_errors
from warlab.games.dealing import make_dealer
from warlab.games.flip import who_wins
from warlab.history import NOBODY
from warlab.rules import PointsRules, Rules, as_rules

MAX_POINTS_CARDS = 416  # eight decks


@friendly_call_errors
def points(
    rules: str | Rules = "classroom", *, deck: "HandLike | None" = None
) -> dict[tuple[int, int], Fraction]:
    """Calculate the exact probability of each final score of a points game, after a fair shuffle.

    Args:
        rules: Points rules, or the name of a preset. Each round must be worth one point, and only
            equal ranks may tie.
        deck: Up to 416 cards to use in place of the rules' own deck.

    Returns:
        A dict from each possible score, (player 1's points, player 2's), to its probability.

    >>> chances = wl.exact.points("classroom")
    >>> round(float(chances[13, 13]), 4), sum(chances.values())
    (0.0326, Fraction(1, 1))
    """
    rules = as_rules(rules)
    if not isinstance(rules, PointsRules):
        raise WarlabError('exact.points is for points rules, like "classroom". Try exact.war.')
    (cards,) = make_dealer(rules, None, deck, shuffle=True).piles
    if len(cards) > MAX_POINTS_CARDS:
        raise WarlabError(f"exact.points takes up to {MAX_POINTS_CARDS} cards, not {len(cards):,}.")
    _check_formula_holds(rules, set(cards.ranks))
    chances = {}
    for ties, chance in _tie_chances(cards.ranks).items():
        tosses = len(cards) // 2 - ties  # each round that isn't a tie is a fair coin toss
        for heads in range(tosses + 1):
            chances[heads, tosses - heads] = chance * comb(tosses, heads) / 2**tosses
    return dict(sorted(chances.items()))


def _check_formula_holds(rules: PointsRules, ranks: set[int]) -> None:
    refusal = "warlab has no exact answer for a game in which {}. Use simulate, without exact=True."
    if rules.scoring != "rounds":
        raise WarlabError(refusal.format(f"scoring={rules.scoring!r}"))
    for rank, other in combinations(sorted(ranks), 2):
        if who_wins(rules, rank, other) == NOBODY:
            raise WarlabError(refusal.format(f"different ranks tie, as {rank} and {other} do"))


def _pairings(cards: int) -> int:
    """Count the ways to split an even number of cards into pairs."""
    return prod(range(1, cards, 2))


def _tie_chances(ranks: list[int]) -> dict[int, Fraction]:
    """Return the probability of each possible number of ties, by inclusion-exclusion."""
    ways = Counter({0: 1})  # ways[k] is the number of ways to pick k disjoint pairs of equal rank
    for copies in Counter(ranks).values():
        before, ways = ways, Counter()
        for pairs in range(copies // 2 + 1):
            for k, count in before.items():
                ways[k + pairs] += count * comb(copies, 2 * pairs) * _pairings(2 * pairs)
    # Pairing the remaining cards in any way may add more ties, so overcounts[k] counts each deal
    # that has t ties comb(t, k) times. The alternating sum below undoes that.
    overcounts = {k: count * _pairings(len(ranks) - 2 * k) for k, count in ways.items()}
    deals = {
        ties: sum((-1) ** (k + ties) * comb(k, ties) * count for k, count in overcounts.items())
        for ties in ways
    }
    return {ties: Fraction(count, _pairings(len(ranks))) for ties, count in deals.items() if count}
