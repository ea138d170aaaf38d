"""The same deal is played many times only if the user says so."""

import json

import pytest

import warlab as wl
from warlab.cli import main

HANDS = ["A 2 9 4", "K 3 8 Q"]


@pytest.mark.parametrize("play_many", [wl.simulate, wl.tally])
@pytest.mark.parametrize(
    ("rules", "cards"),
    [
        ("classroom", {"deck": wl.new_deck()}),
        ("standard", {"deck": wl.new_deck()}),
        ("classroom", {"hands": HANDS}),
        ("homework", {"hands": HANDS}),
    ],
)
def test_it_asks_whether_to_shuffle(play_many, rules, cards):
    with pytest.raises(wl.WarlabError, match=r"shuffle=True.*shuffle=False"):
        play_many(rules, games=1000, **cards)
    assert play_many(rules, games=1, **cards).games == 1


def test_each_answer_is_followed():
    assert wl.tally(deck=wl.new_deck(), games=100, shuffle=False).draws == 100
    shuffled = wl.tally(deck=wl.new_deck(), games=100, seed=1, shuffle=True)
    assert shuffled.by_score == wl.tally(games=100, seed=1).by_score


def test_hands_need_no_answer_when_chance_in_the_rules_makes_the_games_differ():
    results = wl.simulate("standard", hands=HANDS, games=100, seed=1)
    assert len(set(results.rounds)) > 1 and results.game(9).hand1 == wl.Hand(HANDS[0])


def test_the_command_has_a_flag_for_each_answer(tmp_path, capsys):
    wl.save_deck(wl.new_deck(), tmp_path / "deck.txt")
    command = ["simulate", "--games", "100", "--json", "--deck", str(tmp_path / "deck.txt")]
    assert main(command) == 2
    assert "--shuffle or --no-shuffle" in capsys.readouterr().err
    for flag, all_drawn in [("--no-shuffle", True), ("--shuffle", False)]:
        assert main([*command, flag]) == 0
        assert (json.loads(capsys.readouterr().out)["draws"] == 100) == all_drawn
