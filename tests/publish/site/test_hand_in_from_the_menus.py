"""Handing in as a student does it, and opening the file as a teacher with no network does."""

import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.live import Live, served
from tests.support.offline import no_network
from warlab.publish.lab.folder import lesson

pytestmark = [pytest.mark.exhaustive, pytest.mark.timeout(900)]
RAW = re.compile(
    r"<img|<style|data:image|interactive\(|Traceback|is missing|run the cells above|\$"
)


def worked_lesson(number):
    """The file name of a lesson, and the notebook with its answers written but not yet run."""
    path = lesson(number)
    notebook = json.loads((path.parent / "solutions" / path.name).read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell |= {"outputs": [], "execution_count": None}
        elif cell["id"] == "student-name":
            cell["source"] = "".join(cell["source"]) + " Zoë"
    return path.name, notebook


def move_the_slider(page):
    """Move exercise 7.5's slider from 8 to 14, and wait for its new chart."""
    area = page.locator(".widget-interact").last
    before = area.locator("img").get_attribute("src")
    area.locator(".noUi-handle").press("End")
    expect(area.locator("img")).not_to_have_attribute("src", before)
    return area.locator("img").get_attribute("src")


def saved(download, folder):
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def check_the_page(chromium, path, slider_chart):
    """Nothing is unrun, wrong, raw or broken, and every replay works."""
    with chromium.new_context() as context, no_network(page := context.new_page()):
        page.goto(path.as_uri())
        text = page.locator("main").inner_text()
        assert "Every cell was run" in text and not RAW.search(text)
        assert text.count(": right!") == text.count('wl.check("') > 0
        exercises = text.count('wl.check("') + text.count("wl.check_game(my_war")
        assert text.startswith("Zoë: ") and f"{exercises} of {exercises} exercises right" in text
        last = page.locator(".tally a").last
        last.click()
        expect(page.locator(":target + pre")).to_be_in_viewport()
        expect(page.locator(":target + pre")).to_contain_text(last.get_attribute("data-exercise"))
        assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
        charts = [chart.get_attribute("src") for chart in page.locator("img.chart").all()]
        replays = page.get_by_role("group", name="Replay of a game").all()
        assert charts and len(replays) >= text.count("wl.replay(") > 0
        for replay in replays:
            replay.get_by_role("slider").press("Home")
            replay.get_by_role("button", name="Step").click()
            expect(replay).to_contain_text("Round 1 of")
        if slider_chart:
            assert "rank: 14" in text and "".join(slider_chart.split()) in charts


@pytest.mark.parametrize("number", [5, 7, 8])
def test_a_worked_lesson_through_the_menu(lab, page, chromium, number, tmp_path):
    name, worked = worked_lesson(number)
    worked["cells"][0]["source"] += ["\n\n![A picture of my own](mine.png)"]
    Image.new("RGB", (9, 9)).save(lab.folder / "mine.png")
    (lab.folder / name).write_text(json.dumps(worked))
    notebook, slider_chart = lab.open(page, name), None
    notebook.menu("Run", "Run All Cells")
    notebook.cells.last.locator(".jp-InputPrompt").filter(has_text=re.compile(r"\d")).wait_for()
    if number == 7:  # the export saves only a changed notebook, so a move must count as a change
        unsaved = page.locator(".lm-TabBar-tab.jp-mod-dirty")
        page.get_by_text("(ipykernel) | Idle").wait_for()
        notebook.menu("File", "Save Notebook")
        expect(unsaved).to_have_count(0)
        slider_chart = move_the_slider(page)
        expect(unsaved).to_have_count(1)
    notebook.menu("File", "Save and Export Notebook As", "HTML")
    with page.expect_download() as download:
        page.locator(".jp-Dialog .jp-mod-accept").click()
    check_the_page(chromium, saved(download, tmp_path), slider_chart)


def test_the_menus_slides_are_still_slides(lab, page):
    address = f"{lab.address}/nbconvert/slides/{lesson(1).name}?token={lab.token}"
    assert 'class="reveal"' in page.request.get(address).text()


def test_a_worked_lesson_through_the_live_sites_button(site, browser, chromium, tmp_path):
    name, worked = worked_lesson(7)
    with served(site) as server:
        live = Live.at(server.url, name, browser)
        live.wait_until_ready()
        live.ask("notebook.model.fromJSON(given)", worked)
        live.ask("await jupyterapp.commands.execute('notebook:run-all-cells')")
        slider_chart = move_the_slider(live.page)
        live.page.wait_for_function(
            "jupyterapp.shell.currentWidget.model.toString().includes('rank: 14')"
        )
        with live.page.expect_download() as download:
            live.bar.get_by_role("button", name="Download as a page").click()
        path = saved(download, tmp_path)
    assert path.name == name.replace(".ipynb", ".html")
    check_the_page(chromium, path, slider_chart)
