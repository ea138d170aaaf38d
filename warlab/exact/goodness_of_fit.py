"""Could these scores have come from fair shuffles, honestly played and counted?"""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warlab.cards import Hand
from warlab.errors import WarlabError, friendly_call_errors, quote, whole_number
from warlab.exact.score_distribution import points
from warlab.rules import PointsRules
from warlab.simulation.counts import Counts, count_scores

PRETEND_CLASSES = 10_000
AT_A_TIME = 100  # pretend classes; all at once would take gigabytes for a large deck
SURPRISE = 0.05  # how often fair play is doubted by mistake, at the most


class Counted(Protocol):
    """Results, or a class's scores."""

    @property
    def counts(self) -> Counts: ...


ManyGames: TypeAlias = Counts | Counted | ArrayLike


@dataclass(frozen=True, repr=False)
class Verdict:
    """The answer of `exact.verdict`. Print it to read it in words.

    >>> wl.exact.verdict(wl.simulate(games=30, seed=1)).fits
    True
    """

    fits: bool
    p_value: float  # fair play looks at least this odd no more often than this
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text


def counts_of(games: ManyGames) -> Counts:
    """The counts of some Results, Totals or class scores, or of a list of classroom scores."""
    counts = games if isinstance(games, Counts) else getattr(games, "counts", None)
    if isinstance(counts, Counts):
        return counts
    if hasattr(games, "iloc"):  # a pandas object. files/ imports exact/, hence the late import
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
    """The deck that these games were dealt from, which every exact answer is about."""
    if counts.deck is None:
        raise WarlabError(
            "The exact answer is for games that were all dealt from one shuffled deck, and these"
            " were not. Simulate without hands=, and with shuffle=True for a deck of your own."
        )
    return counts.deck


@friendly_call_errors
def verdict(games: ManyGames) -> Verdict:
    """Test the scores of some points games, such as a class's, against the exact answer.

    Four things are compared with those of 10,000 pretend classes of the same size: the number
    of ties, player 1's lead, how far apart the scores are, and how often each score comes up.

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
    tails = _tails(counts.by_score, chances)
    oddest = min(tails, key=lambda name: tails[name])
    # Seven looks give seven chances of a false alarm, so the smallest tail is multiplied by seven.
    p_value = min(1.0, len(tails) * (tails[oddest] + 1) / (PRETEND_CLASSES + 1))
    if p_value >= SURPRISE:
        few = " With so few games, only a big fault would show." if counts.games < 200 else ""
        text = f"These scores fit fair shuffles. That is not proof of them.{few}"
    else:
        text = (
            f"These scores don't fit fair shuffles: {oddest}. Luck looks this odd at most"
            f" 1 time in {int(1 / p_value)}. Check the shuffling and the counting."
        )
        if oddest.endswith("ties"):  # a card that is missing scores nothing, just as a tie does
            text += other_deck
    return Verdict(p_value >= SURPRISE, p_value, text)


def _tails(
    by_score: Counter[tuple[int, int]], chances: dict[tuple[int, int], Fraction]
) -> Counter[str]:
    """For each way of looking odd, how many pretend classes look at least as odd as this one."""
    first, second = np.array(list(chances), dtype=float).T
    weights = np.array(list(chances.values()), dtype=float)
    expected = weights * by_score.total()

    def oddness(games: NDArray[np.int64]) -> dict[str, NDArray[np.float64]]:
        """`games` has a column for each score. More is odder."""
        surprise = np.log(np.maximum(games, 1)) - np.log(np.maximum(expected, 1e-300))
        return {
            "too many ties": -games @ (first + second),
            "too few ties": games @ (first + second),
            "too many points for player 1": games @ (first - second),
            "too many points for player 2": games @ (second - first),
            "scores too close together": -games @ abs(first - second),
            "scores too far apart": games @ abs(first - second),
            "some scores come up too often": np.sum(games * surprise, axis=1),  # the G-test
        }

    seen = oddness(np.array([[by_score[score] for score in chances]], dtype=np.int64))
    random = np.random.default_rng(0)
    tails: Counter[str] = Counter()
    for _ in range(PRETEND_CLASSES // AT_A_TIME):
        pretend = oddness(random.multinomial(by_score.total(), weights, AT_A_TIME))
        for name in seen:
            tails[name] += int(np.sum(pretend[name] >= seen[name]))
    return tails
