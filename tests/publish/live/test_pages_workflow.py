"""The GitHub Actions workflow that publishes the live site, as far as it can run without GitHub."""

import shutil
import subprocess

import nbformat
import pytest
import yaml
from nbformat.v4 import new_markdown_cell, new_notebook

from tests.support.live import PROJECT, pyodide_folder
from tests.support.needs import program

pytestmark = [pytest.mark.exhaustive, pytest.mark.timeout(1200)]
WORKFLOW = PROJECT / ".github/workflows/pages.yml"


def test_actionlint_accepts_the_workflow():
    subprocess.run([program("actionlint"), WORKFLOW], check=True)


def run_build_job(fork):
    """Run the job's commands with GitHub's shell, and return the folder that it would upload."""
    steps = yaml.safe_load(WORKFLOW.read_text("utf-8"))["jobs"]["build"]["steps"]
    (upload,) = [step for step in steps if "upload-pages-artifact" in step.get("uses", "")]
    site = fork / upload["with"]["path"]
    shutil.rmtree(site, ignore_errors=True)  # each run on GitHub starts from a fresh checkout
    for step in steps:
        if "run" in step:
            subprocess.run([program("bash"), "-e", "-c", step["run"]], cwd=fork, check=True)
    return site


def test_a_fork_publishes_our_lessons_or_the_teachers_own_course(tmp_path):
    pyodide_folder()  # the workflow reads the same environment variable
    fork = tmp_path / "fork"
    subprocess.run(["git", "clone", "-q", PROJECT, fork], check=True)
    site = run_build_job(fork)
    assert "01_the_classroom_game.ipynb" in (site / "index.html").read_text("utf-8")
    assert list(site.glob("live/pyodide/warlab-*.whl"))

    course = fork / "my-course"
    course.mkdir()
    for name, title in {"index": "Our course", "aces": "Aces", "draft": "Unlisted"}.items():
        notebook = new_notebook(cells=[new_markdown_cell(f"# {title}")])
        nbformat.write(notebook, course / f"{name}.ipynb")
    (course / "publish.txt").write_text("index.ipynb\naces.ipynb\n")
    site = run_build_job(fork)
    assert "Our course" in (site / "index.html").read_text("utf-8")
    assert {path.name for path in site.glob("live/files/*")} == {"index.ipynb", "aces.ipynb"}
