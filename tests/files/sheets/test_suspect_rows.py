"""A row that may not be a game is never counted unasked. In each sheet, " / " is a line break."""

import random
import re
from statistics import fmean

import pytest

import warlab as wl
from warlab.files.sheets.reader import read_pasted
from warlab.files.sheets.score_cells import parse_score
from warlab.files.sheets.score_columns import UnclearColumnsError
from warlab.files.sheets.suspect_rows import Status, judge_score

FOUR = "Pair,Score 1,Score 2 / A,14,10 / B,10,14 / C,15,9 / D,9,15"
SCORES = [[14, 10], [10, 14], [15, 9], [9, 15]]


@pytest.fixture
def load(tmp_path):
    def load(text, **options):
        (tmp_path / "class.csv").write_text(text.replace(" / ", "\n"))
        return wl.load_scores(tmp_path / "class.csv", **options)

    return load


def lines_in(sentences):
    return [int(re.match(r"Line (\d+)", sentence)[1]) for sentence in sentences]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Overall,12,12", "matches the means"),
        ("Class average,12,12", "matches the means"),
        ("Min,9,9", "matches the lowest scores"),
        ("Games won,2,2", "matches the wins"),
        ("E,26,0", "has a nearly impossible score"),
    ],
)
def test_a_suspect_row_is_an_error_until_it_is_skipped_or_kept(row, reason, load):
    text = f"{FOUR} / {row}"
    with pytest.raises(wl.WarlabError, match=rf"Line 6.*{reason}(?s:.*)\n    keep=\[6\]$"):
        load(text)
    skipped = load(text, skip_bad=True)
    assert skipped.score.tolist() == SCORES and reason in skipped.skipped[0]
    for keep in ([6], 6, range(2, 7)):
        kept = load(text, keep=keep)
        assert len(kept) == 5 and not kept.skipped


def test_a_joke_in_the_first_row_is_suspect(load):
    text = FOUR.replace("A,", "Z,26,0 / A,")
    with pytest.raises(wl.WarlabError, match=r"Line 2.*nearly impossible"):
        load(text)
    assert wl.exact.verdict(load(text, skip_bad=True)).fits


def test_the_error_about_a_forms_long_row_shows_its_scores(load):
    text = FOUR.replace(" / ", " / 2026/09/01 10:11:12 AM EST ana@example.org ") + " / " + "x" * 50
    with pytest.raises(wl.WarlabError, match='Line 6, "26, 0", has a nearly'):
        load(f"{text},26,0")


def test_several_summary_rows_are_all_found(load):
    text = f"{FOUR} / Min,9,9 / Max,15,15 / Media,12,12 / Suma,48,48 / Ganadas,2,2"
    assert lines_in(load(text, skip_bad=True).skipped) == [6, 7, 8, 9, 10]


def test_rounded_means_are_suspect_only_under_a_label_that_mentions_them(load):
    text = f"{FOUR} / E,13,11"
    assert len(load(f"{text} / F,12,12")) == 6
    assert lines_in(load(f"{text} / Period 3 average,12,12", skip_bad=True).skipped) == [7]


def test_only_the_last_three_games_are_compared_with_those_above(load):
    assert len(load(f"{FOUR} / E,12,12 / F,13,11 / G,11,14 / H,16,8")) == 8


def test_a_team_with_the_name_of_a_summary_can_be_kept(load):
    text = f"{FOUR} / Average,13,11"
    assert (len(load(text)), len(load(text, keep=[6]))) == (4, 5)


def test_the_line_to_paste_includes_the_lines_already_kept(load):
    with pytest.raises(wl.WarlabError, match=r"keep=\[6, 7\]$"):
        load(f"{FOUR} / E,26,0 / F,1,25", keep=[6])


@pytest.mark.parametrize("keep", [[1], [6], [99], ["6"], "6", [2.5], None])
def test_only_a_line_with_a_possible_score_can_be_kept(keep, load):
    with pytest.raises(wl.WarlabError, match="keep"):
        load(f"{FOUR} / E,14,13", keep=keep, skip_bad=True)


def test_no_summary_of_honest_games_is_counted_unasked():
    chance = random.Random(1)
    for games in wl.simulate(games=40 * 50, seed=1).score.reshape(50, 40, 2).tolist():
        scores = games[: chance.randint(10, 40)]
        first, second = zip(*scores, strict=True)
        wins = (sum(a > b for a, b in scores), sum(b > a for a, b in scores))
        summaries = [(round(f(first), 1), round(f(second), 1)) for f in (fmean, min, max)]
        for summary in [*summaries, wins]:
            text = "\n".join(f"Zork\t{a}\t{b}" for a, b in [*scores, summary])
            assert read_pasted(text, ("B", "C")).rows[-1].status is not Status.COUNTED, summary


def test_the_scoreboards_file_gives_the_games_that_it_counted(load):
    sheet = load("Score 1,Score 2,Counted / " + "14,10,yes / " * 10 + "26,0,yes / 13,11,no")
    assert sheet.score.tolist() == [[14, 10]] * 10 + [[26, 0]]
    assert lines_in(sheet.skipped) == [13]


def test_pasted_rows_get_a_status_and_a_reason_with_no_name_in_it():
    rows = read_pasted(
        "Name\tScore 1\tScore 2\nAna\t14\t10\nBo\t26\t0\nCy\t14\t13\nDi\t\t\nEd\t9\t15"
    ).rows
    assert [(row.line, row.score, row.status, row.reason) for row in rows] == [
        (2, (14, 10), "counted", ""),
        (3, (26, 0), "suspect", "has a nearly impossible score"),
        (4, (14, 13), "impossible", "has an impossible score"),
        (5, (), "left out", "has no scores"),
        (6, (9, 15), "counted", ""),
    ]


@pytest.mark.parametrize("text", ["14\t10", "Ana\t14\t10\n", "14-10", "14 10", "3\t14\t10"])
def test_one_pasted_game_needs_no_headings(text):
    assert [row.score for row in read_pasted(text).with_status(Status.COUNTED)] == [(14, 10)]


def test_unclear_pasted_columns_come_as_choices_that_can_be_passed_back():
    text = "Noah\tEmma\tMinutes\n14\t10\t12\n9\t15\t11"
    with pytest.raises(UnclearColumnsError) as error:
        read_pasted(text)
    choice = error.value.choices[0]
    assert choice.label == "A and B: 14 to 10, 9 to 15" and "Noah" not in str(error.value)
    assert [row.score for row in read_pasted(text, choice.columns).rows] == [(14, 10), (9, 15)]


def test_pasted_columns_are_chosen_by_letter_even_if_the_headings_are_letters():
    assert read_pasted("Name\tA\tB\nAna\t14\t10", ["B", "C"]).rows[0].score == (14, 10)


def test_one_typed_score_is_judged_alone():
    typed = [" 14 TO 10 ", "26:0", "14-13", "14"]
    statuses = [judge_score(parse_score(text))[0] for text in typed]
    assert statuses == ["counted", "suspect", "impossible", "impossible"]
