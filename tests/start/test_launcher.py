"""What start.py decides. Its steps are noted here, and test_installing.py really runs them."""

import os
import subprocess
import sys
import venv
from pathlib import Path
from types import SimpleNamespace

import pytest

from scripts import launcher

START = Path(__file__).parents[2] / "start.py"
PYPROJECT = """
build-system.requires = ["builder"]
project.dependencies = ["numbers"]
project.optional-dependencies = { test = ["tester"], web = ["lite"] }
"""
OFFLINE = (
    "WARNING: Retrying after connection broken by 'NewConnectionError'\nNo matching distribution"
)
REAL_STEP = launcher.Environment.run_step
FIRST_INSTALL = ["venv", "builder numbers", "warlab"]


@pytest.fixture
def project(tmp_path, monkeypatch):
    """An empty project. `start(*words)` returns the steps taken, and notes the command run."""
    project = SimpleNamespace(folder=tmp_path / "project", failure=None, steps=[])

    def run_step(environment, python, words):
        if words[0] == "venv":
            venv.create(environment.folder, clear=True, symlinks=os.name != "nt")
            project.steps.append("venv")
        elif project.failure:
            raise project.failure
        elif "--no-index" in words:
            project.steps.append("warlab")
        else:
            project.steps.append(" ".join(words[words.index("--prefer-binary") + 1 :]))

    def run_module(environment, words):
        project.command, project.environment = words, environment.folder
        return 0

    def start(*words, code=0):
        project.steps = []
        assert launcher.main(list(words)) == code
        return project.steps

    project.start = start
    (project.folder / "warlab").mkdir(parents=True)
    (project.folder / "pyproject.toml").write_text(PYPROJECT)
    monkeypatch.setattr(launcher, "PROJECT", project.folder)
    monkeypatch.setattr(launcher.Environment, "run_step", run_step)
    monkeypatch.setattr(launcher.Environment, "run_module", run_module)
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.chdir(tmp_path)
    return project


def test_only_the_first_start_installs(project):
    assert project.start() == FIRST_INSTALL
    assert project.start() == []


@pytest.mark.parametrize(
    ("words", "command"),
    [
        ("", "lab"),
        ("--port 9000", "lab --port 9000"),
        ("--help", "--help"),
        ("play --seed 7", "play --seed 7"),
    ],
)
def test_words_go_to_the_command(project, words, command):
    project.start(*words.split())
    assert project.command == ["warlab", *command.split()]


def test_the_lessons_are_beside_start_py_from_any_folder(project, tmp_path):
    project.start("lab")
    assert os.environ.pop("WARLAB_LESSONS") == str(project.folder / "warlab-lessons")
    (tmp_path / "warlab-lessons").mkdir()  # somebody has worked here already
    project.start("lab")
    assert "WARLAB_LESSONS" not in os.environ


def test_a_command_installs_the_extra_that_it_needs(project):
    assert project.start("export", "site") == FIRST_INSTALL
    assert project.start("export", "site", "--live") == ["builder numbers lite"]
    assert project.start("test") == ["builder numbers tester"]
    assert os.environ["PYTHONPATH"] == str(project.folder) and "WARLAB_LESSONS" not in os.environ
    assert project.start("export", "--live", "site") == []


@pytest.mark.parametrize(
    ("changed", "steps"),
    [
        ("warlab/cards.py", ["warlab"]),
        ("notebooks/01.ipynb", ["warlab"]),
        ("data/deck.csv", ["warlab"]),
        ("warlab/__pycache__/cards.pyc", []),
        ("notebooks/.ipynb_checkpoints/01.ipynb", []),
    ],
)
def test_changed_source_is_installed_again(project, changed, steps):
    path = project.folder / changed
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("old")
    project.start()
    path.write_text("new")
    assert project.start() == steps


def test_changed_requirements_are_installed(project):
    project.start()
    (project.folder / "pyproject.toml").write_text(PYPROJECT.replace("numbers", "numbers>=2"))
    assert project.start() == ["builder numbers>=2", "warlab"]


def test_an_environment_for_another_python_or_for_none_is_made_anew(project):
    project.start()
    settings = project.environment / "pyvenv.cfg"
    settings.write_text(settings.read_text().replace("version = 3.", "version = 2."))
    assert project.start() == FIRST_INSTALL
    launcher.Environment(project.environment).python.unlink()
    assert project.start() == FIRST_INSTALL


@pytest.mark.parametrize(
    ("printed", "steps_afterwards"),
    [("Collecting tester", []), ("Installing collected packages: tester", FIRST_INSTALL)],
)
def test_only_a_half_unpacked_install_is_begun_again(project, printed, steps_afterwards):
    project.start()
    environment = launcher.Environment(project.environment)
    with pytest.raises(launcher.StepError, match=printed):
        REAL_STEP(environment, sys.executable, ["timeit", "-s", f"print({printed!r}); 1 / 0"])
    assert project.start() == steps_afterwards


def test_after_ctrl_c_the_same_command_finishes_the_install(project, capsys):
    project.failure = KeyboardInterrupt()
    project.start(code=130)
    assert "same command again" in capsys.readouterr().err
    project.failure = None
    assert project.start() == FIRST_INSTALL


@pytest.mark.parametrize(
    ("printed", "advice"),
    [
        (OFFLINE, "check the connection"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("OSError: [Errno 122] Disk quota exceeded", "disk is full"),
        ("[Errno 2] No such file\nHINT: ... does not have Windows Long Path support", "too long"),
        ("OSError: [WinError 5] Access is denied", "other windows"),
        ("not created successfully because ensurepip is not\navailable", "python3-venv"),
        ("connection broken by 'SSLError([SSL: CERTIFICATE_VERIFY_FAILED]", "certificate"),
        ("ERROR: No matching distribution found for numba>=0.60", "this Python"),
        ("error: Microsoft Visual C++ 14.0 is required\nFailed to build numba", "this Python"),
        ("Something new", "lines above say why"),
    ],
)
def test_the_advice_fits_the_failure(project, capsys, printed, advice):
    project.failure = launcher.StepError(printed)
    project.start(code=1)
    said = capsys.readouterr().err
    assert advice in said and ("connection" in said) == (printed == OFFLINE)


def test_on_windows_a_deep_project_gets_its_environment_in_the_home_folder(tmp_path, monkeypatch):
    deep = tmp_path / "OneDrive - A School With a Very Long Name/Documents/Year 1/Programming"
    monkeypatch.setattr(launcher, "PROJECT", deep)
    monkeypatch.setattr(launcher, "WINDOWS", True)
    assert launcher.environment_folder().parent == Path.home() / ".warlab"
    (deep / ".warlab-env").mkdir(parents=True)
    (deep / ".warlab-env/installed").touch()  # it did fit, on this computer
    assert launcher.environment_folder() == deep / ".warlab-env"


@pytest.mark.parametrize(("version", "is_told_to_try_python3"), [((2, 7), True), ((3, 9), False)])
def test_an_old_python_gets_a_plain_message(version, is_told_to_try_python3):
    code = f"import sys, runpy; sys.version_info = {version}; runpy.run_path({str(START)!r})"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 1 and done.stderr.startswith("warlab needs Python 3.11 or newer")
    assert ("python3 start.py" in done.stderr) == is_told_to_try_python3


def test_the_quick_run_leaves_out_notebooks_and_slow_tests():
    command = launcher.pytest_command(["-q", "--quick"])
    assert command[-4:] == ["-q", "--deselect=notebooks", "-m", "not slow and not exhaustive"]
    assert "-m" not in launcher.pytest_command(["-q"])
