"""The fast engine on disk. Most tests compile one tiny function in its place."""

import ast
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import warlab as wl
from tests.support.needs import python

pytest.importorskip("numba")

from warlab.simulation.fast import cache, compiler


def double(number):
    return 2 * number


@pytest.fixture
def compiles(tmp_path, monkeypatch, capsys):
    """A function that starts afresh, as a new process would, and says whether it compiled."""
    user = SimpleNamespace(user_cache_dir=tmp_path / "user")
    monkeypatch.setattr(cache, "FOLDER", tmp_path / "install")
    monkeypatch.setattr(cache, "AppDirs", lambda *_, **__: user)
    monkeypatch.setattr(cache.config, "CACHE_DIR", "")

    def start():
        assert compiler.compiled(double)(21) == 42
        return "Compiling" in capsys.readouterr().err

    return start


def test_it_compiles_once_and_again_after_any_change_of_source(compiles, monkeypatch):
    assert [compiles(), compiles()] == [True, False]
    monkeypatch.setattr(cache, "SOURCE_TEXTS", [*cache.SOURCE_TEXTS[:-1], b"changed"])
    assert [compiles(), compiles()] == [True, False]


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda old: old[:-9], lambda old: old[:500] + b"????" + old[504:]]
)
def test_a_damaged_file_is_renewed(compiles, tmp_path, damage):
    compiles()
    [path] = tmp_path.rglob("*.gz")
    path.write_bytes(damage(path.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def test_no_notice_is_printed_when_a_program_runs_the_notebook(compiles, monkeypatch, tmp_path):
    monkeypatch.setattr(cache, "is_headless", lambda: True)
    assert not compiles() and list(tmp_path.rglob("*.gz"))


def test_the_users_own_folder_serves_where_the_install_cannot_be_written(compiles, tmp_path):
    (tmp_path / "install").write_text("No folder can be made in a file, even by root.")
    assert [compiles(), compiles()] == [True, False]
    assert len(list(tmp_path.glob("user/*.gz"))) == 1


def test_it_works_on_a_full_disk_and_reads_what_it_could_not_write(compiles, monkeypatch):
    def refuse(*_):
        raise OSError("Disk quota exceeded")

    with monkeypatch.context() as full:
        full.setattr(Path, "write_bytes", refuse)
        assert [compiles(), compiles()] == [True, True]
    assert compiles()
    monkeypatch.setattr(Path, "write_bytes", refuse)
    assert not compiles()


@pytest.mark.parametrize(
    ("holder", "part"),
    [
        (cache.compiler.CompileResult, "_reduce"),
        (cache.compiler.CompileResult, "_rebuild"),
        (cache, "AppDirs"),
    ],
)
def test_a_numba_whose_private_parts_have_changed_compiles_each_time(
    compiles, monkeypatch, holder, part
):
    monkeypatch.setattr(holder, part, None)
    assert [compiles(), compiles()] == [True, True]


@pytest.mark.exhaustive
def test_such_a_numba_still_plays_the_same_games(tmp_path):
    code = """import sys, numba, warlab
sys.modules["numba.misc.appdirs"] = None
del numba.core.cpu._options_mixin._nrt
print(warlab.simulate(games=99, seed=1).score)
assert warlab.simulation.seeded_games._find_engine()[0], "the fast engine stood aside"
"""
    printed, _ = python(code, NUMBA_CACHE_DIR=str(tmp_path))
    assert printed == f"{wl.simulate(games=99, seed=1).score}\n"
    assert list(tmp_path.iterdir()) == []


def test_the_key_covers_every_file_that_compiled_code_imports():
    package = cache.FOLDER.parents[2]
    sources = [path.read_text(encoding="utf-8") for path in cache.FOLDER.glob("*.py")]
    compiled = [source for source in sources if "\n@inlined" in source]
    assert len(compiled) >= 4
    for source in compiled:
        for node in ast.parse(source).body:
            if isinstance(node, ast.ImportFrom) and node.module.startswith("warlab"):
                module = package.joinpath(*node.module.split("."))
                files = [module / name.name for name in node.names] if module.is_dir() else [module]
                assert {file.with_suffix(".py") for file in files} <= set(cache.SOURCE_FILES)


@pytest.mark.exhaustive
def test_the_teacher_compiles_once_for_everyone_and_an_upgrade_is_noticed(tmp_path, monkeypatch):
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(cache.FOLDER.parents[1], tmp_path / "warlab", ignore=ignore)
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)

    def run(user, code):
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / user))
        command = [sys.executable, "-c", f"import warlab as wl; {code}"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)

    run(
        "teacher",
        "from warlab.simulation.seeded_games import compile_fast_engine; compile_fast_engine()",
    )
    lesson = "[(wl.tally(p, games=9), wl.simulate(p, games=9).dealt_ranks()) for p in wl.PRESETS]"
    assert run("student", lesson).stderr == ""

    scores = "print(wl.simulate(games=9, seed=1).score)"
    before = run("student", scores).stdout
    common = tmp_path / "warlab/simulation/fast/common.py"
    common.write_text(common.read_text("utf-8").replace("uint64(31)", "uint64(32)"), "utf-8")
    assert run("student", scores).stdout != before
