import ctypes
import os
import stat
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import warlab as wl
from tests.support.layouts import saved
from warlab.cli import main
from warlab.files.disk import whole_file

SAVERS = {
    "deck.csv": lambda path: wl.save_deck(wl.new_deck(), path),
    "deck.mat": lambda path: wl.save_deck(wl.new_deck(), path),
    "game.json": lambda path: wl.play(seed=1).save(path),
    "game.html": lambda path: wl.play(seed=1).save(path),
    "games.csv": lambda path: wl.simulate(games=3, seed=1).to_csv(path),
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


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("class.xlsx", saved([[14, 10]], "xlsx")),
        ("renamed.csv", saved([[14, 10]], "xlsx")),
        ("lesson.ipynb", b'{"cells": []}'),
        ("new.XLSX", None),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_rows_never_replace_another_kind_of_file(name, data, capsys):
    if data:
        Path(name).write_bytes(data)
    # So many games would be refused too, but the name is looked at first.
    assert "another kind" in refusal(f"simulate --games 1e14 --csv {name}", capsys)
    with pytest.raises(wl.WarlabError, match="another kind"):
        SAVERS["games.csv"](name)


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
        assert "holds the deck" in refusal(f"simulate --deck d.csv --csv {name}", capsys)
    assert "holds the deck" in refusal("play --deck d.json --save d.json", capsys)


@pytest.mark.parametrize("name", SAVERS)
def test_a_read_only_file_is_kept(name):
    Path(name).write_text("mine")
    Path(name).chmod(0o444)
    with pytest.raises(wl.WarlabError, match="read-only"):
        SAVERS[name](name)
    assert Path(name).read_text() == "mine"


@posix
@pytest.mark.parametrize("name", SAVERS)
def test_a_private_file_stays_private(name):
    Path(name).touch(0o600)
    SAVERS[name](name)
    about = Path(name).stat()
    assert about.st_size > 0 and stat.S_IMODE(about.st_mode) == 0o600


def test_a_save_that_is_stopped_leaves_the_old_file_and_no_draft():
    Path("d.csv").write_text("mine")
    with pytest.raises(KeyboardInterrupt), whole_file("d.csv") as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]


@contextmanager
def ordinary_user():
    """Root may enter any folder, so for a moment it gives up its powers.

    It stays root, and so can still read its own files, among which are warlab's.
    """
    if os.geteuid() != 0:
        yield
        return
    if sys.platform != "linux":
        pytest.skip("only on Linux can root give up its powers")
    libc = ctypes.CDLL(None)
    this_thread = (ctypes.c_uint32 * 2)(0x20080522, 0)  # see `man 2 capset`
    powers = (ctypes.c_uint32 * 6)()  # the first number holds those over files that are in use
    assert libc.capget(this_thread, powers) == 0
    assert libc.capset(this_thread, (ctypes.c_uint32 * 6)(0, *powers[1:])) == 0
    try:
        yield
    finally:
        libc.capset(this_thread, powers)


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
