import hashlib
import json
import shutil

import pytest

from warlab.files.package_data import shipped_folder
from warlab.publish.lab import folder


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    """A function that gives warlab newer lessons and solutions."""
    for name in ("notebooks", "data"):
        shutil.copytree(shipped_folder(name), tmp_path / "package" / name)
    monkeypatch.setattr(folder, "shipped_folder", lambda name: tmp_path / "package" / name)
    return lambda: [path.write_text("newer") for path in tmp_path.glob("package/**/*.ipynb")]


def test_an_upgrade_renews_untouched_lessons_and_never_an_edited_one(tmp_path, upgrade, capsys):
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
    assert (edited.read_text(), untouched.read_text()) == ("my work", "newer")
    assert len(list(work.glob("solutions/*.ipynb"))) == len(folder.lessons())

    (work / folder.LEDGER).write_text("damaged")
    folder.copy_lessons(work)
    assert edited.read_text() == "my work"


def test_untouched_solutions_are_renewed_unasked_and_deleted_ones_stay_away(tmp_path, upgrade):
    folder.copy_lessons(tmp_path / "work", solutions=True)
    deleted, untouched, *_ = sorted(tmp_path.glob("work/solutions/*.ipynb"))
    deleted.unlink()
    upgrade()
    folder.copy_lessons(tmp_path / "work")
    assert untouched.read_text() == "newer" and not deleted.exists()


@pytest.mark.parametrize("index", ["index.ipynb", "Index.ipynb"])
def test_a_course_with_a_front_page_keeps_her_choice_of_lessons(index, tmp_path, upgrade, capsys):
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
    assert chosen.read_text() == "newer" and not (work / "data/deck.mat").exists()
    assert f"--LabApp.default_url=/lab/tree/{index}" in folder._lab_flags(work, 8888, False)


def test_a_lesson_that_version_1_0_copied_from_a_windows_clone_is_renewed(tmp_path):
    lesson, old = folder.lessons()[0], b"{\r\n}"
    (tmp_path / lesson.name).write_bytes(old)
    listed = {lesson.name: hashlib.sha256(old).hexdigest()}
    (tmp_path / folder.LEDGER).write_text(json.dumps(listed))
    assert folder.copy_lessons(tmp_path) == []
    assert (tmp_path / lesson.name).read_bytes() == lesson.read_bytes()
