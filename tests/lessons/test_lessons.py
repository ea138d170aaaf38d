"""Tests of the stored notebooks. nbval checks separately that their outputs are up to date."""

import re
import subprocess
import symtable
import sys
from collections import Counter

import nbformat
import pytest

import warlab as wl
from scripts.lessons import NOTEBOOKS, for_students
from tests.support.cells import code_of, lesson, reports_from, run_cell
from warlab.views.widgets.base import SNAPSHOTS_ONLY

ROOT = NOTEBOOKS.parent
ALL_NUMBERS = [int(path.name[:2]) for path in sorted(NOTEBOOKS.glob("*.ipynb"))]
NUMBERS = [number for number in ALL_NUMBERS if number != 0]  # lesson 0 has no exercises

# What answers each lesson's predictions, in its outputs or its prose.
ANSWERS = {
    1: ["You 12 - Computer 14", "You lose", "Neither side has an edge", "863 rounds"],
    2: ["makes no difference", "skill counts", "worth exactly nothing", "Playing (4, 8, 12)"],
    3: ["8.3%", "0.0830", "one game in twelve", "reasoning is wrong", "not equal"],
    4: ["Caught!", "Figure: 60,000 shuffles", "Figure: The top card", "six or seven"],
    5: ["Not yet", "forgot the wars", "Figure: Lengths", "long tail", "doesn't remember"],
    6: ["Nobody ever wins", "After 6 rounds", "1000 ended", "decides everything"],
    7: [
        "no sure win",
        "Figure: Player 1's wins",
        "skill in War",
        "wins more often",
        "Four cards beat 48",
    ],
    8: ["Measured:", "claim holds", "Double wars", "only by a little", "are shorter than"],
}


