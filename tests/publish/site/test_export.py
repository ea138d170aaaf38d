"""Writing a site over an older one. What may be published is in test_publish_list.py."""

import json
import shutil
import subprocess
import sys

import pytest

import warlab as wl
from tests.support.notebook_files import files_in, notebook
from tests.support.own_course import list_everything
from warlab.cli import main
from warlab.publish.lab.folder import copy_lessons, lesson
from warlab.publish.site import export as site
from warlab.publish.site.export import export_site
from warlab.publish.site.publish_list import SITE_RECORD
from warlab.publish.written_files import WrittenFiles
from warlab.views.web.viewer import GENERATOR

HIDDEN = [".nojekyll", SITE_RECORD, site.COURSE_KIND_FILE]


def export_all(out, source, **options):
    """Export with everything in the folder listed."""
    list_everything(source)
    return export_site(out, source=source, **options)


@pytest.fixture
def mine(tmp_path):
    """A teacher's own folder, with two lessons."""
    folder = tmp_path / "Zoë's course"
    folder.mkdir()
    (folder / "a.ipynb").write_bytes(notebook("# First"))
    (folder / "b.ipynb").write_bytes(notebook("# Second"))
    return folder


@pytest.fixture
def out(tmp_path):
    return tmp_path / "site"


def test_data_files_are_published_and_everything_public_is_named(mine, out, capsys):
    (mine / "data").mkdir()
    (mine / "data/7B.csv").write_text("14,10")
    list_everything(mine)
    assert main(["export", str(out), "--from", str(mine)]) == 0
    names = {path.relative_to(out).as_posix() for path in files_in(out)}
    assert names == {"index.html", "a.html", "b.html", "data/7B.csv", *HIDDEN}
    assert capsys.readouterr().out.startswith(
        "Whoever can open the site can read:\n  a.ipynb\n  b.ipynb\n  data/7B.csv\nWrote 2 lessons"
    )


