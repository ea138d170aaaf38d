"""Export publishes only what publish.txt lists, and stops before it would publish answers."""

import io
import json
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

import warlab as wl
from tests.support.live import pyodide_folder
from tests.support.notebook_files import code, files_in, notebook, printed, shown
from warlab.cli import main
from warlab.publish.lab.folder import built_in_course, copy_lessons, lesson, lessons
from warlab.publish.site import leak_checks, publish_list
from warlab.publish.site.export import export_site
from warlab.publish.site.leak_checks import check_for_leaks


@pytest.fixture
def course(tmp_path):
    """A teacher's folder with two listed lessons."""
    folder = tmp_path / "Zoë's course"
    write(folder, {"a.ipynb": notebook("# First"), "b.ipynb": notebook("# Second")})
    set_list(folder, "a.ipynb", "b.ipynb")
    return folder


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def set_list(folder, *lines):
    (folder / "publish.txt").write_text("\n".join(lines), encoding="utf-8")


def uncomment(folder, *names):
    lines = (folder / "publish.txt").read_text(encoding="utf-8").splitlines()
    set_list(folder, *(line[1:] if line[2:] in names else line for line in lines))


def refusal(site, course):
    """Return the error of an export, which must not have written a site."""
    with pytest.raises(wl.WarlabError) as error:
        export_site(site, source=course)
    assert not site.exists()
    return str(error.value)


def private_files(batch):
    """Return private files of several kinds. Each has the word "qzx" in its name and contents."""
    secret = f"qzx{batch}"
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", secret)
    return {
        f"class_list_{secret}.csv": f"Name\n{secret}".encode(),
        f"data/grades_{secret}.xlsx": workbook.getvalue(),
        f"private_{secret}/notes.txt": secret.encode(),
        f"answer_key_{secret}.ipynb": notebook(f"# {secret}"),
        f"submitted/{secret}/war.ipynb": notebook(code(f"import {secret}")),
        f"submitted/{secret}/page.html": f"<p>{secret}</p>".encode(),
        f"marking_{secret}.py": f"import {secret}".encode(),
        f".ipynb_checkpoints/{secret}.ipynb": notebook(secret),
        f".{secret}": secret.encode(),
    }


