"""Probabilities worked out exactly, as Fractions.

>>> wl.exact.points(wl.PointsRules(ranks=2, suits=2))[0, 0]
Fraction(1, 3)
"""

from warlab.exact.goodness_of_fit import Verdict, verdict
from warlab.exact.markov_chain import Chances, war
from warlab.exact.score_distribution import points

__all__ = ["Chances", "Verdict", "points", "verdict", "war"]
