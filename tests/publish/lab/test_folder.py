import hashlib
import json
import shutil

import nbformat
import pytest

from warlab.files.package_data import shipped_folder
from warlab.publish.lab import folder, server

NEWER = '{\n "cells": []\n}\n'


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    """A function that gives warlab newer lessons and solutions."""
    for name in ("notebooks", "data"):
        shutil.copytree(shipped_folder(name), tmp_path / "package" / name)
    monkeypatch.setattr(folder, "shipped_folder", lambda name: tmp_path / "package" / name)
    return lambda: [path.write_text(NEWER) for path in tmp_path.glob("package/**/*.ipynb")]


def test_an_upgrade_updates_untouched_lessons_and_never_an_edited_one(tmp_path, upgrade, capsys):
    work = tmp_path / "Zoë's lessons"
    assert folder.copy_lessons(work) == []
    edited, untouched, deleted, *rest = sorted(work.glob("*.ipynb"))
    assert rest and capsys.readouterr().out == "" and not (work / "solutions").exists()

    edited.write_text("my work")
    deleted.unlink()
    assert folder.copy_lessons(work) == [] and deleted.exists()
    assert capsys.readouterr().out.startswith(f"Put back {deleted.name}.\n")
    upgrade()
    assert folder.copy_lessons(work, solutions=True) == [edited.name]
    assert (edited.read_text(), untouched.read_text()) == ("my work", NEWER)
    assert len(list(work.glob("solutions/*.ipynb"))) == len(folder.lessons())

    (work / folder.COPIES_RECORD).write_text("damaged")
    folder.copy_lessons(work)
    assert edited.read_text() == "my work"


def test_untouched_solutions_are_updated_unasked_and_deleted_ones_stay_away(tmp_path, upgrade):
    folder.copy_lessons(tmp_path / "work", solutions=True)
    deleted, untouched, *_ = sorted(tmp_path.glob("work/solutions/*.ipynb"))
    deleted.unlink()
    upgrade()
    folder.copy_lessons(tmp_path / "work")
    assert untouched.read_text() == NEWER and not deleted.exists()


@pytest.mark.parametrize("index", ["index.ipynb", "Index.ipynb"])
def test_a_course_with_a_front_page_keeps_the_teachers_choice_of_lessons(
    index, tmp_path, upgrade, capsys
):
    work = tmp_path / "work"
    folder.copy_lessons(work)
    chosen, *others = sorted(work.glob("*.ipynb"))
    for path in [*others, work / "data/deck.mat"]:
        path.unlink()
    (work / index).write_text("{}")
    upgrade()
    assert folder.copy_lessons(work, solutions=True) == [] and capsys.readouterr().out == ""
    names = {path.relative_to(work).as_posix() for path in work.rglob("*.ipynb")}
    assert names == {index, chosen.name, f"solutions/{chosen.name}"}
    assert chosen.read_text() == NEWER and not (work / "data/deck.mat").exists()
    assert f"--LabApp.default_url=/lab/tree/{index}" in server._lab_flags(work, 8888, False)


def test_a_lesson_that_version_1_0_copied_from_a_windows_clone_is_updated(tmp_path):
    lesson, old = folder.lesson(1), b"{\r\n}"
    (tmp_path / lesson.name).write_bytes(old)
    listed = {lesson.name: hashlib.sha256(old).hexdigest()}
    (tmp_path / folder.COPIES_RECORD).write_text(json.dumps(listed))
    assert folder.copy_lessons(tmp_path) == []
    assert (tmp_path / lesson.name).read_bytes() != old


def test_a_fresh_copy_does_not_look_as_if_it_had_been_run(tmp_path):
    folder.copy_lessons(tmp_path, solutions=True)
    for lesson in folder.lessons():
        shipped, copy = (nbformat.read(path, 4) for path in (lesson, tmp_path / lesson.name))
        nbformat.validate(copy)
        assert [(c.id, c.source) for c in copy.cells] == [(c.id, c.source) for c in shipped.cells]
        for cell in copy.cells:
            assert not (cell.get("outputs") or cell.get("execution_count"))
            assert "warlab" not in cell.metadata
        solution = f"solutions/{lesson.name}"
        assert (tmp_path / solution).read_bytes() == (lesson.parent / solution).read_bytes()


def test_the_lab_opens_lesson_1(tmp_path):
    flags = server._lab_flags(tmp_path, 8888, False)
    assert "--LabApp.default_url=/lab/tree/01_the_classroom_game.ipynb" in flags


def test_all_sample_data_is_handed_out_but_nothing_that_was_saved_beside_it(tmp_path, upgrade):
    assert sorted(path.name for path in shipped_folder("data").iterdir()) == folder.SAMPLE_DATA
    before = folder.built_in_course()
    (tmp_path / "package/data/class_list.csv").write_text("Ana")
    (tmp_path / "package/notebooks/01_answers.ipynb").write_text("{}")
    assert folder.built_in_course() == before
