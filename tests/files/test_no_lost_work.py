import ctypes
import io
import os
import stat
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from scipy.io import savemat

import warlab as wl
from tests.support.layouts import saved
from warlab.cli import main
from warlab.files.disk import atomic_write

SAVERS = {
    "deck.csv": lambda path: wl.save_deck(wl.new_deck(), path),
    "deck.mat": lambda path: wl.save_deck(wl.new_deck(), path),
    "game.json": lambda path: wl.play(seed=1).save(path),
    "game.html": lambda path: wl.play(seed=1).save(path),
    "games.csv": lambda path: wl.simulate(games=3, seed=1).to_csv(path),
    "rounds.csv": lambda path: wl.play(seed=1).to_csv(path),
}
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def refusal(line, capsys):
    """What a command says. It must fail, and leave every file as it was."""
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert main(line.split()) != 0
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
    return capsys.readouterr().err


def mat_file(**variables):
    file = io.BytesIO()
    savemat(file, variables)
    return file.getvalue()


DECK = "\n".join(map(str, wl.new_deck())).encode()
OTHER_FILES = {
    "a class sheet": wl.data_file("class_scores.csv").read_bytes(),
    "a sheet with three plain headings": b"name,score1,score2\nAna,14,10\n",
    "results with a column added": b"winner,rounds,flips,wars,score1,score2,ending,notes\n",
    "a workbook": saved([[14, 10]], "xlsx"),
    "a deck in a workbook": saved([[str(card)] for card in wl.new_deck()], "xlsx"),
    "a deck with a note": DECK + b"\nShuffled by Ana",
    "a deck with a second column": DECK.replace(b"\n", b",1\n"),
    "a deck and a number": mat_file(deck=np.arange(1, 53), marks=7),
    "a deck and a struct": mat_file(deck=np.arange(1, 53), student={"name": "Ana"}),
    "a variable that is no deck": mat_file(marks=np.ones(52)),
    "a notebook": b'{"cells": []}',
    "a JSON list": b"[1, 2]",
    "a page": b"<!doctype html><title>My page</title>",
    "one long line": b"x" * 200_000,
    "a picture": b"\x89PNG\r\n" + bytes(20),
}


@pytest.mark.parametrize("name", SAVERS)
def test_a_save_never_replaces_a_file_of_another_kind(name):
    others = dict(OTHER_FILES)
    for other, save in SAVERS.items():
        if other != name and not (other.startswith("deck") and name.startswith("deck")):
            save(other)
            others[other] = Path(other).read_bytes()
    for other, data in others.items():
        Path(name).write_bytes(data)
        with pytest.raises(wl.WarlabError, match=r"already exists and is not .*, so it was kept"):
            SAVERS[name](name)
        assert Path(name).read_bytes() == data, other


@pytest.mark.parametrize("name", SAVERS)
def test_saving_twice_works(name):
    SAVERS[name](name)
    os.utime(name, (0, 0))
    SAVERS[name](name)
    assert Path(name).stat().st_mtime > 0


@pytest.mark.parametrize("name", ["deck.txt", "deck.csv", "deck.mat"])
def test_a_deck_replaces_a_file_that_is_only_a_deck(name):
    numbers = ",".join(map(str, range(1, 53))).encode()
    for data in (DECK, numbers, mat_file(cards=np.arange(1, 53))):
        Path(name).write_bytes(data)
        for deck in (wl.new_deck(jokers=2, windmills=1), wl.new_deck()[::-1]):
            wl.save_deck(deck, name)
            assert wl.load_deck(name) == deck


def test_the_command_checks_the_file_before_it_simulates(capsys):
    Path("class.csv").write_bytes(OTHER_FILES["a class sheet"])
    # So many games would be refused too, with another message.
    assert "it was kept" in refusal("simulate --games 1e14 --csv class.csv", capsys)
    assert "End the name with .csv" in refusal("simulate --games 1e14 --csv new.XLSX", capsys)


@pytest.mark.parametrize("name", ["games.csv", "games.out"])
def test_rows_replace_earlier_rows(name):
    for games in (5, 2):
        assert main(["simulate", "--games", str(games), "--csv", name]) == 0
    assert len(Path(name).read_text().splitlines()) == 1 + 2


@posix
def test_no_command_replaces_its_own_deck_under_any_name(capsys):
    wl.save_deck(wl.new_deck(), "d.csv")
    Path("link.csv").symlink_to("d.csv")
    Path("d.json").write_text(str(list(range(1, 53))))
    for name in ("d.csv", "./d.csv", "link.csv"):
        assert name[-5:] in refusal(f"simulate --deck d.csv --games 1 --csv {name}", capsys)
    assert "d.json" in refusal("play --deck d.json --save d.json", capsys)


@pytest.mark.parametrize("name", SAVERS)
def test_a_read_only_file_is_kept(name):
    Path(name).touch()
    Path(name).chmod(0o444)
    with pytest.raises(wl.WarlabError, match="read-only"):
        SAVERS[name](name)
    assert Path(name).read_text() == ""


@posix
@pytest.mark.parametrize("name", SAVERS)
def test_a_private_file_stays_private(name):
    Path(name).touch(0o600)
    SAVERS[name](name)
    about = Path(name).stat()
    assert about.st_size > 0 and stat.S_IMODE(about.st_mode) == 0o600


def test_a_save_that_is_stopped_leaves_the_old_file_and_no_draft():
    Path("d.csv").write_text("mine")
    with pytest.raises(KeyboardInterrupt), atomic_write("d.csv") as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]


@contextmanager
def ordinary_user():
    """Root may enter any folder, so it drops its Linux capabilities for a moment.

    It stays root, and so can still read its own files, among which are warlab's.
    """
    if os.geteuid() != 0:
        yield
        return
    if sys.platform != "linux":
        pytest.skip("only on Linux can root drop its capabilities")
    libc = ctypes.CDLL(None)
    this_thread = (ctypes.c_uint32 * 2)(0x20080522, 0)  # see `man 2 capset`
    capabilities = (ctypes.c_uint32 * 6)()  # the first number is the effective set
    assert libc.capget(this_thread, capabilities) == 0
    assert libc.capset(this_thread, (ctypes.c_uint32 * 6)(0, *capabilities[1:])) == 0
    try:
        yield
    finally:
        libc.capset(this_thread, capabilities)


@posix
def test_a_folder_that_cannot_be_entered_gets_our_own_error():
    Path("shut").mkdir()
    for name, save in SAVERS.items():
        save(f"shut/{name}")
    Path("shut").chmod(0)
    readers = [("deck.csv", read) for read in (wl.load_deck, wl.load_scores, wl.load_game)]
    try:
        for name, use in [*SAVERS.items(), *readers]:
            with pytest.raises(wl.WarlabError, match="Permission denied"), ordinary_user():
                use(f"shut/{name}")
    finally:
        Path("shut").chmod(0o700)
