import pytest

import warlab as wl


def test_a_seed_deals_by_randperm():
    cards = wl.Hand.from_numbers(wl.randperm(52, seed=7))
    assert wl.deal(seed=7) == wl.play(seed=7).hands == (cards[:26], cards[26:])
    assert wl.play(deck=wl.new_deck(), shuffle=True, seed=7) == wl.play(seed=7)


def test_cards_that_are_given_are_not_shuffled_and_the_odd_one_goes_to_player_1():
    assert wl.deal("standard", deck="2 3 4 5 6") == (wl.Hand("2 3 4"), wl.Hand("5 6"))
    alternate = wl.WarRules(deal="alternate")
    assert wl.deal(alternate, deck="2 3 4 5 6") == (wl.Hand("2 4 6"), wl.Hand("3 5"))


@pytest.mark.parametrize(
    ("rules", "cards", "advice"),
    [
        ("classroom", {"hands": ["A K", "2"]}, "equal hands"),
        ("classroom", {"hands": ["Windmill", "2"]}, "dutch"),
        ("egyptian", {"hands": ["Joker", "2"]}, "no jokers"),
        ("standard", {"hands": ["", "2"]}, "Player 1 has no cards"),
        ("standard", {"hands": "A K"}, "deck="),
        ("standard", {"hands": [[1, 40], [2, 3]]}, "from_numbers"),
        ("standard", {"hands": ["A", "2"], "deck": "A 2"}, "not both"),
        ("standard", {"hands": [[2] * 1001, [3] * 1000]}, "2,000"),
        ("standard", {"shuffle": "no"}, "True or False"),
    ],
)
def test_cards_that_cannot_be_played(rules, cards, advice):
    with pytest.raises(wl.WarlabError, match=advice):
        wl.play(rules, **cards)


def test_two_thousand_cards_play_the_same_in_both_engines():
    hands = [list(wl.new_deck()) * 19 + ["2"] * 12] * 2
    for pickup in ("random", "won_pile"):
        rules = wl.WarRules(max_rounds=3000, at_limit="most_cards", pickup=pickup)
        results = wl.simulate(rules, hands=hands, shuffle=True, games=1, seed=1)
        assert results.game(0).score == tuple(results.score[0])
        assert sum(results.game(0).score) == 2000
