"""Lesson 0: its conclusions are true, it needs no coding, and its score sheet prints."""

import subprocess
from collections import Counter

import numpy as np
import pytest

import warlab as wl
from tests.support.cells import code_of, lesson
from tests.support.needs import program
from warlab.publish.site.export import export_site
from warlab.views.web.viewer import WEB

CHANCES = {score: float(chance) for score, chance in wl.exact.points("classroom").items()}
TEXT = " ".join(" ".join(cell.source for cell in lesson(0).cells).split())


def chance_of(happens):
    return sum(chance for score, chance in CHANCES.items() if happens(*score))


def test_the_answers_to_the_three_guesses():
    by_points = Counter({n: chance_of(lambda a, b, n=n: a == n) for n in range(27)})
    (first, _), (second, _) = by_points.most_common(2)
    mean = sum(points * chance for points, chance in by_points.items())
    assert f"The likeliest score is {first}**, just ahead of {second}." in TEXT
    assert f"about {26 - 2 * mean:.1f} points out" in TEXT and f"about {mean:.1f} for each" in TEXT
    assert f"About {100 * chance_of(lambda a, b: a == b):.0f} games in 100 are draws" in TEXT
    wins = chance_of(lambda a, b: a > b)
    assert wins == pytest.approx(chance_of(lambda a, b: a < b))
    assert f"Each wins about {100 * wins:.0f} games in 100" in TEXT


def test_how_ragged_a_fair_class_of_30_is():
    by_points = [chance_of(lambda a, b, n=n: a == n) for n in range(27)]
    classes = np.random.default_rng(0).multinomial(30, by_points, 50_000)
    beaten = np.mean(classes.max(axis=1) > classes[:, 12])
    assert "about 2 classes out of 3" in TEXT and beaten == pytest.approx(2 / 3, abs=0.02)
    no_draws = chance_of(lambda a, b: a != b) ** 30
    assert f"About 1 class in {1 / no_draws:.0f} sees no draw" in TEXT


def test_the_first_game_has_an_early_tie():
    assert 'wl.play("classroom", seed=18)' in TEXT
    game = wl.play("classroom", seed=18)
    assert game.hand1[2].rank == game.hand2[2].rank


def test_the_ties():
    mean_ties = sum((26 - sum(score)) * chance for score, chance in CHANCES.items())
    assert f"**1 in {26 / mean_ties:.0f}**" in TEXT and f"average: about {mean_ties:.1f}." in TEXT
    assert f"1 game in {1 / chance_of(lambda a, b: a + b == 26):.0f} has no tie" in TEXT


def test_any_cell_can_be_run_first_and_none_needs_editing():
    for source in code_of(lesson(0)):
        assert source.startswith("import warlab as wl\n") and len(source.splitlines()) <= 5
        assert "..." not in source and "wl.check" not in source


def test_the_lesson_has_the_same_score_sheet_as_the_scoreboards_button():
    sheet = (WEB / "score_sheet.html").read_text(encoding="utf-8")
    assert lesson(0).cells[-1].source == sheet.strip()


@pytest.mark.exhaustive
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_score_sheet_prints_on_a_page_of_its_own(page, tmp_path, paper):
    export_site(tmp_path)
    page.goto((tmp_path / "00_real_cards.html").as_uri())
    pdf = page.pdf(format=paper, margin=dict.fromkeys(["top", "bottom", "left", "right"], "1cm"))
    text = subprocess.run([program("pdftotext"), "-", "-"], input=pdf, capture_output=True).stdout
    (sheet,) = [one.strip() for one in text.decode().split("\f") if "Game 3." in one]
    assert sheet.startswith("Score sheet") and sheet.endswith("whoever won.")
