"""Shares, means and differences that are estimated from a sample, with 95% confidence intervals."""

import math
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

T = TypeVar("T")

Z = 1.96  # 95% of a normal distribution lies within this many standard deviations of its mean
# The fewest values whose mean gets an interval. A few games of War last far longer than the rest,
# so a small sample misleads: with 30 games, a "95%" interval for the mean length would contain the
# true mean only 92 times in 100.
FEWEST_VALUES = 100
# The one-sided 95% lower bound on a Poisson mean, after 0, 1, 2 or 3 events were seen.
POISSON_LOWER_BOUNDS = (0.0, 0.0512, 0.355, 0.817)


class Estimate(NamedTuple):
    """A measured value with its 95% confidence interval.

    In 95 samples out of 100, the interval contains the true value. If the sample is too small to
    give an interval, `low` is -inf and `high` is inf.

    Attributes:
        value: The value measured in the sample.
        low: The lower end of the interval.
        high: The upper end of the interval.
    """

    value: float
    low: float
    high: float


def share(hits: float, tries: int) -> Estimate:
    """Estimate `hits / tries`, with the modified Wilson interval (Brown, Cai, DasGupta, 2001)."""
    misses = tries - hits
    return Estimate(hits / tries, _lowest_share(hits, tries), 1 - _lowest_share(misses, tries))


def _lowest_share(hits: float, tries: int) -> float:
    """Return the lower end of the interval for `hits / tries`."""
    if hits < len(POISSON_LOWER_BOUNDS):  # Wilson's bound is too high for so few hits
        return POISSON_LOWER_BOUNDS[int(hits)] / tries
    margin = Z * math.sqrt(hits * (1 - hits / tries) + Z**2 / 4)
    return (hits + Z**2 / 2 - margin) / (tries + Z**2)


def mean(histogram: Mapping[int, int]) -> Estimate:
    """Estimate the mean from a histogram {value: how often}, with Student's t interval.

    The interval is infinite if the values are too few, all equal, or too skewed to give one.
    """
    size = sum(histogram.values())
    value = sum(x * times for x, times in histogram.items()) / size
    squares = sum((x - value) ** 2 * times for x, times in histogram.items())
    cubes = sum((x - value) ** 3 * times for x, times in histogram.items())
    # The last condition is `size < 15 * skewness**2`, rearranged. It holds when a few extreme
    # values cause most of the spread, and then the interval can't be trusted.
    if size < FEWEST_VALUES or squares == 0 or 15 * cubes**2 > squares**3:
        return Estimate(value, -math.inf, math.inf)
    # This approximates the critical value of t, to three decimals for 100 values or more.
    students_t = Z + 2.4 / size
    margin = students_t * math.sqrt(squares / (size - 1) / size)
    return Estimate(value, value - margin, value + margin)


def difference(first: Estimate, second: Estimate, correlation: float) -> Estimate:
    """Estimate `first` minus `second`, given the correlation between the two estimates.

    The margins are combined like standard errors, each side separately, since a share's interval
    isn't symmetric. This is Newcombe's method (1998), also called MOVER.
    """

    def combined(margin1: float, margin2: float) -> float:
        if math.isinf(margin1 + margin2):
            return math.inf
        return math.sqrt(margin1**2 + margin2**2 - 2 * correlation * margin1 * margin2)

    value = first.value - second.value
    below = combined(first.value - first.low, second.high - second.value)
    above = combined(first.high - first.value, second.value - second.low)
    return Estimate(value, value - below, value + above)


def significant(estimates: Mapping[T, Estimate], expected: float) -> set[T]:
    """Return the keys of the estimates that differ from `expected` by more than chance explains.

    One interval in 20 misses the true value, so among many estimates some will differ by chance
    alone. Holm's method (1979) requires stronger evidence from each one, so that the chance of
    making any false claim at all is at most 1 in 20.
    """
    p_values = {key: _p_value(estimate, expected) for key, estimate in estimates.items()}
    found: set[T] = set()
    for key in sorted(p_values, key=lambda key: p_values[key]):
        if p_values[key] * (len(estimates) - len(found)) > 0.05:
            break
        found.add(key)
    return found


def _p_value(estimate: Estimate, expected: float) -> float:
    """Return how often chance puts an estimate this far from the true value, on either side."""
    value, low, high = estimate
    standard_error = (value - low if value > expected else high - value) / Z
    if standard_error == 0:
        return 1 if value == expected else 0
    return math.erfc(abs(value - expected) / standard_error / math.sqrt(2))
