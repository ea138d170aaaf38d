import json
import shutil
import subprocess
import sys

import pytest

import warlab as wl
from warlab.cli import main
from warlab.publish import ledger
from warlab.publish.lab.folder import copy_lessons, lessons
from warlab.publish.site import export as site
from warlab.publish.site import publish_list as public
from warlab.publish.site.export import export_site
from warlab.views.web.viewer import GENERATOR

HIDDEN = [".nojekyll", site.LEDGER, site.WHOSE]


def notebook(*cells):
    """A notebook's file. A string is a Markdown cell."""
    text = {"cell_type": "markdown", "metadata": {}}
    cells = [text | {"source": cell} if isinstance(cell, str) else cell for cell in cells]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).encode()


def code(source, *outputs, **metadata):
    cell = {"cell_type": "code", "source": source, "execution_count": None}
    return cell | {"outputs": outputs, "metadata": metadata}


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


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


def test_a_teachers_data_files_go_too_but_not_her_solutions(mine, out, capsys):
    for name in ("data/7B.csv", "Solutions/a.ipynb", ".ipynb_checkpoints/a.ipynb", "~$7B.xlsx"):
        (mine / name).parent.mkdir(exist_ok=True)
        (mine / name).write_bytes(notebook())
    assert main(["export", str(out), "--from", str(mine)]) == 0
    names = {path.relative_to(out).as_posix() for path in files_in(out)}
    assert names == {"index.html", "a.html", "b.html", "data/7B.csv", *HIDDEN}
    assert capsys.readouterr().out.startswith(
        "Whoever can open the site can read:\n  a.ipynb\n  b.ipynb\n  data/7B.csv\n"
        "Left out:\n  Solutions (a folder of solutions)\nWrote 2 lessons"
    )


def test_a_site_inside_the_course_is_not_exported_into_itself(mine):
    export_site(mine / "old", source=mine)
    export_site(mine / "site", source=mine)
    before = files_in(mine)
    export_site(mine / "site", source=mine)
    assert files_in(mine) == before and not (mine / "site/old").exists()


