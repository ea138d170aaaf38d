"""Lesson 0's scoreboard, used as a teacher uses it, in JupyterLab and in the live site."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import warlab as wl
from tests.support.live import Live, served

pytestmark = pytest.mark.exhaustive
LESSON = "00_real_cards.ipynb"
CALLED_OUT = [wl.play(seed=seed).score for seed in range(15)]
FORM = """Timestamp\tYour names\tPlayer 1's score\tPlayer 2's score\tTies
9/14/2026 10:02:11\tZebedee and Xiomara\t14\t10\t2
9/14/2026 10:02:40\tQuillon and Ysolde\t11\t14\t1
9/14/2026 10:03:02\tWolfgang the Great\t26\t0\t0
9/14/2026 10:03:15\tOluwaseun and Philippa\t9\t15\t2
9/14/2026 10:03:58\tThaddeus and Marisol\t13\t12\t1
"""
NAMES = re.compile("Zebedee|Xiomara|Quillon|Ysolde|Wolfgang|Oluwaseun|Philippa|Thaddeus|Marisol")
UNCLEAR = "Ana\t14\t10\t12\t13\nBen\t11\t13\t15\t9\n"
DARK = {"theme": "JupyterLab Dark"}
ALL_GAMES = [*CALLED_OUT, (14, 10), (11, 14), (9, 15), (13, 12)]


def screenshot(page, name):
    """Save a screenshot if WARLAB_SCREENSHOTS names a folder for them."""
    if folder := os.environ.get("WARLAB_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"))


def open_scoreboard(page):
    """Run the scoreboard's cell, and no other, as after a reload."""
    cell = page.locator(".jp-CodeCell").filter(has_text="wl.scoreboard(")
    cell.locator(".jp-InputPrompt").click()
    board = cell.locator(".scoreboard")
    board.evaluate_all("boards => window.oldBoard = boards[0]")
    page.keyboard.press("Shift+Enter")
    page.wait_for_function("!window.oldBoard?.isConnected")
    entry = board.get_by_label("Next game")
    expect(entry).not_to_be_focused()  # so Shift+Enter can go on to the next cell
    expect(entry).to_have_css("border-top-style", "dashed")
    screenshot(page, "before the click")
    entry.click()
    expect(entry).to_have_css("border-top-style", "solid")
    return board


