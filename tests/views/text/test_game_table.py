"""A game as a table."""

import copy
import csv
import pickle
import re

import pandas
from IPython.lib.pretty import pretty

import warlab as wl

WAR = wl.play(wl.WarRules(face_down=1, pickup="seat_order"), hands=["KH 5H 2H QH", "3S 5S 4S 7S"])


def rows_of(history):
    rows = re.findall("<tr>(.*?)</tr>", history._repr_html_())
    return [re.findall(">([^<]+)</t", row) for row in rows]


def test_a_row_for_each_round(tmp_path):
    WAR.to_csv(path := tmp_path / "game.csv")
    assert [" ".join(row) for row in csv.reader(path.read_text().splitlines())] == [
        "round card1 card2 winner score1 score2 rank1 rank2 wars cards reason wind_turned",
        "1 KH 3S 1 5 3 13 3 0 2 flip False",
        "2 QH 7S 1 8 0 12 7 1 6 flip False",
    ]
    assert WAR.to_pandas().to_dict() == pandas.read_csv(path).to_dict()


def test_a_notebook_shows_the_columns_that_matter():
    assert rows_of(WAR.history) == [
        ["round", "card1", "card2", "winner", "score1", "score2", "wars", "cards"],
        ["1", "KH", "3S", "1", "5", "3", "0", "2"],
        ["2", "QH", "7S", "1", "8", "0", "1", "6"],
    ]
    assert len(rows_of(WAR.history[:1])[0]) == 6 and "0 rounds" in pretty(WAR.history[:0])


def test_a_long_game_is_shown_by_its_two_ends():
    history = wl.play("standard", seed=7).history
    numbers = " ".join(row[0] for row in rows_of(history))
    assert numbers == "round 1 2 3 4 5 ... 193 194 195 196 197"
    assert [row[0] for row in rows_of(history[10:13])[1:]] == ["11", "12", "13"]
    assert len(pretty(history)) < 1500


def test_the_history_is_a_tuple_and_can_be_pickled():
    plain = tuple(WAR.history)
    assert isinstance(WAR.history, tuple) and WAR.history == plain
    assert (repr(WAR.history), hash(WAR.history)) == (repr(plain), hash(plain))
    for again in (pickle.loads(pickle.dumps(WAR)), copy.deepcopy(WAR)):
        assert again == WAR and rows_of(again.history) == rows_of(WAR.history)
