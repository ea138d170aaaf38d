"""A sheet's last rows may sum up the games above, under any label. In each, " / " is a new line."""

import random
import re
import warnings
from statistics import fmean

import pytest

import warlab as wl
from tests.support import layouts

NAMED = "Nombre,Puntos 1,Puntos 2 / Ana,14,10 / Luis,9,15 / Eva,13,11"
DATED = "Date,Name,Score 1,Score 2 / 1 Sep,Ana,14,10 / 1 Sep,Bo,9,15 / 2 Sep,Cy,13,11"
SUMMARIES = {
    "means": lambda ours, theirs: fmean(ours),
    "minima": lambda ours, theirs: min(ours),
    "wins": lambda ours, theirs: sum(a > b for a, b in zip(ours, theirs, strict=True)),
}


@pytest.fixture
def load(tmp_path):
    def load(data):
        """The sheet, the lines that it left out, and the lines that it warned of."""
        data = data.replace(" / ", "\n").encode() if isinstance(data, str) else data
        (tmp_path / "class.csv").write_bytes(data)
        with warnings.catch_warnings(record=True, action="always") as caught:
            sheet = wl.load_scores(tmp_path / "class.csv")
        assert all(one.filename == __file__ for one in caught)
        return sheet, lines_in(sheet.skipped), lines_in(str(one.message) for one in caught)

    return load


def lines_in(sentences):
    return [int(re.match(r"Line (\d+)", sentence)[1]) for sentence in sentences]


@pytest.mark.parametrize(
    ("text", "left_out", "warned", "reason"),
    [
        (f"{NAMED} / Media,12,12", [], [5], "holds the means"),
        ("N,Puntos 1,Puntos 2 / A,14,10 / B,10,14 / C,12,12 / Media,12,12", [], [4, 5], "means"),
        (f"{NAMED} / Min,9,10", [], [5], "holds the lowest scores"),
        (f"{NAMED} / Games won,2,1", [5], [], "holds the wins"),
        (f"{NAMED} / Rango,5,5", [], [5], "most unlikely"),
        (f"{NAMED} / ,13,12", [], [5], "lacks what every row above has in column A"),
        (f"{DATED} / ,Typical,13,12", [], [5], "column A"),
        (f"{DATED} / 2 Sep,,13,12", [], [5], "column B"),
        ("Pair,P1,P2 / Pair 1,14,10 / Pair 2,9,15 / Mediana,12,12", [], [4], "column A"),
        ("Name,Score / A,14-10 / B,9-15 / C,13-11 / Worst,9-10", [], [5], "lowest"),
        (f"{NAMED} / Min,9,10 / Max,14,15 / Mediana,13,11", [6], [5, 7], "the medians"),
        (f"{NAMED} / Mediana,13,11 / Media,12,12 / Suma,36,36", [7], [6], "totals"),
        (f"{NAMED} / Min,9,10 / Ganadas,2,1", [6], [5], "holds the wins"),
        (f"{NAMED} / Total,36,36 / Min,9,10 / ,,", [5], [6], "lowest"),
        (f"{NAMED} / Max,13,11", [], [], "4 games"),
        (f"{NAMED} / ,13,12 / Di,10,15", [], [], "5 games"),
    ],
)
def test_a_last_row_is_left_out_if_it_is_surely_no_game_and_warned_of_if_unsure(
    text, left_out, warned, reason, load
):
    sheet, *lines = load(text)
    assert lines == [left_out, warned] and reason in " ".join(repr(sheet).split())
    assert len(sheet) == text.count(" / ") - len(left_out) - text.endswith(",,")
    assert repr(sheet).count("Line") == len(left_out + warned)


def honest_sheet(chance, scores):
    """Rows with a label, the two scores, and perhaps a date and a comment. Some cells are empty."""
    label = chance.choice(["{name}", "Pair {n}", "{n}"])
    forgetful, chatty = chance.choice([0, 0, 0, 0.05]), chance.choice([0, 0.2, 0.5])
    rows = [["Who", "Score 1", "Score 2", "Date", "Comment"]]
    for n, score in enumerate(scores, start=1):
        who = label.format(name=chance.choice(layouts.NAMES), n=n) * (chance.random() > forgetful)
        rows.append([who, *score, "2026-09-01", "close" * (chance.random() < chatty)])
    width = chance.choice([3, 3, 4, 5])
    return [row[:width] for row in rows]


@pytest.mark.parametrize("sheets", [100, pytest.param(1000, marks=pytest.mark.exhaustive)])
def test_honest_sheets_seldom_get_a_warning_and_no_summary_is_counted_in_silence(sheets, load):
    chance, doubted = random.Random(1), 0
    for games in wl.simulate(games=40 * sheets, seed=1).score.reshape(sheets, 40, 2).tolist():
        scores = games[: chance.randint(10, 40)]
        rows = honest_sheet(chance, scores)
        sheet, left_out, warned = load(layouts.saved(rows, ","))
        assert sheet.score.tolist() == scores and not left_out
        doubted += bool(warned)
        first, second = zip(*scores, strict=True)
        for sum_up in SUMMARIES.values():  # the row is like the one above, but for its numbers
            added = ["Zork 1", sum_up(first, second), sum_up(second, first), *rows[-1][3:]]
            _, left_out, warned = load(layouts.saved([*rows, added], ","))
            assert len(rows) + 1 in left_out + warned, added
    assert doubted <= 0.02 * sheets
