"""The stored notebooks. That their outputs are true is nbval's job."""

import math
import random
import re
import subprocess
import symtable
import sys
from collections import Counter

import nbformat
import numpy as np
import pytest

import warlab as wl
from scripts.lessons import NOTEBOOKS, for_students
from tests.support.cells import code_of, lesson, reports_from, run_cell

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
    7: ["no sure win", "Figure: Player 1's wins", "skill in War", "Four cards beat 48"],
    8: ["Measured:", "claim holds", "Double wars", "only by a little", "2 beats ace: from"],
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

    def test_is_small_and_reads_well_untrusted(self, number):
        for notebook in (lesson(number), lesson(number, "solutions")):
            text = nbformat.writes(notebook)
            assert len(text) < 400_000 and str(ROOT) not in text
            assert not re.search(r'widget-view|"image/svg\+xml"|<script|"stderr"', text)


@pytest.mark.slow
def test_nbval_fails_on_a_wrong_score(tmp_path):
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


def test_lesson_3_names_the_rows_that_it_leaves_out():
    assert re.findall(r"Left out: .*?(\d+)", printed(lesson(3))) == ["8", "19"]
    assert "22 games count" in printed(lesson(3))


def test_lesson_3_takes_a_class_s_own_sheet_when_the_hash_is_taken_off():
    (cell,) = [code for code in code_of(lesson(3)) if "take the # off" in code]
    names = {"wl": wl}
    run_cell("".join(cell.rsplit("#", 1)), names)
    assert names["sheet"] == "our_class.csv"


def test_lesson_4_riffles_as_gilbert_shannon_and_reeds_do():
    """Of the 8 ways for three coins to fall, 4 leave three cards as they were."""
    names = {"random": random, "wl": wl, "deck": wl.new_deck()}
    run_cell(next(code for code in code_of(lesson(4)) if code.startswith("def riffle(")), names)
    orders = Counter("".join(names["riffle"]("abc")) for _ in range(8000))
    eighths = {order: round(times / 1000) for order, times in orders.items()}
    assert eighths == {"abc": 4, "acb": 1, "bac": 1, "bca": 1, "cab": 1}


def test_bayer_and_diaconis():
    published = "5 riffles: 0.924\n6 riffles: 0.614\n7 riffles: 0.334\n8 riffles: 0.167"
    assert published in printed(lesson(4, "solutions"))


def test_the_exact_figures_in_the_prose():
    chances = wl.exact.points()
    points1 = [sum(c for (a, _), c in chances.items() if a == score) for score in range(27)]
    assert points1.index(max(points1)) == 12  # lesson 1: "a little below 13"
    assert round(1 / sum(c for (a, b), c in chances.items() if a == b)) == 12  # 3: "one in twelve"
    assert sum(c * (26 - a - b) for (a, b), c in chances.items()) * 17 == 26  # 3: 1 tie in 17
    assert len(str(math.factorial(52))) == 68  # 3
    assert round(54 * 53 / (52 * 3 + 2)) == 18  # 8: "1 flip in 18"


@pytest.mark.exhaustive
@pytest.mark.parametrize("number", NUMBERS)
def test_the_solutions_are_right_with_seed_0_too(number):
    cells = code_of(lesson(number, "solutions"))
    reports = reports_from(re.sub(r"(seed[=(])\d\b", r"\g<1>0", cell) for cell in cells)
    wrong = [str(report) for report in reports if not report.passed]
    assert len(reports) >= 4 and len(wrong) == (number == 5), wrong  # first_try is meant to fail


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", [0, 1, 2])
def test_what_the_prose_says_of_simulations_holds_under_any_seed(seed):
    def simulate(rules, games=100_000, **options):
        return wl.simulate(rules, games=games, seed=seed, **options)

    def lowest(hand, led):
        return min(hand)

    def middle(hand, led):
        return hand[len(hand) // 2]

    def sledgehammer(hand, led):
        return max(hand) if led and max(hand) > led else min(hand)

    # Lesson 2
    blind = {"mode": "blind", "deals": 200, "seed": seed}
    shares = wl.tournament({"lowest": lowest}, **blind).shares
    assert all(0.47 < share.value < 0.53 for share in shares.values())
    shares = wl.tournament({"lowest": lowest, "middle": middle}, **blind).shares
    assert shares["middle"].low > 0.5 and 0.47 < shares["random"].value < 0.53
    shares = wl.tournament({"lowest": lowest, "sledgehammer": sledgehammer}, seed=seed).shares
    assert shares["sledgehammer"].high < shares["lowest"].low
    cell = next(code for code in code_of(lesson(2)) if code.startswith("def challenger"))
    share = run_cell(cell.replace("seed=1", f"seed={seed}"), names := {"wl": wl})
    assert share.low > 0.5 and share.value == pytest.approx(0.52, abs=0.01)
    shares = names["league"].shares
    assert shares["cheapest winner"].value > shares["challenger"].value

    # Lessons 5 and 6
    rounds = simulate("homework").rounds
    assert 325 < rounds.mean() < 340 and np.median(rounds) < rounds.mean() < rounds.max() / 5
    assert all(0.33 < (rounds[rounds > age] > age + 250).mean() < 0.4 for age in (250, 1000))
    as_laid = simulate(wl.WarRules(face_down=0, pickup="as_laid", max_rounds=10_000), 1000).totals
    assert as_laid.finished < 20 and as_laid.cycles > 200 and as_laid.cut_offs > 200

    # Lesson 7
    for pickup in ("high_first", "low_first"):
        assert simulate(wl.WarRules(pickup=(pickup, "random"))).wins[0] > 52_000
    hands = ["AC AS AH AD", [card for card in wl.new_deck() if card.rank != 14]]
    puzzle = simulate(wl.WarRules(when_short="lose"), 20_000, hands=hands, shuffle=True)
    assert puzzle.wins[0] / puzzle.games == pytest.approx(2 / 3, abs=0.03)

    # Lesson 8
    extreme = simulate("extreme")
    assert 0.95 < extreme.totals.double_wars / extreme.games < 1
    peaceful = [max(r.wars for r in extreme.game(row).history) < 2 for row in range(200)]
    assert 0.38 < np.mean(peaceful) < 0.62
    usual = simulate("standard").rounds.mean()
    family = simulate(wl.WarRules(beats=lambda a, b: (a > b) != ({a, b} == {2, 14})))
    assert usual == pytest.approx(270, abs=3) and 2 < usual - family.rounds.mean() < 10
    assert simulate(wl.WarRules(beats=lambda a, b: a >= b + 2)).rounds.mean() < usual / 2
