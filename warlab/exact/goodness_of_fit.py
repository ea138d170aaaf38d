"""A goodness-of-fit test: could these scores have come from fair shuffles, correctly counted?"""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warlab.cards import Hand
from warlab.errors import WarlabError, friendly_call_errors, quote, whole_number
from warlab.exact.score_distribution import points
from warlab.rules import PointsRules
from warlab.simulation.counts import Counts, count_scores
from warlab.simulation.own_games import built_in_counts, is_frame

SIMULATED_CLASSES = 10_000
BATCH_SIZE = 100  # classes simulated at once; all of them would take gigabytes for a large deck
SIGNIFICANCE_LEVEL = 0.05  # at most this share of fair classes is told that its scores don't fit
ENTERED_TWICE = (
    "Were games entered twice, once by each partner? Then keep one row for each game, and try"
    " again."
)


class HasCounts(Protocol):
    """`Results`, `Totals` or a class's scores."""

    @property
    def counts(self) -> Counts:
        """The outcomes and histograms of the games."""


ManyGames: TypeAlias = Counts | HasCounts | ArrayLike


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of `exact.verdict`. It prints in words, and is true in an `if` when it fits.

    Attributes:
        fits: Whether the scores are consistent with fair shuffles.
        p_value: Fair shuffles give scores this unusual with at most this probability.
        text: The conclusion in words.

    >>> verdict = wl.exact.verdict(wl.simulate(games=30, seed=1))
    >>> verdict.fits, bool(verdict)
    (True, True)
    """

    fits: bool
    p_value: float
    text: str

    def __bool__(self) -> bool:
        return self.fits

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text


def counts_of(games: ManyGames) -> Counts:
    """Return the counts of `Results`, `Totals` or class scores, or of plain classroom scores."""
    if counts := built_in_counts(games):
        return counts
    if is_frame(games):  # this import is late because files/ imports exact/
        from warlab.files.sheets.dataframes import frame_scores

        games = frame_scores(games)
    pairs = np.array(games, dtype=object)
    if pairs.shape[1:] != (2,) or len(pairs) == 0:
        raise WarlabError(
            "This needs many games, from simulate, tally or load_scores, or a list of scores such"
            f" as [(14, 10), (12, 12)]; not {quote(games)}."
        )
    for score in pairs.flat:
        whole_number("Each score", score, 0, 26)
    return count_scores(PointsRules(), pairs.astype(np.int64))


def shuffled_deck(counts: Counts) -> Hand:
    """Return the deck that was shuffled for these games. An exact distribution needs one."""
    if counts.deck is None:
        raise WarlabError(
            "The exact answer is for games that were all dealt from one shuffled deck, and these"
            " were not. Simulate without hands=, and with shuffle=True for a deck of your own."
        )
    return counts.deck


@friendly_call_errors
def verdict(games: ManyGames) -> Verdict:
    """Test whether the scores of some points games, such as a class's, fit fair shuffles.

    Four things are compared with 10,000 simulated classes of the same size: the number of ties,
    player 1's lead, how far apart the scores are, and how often each score comes up.

    Args:
        games: The result of `load_scores`, `simulate` or `tally`; or classroom scores as a list
            of pairs, an array or a DataFrame.

    Returns:
        The conclusion. At most 1 fair class in 20 is told that its scores don't fit.

    >>> wl.exact.verdict(wl.load_scores(wl.data_file("class_scores.csv"))).fits
    True
    >>> wl.exact.verdict([(14, 10), (12, 12), (11, 14)]).fits
    True
    """
    counts = counts_of(games)
    if not isinstance(counts.rules, PointsRules):
        raise WarlabError('exact.verdict is for points games, like "classroom". Try plot_wins.')
    deck = shuffled_deck(counts)
    chances = points(counts.rules, deck=deck)
    other_deck = f" Did the deck have all {len(deck)} cards, and no others?"
    if impossible := counts.by_score.keys() - chances.keys():
        return Verdict(
            False, 0.0, f"This deck can't give a score of {min(impossible)}.{other_deck}"
        )
    tails = _tail_counts(counts.by_score, chances)
    finding = min(tails, key=lambda name: tails[name])
    # The Bonferroni correction: each of the seven tests could give a false alarm, so the smallest
    # p-value is multiplied by seven. Adding 1 keeps a Monte Carlo p-value from being 0.
    p_value = min(1.0, len(tails) * (tails[finding] + 1) / (SIMULATED_CLASSES + 1))
    fits = p_value >= SIGNIFICANCE_LEVEL
    if fits:
        few = (
            " With so few games, only very bad shuffling would show." if counts.games < 200 else ""
        )
        text = f"These scores look like fair shuffling, but they don't prove it.{few}"
    else:
        text = (
            f"These scores don't fit fair shuffles: {finding}. Fair shuffles give a result this"
            f" unusual at most 1 time in {int(1 / p_value):,}."
        )
    if _seem_entered_twice(counts.by_score):
        text += f" Almost every score appears an even number of times. {ENTERED_TWICE}"
    elif not fits:
        text += " Check the shuffling and the counting."
        if finding.endswith("ties"):  # missing cards lower the total score, just as ties do
            text += other_deck
        elif finding.endswith("too often"):  # perhaps only some of the games were entered twice
            text += f" {ENTERED_TWICE}"
    return Verdict(fits, p_value, text)


def _seem_entered_twice(by_score: Counter[tuple[int, int]]) -> bool:
    """Do too many scores appear an even number of times for that to be chance?

    A partner may enter 14 to 10 as 10 to 14, so the order within a score is ignored. Among games
    entered once, each score that appears has an odd count at least half of the time.
    """
    unordered: Counter[frozenset[int]] = Counter()
    for score, games in by_score.items():
        unordered[frozenset(score)] += games
    odd, scores = sum(games % 2 for games in unordered.values()), len(unordered)
    # The chance of at most `odd` heads in `scores` tosses of a fair coin.
    chance_of_so_few_odd: float = sum(comb(scores, k) for k in range(odd + 1)) / 2**scores
    return chance_of_so_few_odd < 0.02


def _tail_counts(
    by_score: Counter[tuple[int, int]], chances: dict[tuple[int, int], Fraction]
) -> Counter[str]:
    """Compare this class with simulated classes that shuffle fairly.

    Returns:
        For each way of being unusual, such as "too many ties", the number of simulated classes
        that are at least as unusual in that way as this one.
    """
    # NumPy's multinomial stops once it has placed every game, so likely scores go first, for speed.
    chances = dict(sorted(chances.items(), key=lambda item: -item[1]))
    first, second = np.array(list(chances), dtype=float).T
    measures = np.array([first + second, first - second, abs(first - second)])
    weights = np.array(list(chances.values()), dtype=float)
    expected = weights * by_score.total()

    def statistics(games: NDArray[np.int64]) -> dict[str, NDArray[np.float64]]:
        """`games` has a row for each class and a column for each score. Higher is more extreme."""
        # Each class's sums over its games. A tied round scores nothing, so ties lower the total.
        total, lead, gap = measures @ games.T
        # log(observed / expected) for each score. The minimums avoid taking the log of 0.
        log_ratio = np.log(np.maximum(games, 1)) - np.log(np.maximum(expected, 1e-300))
        return {
            "too many ties": -total,
            "too few ties": total,
            "too many points for player 1": lead,
            "too many points for player 2": -lead,
            "scores too close together": -gap,
            "scores too far apart": gap,
            "some scores come up too often": np.sum(games * log_ratio, axis=1),  # the G-test
        }

    observed = statistics(np.array([[by_score[score] for score in chances]], dtype=np.int64))
    random = np.random.default_rng(0)  # the same scores always get the same verdict
    tails: Counter[str] = Counter()
    for _ in range(SIMULATED_CLASSES // BATCH_SIZE):
        simulated = statistics(random.multinomial(by_score.total(), weights, BATCH_SIZE))
        for name in observed:
            tails[name] += int(np.sum(simulated[name] >= observed[name]))
    return tails
