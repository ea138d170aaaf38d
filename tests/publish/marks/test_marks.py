"""`warlab marks`. The files in saved_by_1_1/ were made by running that version of warlab."""

import csv
import json
import random
import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from tests.support.notebook_files import code, notebook, printed, shown
from warlab.cli import main
from warlab.publish.exercise_results import exercise_results, student_name
from warlab.publish.lab.folder import built_in_course, lesson, lessons, student_copies
from warlab.publish.marks.class_table import ClassTable
from warlab.publish.marks.submissions import Submission
from warlab.publish.site.cells import read_cells
from warlab.publish.site.hand_in import hand_in_page
from warlab.teaching.exercises.check import lesson_checks
from warlab.teaching.saved_reports import METADATA_KEY, fingerprint

SAVED_BY_1_1 = Path(__file__).with_name("saved_by_1_1")


@pytest.fixture
def work(tmp_path):
    (tmp_path / "handed in").mkdir()
    return tmp_path / "handed in"


@pytest.fixture
def marks(tmp_path, capsys):
    """A function that marks a folder, and returns the CSV file's rows by student, and the text."""

    def run(folder):
        assert main(["marks", str(folder), "--csv", str(tmp_path / "marks.csv")]) == 0
        with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = {row["Student"]: row for row in csv.DictReader(file)}
        return rows, capsys.readouterr().out

    return run


def statuses(row):
    return {key[9:]: value for key, value in row.items() if key.startswith("Exercise ")}


def checked(exercise, result="right", source=None):
    """Return a cell that was run, with a saved report."""
    source = source or f'wl.check("{exercise}", answer)'
    saved = {"exercise": exercise, "result": result, "cells": [fingerprint(source)]}
    return code(source, shown({"text/plain": "a report"}, **{METADATA_KEY: saved}), run=1)


def solution(number):
    return (lesson(number).parent / "solutions" / lesson(number).name).read_bytes()


def run_cells(*sources):
    """Run code in a real kernel, after `import warlab`, and return the cells as they are saved."""
    cells = [nbformat.v4.new_code_cell(source) for source in ["import warlab as wl", *sources]]
    done = NotebookClient(nbformat.v4.new_notebook(cells=cells), allow_errors=True).execute()
    return json.loads(nbformat.writes(done))["cells"][1:]


