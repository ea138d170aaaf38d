from contextlib import suppress
from itertools import repeat

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import warlab as wl


@pytest.mark.parametrize("text", ["10H", "th", "10♥", "T♥️", " 10 h ", "Ten of Hearts", "H10"])
def test_spellings_of_one_card(text):
    assert str(wl.Card(text)) == "10H"


def test_ranks():
    assert wl.Hand("2 10 J Q K A Joker Windmill").ranks == [2, 10, 11, 12, 13, 14, 15, 0]
    assert wl.Hand(np.array([2, 14])) == wl.Hand("2, A")


@pytest.mark.parametrize("preset", ["extreme", "dutch"])
def test_the_ranks_of_jokers_and_windmills_can_be_played(preset):
    ranks = [hand.ranks for hand in wl.deal(preset, seed=1)]
    assert wl.play(preset, hands=ranks, seed=1).score == wl.play(preset, seed=1).score


def test_card_numbers_run_ace_to_king_through_clubs_spades_hearts_diamonds():
    for number, card in enumerate(wl.new_deck(), start=1):
        assert card.rank == ((number - 1) % 13 + 1 if number % 13 != 1 else 14)
        assert card.suit == "CSHD"[(number - 1) // 13]
    assert str(wl.Hand.from_numbers([53, 54])) == "Joker Joker"


def test_repr_rebuilds_a_hand():
    deck = wl.new_deck(jokers=1, windmills=1)
    assert eval(repr(deck), {"Hand": wl.Hand}) == deck


def test_cards_are_equal_by_rank_and_suit_and_have_no_order():
    assert wl.Card("AH") == wl.Card("ah") != wl.Card("AS")
    with pytest.raises(TypeError, match=r"\.rank"):
        sorted(wl.new_deck())


@pytest.mark.parametrize(
    ("card", "advice"),
    [
        ("1O", '"10"'),
        ("4 of spads", '"4 of spades"'),
        ("1H", '"AH"'),
        ("Jocker", '"Joker"'),
        (40, "from_numbers"),
        (None, "10H"),
    ],
)
def test_a_bad_card_names_the_fix(card, advice):
    with pytest.raises(ValueError, match=advice):
        wl.Card(card)


def test_an_endless_hand_is_refused():
    with pytest.raises(wl.WarlabError, match="2,000"):
        wl.Hand(repeat("AS"))


anything = st.text() | st.integers() | st.floats() | st.none() | st.binary() | st.booleans()


@given(anything | st.lists(anything) | st.text("0123456789AKQJTCSHD♥ ,of"))
def test_any_input_gives_a_hand_or_our_own_error(value):
    with suppress(wl.WarlabError):
        hand = wl.Hand(value)
        assert wl.Hand(str(hand)) == hand