def mentions_of(secret, site):
    """List the files of a site, and those inside its archives, that have this name or text."""
    found = []

    def search(name, data):
        if secret in name.lower() or secret.encode() in data.lower():
            found.append(name)
        if data.startswith(b"PK\x03\x04"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                for member in archive.namelist():
                    search(f"{name}/{member}", archive.read(member))

    for path in site.rglob("*"):
        search(path.relative_to(site).as_posix(), path.read_bytes() if path.is_file() else b"")
    return found


@pytest.mark.timeout(900)
@pytest.mark.parametrize("live", [False, pytest.param(True, marks=pytest.mark.exhaustive)])
def test_no_byte_or_name_of_a_private_file_reaches_the_site(live, course, site, capsys):
    command = ["export", str(site), "--from", str(course)]
    command += ["--live", "--pyodide", pyodide_folder()] if live else []
    (course / "publish.txt").unlink()
    write(course, private_files("_early") | {"shared.csv": b"qzx_public"})
    assert main(command) == 2 and not site.exists()
    assert "delete the # in front of each file" in capsys.readouterr().err

    uncomment(course, "a.ipynb", "shared.csv")
    assert main(command) == 0
    assert "shared.csv" in mentions_of("qzx_public", site) and not mentions_of("qzx_early", site)

    write(course, private_files("_late"))
    capsys.readouterr()
    assert main(command) == 0
    for secret in ("qzx_early", "qzx_late", "publish.txt")[: 2 if live else 3]:
        assert mentions_of(secret, site) == []  # warlab's own code, in a live site, names the list
    assert not list(site.rglob("publish.txt")) and not list(site.rglob("b.*"))
    (line,) = [line for line in capsys.readouterr().out.splitlines() if "Kept private" in line]
    assert "answer_key_qzx_late.ipynb" in line and line.endswith(" and 10 more.")


def test_the_first_list_has_only_the_front_page_and_unchanged_built_in_files(tmp_path, site):
    folder = tmp_path / "course"
    copy_lessons(folder, solutions=True)
    changed = {lesson(2).name: notebook("# Mine"), "data/class_scores.csv": b"Ana,14,10"}
    write(folder, changed | {"index.ipynb": notebook("# Hi"), "#1.txt": b""})
    assert "Nothing was exported yet" in refusal(site, folder)
    lines = (folder / "publish.txt").read_text().splitlines()
    listed = {line for line in lines if line and not line.startswith("#")}
    assert listed == {"index.ipynb", *built_in_course()} - changed.keys()
    solutions = [f"solutions/{path.name}" for path in lessons()]
    assert {f"# {name}" for name in [*changed, *solutions, "./#1.txt"]} <= set(lines)


def test_a_folder_with_nothing_to_decide_is_exported_at_once(tmp_path, site):
    write(tmp_path / "course", {"index.ipynb": notebook("# Hi")})
    assert export_site(site, source=tmp_path / "course") == [site / "index.html"]


def test_lessons_appear_in_the_order_listed(course, site):
    set_list(course, "b.ipynb", "# a comment", "", "a.ipynb", "b.ipynb", "publish.txt")
    index, *pages = export_site(site, source=course)
    assert [page.name for page in pages] == ["b.html", "a.html"]
    assert index.read_text().index("Second") < index.read_text().index("First")
    assert "Next: First" in pages[0].read_text() and not (site / "publish.txt").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_list_typed_on_windows_is_read(encoding, course, site):
    write(course, {"week 2/é.ipynb": notebook("# Third")})
    (course / "publish.txt").write_bytes(' .\\a.ipynb \r\n"week 2\\é.ipynb"'.encode(encoding))
    assert export_site(site, source=course)[1:] == [site / "a.html", site / "week 2/é.html"]


def test_a_file_that_is_taken_off_the_list_leaves_the_site(course, site):
    write(course, {"data/qzx.csv": b"qzx"})
    set_list(course, "a.ipynb", "data/qzx.csv")
    export_site(site, source=course)
    set_list(course, "a.ipynb")
    export_site(site, source=course)
    assert mentions_of("qzx", site) == []


def test_sites_inside_the_course_are_not_taken_for_its_files(course, capsys):
    export_site(course / "old", source=course)
    export_site(course / "site", source=course)
    before = files_in(course)
    export_site(course / "site", source=course)
    assert files_in(course) == before and "Kept private" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("../private/marks.csv", "not a path inside the folder"),
        ("data/../../private/marks.csv", "not a path inside the folder"),
        ("{tmp_path}/private/marks.csv", "not a path inside the folder"),
        ("link.csv", "is a link"),
        ("linked/marks.csv", "is a link"),
        ("inner_link.ipynb", "is a link"),
        ("data", "is a folder"),
        ("*.ipynb", "doesn't exist"),
        ("c.ipynb", "doesn't exist"),
    ],
)
def test_a_line_that_is_not_a_plain_file_in_the_folder_is_named(line, message, course, tmp_path):
    write(tmp_path, {"private/marks.csv": b"Ana,3", f"{course.name}/data/a.csv": b""})
    (course / "link.csv").symlink_to(tmp_path / "private/marks.csv")
    (course / "linked").symlink_to(tmp_path / "private")
    (course / "inner_link.ipynb").symlink_to(course / "b.ipynb")
    set_list(course, "a.ipynb", line.format(tmp_path=tmp_path))
    error = refusal(tmp_path / "site", course)
    assert error.startswith("Line 2 of ") and message in error


def test_the_course_folder_itself_may_be_reached_by_a_link(course, site, tmp_path):
    (tmp_path / "shortcut").symlink_to(course)
    assert len(export_site(site, source=tmp_path / "shortcut")) == 3


def test_an_empty_or_overlong_list_is_refused(course, site, monkeypatch):
    monkeypatch.setattr(publish_list, "MAX_FILES", 1)
    assert "more than 1 files" in refusal(site, course)
    set_list(course, "# a.ipynb")
    assert "lists no notebook" in refusal(site, course)


RIGHT = "Exercise 8.1: right!"


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (code("x = 42  # SOLUTION"), 'solution mark "# SOLUTION"'),
        (code("# Solution\nx = 42"), 'solution mark "# Solution"'),
        (code("#begin solution\nx = 42"), "solution mark"),
        (code("### BEGIN HIDDEN TESTS"), "solution mark"),
        ("## Solutions\n\nIt is 42.", "solution mark"),
        (code("x", shown({"text/plain": [RIGHT]}), run=1), f'saved report "{RIGHT}"'),
        (code("x", printed(f"so\n{RIGHT}")), f'saved report "{RIGHT}"'),
        (code("x", shown({"text/plain": "Right! Your game agreed"})), "saved report"),
        (code("import warlab as wl, our_checks as ours"), "imports our_checks.py"),
        (code("if True: from our_checks import aces"), "imports our_checks.py"),
        (code("import tools.keys"), "imports tools/keys.py"),
        (code("from tools import (\n  other,\n  keys,\n)"), "imports tools/keys.py"),
        ("![](<my chart.png>)", "links to my chart.png"),
        ('<a href="./b.ipynb#Second">next</a>', "links to b.ipynb"),
    ],
)
def test_a_cell_with_answers_or_an_unlisted_file_is_named(cell, message, course, site):
    unlisted = dict.fromkeys(["our_checks.py", "tools/keys.py", "my chart.png"], b"")
    write(course, unlisted | {"a.ipynb": notebook("# First", cell)})
    set_list(course, "a.ipynb")
    error = refusal(site, course)
    assert "- a.ipynb, cell 2 (" in error and message in error


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("war.py", b"x = 42  # solution", "war.py has the solution mark"),
        ("key.txt", b"# SOLUTION", "key.txt has the solution mark"),
        ("ana.html", f"<b>{RIGHT}</b>".encode(), "ana.html has the saved report"),
        ("key.IPYNB", notebook(code("x", printed(RIGHT))), "key.IPYNB has the saved report"),
        ("tools/war.py", b"from . import keys", "tools/war.py imports tools/keys.py"),
    ],
)
def test_other_kinds_of_file_are_checked_too(name, data, message, course, site):
    write(course, {name: data, "tools/keys.py": b""})
    set_list(course, "a.ipynb", name)
    assert message in refusal(site, course)


