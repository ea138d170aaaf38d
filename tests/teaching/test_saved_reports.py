"""A displayed report stores its result, and an edit after the check can be detected."""

import copy

import nbformat
import pytest
from nbclient import NotebookClient

from warlab.teaching.saved_reports import METADATA_KEY, saved_reports

pytestmark = pytest.mark.slow

CELLS = [
    "import warlab as wl\ndeck = wl.new_deck()",
    "fifth = deck[4]\n\nwl.check('1.1', fifth)",
    "def game(a, b):\n    return 0, 0",
    "def game(a, b):\n    pairs = list(zip(a, b))\n"
    "    return sum(x > y for x, y in pairs), sum(x < y for x, y in pairs)",
    "%time faces = 11\n",
    "%config InteractiveShell.cache_size = 500\nfaces = 13",
    "def face_cards(answer):\n    assert answer == 12",
    "display(wl.check(\n    face_cards,\n    faces,\n))\nwl.check('1.2', ...)",
    "report = wl.check_game(game, 'classroom')",
    "print(report)\nreport",
]


@pytest.fixture(scope="module")
def cells():
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    return NotebookClient(notebook).execute().cells


def edited_after(cells, position, change):
    cells = copy.deepcopy(cells)
    cells[position].source = change(cells[position].source)
    return [report.exercise for report in saved_reports(cells) if report.edited]


def test_each_displayed_report_is_found(cells):
    assert saved_reports(cells) == [
        ("1.1", "right", False, 1, 0),
        ("face_cards", "not yet", False, 7, 0),
        ("1.2", "not tried", False, 7, 1),
        ("game", "right", False, 9, 1),
    ]


@pytest.mark.parametrize(
    ("position", "exercises"),
    [
        (0, []),  # the lesson's own cell
        (1, ["1.1"]),
        (2, []),  # a definition that had been replaced
        (3, ["game"]),
        (5, ["face_cards"]),
        (6, ["face_cards"]),
        (7, ["face_cards", "1.2"]),
        (8, ["game"]),
    ],
)
def test_an_edit_marks_only_the_answers_that_came_from_that_cell(cells, position, exercises):
    assert edited_after(cells, position, lambda source: source + "\npass") == exercises


def test_comment_lines_and_line_endings_are_not_edits(cells):
    assert edited_after(cells, 1, lambda old: ["# Mine\n", old.replace("\n", " \r\n")]) == []


@pytest.mark.parametrize("damage", [{"result": ["right"]}, {"cells": []}, {"exercise": 1}])
def test_damaged_metadata_is_skipped(cells, damage):
    cells = copy.deepcopy(cells)
    cells[1].outputs[0].metadata[METADATA_KEY].update(damage)
    assert "1.1" not in [report.exercise for report in saved_reports(cells)]