def paste(page, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("Control+v")


def listed(board):
    """The counted games, oldest first."""
    texts = board.locator(".games input").evaluate_all("boxes => boxes.map((box) => box.value)")
    return [tuple(map(int, text.split("–"))) for text in reversed(texts)]


def expect_all_games(board):
    expect(board.get_by_role("img", name="Scores of 19 games")).to_be_visible()
    assert listed(board) == ALL_GAMES
    expect(board.locator(".marked input")).to_have_value("26–0")
    expect(board.locator(".marked .number")).to_have_text("Game 18")
    expect(board.locator(".verdict")).to_contain_text("look like fair shuffling")


def enter_the_class(page, board):
    """Type 15 games without waiting, fix a typo in the 14th, and paste a form with a joke row."""
    typed = [f"{first} {second}\n" for first, second in CALLED_OUT]
    typed[13] = f"{CALLED_OUT[13][0] - 1} {CALLED_OUT[13][1]}\n"
    page.keyboard.type("".join(typed))
    expect(board.get_by_role("status")).to_contain_text("Game 15,")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowUp")
    page.keyboard.type("{} to {}\n".format(*CALLED_OUT[13]))
    expect(board.get_by_role("status")).to_contain_text("Game 14,")
    paste(page, FORM)
    expect(board.get_by_role("status")).to_contain_text("Added 5 games, with 1 marked")
    expect_all_games(board)


def expect_to_fit_the_screen(page, board):
    """Everything from the entry box down to the newest game is in view together."""
    board.evaluate("board => board.scrollIntoView()")
    expect(board.locator("#entry")).to_be_in_viewport(ratio=0.9)
    for part in (".results", ".games li"):
        for first in board.locator(part).all()[:1]:
            expect(first).to_be_in_viewport(ratio=0.99)


def test_lesson_0_under_warlab_lab(lab, page, serious_problems):
    notebook = lab.open(page, LESSON)
    board = open_scoreboard(page)
    screenshot(page, "lab empty")
    enter_the_class(page, board)
    for theme in ("Dark", "Light"):
        notebook.set_theme(theme)
        expect_to_fit_the_screen(page, board)
        screenshot(page, f"lab {theme}")
        assert serious_problems(page, ".jp-OutputArea:has([class$=-still])") == []
    saved = notebook.save(lab).read_text(encoding="utf-8")
    assert "Scores of 19 games" in saved and not NAMES.search(saved)

    page.reload()
    expect_all_games(board)  # the kernel is still running, so the widget comes back
    expect_all_games(open_scoreboard(page))
    assert not NAMES.search((lab.folder / "scoreboard.csv").read_text(encoding="utf-8"))
    assert len(wl.load_scores(lab.folder / "scoreboard.csv")) == 19


def test_lesson_0_in_the_live_site(site, browser):
    with served(site) as server:
        lesson = Live.at(server.url, LESSON, browser)
        lesson.wait_until_ready()
        page = lesson.page
        board = open_scoreboard(page)
        enter_the_class(page, board)
        expect_to_fit_the_screen(page, board)
        screenshot(page, "live Light")
        lesson.wait_until_saved()
        saved = lesson.ask("notebook.model.toString()")
        assert "Scores of 19 games" in saved and not NAMES.search(saved)

        page.reload()
        lesson = Live(page)
        lesson.wait_until_ready()
        board = open_scoreboard(page)
        expect_all_games(board)
        lesson.ask("await jupyterapp.commands.execute('apputils:change-theme', given)", DARK)
        page.locator("body[data-jp-theme-light='false']").wait_for(state="attached")
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        expect_to_fit_the_screen(page, board)
        screenshot(page, "live Dark")


def test_mistakes_questions_and_buttons(lab, page):
    notebook = lab.new(page, "import warlab as wl\nwl.scoreboard('buttons.csv')", "1 + 1")
    board = open_scoreboard(page)
    status = board.get_by_role("status")
    page.keyboard.type("dd 1410\n")  # "dd" is JupyterLab's shortcut that deletes a cell
    expect(status).to_contain_text("isn't two scores")
    page.keyboard.type("14 10\n41 10\n25 1\n12 12\n")
    expect(status).to_contain_text("Game 4,")
    expect(notebook.cells).to_have_count(2)
    expect(board.get_by_role("button", name="Count it")).to_have_count(1)
    paste(page, UNCLEAR)
    choice = board.get_by_role("button", name="D and E: 12 to 13")
    choice.wait_for()
    screenshot(page, "lab question")
    choice.click()
    board.get_by_role("button", name="Count it").click()
    board.get_by_label("Scores of game 2").fill("14 11")
    board.get_by_label("Next game").click()  # leaving the box saves the correction
    expect(status).to_contain_text("Game 2, 14 to 11, is counted")
    board.get_by_role("button", name="Remove game 4").dblclick(delay=300)
    expect(status).to_contain_text("Removed game 4")
    games = [(14, 10), (14, 11), (25, 1), (12, 13), (15, 9)]
    assert listed(board) == games
    board.get_by_role("button", name="New class").click()
    expect(status).to_contain_text("buttons-1.csv")
    board.get_by_role("button", name="Undo").click()
    expect(status).to_contain_text("undone")
    expect(board.get_by_role("img", name="Scores of 5 games")).to_be_visible()
    assert listed(board) == games
    board.get_by_role("button", name="Print score sheet").click()
    expect(page.frame_locator(".warlab-score-sheet").locator("td")).to_have_count(3 * 26)