@pytest.mark.slow
def test_a_class_of_30(work, marks):
    exercises = {1: ["1.1", "1.2", "1.3", "1.4"], 5: ["5.1", "5.2", "my_war", "5.4"]}
    numbered = [name for names in exercises.values() for name in names if name != "my_war"]
    sources = {name: f'guess = -7\nwl.check("{name}", guess)' for name in numbered}
    sources["my_war"] = "def my_war(a, b):\n    return 1\n\nwl.check_game(my_war)"
    wrong = dict(zip(sources, run_cells(*sources.values()), strict=True))
    fresh = student_copies(built_in_course())

    def attempt(number, student, plan):
        """Return a worked lesson in which each exercise has been left as the plan says."""
        cells = read_cells(solution(number))
        untouched = {cell["id"]: cell for cell in read_cells(fresh[lesson(number).name])}
        for position, cell in enumerate(cells):
            if cell["id"] == "student-name":
                cell["source"] += f" {student}"
            for name in exercises[number] if cell["cell_type"] == "code" else []:
                if f'wl.check("{name}"' in cell["source"] or f"_game({name}" in cell["source"]:
                    cells[position] = {
                        "right": cell,
                        "not yet": wrong[name],
                        "not tried": untouched[cell["id"]],
                        "edited": cell | {"source": "changed = True\n" + cell["source"]},
                    }[plan[name]]
        return notebook(*cells)

    chance, expected, damaged = random.Random(1), {}, []
    for seat in range(30):
        student = f"Zoë {seat}"
        choices = ["right", "right", "not yet", "not tried", "edited"]
        expected[student] = plan = {name: chance.choice(choices) for name in sources}
        for number in exercises:
            data, name = attempt(number, student, plan), lesson(number).name
            if (seat + number) % 3 == 0:
                data, name = hand_in_page(data.decode(), name).encode(), f"{number}.html"
            if seat % 4 == 0:
                name = f"my homework ({number}){Path(name).suffix}{'.txt' * (seat % 8 == 0)}"
            name = f"period {seat % 2}/seat{seat}/{name}"
            if number == 5 and seat in (1, 2, 3):
                data = data[: len(data) // 2] if seat < 3 else b""
                damaged.append(name)
                plan |= dict.fromkeys(exercises[5], "not tried")
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            (work / name).write_bytes(data)

    rows, text = marks(work)
    assert {student: statuses(row) for student, row in rows.items()} == expected
    assert list(rows) == list(expected) and "Marked 57 files." in text
    lines = {line.split("  ")[0]: " ".join(line.split()) for line in text.splitlines()}
    for student, plan in expected.items():
        right = list(plan.values()).count("right")
        assert (rows[student]["Right"], rows[student]["Out of"]) == (str(right), "8")
        assert lines[student] == " ".join([student, *map(plan.get, sources), f"{right} of 8"])
    totals = [sum(plan[name] == "right" for plan in expected.values()) for name in sources]
    assert lines["Students right"] == " ".join(["Students right", *(f"{n} of 30" for n in totals)])
    assert [text.count(f"Not marked: {name}") for name in damaged] == [1, 1, 1]


@pytest.mark.slow
def test_a_teachers_own_check_and_an_answer_in_an_earlier_cell(work, marks):
    cells = run_cells(
        "def twelve(answer):\n    assert answer == 12",
        "faces = 12",
        "wl.check(twelve, faces)",
    )
    (work / "ana.ipynb").write_bytes(notebook(*cells))
    (work / "ben.ipynb").write_bytes(
        notebook(cells[0], cells[1] | {"source": "faces = 1"}, cells[2])
    )
    rows, _ = marks(work)
    assert [statuses(row) for row in rows.values()] == [{"twelve": "right"}, {"twelve": "edited"}]


def test_every_exercise_of_the_lessons_is_found_whether_untouched_or_solved():
    fresh = student_copies(built_in_course())
    untouched, solved = {}, {}
    for path in lessons():
        untouched |= exercise_results(read_cells(fresh[path.name]))
        solved |= exercise_results(read_cells(solution(int(path.name[:2]))))
        assert student_name(read_cells(fresh[path.name])) == ""
    assert untouched.keys() == solved.keys() == {*lesson_checks(), "my_war"} - {"5.3"}
    assert {result.status for result in untouched.values()} == {"not tried"}
    assert {result.status for result in solved.values()} == {"right"}


def test_a_notebook_and_a_page_saved_by_version_1_1(marks):
    rows, text = marks(SAVED_BY_1_1)
    expected = dict.fromkeys(["1.1", "5.2", "my_war", "twelve"], "unverified")
    expected |= {"1.3": "not yet", "3.1": "not yet", "1.4": "not tried", "5.4": "not tried"}
    assert statuses(rows["ana"]) == statuses(rows["ben"]) == expected
    assert rows["ben"]["Right"] == rows["ben"]["Of which unverified"] == "4"
    assert '"unverified": counts as right' in text


ERROR = {"output_type": "error", "traceback": ["NameError"]}
RIGHT = printed("Exercise 1.1: right!")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([checked("1.1", "not yet"), checked("1.1"), checked("1.1", "not tried")], "right"),
        ([checked("1.1") | {"execution_count": None}], "right"),
        ([checked("1.1") | {"source": "x = 1"}], "edited"),
        ([checked("1.1", "not yet") | {"source": "x = 1"}], "not yet"),
        ([code("wl.check('1.1', x)", ERROR, run=1)], "not yet"),
        ([code("wl.check(1.1, x)\nx", run=1)], "no report"),
        ([code('print(wl.check("1.1", x))', RIGHT, run=1)], "unverified"),
        ([code('wl.check("1.1", x)', RIGHT, executionInfo={})], "unverified"),
        ([code('wl.check("1.1", x)', RIGHT)], "not run"),
        ([code('wl.check("1.1", x)', printed("Exercise 1.1: not tried yet."))], "not tried"),
        ([code('print("Exercise 1.1: right!")', RIGHT, run=1)], None),
        ([code('# wl.check("1.1", x)', run=1), 'wl.check("1.1", x)'], None),
    ],
)
def test_the_status_of_an_exercise(cells, expected):
    results = exercise_results(read_cells(notebook(*cells)))
    assert [result.status for result in results.values()] == ([expected] if expected else [])


@pytest.mark.parametrize(
    "text",
    [
        "Name: Ana Ruiz",
        "Hi\n\n**Name:**  Ana  Ruiz ",
        "name : *Ana Ruiz*\r\n",
        "Name:\nAna Ruiz\nHi",
    ],
)
def test_the_students_name_is_read_however_it_is_typed(text):
    assert student_name(read_cells(notebook("# The name: War", text))) == "Ana Ruiz"


def rows_of(*files):
    table = ClassTable([Submission(*file) for file in files])
    return {row.student: row.statuses for row in table.rows}


def test_without_a_typed_name_the_path_names_the_student():
    first, second = ({"1.1": "right"}, {"2.1": "right"})
    assert rows_of(
        (f"ana/{lesson(1).name}", "", first),
        (f"Ana_{lesson(2).stem}.html", "", second),
        ("period 3/ben.ipynb", "", first),
        (f"{lesson(1).stem} (1).ipynb", "", first),
    ) == {"ana": first | second, "period 3/ben": first, f"{lesson(1).stem} (1).ipynb": first}


