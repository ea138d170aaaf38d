import random
import re
import zipfile
from collections import Counter
from datetime import datetime

import openpyxl
import pytest
from scipy.io import savemat

import warlab as wl
from tests.support import layouts
from tests.support.needs import python
from tests.support.saving import SAVED_WAYS

SCORES = [[14, 10], [9, 15], [13, 13], [12, 11], [8, 16]]
LAYOUTS = {
    "Pair,Player 1 score,Player 2 score": "Pair {n},{a},{b}",
    "Timestamp,Names,Your score,Their score": '2026/09/0{n} 10:15:00,"Zoë and X",{a},{b}',
    "Table,Score 2,Score 1,Total": "{n},{b},{a},{total}",
    "Name,Score": "Pair {n},{a}-{b}",
    "": "{a},{b}",
}


def load(tmp_path, data, **hints):
    (tmp_path / "class.csv").write_bytes(data.encode() if isinstance(data, str) else data)
    return wl.load_scores(tmp_path / "class.csv", **hints)


@pytest.mark.parametrize("way", SAVED_WAYS)
def test_each_layout_reads_the_same_however_it_was_saved(way, tmp_path):
    for heading, row in LAYOUTS.items():
        rows = [row.format(n=n, a=a, b=b, total=a + b) for n, (a, b) in enumerate(SCORES, 1)]
        sheet = load(tmp_path, SAVED_WAYS[way]("\n".join([heading, *rows, ""])))
        assert (sheet.score.tolist(), sheet.skipped) == (SCORES, ()), heading


def test_a_workbook_from_a_form(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["ID", "Start time", "Name", "Points 1", "Points 2"])
    for n, (a, b) in enumerate(SCORES, 1):
        book.active.append([n, datetime(2026, 9, 1, 10, n), "=1+1", float(a), str(b)])
    book.save(tmp_path / "class.xlsx")
    assert wl.load_scores(tmp_path / "class.xlsx").score.tolist() == SCORES


@pytest.mark.parametrize("bad", ["14,13", "twelve,13", "12,", "-1,20", "12.5,12"])
def test_a_bad_row_is_named_and_never_dropped_silently(bad, tmp_path):
    text = f"Name,Score 1,Score 2\nA,14,10\nB,{bad}\nC,9,15\n"
    with pytest.raises(wl.WarlabError, match="Line 3"):
        load(tmp_path, text)
    sheet = load(tmp_path, text, skip_bad=True)
    assert len(sheet) == 2 and "Line 3" in repr(sheet)


def test_the_sample_sheet_is_simulated_as_it_says():
    path = wl.data_file("class_scores.csv")
    assert "Simulated" in path.read_text()
    assert (wl.load_scores(path).score == wl.simulate(games=30, seed=2026).score).all()


def load_and_answer(tmp_path, data, choose=lambda question: question.splitlines()[-1]):
    """Load a sheet, pasting the answer to each question. Return the scores and the answers."""
    answers = {}
    for _ in range(3):
        try:
            return load(tmp_path, data, **answers).score.tolist(), answers
        except wl.WarlabError as error:
            answers |= eval(f"dict({choose(str(error)).strip()})")
    raise AssertionError(f"{answers} didn't load the sheet")


@pytest.mark.parametrize("sheets", [150, pytest.param(1000, marks=pytest.mark.slow)])
def test_honest_sheets_are_never_misread_and_seldom_get_a_question(sheets, tmp_path):
    chance, asked = random.Random(1), Counter()
    for games in wl.simulate(games=40 * sheets, seed=1).score.reshape(sheets, 40, 2).tolist():
        scores = games[: chance.randint(10, 40)]
        rows, _ = layouts.sheet(chance, scores)
        read, answers = load_and_answer(tmp_path, layouts.saved(rows, chance.choice(",;\t")))
        assert read == scores, rows
        asked[" and ".join(answers)] += 1
    print(asked)
    assert asked[""] >= 0.97 * sheets


