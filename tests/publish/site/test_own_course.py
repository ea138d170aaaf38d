"""The manual's example of a teacher's own course."""

import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import own_course
from tests.support.cells import run_cell
from tests.support.live import Live, open_browser, pyodide_folder, served
from warlab.cli import main
from warlab.publish.lab.folder import copy_lessons, lesson


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    own_course.make(tmp_path / "my-course")
    return tmp_path / "my-course"


def test_the_teachers_exercises_check_themselves(course, monkeypatch):
    monkeypatch.syspath_prepend(course)
    names = {}
    run_cell(own_course.IMPORTS, names)
    del sys.modules["our_checks"]
    for cell, said in own_course.ANSWERS:
        assert said in str(run_cell(cell, names))


def test_the_site_has_the_teachers_title_and_three_lessons(course, tmp_path, capsys):
    copy_lessons(course)  # as the next `lab` does
    assert main([word for word in own_course.EXPORT if word != "--live"]) == 0
    said = capsys.readouterr().out
    assert "  our_checks.py\n" in said and "Wrote 3 lessons" in said
    index = (tmp_path / "site/index.html").read_text(encoding="utf-8")
    assert "<title>La guerra</title>" in index and 'lang="en"' not in index.split("<head")[0]
    places = [index.index(words) for words in ("Bienvenidos", "Lesson 1", "Los ases", "El azar")]
    assert places == sorted(places) and lesson(4).stem not in index


@pytest.mark.exhaustive
@pytest.mark.timeout(900)
def test_the_teachers_exercises_check_themselves_in_the_live_site(tmp_path):
    assert main([*own_course.EXPORT, "--pyodide", pyodide_folder()]) == 0
    with (
        served(tmp_path / "site") as server,
        sync_playwright() as playwright,
        open_browser(playwright, tmp_path / "profile") as browser,
    ):
        page = browser.new_page()
        page.goto(server.url + "03_azar.html")
        expect(page.locator(".maths")).to_be_visible()
        page.get_by_role("link", name="All lessons").first.click()
        page.get_by_role("link", name="Run Los ases").click()
        live = Live(page)
        live.wait_until_ready()
        expect(live.cells.first.locator(".jp-InputPrompt")).to_have_text("[ ]:")
        live.run(own_course.IMPORTS)
        for cell, said in [*own_course.ANSWERS, ('wl.check("1.2", 3)', "Exercise 1.2: right!")]:
            expect(live.run(cell)).to_contain_text(said, timeout=60_000)
