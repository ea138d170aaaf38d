import pytest

import warlab as wl
from warlab.players.duel import MODES, Duel


def first_card(duel):
    return "" if duel.mode == "face_down" else str(next(iter(duel.cards.values())))


@pytest.mark.parametrize("mode", MODES)
def test_a_whole_duel_is_a_game_of_the_cards_dealt(mode, tmp_path):
    duel = Duel(mode, 7, None)
    while not duel.over:
        assert duel.game is None
        duel.move(first_card(duel))
    assert [set(hand) for hand in duel.game.hands] == [set(hand) for hand in wl.deal(seed=7)]
    assert duel.game.score == duel.score
    duel.game.save(tmp_path / "duel.json")
    assert wl.load_game(tmp_path / "duel.json") == duel.game


@pytest.mark.parametrize(
    ("mode", "typed", "hint"),
    [
        ("face_down", "27", "1 to 26"),
        ("face_down", "ace", "1 to 26"),
        ("face_down", "1", "already"),
        ("blind", "1O", "not a card"),
        ("blind", "J", "hold no jack"),
        ("open", "", "Type a card"),
    ],
)
def test_a_typing_mistake_gets_a_hint_and_costs_no_turn(mode, typed, hint):
    duel = Duel(mode, 7, None)
    duel.move(first_card(duel))
    with pytest.raises(wl.WarlabError, match=hint):
        duel.move(typed)
    assert (len(duel.history), len(duel.cards)) == (1, 25)


def test_q_is_a_queen_and_quit_stops():
    duel = Duel("blind", 7, None)
    duel.move("q")
    duel.move("QUIT")
    assert (duel.history[0].showing(1).rank, duel.over, duel.game) == (12, True, None)


@pytest.mark.parametrize(("mode", "seen"), [("blind", [None, None]), ("open", [14, None])])
def test_the_computer_sees_only_a_card_that_was_led(mode, seen):
    shown = []

    def spy(hand, led):
        shown.append(led)
        return hand[0]

    duel = Duel(mode, 7, spy)
    duel.move("A")
    assert (duel.led is not None) == (mode == "open")
    duel.move("A")
    assert shown == seen
