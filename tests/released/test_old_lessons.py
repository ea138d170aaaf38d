"""Notebooks that are in students' and teachers' folders must go on working.

lessons_1_0.json holds the code cells of the lessons and the solutions of version 1.0, as first
released. Each solutions_COMMIT.json holds the code cells of the solutions of a later release.
"""

import hashlib
import json
from pathlib import Path

import nbformat
import pytest

from tests.support.cells import reports_from
from warlab.publish.lab.folder import copy_lessons

RELEASED = json.loads((Path(__file__).parent / "lessons_1_0.json").read_text())
LATER = [
    pytest.param(cells, id=f"{path.stem}-{name[:2]}")
    for path in sorted(Path(__file__).parent.glob("solutions_*.json"))
    for name, cells in json.loads(path.read_text()).items()
]
NAMES = [name for name in RELEASED if not name.startswith("solutions/")]
SLOW = [pytest.param(name, marks=pytest.mark.exhaustive) for name in NAMES[1:]]


@pytest.mark.slow
@pytest.mark.parametrize("name", [NAMES[0], *SLOW])
def test_a_released_lesson_runs_and_its_solutions_are_still_right(name):
    untouched, solved = reports_from(RELEASED[name]), reports_from(RELEASED[f"solutions/{name}"])
    if name.startswith("05"):  # it checks a game that is wrong on purpose
        assert not untouched.pop(1).passed and not solved.pop(1).passed
    assert [report.tried for report in untouched] == [False] * 4
    assert [report.passed for report in solved] == [True] * 4


@pytest.mark.exhaustive
@pytest.mark.parametrize("cells", LATER)
def test_a_later_releases_lesson_runs_and_its_solutions_are_still_right(cells):
    code = "".join(cells)
    exercises = code.count("wl.check(") + code.count("wl.check_game(my_war)")
    assert sum(report.passed for report in reports_from(cells)) == exercises


def test_a_released_folder_is_renewed_and_its_edited_lesson_is_kept(tmp_path):
    ledger = {}
    for name in NAMES:
        cells = [nbformat.v4.new_code_cell(source) for source in RELEASED[name]]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / name)
        ledger[name] = hashlib.sha256((tmp_path / name).read_bytes()).hexdigest()
    (tmp_path / ".warlab-copies.json").write_text(json.dumps(ledger))
    edited = (tmp_path / NAMES[0]).read_text().replace("fifth_card = ...", "fifth_card = deck[4]")
    (tmp_path / NAMES[0]).write_text(edited)

    assert copy_lessons(tmp_path) == [NAMES[0]]
    assert (tmp_path / NAMES[0]).read_text() == edited
    assert {path.name for path in tmp_path.glob("*.ipynb")} >= set(NAMES)
    assert "wl.watch" in (tmp_path / NAMES[1]).read_text()
