"""A live site on a plain web server, and a notebook open in it in Chromium."""

import os
import re
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import quote

import pytest

from tests.support.lab import QUIET_BROWSER, SCREEN
from tests.support.needs import needed, program

PATIENCE = 400_000  # milliseconds
RELEASE = "4e7e387"
SUB_FOLDER = "/~teacher/war/"
# Chromium can look up no name but these, in its workers too. Only localhost counts as secure.
OFFLINE_BROWSER = [
    *QUIET_BROWSER,
    "--no-proxy-server",
    "--host-resolver-rules=MAP school.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# With no graphics card, turning them takes much of a core.
NO_SPINNERS = """const sheet = new CSSStyleSheet();
sheet.replaceSync("*, ::before, ::after { animation-iteration-count: 1 !important }");
document.adoptedStyleSheets.push(sheet);"""

ENDLESS = {
    "an empty loop": "while True: pass",
    "a printing loop": "i = 0\nwhile True:\n    i += 1\n    print('Round', i)",
    "a huge tally": "import warlab as wl\nwl.tally(games=10**10)",
}
STOP_BUTTON = ".jp-NotebookPanel:not(.lm-mod-hidden) [data-command='notebook:interrupt-kernel']"


class _Handler(SimpleHTTPRequestHandler):
    """Serves one sub-folder, and like many a school's server doesn't know what .mjs is."""

    extensions_map = {".mjs": "application/octet-stream", ".wasm": "application/wasm"}  # noqa: RUF012

    def send_head(self):
        no_python = not self.server.has_python and "/pyodide/" in self.path
        if no_python or not self.path.startswith(SUB_FOLDER):
            return self.send_error(403)
        self.path = self.path.removeprefix(SUB_FOLDER[:-1])
        return super().send_head()

    def send_error(self, code, *words):
        self.server.refused.append(self.path)
        super().send_error(code, *words)

    def copyfile(self, source, destination):
        data = source.read()
        self.server.sent += len(data)
        destination.write(data)

    def log_message(self, *words):
        pass


@contextmanager
def served(folder, *, has_python=True):
    """Yields a server, with its `url`, the bytes it has `sent` and the requests it `refused`.

    Tests that run no cell are much quicker if it doesn't serve Python.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.url = f"http://127.0.0.1:{server.server_port}{SUB_FOLDER}"
        server.sent, server.refused, server.has_python = 0, [], has_python
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def open_browser(playwright, profile):
    """Chromium, which keeps its cache and its storage in the folder `profile`."""
    path = program("chromium", "chromium-browser", "google-chrome")
    browser = playwright.chromium.launch_persistent_context(
        profile, executable_path=path, args=OFFLINE_BROWSER, viewport=SCREEN
    )
    browser.set_default_timeout(PATIENCE)
    browser.add_init_script(NO_SPINNERS)
    return browser


def pyodide_folder():
    return needed("WARLAB_PYODIDE, the folder of a Pyodide", os.environ.get("WARLAB_PYODIDE"))


def export_release(site, home):
    """Export the live lessons as the last release did. Its source is unpacked in `home`."""
    archive, source = Path(home, "release.zip"), Path(home, "release")
    packed = subprocess.run(
        ["git", "archive", "-o", archive, RELEASE], cwd=Path(__file__).parents[2]
    )
    if packed.returncode:
        pytest.skip(f"needs a clone that has the commit {RELEASE}")
    with zipfile.ZipFile(archive) as files:
        files.extractall(source)
    export = ["export", site, "--live", "--pyodide", pyodide_folder()]
    subprocess.run([sys.executable, "-m", "warlab", *export], cwd=source, check=True)


class Live:
    """The notebook that is open, or opening, in this page of a live site."""

    def __init__(self, page):
        self.page = page
        self.bar = page.locator("#warlab-bar")
        self.cells = page.locator(".jp-Notebook:visible .jp-CodeCell")
        page.wait_for_function("window.jupyterapp?.shell.currentWidget?.context?.isReady")
        self.cells.first.wait_for()

    @classmethod
    def at(cls, url, name, browser):
        page = browser.new_page()
        page.goto(f"{url}live/lab/index.html?path={quote(name)}")
        return cls(page)

    def wait_until_ready(self):
        self.bar.get_by_text("Python is ready").wait_for()

    def ask(self, script, given=None):
        """Run JavaScript in which `notebook` is the open notebook."""
        notebook = "const notebook = jupyterapp.shell.currentWidget;"
        return self.page.evaluate(f"async (given) => {{ {notebook} return {script}; }}", given)

    def start(self, code):
        """Add a cell at the end, and start it. Returns the cell."""
        self.ask(
            "void notebook.model.sharedModel.addCell({cell_type: 'code', source: given})", code
        )
        self.ask("notebook.content.activeCellIndex = notebook.model.cells.length - 1")
        self.ask("void jupyterapp.commands.execute('notebook:run-cell')")
        return self.cells.nth(
            self.ask("notebook.content.widgets.filter(c => c.outputArea).length") - 1
        )

    def run(self, code):
        """Run code in a new cell, and return its output area."""
        return self.finish(self.start(code))

    def finish(self, cell):
        """Wait for a cell to end, and return its output area."""
        cell.locator(".jp-InputPrompt").filter(has_text=re.compile(r"\d")).wait_for()
        return cell.locator(".jp-Cell-outputArea")

    def start_endless(self, code):
        """Start a cell, and return it once it has been running for a while."""
        cell = self.start(f"print('begun')\n{code}")
        cell.locator(".jp-OutputArea").get_by_text("begun").first.wait_for(state="attached")
        self.page.wait_for_timeout(1500)
        return cell

    def press_stop(self):
        self.page.locator(STOP_BUTTON).click()

    def run_all(self, sources):
        """Put these code cells in place of the notebook's, run them, and return them as saved."""
        cells = [{"cell_type": "code", "source": source} for source in sources]
        self.ask("notebook.model.sharedModel.deleteCellRange(0, notebook.model.cells.length)")
        self.ask("void notebook.model.sharedModel.insertCells(0, given)", cells)
        self.ask("await jupyterapp.commands.execute('notebook:run-all-cells')")
        return self.ask("notebook.model.toJSON().cells")[: len(cells)]

    def wait_until_saved(self):
        self.page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")


def first_card(url, browser, picture="img"):
    """Follow the link to lesson 1 as a student does, and run its cells until one draws this."""
    page = browser.new_page()
    page.goto(url)
    page.get_by_role("link", name="Run Lesson 1").click()
    lesson = Live(page)
    lesson.wait_until_ready()
    lesson.ask("await jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
    for cell in lesson.cells.all():
        cell.locator(".jp-InputPrompt").click()
        page.keyboard.press("Shift+Enter")
        if lesson.finish(cell).locator(picture).count():
            return lesson
    raise AssertionError("Lesson 1 drew no picture.")
