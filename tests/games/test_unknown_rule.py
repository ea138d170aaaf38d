"""A rule that only the readable engine knows: all that reasons about rules must notice it."""

from dataclasses import dataclass

import pytest

import warlab as wl
from tests.support import programs
from warlab.games import classroom, take_all
from warlab.rules import Rule, declared

TIES = Rule("who wins a tie", choices={"war": "Nobody does.", "suit": "The better suit does."})


@dataclass(frozen=True, kw_only=True, repr=False)
class NewWar(wl.WarRules):
    ties: str = TIES.with_default("war")


@dataclass(frozen=True, kw_only=True, repr=False)
class NewPoints(wl.PointsRules):
    ties: str = TIES.with_default("war")


@pytest.fixture(autouse=True)
def _readable_engine_knows_it(monkeypatch):
    def compare(table, card1, card2, usual=take_all.Table.compare):
        winner = usual(table, card1, card2)
        if getattr(table.rules, "ties", "war") == "suit":
            return winner or classroom.higher(card1.suit, card2.suit)
        return winner

    monkeypatch.setattr(take_all.Table, "compare", compare)


@pytest.mark.parametrize(
    "ask",
    [
        lambda path: wl.exact.war(NewWar(ranks=2, suits=2, ties="suit")),
        lambda path: wl.exact.points(NewPoints(ties="suit")),
        lambda path: wl.check_game(programs.shuffling, NewWar(face_down=0, ties="suit")),
        lambda path: wl.check_game(programs.as_in_matlab, NewPoints(ties="suit")),
        lambda path: wl.play(NewWar(ties="suit"), seed=1).save(path / "game.json"),
    ],
)
def test_a_new_field_is_refused_by_name(ask, tmp_path):
    with pytest.raises(wl.WarlabError, match="ties='suit'"):
        ask(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_no_cycle_is_claimed_where_ranks_may_not_decide_the_game():
    """The ranks are back as they were after two rounds, but the suits aren't, and it ends."""
    hands = ["2S 2C", "2H 2H"]
    game = wl.play(NewWar(pickup="loser_first", ties="suit", max_rounds=50), hands=hands)
    assert [played.score for played in game.history[:2]] == [(3, 1), (2, 2)]
    assert game.ending == "win"


def test_at_its_default_a_new_field_changes_nothing():
    assert wl.play(NewWar(pickup="seat_order"), hands=["2 4", "5 3"]).ending == "cycle"
    assert wl.exact.points(NewPoints()) == wl.exact.points()
    assert wl.check_game(programs.as_in_matlab, NewPoints())


def test_a_new_word_for_an_old_field_is_noticed_too(monkeypatch, tmp_path):
    monkeypatch.setitem(declared(wl.WarRules)["when_short"].choices, "borrow", "They borrow.")
    rules = wl.WarRules(ranks=4, suits=1, pickup="seat_order", when_short="borrow", max_rounds=50)
    game = wl.play(rules, hands=["2 4", "5 3"])
    assert game.ending == "cut_off"
    for ask, *arguments in [
        (wl.exact.war, rules),
        (wl.check_game, programs.popping, rules),
        (game.save, tmp_path / "game.json"),
    ]:
        with pytest.raises(wl.WarlabError, match="when_short='borrow'"):
            ask(*arguments)