@pytest.mark.parametrize(
    "damaged", [b"", b"\xff\x00", b"[]", b'{"cells": [1]}', notebook("x")[:-9]]
)
def test_a_damaged_notebook_is_named_and_the_old_site_is_left_whole(mine, out, damaged):
    export_site(out, source=mine)
    before = files_in(out)
    (mine / "a.ipynb").write_bytes(notebook("# Changed"))
    (mine / "b.ipynb").write_bytes(damaged)
    with pytest.raises(wl.WarlabError, match=r"Can't read the notebook b\.ipynb"):
        export_site(out, source=mine)
    assert files_in(out) == before


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["site", "--from", "nowhere"], 'no folder "nowhere"'),
        (["site", "--from", "empty"], 'no notebook in "empty"'),
        (["empty", "--from", "empty"], "a folder of its own"),
        (["site", "--pyodide", "empty"], "Add --live"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(words, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    assert main(["export", *words]) == 2
    assert message in capsys.readouterr().err and files_in(tmp_path) == {}


def test_a_folder_with_too_much_in_it_is_refused(mine, out, monkeypatch):
    monkeypatch.setattr(public, "MAX_FILES", 1)
    with pytest.raises(wl.WarlabError, match="more than 1 files"):
        export_site(out, source=mine)


def test_a_second_export_keeps_edited_pages_and_renews_the_rest(mine, out, capsys):
    (mine / "c.ipynb").write_bytes(notebook("# Third"))
    index, edited, untouched, dropped = export_site(out, source=mine)
    edited.write_bytes(hers := edited.read_bytes() + b"Homework: page 5")
    untouched.write_bytes(untouched.read_bytes().replace(b"\n", b"\r\n"))  # as git does
    (mine / "c.ipynb").unlink()
    for title in ("New", "Newer"):
        for name in ("a.ipynb", "b.ipynb"):
            (mine / name).write_bytes(notebook(f"# {title}"))
        export_site(out, source=mine)
        assert edited.read_bytes() == hers and f">{title}</h1>".encode() in untouched.read_bytes()
        assert capsys.readouterr().out.count("Kept your edited") == 1
    assert not dropped.exists() and b"Third" not in index.read_bytes()


def test_pages_with_no_ledger_as_the_first_release_wrote_them_are_backed_up(mine, out, capsys):
    out.mkdir()
    (out / "a.html").write_text(hers := f"{GENERATOR} Homework: page 5")
    export_site(out, source=mine)
    assert (out / "before-export/a.html").read_text() == hers
    assert b">First</h1>" in (out / "a.html").read_bytes()
    assert "before-export" in capsys.readouterr().out


def test_a_page_that_warlab_did_not_make_is_never_replaced(mine, out):
    out.mkdir()
    (out / "index.html").write_text("the school's home page")
    with pytest.raises(wl.WarlabError, match="didn't make it"):
        export_site(out, source=mine)
    assert list(files_in(out).values()) == [b"the school's home page"]


def test_an_export_that_was_cut_off_can_be_finished(mine, out, capsys):
    export_site(out, source=mine)
    (out / "b.html").unlink()
    (out / "b.html").mkdir()  # so that writing it fails, after a.html
    (mine / "a.ipynb").write_bytes(notebook("# New"))
    with pytest.raises(wl.WarlabError, match=r"b\.html"):
        export_site(out, source=mine)
    (out / "b.html").rmdir()
    (mine / "a.ipynb").write_bytes(notebook("# Newer"))
    export_site(out, source=mine)
    assert b">Newer</h1>" in (out / "a.html").read_bytes() and "Kept" not in capsys.readouterr().out


def test_forgetting_live_does_not_take_the_students_lessons_away(mine, out):
    (out / "live").mkdir(parents=True)
    (out / site.LIVE_MARK).touch()
    with pytest.raises(wl.WarlabError, match="Add --live"):
        export_site(out, source=mine)


def test_a_name_that_jupyterlite_cannot_open_is_refused(mine, out):
    (mine / "b.ipynb").rename(mine / "Lesson #2.ipynb")
    with pytest.raises(wl.WarlabError, match="Rename Lesson #2"):
        export_site(out, live=True, pyodide=str(mine), source=mine)


@pytest.mark.parametrize("name", ["01_solutions.ipynb", "solution/01.ipynb", "key/war.py"])
@pytest.mark.parametrize(
    "source", ["x = 42  # SOLUTION", "# BEGIN SOLUTION\nx = 42", "### BEGIN HIDDEN TESTS\nx = 42"]
)
def test_solutions_are_left_out_and_all_else_is_named(name, source, mine, out, capsys):
    for path, data in {name: notebook(code(source)), "handed in/Ana.ipynb": notebook("#A")}.items():
        (mine / path).parent.mkdir(exist_ok=True)
        (mine / path).write_bytes(data)
    export_site(out, source=mine)
    published, left_out = capsys.readouterr().out.split("Left out:")
    assert "  handed in/Ana.ipynb\n" in published and name not in published
    assert left_out == f"\n  {name} (it has solution marks)\n"
    assert not any(path.stem in ("01_solutions", "01", "war") for path in files_in(out))


def test_each_of_our_solutions_is_left_out_and_none_of_our_lessons(mine, out):
    copy_lessons(mine, solutions=True)
    (mine / "solutions").rename(mine / "answers")
    course, left_out = public.teachers_course(mine, out)
    assert len(left_out) == len(lessons()) and all(path.name in course for path in lessons())


def test_a_link_is_named_and_left_out(mine, out, tmp_path, capsys):
    (tmp_path / "private").mkdir()
    (tmp_path / "private/marks.csv").write_text("Ana,3")
    (mine / "marks.csv").symlink_to(tmp_path / "private/marks.csv")
    (mine / "more").symlink_to(tmp_path / "private")
    (mine / "broken").symlink_to(tmp_path / "nowhere")
    (tmp_path / "shortcut").symlink_to(mine)  # the course itself may be reached by a link
    assert len(export_site(out, source=tmp_path / "shortcut")) == 3
    assert capsys.readouterr().out.count("(it is a link") == 3
    assert b"Ana,3" not in files_in(out).values()


@pytest.mark.parametrize("by_version_1_0", [False, True])
@pytest.mark.parametrize("only_reworded", [False, True])
def test_forgetting_from_does_not_replace_her_course(by_version_1_0, only_reworded, mine, out):
    if only_reworded:
        shutil.rmtree(mine)
        copy_lessons(mine)
    export_site(out, source=mine)
    if by_version_1_0:
        (out / site.WHOSE).unlink()
    before = files_in(out)
    with pytest.raises(wl.WarlabError, match="Add --from"):
        export_site(out)
    assert files_in(out) == before


def test_our_own_site_from_version_1_0_is_renewed(out):
    export_site(out)
    (out / site.WHOSE).unlink()
    export_site(out)
    assert (out / site.WHOSE).read_bytes() == site.BUILT_IN_COURSE


def test_a_withdrawn_page_that_she_edited_is_said_to_be_public(mine, out, capsys):
    page = export_site(out, source=mine)[2]
    page.write_text("Homework: page 5")
    (mine / "b.ipynb").unlink()
    for _ in range(2):
        export_site(out, source=mine)
        assert "Still public: b.html" in capsys.readouterr().out and page.exists()
    page.unlink()
    export_site(out, source=mine)
    assert "b.html" not in capsys.readouterr().out


def test_a_page_survives_a_change_of_case_on_a_disk_that_ignores_it(mine, out):
    class Folder(type(out)):
        def __truediv__(self, name):
            same = (path for path in self.glob("*") if path.name.lower() == str(name).lower())
            return next(same, None) or super().__truediv__(name)

    (mine / "b.ipynb").rename(mine / "Extra.ipynb")
    export_site(Folder(out), source=mine)
    (mine / "Extra.ipynb").rename(mine / "extra.ipynb")
    export_site(Folder(out), source=mine)
    assert {path.name for path in out.iterdir()} == {"index.html", "a.html", "extra.html", *HIDDEN}


KILLED = """import os, sys, pathlib
from warlab.publish.site.export import export_site
out, mine, files_left = pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2]), [0] * int(sys.argv[3])
def replace(draft, target):
    os.replace(draft, target) if files_left and not files_left.pop() else os._exit(9)
pathlib.Path.replace = replace
export_site(out, source=mine)"""


@pytest.mark.parametrize("files_written", [0, 4])
def test_an_export_that_was_killed_is_made_whole(files_written, mine, out, tmp_path, capsys):
    export_site(out, source=mine)
    (mine / "b.ipynb").unlink()
    for name in ("a", "c", "d"):
        (mine / f"{name}.ipynb").write_bytes(notebook("# New"))
    killed = subprocess.run([sys.executable, "-c", KILLED, out, mine, str(files_written)])
    assert killed.returncode == 9 and list(out.glob("*.tmp"))
    (mine / "c.ipynb").unlink()
    (mine / "a.ipynb").write_bytes(notebook("# Newer"))
    export_site(out, source=mine)
    export_site(tmp_path / "fresh", source=mine)
    ours, fresh = (
        {path.name: data for path, data in files_in(folder).items()}
        for folder in (out, tmp_path / "fresh")
    )
    assert ledger.Ledger(out / site.LEDGER).marks == json.loads(fresh.pop(site.LEDGER))
    assert ours.pop(site.LEDGER) and ours == fresh and "Kept" not in capsys.readouterr().out