def test_two_files_with_one_name_and_the_same_exercise_are_not_merged():
    right, wrong = {"1.1": "right"}, {"1.1": "not yet"}
    assert list(rows_of(("a.ipynb", "Ana", right), ("b.ipynb", "ana", right))) == [
        "Ana (a.ipynb)",
        "Ana (b.ipynb)",
    ]
    assert len(rows_of(("a.ipynb", "Ana", right), ("a.html", "Ana", wrong))) == 2
    assert rows_of(("a.ipynb", "Ana", right), ("a.html", "Ana", right)) == {"Ana": right}
    twins_and_a_retry = [
        ("a.ipynb", "Ana", wrong),
        ("a.html", "Ana", wrong),
        ("b.html", "Ana", right),
    ]
    assert list(rows_of(*twins_and_a_retry).values()) == [wrong, right]


def test_a_wide_table_is_split_to_fit_the_terminal():
    exercises = [f"1.{number}" for number in range(1, 21)]
    text = ClassTable([Submission("a", "Ana", dict.fromkeys(exercises, "right"))]).text(60)
    assert max(map(len, text.splitlines())) <= 60 and text.count("Ana") == 5
    assert [word for word in text.split() if word in exercises] == exercises


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", "007", "1/2", "Ana;=1+1", "\x1b[2J"])
def test_a_name_stays_text_in_a_spreadsheet_and_in_the_terminal(name, work, marks):
    (work / "=file.ipynb").write_bytes(notebook(f"Name: {name}", checked("=1.1")))
    rows, text = marks(work)
    (row,) = rows.values()
    assert row["Student"][0] in "'A" and ";" not in row["Student"] and "\x1b" not in text
    assert row["Files"] == "'=file.ipynb" and row["Exercise =1.1"] == "right"


def test_each_file_that_cannot_be_marked_is_named_and_no_code_is_run(work, marks):
    trap = f"open({str(work / 'was run')!r}, 'w')"
    bad = {
        "ben.pdf": (b"%PDF", "neither a notebook (.ipynb) nor"),
        "cy.zip": (b"PK\x03\x04", "Unzip it first"),
        "di.html": (b"<html>JupyterLab's own export</html>", "not a handed-in page"),
        "ed.ipynb": (b'{"cells": [1]}', "damaged"),
        "flo.ipynb": (b"[" * 100_000, "damaged"),
        "gus.ipynb": (notebook("Hello"), "no exercise"),
    }
    unmentioned = ["war.py", "chart.png", ".ipynb_checkpoints/ana.ipynb", "__MACOSX/ana.ipynb"]
    for name, (data, _) in (bad | dict.fromkeys(unmentioned, (trap.encode(), ""))).items():
        (work / name).parent.mkdir(exist_ok=True)
        (work / name).write_bytes(data)
    (work / "ana.ipynb.json").write_bytes(b"\xef\xbb\xbf" + notebook(code(trap), checked("1.1")))
    rows, text = marks(work)
    problems = [line for line in text.splitlines() if line.startswith("Not marked: ")]
    assert list(rows) == ["ana"] and not (work / "was run").exists()
    for line, (name, (_, reason)) in zip(problems, bad.items(), strict=True):
        assert name in line and reason in line


def test_marking_again_replaces_the_marks_but_never_another_file(work, tmp_path, marks, capsys):
    shutil.copy(SAVED_BY_1_1 / "ana.ipynb", work)
    assert marks(work) == marks(work)
    (tmp_path / "class.csv").write_text("Name,Age\nAna,14\n")
    assert main(["marks", str(work), "--csv", str(tmp_path / "class.csv")]) == 2
    assert (tmp_path / "class.csv").read_text() == "Name,Age\nAna,14\n"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("not yet", "right"),
        ("not yet", "half"),
        (",4,4,", ",5,4,"),
        (".ipynb", ".ipynb\nBen,absent"),
    ],
)
def test_the_teachers_corrections_are_kept(old, new, work, tmp_path, marks, capsys):
    shutil.copy(SAVED_BY_1_1 / "ana.ipynb", work)
    marks(work)
    saved = tmp_path / "marks.csv"
    saved.write_bytes(corrected := saved.read_bytes().replace(old.encode(), new.encode(), 1))
    assert main(["marks", str(work), "--csv", str(saved)]) == 2
    assert saved.read_bytes() == corrected and "your own changes" in capsys.readouterr().err


def test_blank_unnamed_and_unrun_files_are_pointed_out(work, marks):
    (work / "a.ipynb").write_bytes(notebook("Name: Ana", code('wl.check("1.1", x)')))
    (work / "b.ipynb").write_bytes(notebook(checked("1.1")))
    (work / "c.ipynb").write_bytes(notebook("Name: Cy", code('wl.check("1.1", x)', RIGHT)))
    rows, text = marks(work)
    assert "Is each the right copy? a.ipynb\n" in text and "shown instead: b.ipynb\n" in text
    assert rows["Cy"]["Right"] == "0" and '"not run": the cell shows "right!"' in text


def test_a_missing_or_empty_folder_is_an_error(work, capsys):
    assert main(["marks", str(work / "nowhere")]) == 2 and "not a folder" in capsys.readouterr().err
    assert main(["marks", str(work)]) == 2 and "nothing to mark" in capsys.readouterr().err
