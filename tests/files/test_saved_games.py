import json
import os

import pytest
from hypothesis import given

import warlab as wl
from tests.support.generators import games
from tests.support.saving import SAVED_WAYS


@given(game=games())
def test_a_saved_game_loads_equal(game, tmp_path):
    game.save(tmp_path / "game.json")
    loaded = wl.load_game(tmp_path / "game.json")
    assert (loaded, loaded.seed, loaded.key) == (game, game.seed, game.key)


@pytest.mark.parametrize("way", ["BOM", "CRLF", "UTF-16 with no mark"])
def test_one_of_many_games_survives_an_editor(way, tmp_path):
    path, game = tmp_path / "game.json", wl.simulate("dutch", games=5, seed=1).game(3)
    game.save(path)
    path.write_bytes(SAVED_WAYS[way](path.read_text()))
    assert wl.load_game(path) == game


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 3}, "newer warlab"),
        ({"format": "other"}, "not a saved game"),
        ({"hands": ["A", "K"]}, "damaged"),
        ({"family": "os.system"}, "damaged"),
        ({"key": None}, "damaged"),
        ({"seed": 8}, "damaged"),
    ],
)
def test_a_damaged_or_newer_file(change, words, tmp_path):
    path = tmp_path / "game.json"
    wl.play("standard", seed=7).save(path)
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(wl.WarlabError, match=words):
        wl.load_game(path)


@pytest.mark.parametrize("name", ["game.json", "game.html"])
def test_a_failed_save_leaves_the_old_file_and_nothing_else(name, tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    wl.play(seed=2).save(tmp_path / name)
    old = (tmp_path / name).read_bytes()
    monkeypatch.setattr(os, "replace", refuse)
    with pytest.raises(wl.WarlabError, match="Permission denied"):
        wl.play().save(tmp_path / name)
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [(name, old)]


@pytest.mark.parametrize(("name", "words"), [("game.txt", ".json"), ("no/game.json", "no folder")])
def test_a_bad_name(name, words, tmp_path):
    with pytest.raises(wl.WarlabError, match=words):
        wl.play().save(tmp_path / name)
