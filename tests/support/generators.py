"""Hypothesis strategies for rules, and for hands that suit them."""

from hypothesis import strategies as st

import warlab as wl
from warlab.rule_fields import declared
from warlab.user_code.beats import RANK_PAIRS, Beats

seeds = st.integers(0, 2**32 - 1)


@st.composite
def own_rules(draw):
    """A table in which any two ranks may go either way, or tie."""
    dice = draw(st.randoms(use_true_random=True))
    odds = draw(st.sampled_from([(1, 1, 1), (8, 1, 1), (1, 1, 0)]))
    ways = [((a, b), (b, a), None) for a, b in RANK_PAIRS if a > b]
    return Beats(frozenset(dice.choices(way, odds)[0] for way in ways) - {None}, "own")


# Values that a declaration can't suggest, or that keep the games short.
SPECIAL = {
    "beats": st.none() | own_rules(),
    "ranks": st.integers(2, 13),
    "max_rounds": st.sampled_from([1, 2, 7, 60, 500]),
    "reflexes": st.sampled_from([(1, 1), (3, 1), (0, 1), (1, 0), (0.2, 0.7)]),
}


def values(name, rule):
    """Any value of a field, from its declaration: a new rule is drawn with no change here."""
    if name in SPECIAL:
        return SPECIAL[name]
    if rule.span:
        return st.integers(rule.span[0], min(rule.span[1], 5))
    word = st.sampled_from(list(rule.choices))
    return {None: word, "+": word | st.tuples(word, word), "*": st.lists(word)}[rule.values]


def rules_of(family, **narrower):
    drawn = {name: values(name, rule) for name, rule in declared(family).items()}
    return st.builds(family, **drawn | narrower)


points_rules = rules_of(
    wl.PointsRules, suits=st.sampled_from([2, 4]), jokers=st.sampled_from([0, 2, 4])
)
war_rules = rules_of(wl.WarRules)
egyptian_rules = rules_of(wl.EgyptianRules)
any_rules = st.one_of(points_rules, war_rules, war_rules, egyptian_rules)


@st.composite
def hands_for(draw, rules):
    """Two hands from only a few kinds of card, so that ties are common."""
    cards = ["2C", "2H", "3", "7S", "10D", "J", "QH", "K", "AS", "AD"]
    cards += [] if isinstance(rules, wl.EgyptianRules) else ["Joker"]
    cards += ["Windmill"] if isinstance(rules, wl.WarRules) else []
    kinds = st.sampled_from(draw(st.lists(st.sampled_from(cards), min_size=2, unique=True)))
    first = draw(st.integers(1, 12))
    second = first if isinstance(rules, wl.PointsRules) else draw(st.integers(1, 12))
    return [wl.Hand(draw(st.lists(kinds, min_size=n, max_size=n))) for n in (first, second)]


@st.composite
def games(draw, rules=any_rules):
    rules = draw(rules)
    return wl.play(rules, hands=draw(st.none() | hands_for(rules)), seed=draw(seeds))
