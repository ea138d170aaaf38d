"""Export's downloads, from a mirror of Pyodide on this computer."""

import shutil
import time
from pathlib import Path

import pytest

import warlab as wl
from tests.support.live import pyodide_folder, served
from warlab.publish.site.export import export_site

pytestmark = pytest.mark.exhaustive
BLOCK_PAGE = b"<html>Your school has blocked cdn.example/pyodide/pyodide.asm.wasm</html>"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """An empty cache, and no waiting between attempts. The slow compiling is left out too."""
    monkeypatch.setattr("pooch.os_cache", lambda name: tmp_path / "cache")
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    monkeypatch.setattr("warlab.simulation.fast.wasm.compile_module", lambda: b"")
    return tmp_path / "cache"


@pytest.fixture
def mirror(tmp_path):
    with served(shutil.copytree(Path(pyodide_folder()), tmp_path / "pyodide")) as server:
        yield server


@pytest.fixture
def source(mirror):
    from warlab.publish.live.pyodide_download import PyodideSource

    return PyodideSource(mirror.url)


def test_an_export_survives_two_failures_and_the_next_downloads_nothing(mirror, tmp_path, capsys):
    mirror.failures_to_come = 2
    export_site(tmp_path / "first", live=True, pyodide=mirror.url)
    assert len(mirror.refused) == 2
    assert "Downloading pyodide.asm.wasm" in capsys.readouterr().out

    mirror.requests.clear()
    export_site(tmp_path / "second", live=True, pyodide=mirror.url)
    assert mirror.requests == []
    first, second = (
        {path.name: path.read_bytes() for path in tmp_path.glob(f"{site}/live/pyodide/**/*.*")}
        for site in ("first", "second")
    )
    assert len(first) > 40 and first == second  # so a student's browser can keep them all


@pytest.mark.parametrize(
    "name",
    [
        "pyodide-lock.json",
        "pyodide.mjs",
        "pyodide.asm.mjs",
        "pyodide.asm.wasm",
        "python_stdlib.zip",
    ],
)
def test_a_block_page_is_refused_and_not_cached(name, source, mirror):
    path = mirror.folder / name
    real = path.read_bytes()
    path.write_bytes(BLOCK_PAGE)
    with pytest.raises(wl.WarlabError, match=f"Can't get {name} .* web filter .*/releases"):
        source.read(name)
    path.write_bytes(real)
    assert source.read(name) == real


def test_a_download_that_is_cut_short_is_refused(source, monkeypatch):
    def send_all_but_the_end(handler, file, connection):
        connection.write(file.read()[:-10])

    monkeypatch.setattr("tests.support.live._Handler.copyfile", send_all_but_the_end)
    with pytest.raises(wl.WarlabError, match="cut short"):
        source.read("pyodide.asm.wasm")


def test_a_file_that_was_damaged_in_the_cache_is_downloaded_again(source, cache):
    real = source.read("python_stdlib.zip")
    next(cache.glob("*/python_stdlib.zip")).write_bytes(real[:1000])
    assert source.read("python_stdlib.zip") == real


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("pyodide-lock.json", None, "Can't get pyodide-lock.json.*/releases"),
        ("pyodide-lock.json", lambda lock: lock.replace(b'"3.14.', b'"3.13.'), "another version"),
        ("pyodide.mjs", lambda script: script.replace(b".asm.", b"."), "can't use this"),
        ("numpy-*", None, "Can't get numpy"),
        ("numpy-*", lambda wheel: wheel[:-1], "numpy.* is damaged"),
    ],
)
def test_a_wrong_pyodide_is_named_and_nothing_is_written(name, change, message, mirror, tmp_path):
    (file,) = mirror.folder.glob(name)
    if change:
        file.write_bytes(change(file.read_bytes()))
    else:
        file.unlink()
    with pytest.raises(wl.WarlabError, match=message):
        export_site(tmp_path / "site", live=True, pyodide=mirror.url)
    assert not (tmp_path / "site").exists()

    shutil.copytree(pyodide_folder(), mirror.folder, dirs_exist_ok=True)
    from warlab.publish.live.pyodide_download import PyodideSource

    assert PyodideSource(mirror.url).read_lock_file()  # the wrong one wasn't cached