@pytest.mark.parametrize(
    "source",
    [
        'wl.scoreboard("data/7B.csv")',
        "path = './data/7B.csv'",
        r'open("data\\7B.csv")',
        "!cat data/7B.csv",
    ],
)
def test_outputs_that_may_come_from_an_unlisted_file_are_not_published(source, course, site):
    ran = notebook(code(source, run=1), code("print(names)", printed("qzx"), run=2))
    write(course, {"data/7B.csv": b"qzx", "a.ipynb": ran})
    assert "uses data/7B.csv, which isn't listed" in refusal(site, course)
    write(course, {"a.ipynb": notebook(code(source), code("print(names)"))})
    export_site(site, source=course)
    assert mentions_of("qzx", site) == []


def test_a_notebook_may_save_a_file_that_is_not_listed(course, site):
    cell = code('# open("chart.png")\nchart.savefig("chart.png")', printed("Saved"), run=1)
    write(course, {"a.ipynb": notebook(cell), "chart.png": b""})
    assert len(export_site(site, source=course)) == 3


def test_real_scores_saved_over_a_sample_sheet_stop_the_export(course, site, tmp_path, monkeypatch):
    write(tmp_path, built_in_course() | {"data/class_scores.csv": b"Ana,14,10"})
    monkeypatch.setattr(leak_checks, "shipped_folder", lambda name: tmp_path / name)
    assert "class_scores.csv has been changed" in refusal(site, course)


def test_an_innocent_notebook_is_exported(course, site):
    cells = [
        "The solution is yours to find. See [this](https://example.org/b.ipynb) or `[x](b.ipynb)`.",
        code("import random  # not our_checks", printed("Exercise 1.1: not yet.\nAll right!")),
    ]
    write(course, {"a.ipynb": notebook(*cells), "our_checks.py": b""})
    set_list(course, "a.ipynb")
    assert len(export_site(site, source=course)) == 2


@pytest.mark.parametrize("number", range(1, 9))
def test_a_worked_lesson_is_refused_even_without_its_solution_marks(number):
    worked = (lesson(number).parent / "solutions" / lesson(number).name).read_bytes()
    with pytest.raises(wl.WarlabError, match="saved report"):
        check_for_leaks({"a.ipynb": worked.replace(b"SOLUTION", b"")}, [])


COMMAND_OF_1_1 = """
from warlab import cli
cli.course.compile_fast_engine = lambda: None  # only to save time
raise SystemExit(cli.main())
"""


@pytest.fixture
def release_1_1(tmp_path):
    """A function that runs the `warlab` command of version 1.1, taken from Git's history."""
    project = Path(__file__).parents[3]
    archive = subprocess.run(["git", "archive", "85517e9"], cwd=project, capture_output=True)
    if archive.returncode:
        pytest.skip("needs a clone with the history of version 1.1")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(release := tmp_path / "release")
    return lambda *words: subprocess.run(
        [sys.executable, "-c", COMMAND_OF_1_1, *words], cwd=release, check=True
    )


@pytest.mark.exhaustive
def test_a_folder_and_a_site_of_version_1_1_need_only_the_list(release_1_1, tmp_path, site):
    folder = tmp_path / "course"
    release_1_1("lab", folder, "--copy-only")
    reworded = (folder / lesson(4).name).read_bytes().replace(b"# Lesson 4", b"# Week 4")
    write(folder, private_files("_old") | {lesson(4).name: reworded, "index.ipynb": notebook("Hi")})
    release_1_1("export", site, "--from", folder)
    assert mentions_of("qzx_old", site)

    before = files_in(site)
    assert main(["export", str(site), "--from", str(folder)]) == 2 and files_in(site) == before
    uncomment(folder, lesson(4).name)
    assert len(export_site(site, source=folder)) == 9
    assert mentions_of("qzx_old", site) == []
    page = (site / f"{lesson(4).stem}.html").read_text(encoding="utf-8")
    assert "Week 4" in page and 'class="output"' in page

    copy_lessons(folder)
    assert (folder / lesson(4).name).read_bytes() == reworded
    updated = json.loads((folder / lesson(1).name).read_bytes())["cells"]
    assert not any(cell.get("outputs") for cell in updated)
    assert len(export_site(site, source=folder)) == 9