@pytest.mark.slow
def test_very_short_sheets_are_never_misread_either(tmp_path):
    chance, asked = random.Random(1), 0
    for games in wl.simulate(games=5 * 250, seed=2).score.reshape(250, 5, 2).tolist():
        scores = games[: chance.choice([1, 2, 3, 5])]
        rows, letters = layouts.sheet(chance, scores)

        def choose(question, letters=letters):
            answer = question.splitlines()[-1]
            return f"columns={letters}" if "columns=" in answer else answer

        data = layouts.saved(rows, chance.choice([*",,,;;;\t\t\t", "xlsx"]))
        read, answers = load_and_answer(tmp_path, data, choose)
        assert read == scores, rows
        asked += bool(answers)
    assert asked < 75


def workbook(tmp_path, *rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book, book.active, tmp_path / "class.xlsx"


def test_merged_headings_and_a_formatted_last_row(tmp_path):
    book, page, path = workbook(tmp_path, ["Scores"], ["P1", "P2"], *SCORES)
    page.merge_cells("A1:B1")
    page["A1048576"].number_format = "0.00"
    book.save(path)
    assert wl.load_scores(path).score.tolist() == SCORES


def test_a_score_that_excel_made_a_date_of(tmp_path):
    rows = ["Name", "Score"], ["Ana", datetime(2026, 10, 14)], ["Cy", "13-13"]
    book, _, path = workbook(tmp_path, *rows)
    book.save(path)
    with pytest.raises(wl.WarlabError, match=r"Line 2.*makes a date"):
        wl.load_scores(path)


def with_formula(tmp_path, stored):
    book, _, path = workbook(tmp_path, ["Score 1", "Score 2"], [14, "=24-A2"])
    book.save(path)
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(tmp_path / "new.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(rb"<v ?/>|<v></v>", b"<v>%b</v>" % stored, old.read(name)))
    return tmp_path / "new.xlsx"


def test_a_formula_counts_only_if_it_was_calculated(tmp_path):
    assert wl.load_scores(with_formula(tmp_path, b"10")).score.tolist() == [[14, 10]]
    for stored in (b"", b"0"):  # as openpyxl and XlsxWriter leave one
        with pytest.raises(wl.WarlabError, match=r"never calculated.*save it again"):
            wl.load_scores(with_formula(tmp_path, stored))


def test_several_sheets_are_asked_about(tmp_path):
    book, _, path = workbook(tmp_path, [13, 13])
    book.create_sheet("Period 2").append(SCORES[0])
    book.save(path)
    with pytest.raises(wl.WarlabError, match='sheet="Sheet" or sheet="Period 2"'):
        wl.load_scores(path)
    assert wl.load_scores(path, sheet="Period 2").score.tolist() == SCORES[:1]


def test_a_matlab_matrix_is_told_to_be_saved_as_csv(tmp_path):
    savemat(tmp_path / "class.mat", {"scores": SCORES})
    with pytest.raises(wl.WarlabError, match=r"MATLAB file.* as CSV.*csvwrite"):
        wl.load_scores(tmp_path / "class.mat")


def test_an_ods_file_is_told_how_to_be_saved(tmp_path):
    with zipfile.ZipFile(tmp_path / "class.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    with pytest.raises(wl.WarlabError, match=r"\.ods.*Save it as \.csv or \.xlsx"):
        wl.load_scores(tmp_path / "class.ods")


def test_ones_own_file_name_in_data_file_is_told_what_to_type():
    with pytest.raises(wl.WarlabError, match=r"leave out wl\.data_file"):
        wl.data_file("my own file.csv")


def test_csv_needs_neither_scipy_nor_openpyxl_and_the_other_formats_say_so(tmp_path):
    (tmp_path / "class.xlsx").write_bytes(layouts.saved(SCORES, "xlsx"))
    printed, _ = python(f"""
import sys
sys.modules.update(scipy=None, openpyxl=None)
import warlab as wl
print(len(wl.load_deck(wl.data_file("deck.csv"))), wl.load_scores(wl.data_file("class_scores.csv")))
for path in (wl.data_file("deck.mat"), {str(tmp_path / "class.xlsx")!r}):
    try:
        wl.load_deck(path)
    except wl.WarlabError as error:
        print(error)
""")
    assert printed.startswith("52 30 games")
    assert "deck.mat needs scipy. Use a .csv" in printed and "class.xlsx needs openpyxl" in printed
