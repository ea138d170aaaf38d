"""Fixtures for the tests that use a browser, JupyterLab or the live site."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.lab import PATIENCE, QUIET_BROWSER, SCREEN, running_lab
from tests.support.live import open_browser, pyodide_folder
from tests.support.needs import needed, program
from warlab.publish.site.export import export_site

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="module")
def chromium(playwright):
    path = program("chromium", "chromium-browser", "google-chrome")
    return playwright.chromium.launch(executable_path=path, args=QUIET_BROWSER)


@pytest.fixture
def page(chromium):
    context = chromium.new_context(viewport=SCREEN)
    yield context.new_page()
    context.close()


@pytest.fixture(scope="module")
def lab(chromium, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab"), "--port", "0") as running:
        yield running


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The live course, exported once for all tests."""
    folder = tmp_path_factory.mktemp("live") / "war é"
    export_site(folder, live=True, pyodide=pyodide_folder())
    return folder


@pytest.fixture
def browser(playwright, tmp_path):
    """A new student's Chromium, for the live site."""
    with open_browser(playwright, tmp_path / "profile") as opened:
        yield opened


@pytest.fixture
def serious_problems():
    """A function that lists what axe-core finds serious in a part of a page."""
    script = Path(needed("WARLAB_AXE, the path of axe.min.js", os.environ.get("WARLAB_AXE")))

    def find(page, selector):
        page.evaluate(script.read_text(encoding="utf-8"))
        found = page.evaluate("part => axe.run(part)", selector)
        assert found["passes"]
        serious = [one for one in found["violations"] if one["impact"] in ("serious", "critical")]
        return [(one["id"], node["html"][:200]) for one in serious for node in one["nodes"]]

    return find


def pytest_itemcollected(item):
    """Mark each test that opens a browser as slow, so that the quick run leaves it out."""
    if "playwright" in getattr(item, "fixturenames", ()):
        item.add_marker(pytest.mark.slow)
