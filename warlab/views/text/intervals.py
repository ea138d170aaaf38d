"""Writing an estimate and its 95% interval, with the digits that the interval's width needs."""

import math

from warlab.simulation.estimates import Estimate


def estimate_cells(
    estimate: Estimate, *, percent: bool = False, signed: bool = False, least_decimals: int = 1
) -> list[str]:
    """Write an estimate as two table cells, such as ["8.33%", "8.28% to 8.39%"].

    All three numbers get the same number of decimals: enough to show the width of the interval to
    two significant digits.

    Args:
        estimate: The value and its interval. An infinite interval is written "too few games".
        percent: Write the numbers as percentages.
        signed: Write a "+" before positive numbers, as for a difference.
        least_decimals: How many decimals to write when the width needs fewer.
    """
    width = (estimate.high - estimate.low) * (100 if percent else 1)
    needed = 1 - math.floor(math.log10(width)) if 0 < width < math.inf else 0
    # A format such as "+z,.2%". The "z" writes -0.0 as 0.0.
    style = f"{'+' if signed else ''}z,.{max(needed, least_decimals)}{'%' if percent else 'f'}"
    value, low, high = (format(number, style) for number in estimate)
    return [value, "too few games" if math.isinf(width) else f"{low} to {high}"]
