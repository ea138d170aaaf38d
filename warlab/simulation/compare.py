"""`compare`: do several sets of games differ by more than chance would explain?"""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from warlab.errors import WarlabError, did_you_mean, friendly_call_errors, one_of, quote
from warlab.rules import PointsRules, Rules
from warlab.simulation import result_table as column
from warlab.simulation.counts import Counts
from warlab.simulation.estimates import (
    FEWEST_VALUES,
    Estimate,
    difference,
    mean,
    share,
    significant,
)
from warlab.simulation.own_games import built_in_counts, count_own_games
from warlab.simulation.seeded_games import GameSeries

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_SETS = 30
MAX_NAME = 60  # characters
REPLAYED_GAMES = 1000  # enough to measure a correlation to about 0.03
# What can be compared. In this module, a variable named `of` holds one of these measures.
MEASURES = ("rounds", "flips", "wins", "unfinished")
# The measures that get a verdict, and the words for a lower and for a higher value.
VERDICTS = {"rounds": ("shorter", "longer"), "wins": ("fewer wins", "more wins")}
TOO_CLOSE, TOO_FEW = "too close to call", "too few games"

Deviations = dict[str, NDArray[np.float64]]  # for each measure, every game's value minus the mean


@dataclass(frozen=True)
class ComparedSet:
    """One set of games in a comparison.

    The dicts are keyed by measure, such as "rounds". A measure that the games don't record is left
    out: a plain list of lengths, for example, has no "wins".

    Attributes:
        counts: The games.
        estimates: The set's own value of each measure.
        differences: Each of those values minus the first set's.
        verdicts: For rounds and for wins, how the set differs from the first, in words.
    """

    counts: Counts
    estimates: dict[str, Estimate]
    differences: dict[str, Estimate] = field(default_factory=dict)
    verdicts: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, repr=False)
class Comparison:
    """What `compare` returns. It prints as tables, with the conclusion in words.

    Attributes:
        sets: Each set's figures, by its name, in the order given.
    """

    sets: dict[str, ComparedSet]

    def difference(self, name: object, *, of: str = "rounds") -> Estimate:
        """Find how much one set differs from the first set.

        Args:
            name: The set's name.
            of: What to compare: the mean "rounds" or "flips" of the finished games, player 1's
                "wins" as a share of all games, or the share that is "unfinished".

        Returns:
            This set's value minus the first set's, as `.value`, with its 95% interval from `.low`
            to `.high`. The interval is infinite if a mean rests on too few games.

        Examples:
            >>> sets = {name: wl.simulate(name, seed=1) for name in ["standard", "take_all"]}
            >>> wl.compare(sets).difference("take_all").low > 0
            True
        """
        name, first = str(name), next(iter(self.sets))
        if name not in self.sets:
            raise WarlabError(
                f"There is no set called {quote(name)}.{did_you_mean(name, self.sets)}"
                f" The sets are {', '.join(map(quote, self.sets))}."
            )
        one_of("of", of, MEASURES)
        for needed in (name, first):
            one = self.sets[needed]
            if of not in one.estimates and not one.counts.finished:
                raise WarlabError(f"No game of {quote(needed)} finished, so it has no {of}.")
            if of not in one.estimates:
                kind = "scores" if "wins" in one.estimates else "lengths"
                lacks = "who won" if of == "wins" else f"how many {of} there were"
                raise WarlabError(
                    f"{quote(needed)} is a list of {kind}, so it doesn't say {lacks}."
                )
        return Estimate(0, 0, 0) if name == first else self.sets[name].differences[of]

    def plot(self, *, of: str = "rounds", ax: "Axes | None" = None) -> "Axes":
        """Draw a dot and a 95% interval for each set, with a dashed line at the first set's value.

        Args:
            of: What to draw: "rounds", "flips", "wins" or "unfinished", as for `difference`.
            ax: The matplotlib axes to draw on. By default, a new figure is made.

        Returns:
            The matplotlib axes. Call its `savefig` to save the picture.

        Examples:
            >>> sets = {name: wl.simulate(name, seed=1) for name in ["standard", "take_all"]}
            >>> ax = wl.compare(sets).plot(of="wins")
        """
        from warlab.views.plots.comparison_plot import plot_comparison

        return plot_comparison(self.sets, one_of("of", of, MEASURES), ax)

    def __repr__(self) -> str:
        from warlab.views.text.comparison_summary import comparison_summary

        return comparison_summary(self.sets).text()

    def _repr_html_(self) -> str:
        from warlab.views.text.comparison_summary import comparison_summary

        return comparison_summary(self.sets).html()


