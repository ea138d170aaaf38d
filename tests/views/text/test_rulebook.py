"""What the rulebook and the summaries say is what the games do."""

import re

import pytest

import warlab as wl


@pytest.mark.parametrize(
    ("pickup", "words", "taken"),
    [
        ("as_laid", "in the order they were laid", "5H 5S 2H 9S"),
        ("newest_first", "the last one laid going first", "9S 2H 5S 5H"),
        ("seat_order", "player 1's cards under the pile as they were laid, then", "5H 2H 5S 9S"),
        ("winner_first", "their own cards under the pile as they were laid, then", "5S 9S 5H 2H"),
        ("loser_first", "the loser's cards under the pile as they were laid, then", "5H 2H 5S 9S"),
        ("high_first", "from highest to lowest", "9S 5H 5S 2H"),
        ("low_first", "from lowest to highest", "2H 5H 5S 9S"),
    ],
)
def test_each_pickup_is_told_as_it_is_played(pickup, words, taken):
    rules = wl.WarRules(face_down=0, pickup=pickup)
    assert words in str(rules)
    assert str(wl.play(rules, hands=["5H 2H", "5S 9S"]).final_hands[1]) == taken


@pytest.mark.parametrize(
    ("rule", "words", "hands", "winner"),
    [
        ({"aces": "high"}, "Aces are high.", ["A", "2"], 1),
        ({"aces": "low"}, "Aces are low.", ["A", "2"], 2),
        ({"when_short": "last_card"}, "With no card to flip they lose", ["5", "5 2"], 2),
        ({"when_short": "reuse"}, "already face up stands again", ["5", "5 2"], 1),
        ({"when_short": "lose"}, "too few cards for a war loses", ["5 A", "5 2 2 2 2"], 2),
        ({"when_short": "draw"}, "for a war, the game is a draw", ["5 A", "5 2 2 2 2"], 0),
        ({"max_rounds": 1, "at_limit": "most_cards"}, "more cards wins", ["3", "2 4 4 4"], 2),
        ({"max_rounds": 1, "at_limit": "draw"}, "is stopped is a draw", ["3", "2 4 4 4"], 0),
    ],
)
def test_each_other_choice_is_told_as_it_is_played(rule, words, hands, winner):
    rules = wl.WarRules(**rule)
    assert words in str(rules)
    assert wl.play(rules, hands=hands, seed=1).winner == winner


def test_each_player_is_given_their_own_pickup_and_reflexes():
    text = str(wl.WarRules(pickup=("high_first", "low_first")))
    assert re.search(r"player 1 [^.]* highest to lowest\. Player 2 [^.]* lowest to highest", text)
    assert "player 1 or player 2 by lot, at odds of 3 to 1" in str(
        wl.EgyptianRules(reflexes=(3, 1))
    )


def test_a_summary_gives_each_player_their_own_figures():
    results = wl.simulate(hands=["A A 2 5", "3 3 4 5"], games=10, shuffle=False)
    rows = [" ".join(line.split()) for line in repr(results).splitlines()]
    assert [row for row in rows if row.startswith("Player")] == [
        "Player 1 won 10 100.0% 72.2% to 100.0%",
        "Player 2 won 0 0.0% 0.0% to 27.8%",
        "Player 1's points 2.00 all alike",
        "Player 2's points 1.00 all alike",
    ]