@pytest.mark.parametrize(
    "damaged", [b"", b"\xff\x00", b"[]", b'{"cells": [1]}', notebook("x")[:-9]]
)
def test_a_damaged_notebook_is_named_and_the_old_site_is_left_whole(mine, out, damaged):
    export_all(out, mine)
    before = files_in(out)
    (mine / "a.ipynb").write_bytes(notebook("# Changed"))
    (mine / "b.ipynb").write_bytes(damaged)
    with pytest.raises(wl.WarlabError, match=r"Can't read the notebook b\.ipynb"):
        export_all(out, mine)
    assert files_in(out) == before


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["site", "--from", "nowhere"], 'no folder "nowhere"'),
        (["site", "--from", "empty"], 'no notebook in "empty"'),
        (["empty", "--from", "empty"], "a folder of its own"),
        ([".", "--from", "empty"], "without your notebooks' folder inside it"),
        (["site", "--pyodide", "empty"], "Add --live"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(words, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    assert main(["export", *words]) == 2
    assert message in capsys.readouterr().err and files_in(tmp_path) == {}


def test_a_second_export_keeps_edited_pages_and_updates_the_rest(mine, out, capsys):
    (mine / "c.ipynb").write_bytes(notebook("# Third"))
    index, edited, untouched, dropped = export_all(out, mine)
    edited.write_bytes(by_hand := edited.read_bytes() + b"Homework: page 5")
    untouched.write_bytes(untouched.read_bytes().replace(b"\n", b"\r\n"))  # as git does
    (mine / "c.ipynb").unlink()
    for title in ("New", "Newer"):
        for name in ("a.ipynb", "b.ipynb"):
            (mine / name).write_bytes(notebook(f"# {title}"))
        export_all(out, mine)
        assert (
            edited.read_bytes() == by_hand and f">{title}</h1>".encode() in untouched.read_bytes()
        )
        assert capsys.readouterr().out.count("Kept your edited") == 1
    assert not dropped.exists() and b"Third" not in index.read_bytes()


def test_pages_with_no_record_as_the_first_release_wrote_them_are_backed_up(mine, out, capsys):
    out.mkdir()
    (out / "a.html").write_text(by_hand := f"{GENERATOR} Homework: page 5")
    export_all(out, mine)
    assert (out.parent / "site-before-export/a.html").read_text() == by_hand
    assert not any(b"Homework" in data for data in files_in(out).values())
    assert b">First</h1>" in (out / "a.html").read_bytes()
    assert "before-export" in capsys.readouterr().out


def test_a_site_that_lost_its_record_does_not_keep_a_withdrawn_lesson(mine, out):
    export_all(out, mine)
    (out / SITE_RECORD).unlink()
    (mine / "b.ipynb").unlink()
    with pytest.raises(wl.WarlabError, match=r"would be public: b\.html\."):
        export_all(out, mine)
    (out / "b.html").unlink()
    export_all(out, mine)
    assert not any(b"Second" in data for data in files_in(out).values())


def test_a_backup_that_version_1_1_left_in_the_site_is_pointed_out(mine, out):
    export_all(out, mine)
    (out / "CNAME").write_text("the teacher's own file, which may stay")
    (out / "before-export").mkdir()
    (out / "before-export/key.html").write_text("answers")
    with pytest.raises(wl.WarlabError, match=r"would be public: before-export/key\.html\."):
        export_all(out, mine)


def test_a_sub_folder_with_private_files_does_not_become_the_site(mine):
    list_everything(mine)
    (mine / "class").mkdir()
    (mine / "class/grades.csv").write_text("Ana,3")
    with pytest.raises(wl.WarlabError, match=r"would be public: grades\.csv\."):
        export_site(mine / "class", source=mine)


def test_an_edited_page_does_not_keep_naming_a_withdrawn_lesson(mine, out):
    index = export_all(out, mine)[0]
    index.write_bytes(index.read_bytes() + b"Homework: page 5")
    (mine / "b.ipynb").unlink()
    before = files_in(out)
    with pytest.raises(wl.WarlabError, match=r"index\.html, and it still links to b\.html"):
        export_all(out, mine)
    assert files_in(out) == before


def test_a_page_that_warlab_did_not_make_is_never_replaced(mine, out):
    out.mkdir()
    (out / "index.html").write_text("the school's home page")
    with pytest.raises(wl.WarlabError, match="didn't make it"):
        export_all(out, mine)
    assert list(files_in(out).values()) == [b"the school's home page"]


def test_an_export_that_was_cut_off_can_be_finished(mine, out, capsys):
    export_all(out, mine)
    (out / "b.html").unlink()
    (out / "b.html").mkdir()  # so that writing it fails, after a.html
    (mine / "a.ipynb").write_bytes(notebook("# New"))
    with pytest.raises(wl.WarlabError, match=r"b\.html"):
        export_all(out, mine)
    (out / "b.html").rmdir()
    (mine / "a.ipynb").write_bytes(notebook("# Newer"))
    export_all(out, mine)
    assert b">Newer</h1>" in (out / "a.html").read_bytes() and "Kept" not in capsys.readouterr().out


def test_forgetting_live_does_not_take_the_students_lessons_away(mine, out):
    (out / "live").mkdir(parents=True)
    (out / site.LIVE_SITE_FILE).touch()
    with pytest.raises(wl.WarlabError, match="Add --live"):
        export_all(out, mine)


def test_a_name_that_jupyterlite_cannot_open_is_refused(mine, out):
    (mine / "b.ipynb").rename(mine / "Lesson #2.ipynb")
    with pytest.raises(wl.WarlabError, match="Rename Lesson #2"):
        export_all(out, mine, live=True, pyodide=str(mine))


@pytest.mark.slow
@pytest.mark.parametrize("by_version_1_0", [False, True])
@pytest.mark.parametrize("only_reworded", [False, True])
def test_forgetting_from_does_not_replace_a_teachers_course(
    by_version_1_0, only_reworded, mine, out
):
    if only_reworded:
        shutil.rmtree(mine)
        copy_lessons(mine)
    export_all(out, mine)
    if by_version_1_0:
        (out / site.COURSE_KIND_FILE).unlink()
    before = files_in(out)
    with pytest.raises(wl.WarlabError, match="Add --from"):
        export_site(out)
    assert files_in(out) == before


@pytest.mark.slow
def test_the_built_in_site_from_version_1_0_is_updated(out):
    pages = ["index.html", *(f"{lesson(number).stem}.html" for number in range(1, 9))]
    WrittenFiles(out / SITE_RECORD).write(dict.fromkeys(pages, b"an old page"))
    export_site(out)
    assert (out / site.COURSE_KIND_FILE).read_bytes() == site.BUILT_IN_COURSE


def test_a_withdrawn_page_that_was_edited_is_neither_deleted_nor_left_public(mine, out):
    page = export_all(out, mine)[2]
    page.write_text("Homework: page 5")
    (mine / "b.ipynb").unlink()
    before = files_in(out)
    with pytest.raises(wl.WarlabError, match=r"you have edited them: b\.html"):
        export_all(out, mine)
    assert files_in(out) == before
    page.unlink()
    assert len(export_all(out, mine)) == 2


def test_a_page_survives_a_change_of_case_on_a_disk_that_ignores_it(mine, out):
    class Folder(type(out)):
        def __truediv__(self, name):
            same = (path for path in self.glob("*") if path.name.lower() == str(name).lower())
            return next(same, None) or super().__truediv__(name)

    (mine / "b.ipynb").rename(mine / "Extra.ipynb")
    export_all(Folder(out), mine)
    (mine / "Extra.ipynb").rename(mine / "extra.ipynb")
    export_all(Folder(out), mine)
    assert {path.name for path in out.iterdir()} == {"index.html", "a.html", "extra.html", *HIDDEN}


KILLED = """import os, sys, pathlib
from warlab.publish.site.export import export_site
out, mine, files_left = pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2]), [0] * int(sys.argv[3])
def replace(draft, target):
    os.replace(draft, target) if files_left and not files_left.pop() else os._exit(9)
pathlib.Path.replace = replace
export_site(out, source=mine)"""


@pytest.mark.slow
@pytest.mark.parametrize("files_written", [0, 4])
def test_an_export_that_was_killed_is_made_whole(files_written, mine, out, tmp_path, capsys):
    export_all(out, mine)
    (mine / "b.ipynb").unlink()
    for name in ("a", "c", "d"):
        (mine / f"{name}.ipynb").write_bytes(notebook("# New"))
    list_everything(mine)
    killed = subprocess.run([sys.executable, "-c", KILLED, out, mine, str(files_written)])
    assert killed.returncode == 9 and list(out.glob("*.tmp"))
    (mine / "c.ipynb").unlink()
    (mine / "a.ipynb").write_bytes(notebook("# Newer"))
    export_all(out, mine)
    export_all(tmp_path / "fresh", mine)
    repaired, fresh = (
        {path.name: data for path, data in files_in(folder).items()}
        for folder in (out, tmp_path / "fresh")
    )
    assert WrittenFiles(out / SITE_RECORD).fingerprints == json.loads(fresh.pop(SITE_RECORD))
    assert repaired.pop(SITE_RECORD) and repaired == fresh
    assert "Kept" not in capsys.readouterr().out
