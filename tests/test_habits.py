"""A habit from MATLAB or from lists either works, or gets a sentence that says what to type."""

import inspect
import random
from functools import partial, wraps

import numpy as np
import pandas
import pytest

import warlab as wl
from tests.support.needs import python

deck = wl.new_deck()
hand1, hand2 = wl.deal(seed=7)
NAMES = {"wl": wl, "np": np, "random": random, "deck": deck, "hand1": hand1, "hand2": hand2}


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("deck[[rank == 14 for rank in deck.ranks]]", wl.Hand("AC AS AH AD")),
        ("deck[np.array(deck.ranks) == 2]", wl.Hand("2C 2S 2H 2D")),
        ("deck[np.array([0.0, 13.0])]", wl.Hand("AC AS")),
        ("deck[:52 / 2]", deck[:26]),
        ("deck[np.array(3)]", wl.Card("4C")),
        ("deck[4.0]", wl.Card("5C")),
        ("'AS' in deck, 14 in deck, 'AS' in deck[:5], 'quit' in deck", (True, True, False, False)),
        ("deck.count(14), deck.count('AS'), deck.index('AS')", (4, 1, 13)),
        ("deck[:2] == [14, 2], deck[:2] == [14, 3], deck[:0] == []", (True, False, True)),
        ("deck[:1] + deck[1]", deck[:2]),
        ("deck[0] == None, deck[0] == '', deck[0] == np.nan", (False, False, False)),
        ("wl.Hand('A♠\\ufe0e 0D')", wl.Hand("AS 10D")),
        ("len(wl.deal(deck=deck, shuffle=np.True_)[0])", 26),
    ],
)
def test_what_works(typed, value):
    assert eval(typed, NAMES) == value


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("deck(4)", r"deck\[3\]"),
        ("deck[2.5]", "//"),
        ("deck[np.array(2.5)]", "//"),
        ("deck[:2.5]", "//"),
        ("deck['AS']", "index"),
        ("deck[[True, False]]", "each of the 52"),
        ("random.shuffle(deck)", "never changes.*randperm"),
        ("deck[0] = deck[1]", "never changes"),
        ("del deck[0]", "never changes"),
        ("hand1 > hand2", "hand1.ranks"),
        ("sum(hand1)", "card.rank"),
        ("wl.randperm(52, 5)", r"wl.randperm\(52\)\[:5\]"),
        ("wl.play('classroom', hand1, hand2)", r"hands=\[hand1, hand2\]"),
        ("wl.play(hand1)", r"hands=\[hand1, hand2\]"),
        ("wl.simulate('classroom', 1000)", "games=1000"),
        ("wl.simulate(lambda rank, other: True)", r"WarRules\(beats="),
        ("wl.simulate('standard', beats=max)", "belongs in the rules"),
        ("wl.simulate(1000)", "games=1000"),
        ("wl.simulate(game=1000)", 'mean "games"'),
        ("wl.randperm()", "missing.*'n'"),
        ("wl.deal(seed='default')", "seed=0"),
    ],
)
def test_what_is_explained(typed, advice):
    with pytest.raises(wl.WarlabError, match=advice):
        exec(typed, dict(NAMES))


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("hand1 == 14", "hand1.ranks"),
        ("sum(card == 14 for card in deck)", "card.rank == 14"),
        ("deck[0] != 14", "card.rank == 14"),
        ("deck[0] == 1", "card.rank == 14"),
        ("np.int64(15) == deck[0]", "card.rank == 14"),
        ("hand1 == 'AS'", "hand1.ranks"),
        ("deck[0] in ['AC', 'KS']", r'wl.Card\("AS"\)'),
    ],
)
def test_a_comparison_that_can_never_be_true_is_an_error(typed, advice):
    with pytest.raises(wl.WarlabError, match=advice):
        eval(typed, NAMES)


def test_pandas_can_hold_cards():
    frame = pandas.DataFrame({"card": [*deck, None], "rank": [*deck.ranks, None]})
    assert frame["card"].nunique() == 52 and len(frame.dropna().groupby("card", sort=False)) == 52
    assert "AC" in frame.to_csv() and "AC" in frame.to_html() and "AC" in repr(frame)


@pytest.mark.parametrize("method", ["pop", "append", "sort"])
def test_a_lists_methods_point_to_ranks(method):
    with pytest.raises(AttributeError, match=r"never changes.*hand\.ranks"):
        getattr(hand1, method)


def test_every_function_answers_a_call_that_does_not_fit_with_an_example():
    everything = [getattr(module, name) for module in (wl, wl.exact) for name in module.__all__]
    for function in filter(inspect.isfunction, everything):
        with pytest.raises(wl.WarlabError, match=rf"like this:\n.*{function.__name__}\("):
            function(colour="red")


def test_a_notebook_shows_an_error_under_the_users_line_alone():
    shell = "from IPython import InteractiveShell as S; S.instance().run_cell({!r})"
    printed, _ = python(shell.format("import warlab as wl\nwl.play('clasroom')"))
    assert "Line 2: wl.play('clasroom')" in printed and 'mean "classroom"' in printed
    assert "Line" not in printed.replace("Line 2", "") and "one_of" not in printed


@pytest.mark.slow
def test_an_error_under_a_cell_magic_does_not_show_ipythons_own_line():
    shell = "from IPython import InteractiveShell as S; s = S.instance(); import warlab; "
    printed, _ = python(shell + r"s.run_cell('%%watch\n1 / 0')")
    assert "WarlabError" in printed and "run_cell_magic" not in printed


def test_a_strategy_of_three_arguments_may_be_a_method_or_decorated():
    def echo(hand, led, played):
        return hand[len(played) % len(hand)]

    @wraps(echo)
    def decorated(*arguments):
        return echo(*arguments)

    class Team:
        def choose(self, hand, led, played):
            return echo(hand, led, played)

    ours = {"method": Team().choose, "decorated": decorated, "partial": partial(echo)}
    league = wl.tournament(ours, deals=2, seed=1)
    assert league.faults == {} and set(ours) < set(league.shares)
