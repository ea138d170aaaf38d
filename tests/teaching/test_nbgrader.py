"""The teacher's guide's recipe for marking, as it is written there, in the real nbgrader."""

import csv
import inspect
import os
import re
import subprocess
from pathlib import Path

import nbformat
import pytest

from tests.support import own_course, programs
from tests.support.needs import program
from tests.support.programs import edited

GUIDE = Path(__file__).parents[2] / "docs" / "marking.md"
SUBMISSIONS = {
    "right": (),
    "wrong": ("table1 + table2", "table2 + table1"),
    "endless": ("while len(pile1) > 0 and len(pile2) > 0:", "while True: pass\n    while True:"),
}


def cell(source, name, points=None):
    """An answer cell or, with points, a test cell."""
    is_test = points is not None
    tags = {"grade_id": name, "grade": is_test, "locked": is_test, "solution": not is_test}
    tags |= {"schema_version": 3, "task": False} | ({"points": points} if is_test else {})
    return nbformat.v4.new_code_cell(source, metadata={"nbgrader": tags})


COUNTING = {"right": "return ranks.count(14)", "wrong": "return 0", "endless": "while True: pass"}


def save(folder, my_war, counting, tests):
    answers = inspect.getsource(programs.who_won) + inspect.getsource(my_war)
    count_aces = f"def count_aces(ranks):\n    {counting}"
    cells = [cell(answers.replace("popping", "my_war") + count_aces, "answers")]
    cells += [cell(tests[0], "game", points=5), cell(tests[1], "exercise", points=1)]
    cells += [cell(tests[2], "own", points=10)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    folder.mkdir(parents=True)
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "war.ipynb")


@pytest.mark.exhaustive
def test_nbgrader_gives_the_right_marks(tmp_path):
    nbgrader = program("nbgrader")
    recipe = GUIDE.read_text(encoding="utf-8").split("## Marking")[1].split("\n## ")[0]
    *tests, commands = re.findall(r"```\w+\n(.*?)```", recipe, re.DOTALL)
    save(tmp_path / "source" / "war", programs.popping, COUNTING["right"], tests)
    (tmp_path / "source/war/our_checks.py").write_text(own_course.CHECKS)
    for name, changes in SUBMISSIONS.items():
        my_war = edited(programs.popping, *changes)
        save(tmp_path / "submitted" / name / "war", my_war, COUNTING[name], tests)
    (tmp_path / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'cards'")

    env = os.environ | {
        f"JUPYTER_{n}_DIR": str(tmp_path / n) for n in ("CONFIG", "DATA", "RUNTIME")
    }
    for command in commands.splitlines():
        subprocess.run([nbgrader, *command.split()[1:]], cwd=tmp_path, env=env, check=True)
    rows = csv.DictReader((tmp_path / "grades.csv").read_text().splitlines())
    marks = {row["student_id"]: float(row["score"]) for row in rows}
    assert marks == {"right": 16, "wrong": 1, "endless": 1}
    marked = tmp_path / "autograded" / "endless" / "war" / "war.ipynb"
    assert "Your function never finished." in marked.read_text(encoding="utf-8")
    marked = tmp_path / "autograded" / "wrong" / "war" / "war.ipynb"
    assert "An ace is 14. Count every one." in marked.read_text(encoding="utf-8")