def printed(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return "\n".join(out.get("text") or out.data.get("text/plain", "") for out in outputs)


def prose(notebook):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def names_in(source):
    """The names that a cell sets for later cells, and those that it needs from earlier ones."""
    cell = symtable.symtable(source, "cell", "exec")
    sets = {s.get_name() for s in cell.get_symbols() if s.is_assigned() or s.is_imported()}
    tables = [cell, *cell.get_children()]
    return sets, {s.get_name() for t in tables for s in t.get_symbols() if s.is_global()} - sets


@pytest.mark.parametrize("number", NUMBERS)
class TestEachLesson:
    def test_has_not_drifted_from_its_solution(self, number):
        made = [cell.source for cell in for_students(lesson(number, "solutions")).cells]
        assert [cell.source for cell in lesson(number).cells] == made, "python -m scripts.lessons"

    def test_has_its_exercises_untried_for_students_and_solved_for_teachers(self, number):
        exercises = prose(lesson(number)).count("### Exercise")
        assert 4 <= exercises <= 6
        assert printed(lesson(number)).count("not tried yet") == exercises
        assert len(re.findall("[Rr]ight!", printed(lesson(number, "solutions")))) == exercises

    def test_has_the_student_write_a_loop_or_a_function_before_the_place_to_stop(self, number):
        text = "\n".join(cell.source for cell in lesson(number, "solutions").cells)
        before, _ = text.split("This is a good place to stop")
        blocks = re.findall(r"^( *)# BEGIN SOLUTION$(.*?)# END", before, re.MULTILINE | re.DOTALL)
        assert any(indent or re.search("while |for ", code) for indent, code in blocks)

    def test_gives_no_answer_away(self, number):
        students, solution = lesson(number), lesson(number, "solutions")
        unfolded = re.sub("<details>.*?</details>", "", prose(students), flags=re.DOTALL)
        for answer in ANSWERS[number]:
            assert answer in printed(solution) + prose(solution)
            assert answer not in printed(students) + unfolded

    def test_keeps_the_hidden_outputs_for_the_reading_site(self, number):
        pairs = zip(lesson(number).cells, lesson(number, "solutions").cells, strict=True)
        hidden = [pair for pair in pairs if "answer" in pair[1].metadata.get("tags", [])]
        assert hidden
        for cell, solved in hidden:
            assert cell.outputs == [] and cell.metadata.warlab.outputs == solved.outputs != []

    def test_has_a_run_number_on_every_cell_with_outputs(self, number):
        """nbval fails a cell that has outputs and no execution count."""
        for notebook in (lesson(number), lesson(number, "solutions")):
            assert all(cell.execution_count for cell in notebook.cells if cell.get("outputs"))

    def test_has_a_place_for_the_students_name_near_the_top(self, number):
        (cell,) = [cell for cell in lesson(number).cells[:3] if cell.id == "student-name"]
        assert cell.metadata.tags == ["student-name"] and cell.source.endswith("\nName:")

    def test_stores_no_output_that_depends_on_an_untried_exercise(self, number):
        assert not re.search(r"Watch of 1 step|Ellipsis|returns \.\.\.", printed(lesson(number)))
        sliders = [c for c in lesson(number).cells if "slider" in c.metadata.get("tags", [])]
        assert all("interact(" in cell.source for cell in sliders)

    def test_can_run_any_part_again(self, number):
        """A name that one cell hands on to another is set by no second cell."""
        cells = [names_in(source) for source in code_of(lesson(number, "solutions"))]
        times_set = Counter(name for sets, _ in cells for name in sets)
        assert {name for _, needs in cells for name in needs if times_set[name] > 1} == set()

    def test_has_lines_that_fit_a_zoomed_screen(self, number):
        lines = "\n".join(code_of(lesson(number))).splitlines()
        assert [line for line in lines if len(line) > (60 if number == 1 else 72)] == []

    def test_needs_only_what_a_browser_has(self, number):
        code = "\n".join(code_of(lesson(number, "solutions")))
        assert not re.search(r'scipy|pandas|\.mat"|^ *[%!]', code, re.MULTILINE)

    def test_has_nbval_skip_the_outputs_that_vary(self, number):
        for cell in lesson(number, "solutions").cells:
            tags = cell.metadata.get("tags", [])
            if {"slider", "timing"} & set(tags) or "image/png;base64" in str(cell.get("outputs")):
                assert "nbval-ignore-output" in tags, cell.source

    def test_is_small_and_reads_well_untrusted(self, number):
        for notebook in (lesson(number), lesson(number, "solutions")):
            text = nbformat.writes(notebook)
            assert len(text) < 400_000 and str(ROOT) not in text
            assert not re.search(r'widget-view|"image/svg\+xml"|<script|"stderr"', text)


@pytest.mark.slow
def test_stock_nbval_fails_only_the_cell_with_a_wrong_score(tmp_path, monkeypatch):
    for setting in (SNAPSHOTS_ONLY, "TQDM_DISABLE"):  # which conftest.py has set
        monkeypatch.delenv(setting)
    notebook = lesson(1, "solutions")
    scored = next(i for i, cell in enumerate(notebook.cells) if "while i < 26" in cell.source)
    del notebook.cells[scored + 1 :]
    notebook.cells[scored].source = notebook.cells[scored].source.replace(
        "score1 + 1", "score1 + 2"
    )
    nbformat.write(notebook, tmp_path / "wrong.ipynb")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "wrong.ipynb"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 failed" in done.stdout and "You 24 - Computer 14" in done.stdout


def test_lesson_1_numbers_its_hands_and_its_extra_loads_the_same_deck():
    assert printed(lesson(1)).count("numbered from 0") == 2
    (extra,) = re.findall("```python(.*?)```", prose(lesson(1)), re.DOTALL)
    assert run_cell(extra, {"wl": wl}) == wl.load_deck(wl.data_file("deck.csv"))


def test_lesson_2_replays_a_duel_and_knows_of_quit(capsys):
    _, duel, replay, *_ = code_of(lesson(2))
    shown = []
    names = {"wl": wl, "display": shown.append}
    run_cell(duel, names).type("quit")
    run_cell(replay, names)
    assert "If you quit" in capsys.readouterr().out and not shown
    table = run_cell(duel, names)
    for _ in range(26):
        table.type("")
    run_cell(replay, names)
    assert "Replay of 26 rounds" in repr(shown)
    assert not re.search(r"^wl\.duel", "\n".join(code_of(lesson(2))), re.MULTILINE)


def test_lesson_3_prints_enough_digits_to_see_the_interval_get_ten_times_narrower():
    rows = re.findall(r"^Draw .* ([\d.]+)% to ([\d.]+)%", printed(lesson(3, "solutions")), re.M)
    wide, narrow = (float(high) - float(low) for low, high in rows)
    assert wide / narrow == pytest.approx(10, abs=1)


def test_lesson_2_leaves_typing_to_its_last_cell():
    """A cell that waits for input() would stop Run All at that point."""
    asks = [cell for cell in lesson(2).cells if "\nchoose_card([" in f"\n{cell.source}"]
    assert asks == lesson(2).cells[-1:]


@pytest.mark.exhaustive
@pytest.mark.parametrize("number", NUMBERS)
def test_the_solutions_are_right_with_seed_0_too(number):
    cells = code_of(lesson(number, "solutions"))
    reports = reports_from(re.sub(r"(seed[=(])\d\b", r"\g<1>0", cell) for cell in cells)
    wrong = [str(report) for report in reports if not report.passed]
    assert len(reports) >= 4 and len(wrong) == (number == 5), wrong  # first_try is meant to fail
