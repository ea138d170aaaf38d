"""Shares and means measured from a sample, each with its 95% interval."""

import math
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

T = TypeVar("T")

Z = 1.96  # 95% of a normal distribution lies within this many standard deviations
FEWEST_VALUES = 100  # with 30 games of War, an interval holds the true mean only 92 times in 100
# {hits: the rate of hits at which luck gives that many 1 time in 20}
RARE_HITS = {0: 0.0, 1: 0.0512, 2: 0.355, 3: 0.817}


class Estimate(NamedTuple):
    """A measured value, and a range that holds the true value 95 times in 100."""

    value: float
    low: float
    high: float


def share(hits: float, tries: int) -> Estimate:
    """`hits / tries`, with Wilson's interval as Brown, Cai and DasGupta (2001) mend it."""
    misses = tries - hits
    return Estimate(hits / tries, _lowest_share(hits, tries), 1 - _lowest_share(misses, tries))


def _lowest_share(hits: float, tries: int) -> float:
    if hits < 4:  # Wilson's formula is too sure of so few
        return RARE_HITS[int(hits)] / tries
    margin = Z * math.sqrt(hits * (1 - hits / tries) + Z**2 / 4)
    return (hits + Z**2 / 2 - margin) / (tries + Z**2)


def mean(histogram: Mapping[int, int]) -> Estimate:
    """The mean of a histogram {value: how often}.

    Its interval is endless if the values are too few, all alike, or too lopsided to give one.
    """
    size = sum(histogram.values())
    value = sum(x * times for x, times in histogram.items()) / size
    squares = sum((x - value) ** 2 * times for x, times in histogram.items())
    cubes = sum((x - value) ** 3 * times for x, times in histogram.items())
    # The last test fails when a handful of rare values make most of the spread.
    if size < FEWEST_VALUES or squares == 0 or 15 * cubes**2 > squares**3:
        return Estimate(value, -math.inf, math.inf)
    students_t = Z + 2.4 / size  # right to three decimals, for this many values
    margin = students_t * math.sqrt(squares / (size - 1) / size)
    return Estimate(value, value - margin, value + margin)


def surely_above_half(shares: Mapping[T, Estimate]) -> set[T]:
    """The shares that are too far above a half for luck, allowing for how many there are.

    Luck puts 1 fair share in 20 outside its interval, so among hundreds it is sure to put some.
    Holm's method (1979) asks more of each, so that luck gets any at all through 1 time in 20.
    """
    by_luck = {key: _chance_of_lead(estimate) for key, estimate in shares.items()}
    sure: set[T] = set()
    for key in sorted(by_luck, key=lambda key: by_luck[key]):
        if by_luck[key] * (len(shares) - len(sure)) > 0.05:
            break
        sure.add(key)
    return sure


def _chance_of_lead(estimate: Estimate) -> float:
    """How often luck takes a fair share this far from a half. A share below it has no lead."""
    lead = max(estimate.value - 0.5, 0)
    standard_error = (estimate.value - estimate.low) / Z
    return math.erfc(lead / standard_error / math.sqrt(2)) if lead else 1
