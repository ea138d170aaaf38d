"""start.py with the real pip. Most of these use a tiny project, so that they take seconds."""

import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = [pytest.mark.exhaustive, pytest.mark.timeout(1200)]

PROJECT = Path(__file__).parents[2]
RELEASE = "3d52f38"
TINY = """
build-system = { requires = ["hatchling"], build-backend = "hatchling.build" }
project = { name = "warlab", version = "1", dependencies = [] }
"""


def begin(project, *words, **settings):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    command = [sys.executable, "start.py", *words]
    return subprocess.Popen(command, cwd=project, env=env | settings, **pipes)


def finish(process):
    printed, notes = process.communicate()
    assert process.returncode == 0, notes
    return printed


def pip_settings(index):
    """These make pip ask a socket of the test's own for its packages."""
    address = f"http://127.0.0.1:{index.getsockname()[1]}"
    nothing_else = {"PIP_CONFIG_FILE": os.devnull, "PIP_EXTRA_INDEX_URL": "", "PIP_FIND_LINKS": ""}
    return {"PIP_INDEX_URL": address, "PIP_RETRIES": "1", **nothing_else}


@pytest.fixture
def offline():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        yield pip_settings(deaf)


@pytest.fixture
def tiny(tmp_path):
    project = tmp_path / "José Díaz"
    shutil.copytree(PROJECT / "scripts", project / "scripts")
    shutil.copy(PROJECT / "start.py", project)
    (project / "pyproject.toml").write_text(TINY)
    (project / "warlab").mkdir()
    (project / "warlab/__init__.py").touch()
    (project / "warlab/__main__.py").write_text("import numbers, random; print(__file__)")
    return project


def test_two_starts_at_once_and_then_a_pull_with_no_network(tiny, offline):
    for name in ("random", "numbers", "warlab", "string", "pip", "venv"):
        (tiny / f"{name}.py").write_text("raise SystemExit('this is my homework')")
    starts = [begin(tiny, "play"), begin(tiny, "play")]
    said = [start.communicate() for start in starts]
    assert all("site-packages" in printed for printed, _ in said), said
    assert sum("Installing warlab" in notes for _, notes in said) == 1
    assert not list(tiny.rglob("*warlab*.pth"))  # iCloud hides those, and Windows misreads them

    (tiny / "warlab/__main__.py").write_text("print('newer')")
    assert finish(begin(tiny, "play", **offline)) == "newer\n"


def test_no_network_is_called_by_its_name(tiny, offline):
    assert "check the connection" in begin(tiny, **offline).communicate()[1]


def test_a_start_after_a_kill_waits_for_the_pip_that_was_left(tiny):
    with socket.create_server(("127.0.0.1", 0)) as slow_index:
        with begin(tiny, "play", **pip_settings(slow_index)) as first:
            pips_request, _ = slow_index.accept()
            first.kill()
        with pips_request:
            second = begin(tiny, "play")
            assert second.stderr.readline().startswith("Waiting for an install")
    assert "site-packages" in finish(second)


def sources(notebook):
    return [cell["source"] for cell in json.loads(notebook.read_bytes())["cells"]]


def test_a_release_and_its_lessons_are_upgraded_in_place(tmp_path):
    def git(*words):
        return subprocess.run(["git", *words], cwd=tmp_path, capture_output=True, text=True)

    git("clone", str(PROJECT), ".")
    newest = git("rev-parse", "HEAD").stdout.strip()
    if git("checkout", RELEASE).returncode:
        pytest.skip("needs a clone with its history")
    finish(begin(tmp_path, "lab", "--copy-only"))
    edited, untouched, *_ = sorted(tmp_path.glob("warlab-lessons/*.ipynb"))
    edited.write_text("my work")
    (tmp_path / ".warlab-env/my own package").touch()

    git("checkout", newest)
    assert "1,000 games" in finish(begin(tmp_path, "simulate", "--games", "1000"))
    finish(begin(tmp_path, "--copy-only"))
    assert edited.read_text() == "my work"
    assert sources(untouched) == sources(tmp_path / "notebooks" / untouched.name)
    assert (tmp_path / ".warlab-env/my own package").exists()
    assert not list(tmp_path.glob(".warlab-env/**/*warlab*.pth"))
