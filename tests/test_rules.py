import pickle

import pytest
from hypothesis import given

import warlab as wl
from tests.support.generators import any_rules


@pytest.mark.parametrize(
    ("make", "advice"),
    [
        (lambda: wl.play("clasroom"), 'mean "classroom"'),
        (lambda: wl.play(wl.WarRules), "brackets"),
        (lambda: wl.WarRules(facedown=1), 'mean "face_down"'),
        (lambda: wl.WarRules(pickup="winer_first"), 'mean "winner_first"'),
        (lambda: wl.WarRules(pickup=("random",) * 3), "one per player"),
        (lambda: wl.WarRules(face_down=-1), "from 0"),
        (lambda: wl.WarRules(max_rounds=10**9), "1,000,000"),
        (lambda: wl.WarRules(ranks=1, suits=1), "one card"),
        (lambda: wl.PointsRules(jokers=1), "even"),
        (lambda: wl.EgyptianRules(jokers=2), "no rule called"),
        (lambda: wl.EgyptianRules(snaps=["sandwhich"]), 'mean "sandwich"'),
        (lambda: wl.EgyptianRules(reflexes=(0, 0)), "not both 0"),
        (lambda: wl.EgyptianRules(reflexes=(float("nan"), 1)), "weights"),
        (lambda: wl.simulat, None),
    ],
)
def test_what_is_impossible_is_refused_with_the_fix(make, advice):
    with pytest.raises(wl.WarlabError if advice else AttributeError, match=advice or '"simulate"'):
        make()


@given(any_rules)
def test_rules_survive_repr_and_pickle_and_explain_themselves(rules):
    names = vars(wl) | {"own": getattr(rules, "beats", None)}
    assert eval(repr(rules), names) == rules == pickle.loads(pickle.dumps(rules))
    assert f"{len(rules.deck)} cards" in str(rules)


def test_each_preset_reads_differently_and_house_rules_are_marked():
    texts = {name: str(rules) for name, rules in wl.PRESETS.items()}
    assert len(set(texts.values())) == 8
    assert [name for name, text in texts.items() if "house rule" in text] == ["dutch", "egyptian"]


@pytest.mark.parametrize("family", [wl.PointsRules, wl.WarRules, wl.EgyptianRules])
def test_a_rule_without_its_name_is_refused_plainly(family):
    with pytest.raises(wl.WarlabError, match="needs its name"):
        family(3)