@friendly_call_errors
def compare(sets: Mapping[Any, Any]) -> Comparison:
    """Compare sets of games with the first one: are they longer, and does player 1 win more?

    A difference is claimed only if chance is unlikely to explain it. That allows for the number of
    comparisons, and for sets that have the same seed and so the same deals.

    Args:
        sets: A dict of 2 to 30 sets of games, by name. A set comes from `simulate`, `tally` or
            `load_scores`, or is your own list of how many rounds each game took, with None for a
            game that didn't finish.

    Returns:
        A table of each set's wins and lengths, with the conclusion in words. Its `difference`
        method gives the numbers, and its `plot` method draws a chart.

    Examples:
        >>> usual, no_face_down = wl.simulate("standard", seed=1), wl.simulate("take_all", seed=1)
        >>> table = wl.compare({"usual": usual, "none down": no_face_down, "mine": [212, None]})
        >>> 'Games of "none down" are longer than games of "usual".' in str(table)
        True
    """
    compared = {name: _read_set(name, games) for name, games in _checked_sets(sets).items()}
    first, *others = compared.values()
    deviations = cache(_deviations)  # so that the first set's games are replayed only once
    tested = {}
    for number, other in enumerate(others):
        correlations = _correlations(first.counts, other.counts, deviations)
        for of in other.estimates.keys() & first.estimates.keys():
            gap = difference(other.estimates[of], first.estimates[of], correlations[of])
            other.differences[of] = gap
            if of in VERDICTS and math.isinf(gap.high):
                other.verdicts[of] = TOO_FEW
            # A gap of exactly 0 with no uncertainty needs no verdict. It occurs when both sets have
            # the same fixed length, as two points games do.
            elif of in VERDICTS and gap != (0, 0, 0):
                tested[number, of] = gap
    real_differences = significant(tested, expected=0)
    for (number, of), gap in tested.items():
        verdict = VERDICTS[of][gap.value > 0] if (number, of) in real_differences else TOO_CLOSE
        others[number].verdicts[of] = verdict
    return Comparison(compared)


def _checked_sets(sets: object) -> dict[str, Any]:
    if not isinstance(sets, Mapping) or isinstance(sets, Counter):
        raise WarlabError(
            'Give the sets of games in a dict, each with a name: compare({"usual": a, "ours": b}).'
        )
    if not 2 <= len(sets) <= MAX_SETS:
        raise WarlabError(f"compare takes 2 to {MAX_SETS} sets of games, not {len(sets)}.")
    named = {str(name): games for name, games in sets.items()}
    if len(named) < len(sets) or not all(0 < len(name) <= MAX_NAME for name in named):
        raise WarlabError(f"Give each set a different name, of 1 to {MAX_NAME} characters.")
    return named


def _read_set(name: str, games: object) -> ComparedSet:
    """Count a set's games, and estimate each measure that was recorded for them."""
    if isinstance(games, str | Rules):
        rules = quote(games) if isinstance(games, str) else "rules"
        raise WarlabError(f"Play the games of {quote(name)} first, with wl.simulate({rules}).")
    counts = built_in_counts(games)
    is_own_list = counts is None
    try:
        counts = counts or count_own_games(games, (1, 2), "lengths, like [212, 95, None]", lowest=0)
    except WarlabError as error:
        raise WarlabError(f"In the set {quote(name)}: {error}") from None
    estimates = {"unfinished": share(counts.games - counts.finished, counts.games)}
    has_only_lengths = is_own_list and (counts.by_rounds or not counts.finished)
    if not has_only_lengths:
        estimates["wins"] = share(counts.wins[0], counts.games)
    fixed_length = isinstance(counts.rules, PointsRules) and not is_own_list
    for of, histogram in {"rounds": counts.by_rounds, "flips": counts.by_flips}.items():
        if len(histogram) == 1 and (fixed_length or histogram.total() >= FEWEST_VALUES):
            length = float(max(histogram))  # every game has this length, so there is no uncertainty
            estimates[of] = Estimate(length, length, length)
        elif histogram:
            estimates[of] = mean(histogram)
    return ComparedSet(counts, estimates)


def _correlations(
    first: Counts, second: Counts, deviations: Callable[[GameSeries, int], Deviations]
) -> dict[str, float]:
    """Return, for each measure, the correlation to assume between two sets' estimates.

    Sets with one seed share their deals. If a deal that is good for player 1 in one set is bad in
    the other, as when the lower card wins, then their difference varies more than that of
    independent sets, and needs a wider interval. A Totals keeps no rows, so the correlation is
    measured by replaying the first games of both sets.

    A positive correlation is treated as 0, to be safe. Using it would narrow the interval, and
    would make it too narrow when the two sets differ in only a few games.
    """
    lowest = dict.fromkeys(MEASURES, 0.0)
    games = min(first.games, second.games, REPLAYED_GAMES)
    for a, b in [(a, b) for a in first._sources for b in second._sources if a.seed == b.seed]:
        for of in MEASURES:
            x, y = deviations(a, games)[of], deviations(b, games)[of]
            # The correlation is the dot product of the deviations, divided by both of their norms.
            if spread := np.linalg.norm(x) * np.linalg.norm(y):
                lowest[of] = min(lowest[of], float(x @ y / spread))
    return lowest


def _deviations(series: GameSeries, games: int) -> Deviations:
    """Replay the first games of a series, and return how far each is from each measure's mean."""
    table = series.table(range(games), column.PLAIN_COLUMNS)
    finished, won = table[column.ENDING] <= column.DRAW, table[column.WINNER] == 1
    found = {"wins": won - won.mean(), "unfinished": finished.mean() - finished}
    for of, lengths in {"rounds": table[column.ROUNDS], "flips": table[column.FLIPS]}.items():
        average = lengths[finished].mean() if finished.any() else 0
        # An unfinished game isn't part of the mean length, so its deviation is 0.
        found[of] = np.where(finished, lengths - average, 0.0)
    return found
