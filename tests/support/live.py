"""A live site on a plain web server, and a notebook open in it in Chromium."""

import io
import os
import re
import subprocess
import sys
import zipfile
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from subprocess import PIPE
from threading import Thread
from urllib.parse import quote
from uuid import uuid4

import pytest

from tests.support.lab import QUIET_BROWSER, SCREEN
from tests.support.needs import needed, program

PATIENCE = 400_000  # milliseconds
PROJECT = Path(__file__).parents[2]
FIRST_RELEASE, LAST_RELEASE = "4e7e387", "85517e9"
NEW_WORD = "Corrected"
SUB_FOLDER = "/~teacher/war/"
# Chromium can reach only our own server, from its workers too. It treats 127.0.0.1 as it would
# https://, and school.test as an insecure site.
OFFLINE_BROWSER = [
    *QUIET_BROWSER,
    "--no-proxy-server",
    "--host-resolver-rules=MAP school.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# Without a graphics card, JupyterLab's spinning icons take much of a processor core.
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
    """Serves one sub-folder. Like many a school's server, it doesn't know what .mjs is."""

    extensions_map = {".mjs": "application/octet-stream", ".wasm": "application/wasm"}  # noqa: RUF012
    protocol_version = "HTTP/1.1"  # Chromium ignores the ETags of HTTP/1.0
    disable_nagle_algorithm = True  # or each small response would wait 40 ms

    def handle(self):
        with suppress(ConnectionError):  # a browser that is closed drops its connections
            super().handle()

    def send_head(self):
        self.directory = str(self.server.folder)
        self.server.requests.append(self.path)
        if self.server.failures_to_come:
            self.server.failures_to_come -= 1
            return self.send_error(503)
        no_python = not self.server.has_python and "/pyodide/" in self.path
        if no_python or not self.path.startswith(SUB_FOLDER):
            return self.send_error(403)
        if self.headers["If-None-Match"] == self.server.etag:
            self.send_response(304)
            return self.end_headers()
        self.path = self.path.removeprefix(SUB_FOLDER[:-1])
        return super().send_head()

    def send_response(self, code, *message):
        super().send_response(code, *message)
        if self.server.max_age is not None and code in (200, 304):
            self.send_header("ETag", self.server.etag)
            self.send_header("Cache-Control", f"max-age={self.server.max_age}")

    def send_error(self, code, *message):
        self.server.refused.append(self.path)
        super().send_error(code, *message)

    def copyfile(self, source, destination):
        data = source.read()
        self.server.sent += len(data)
        destination.write(data)

    def log_message(self, *arguments):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 100  # a browser opens many connections at once

    def __init__(self, folder, has_python, max_age):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_FOLDER}"
        self.has_python, self.max_age = has_python, max_age
        self.sent = 0  # bytes of files
        self.requests, self.refused = [], []  # paths
        self.failures_to_come = 0  # this many requests will be answered with 503
        self.deploy(folder)

    def deploy(self, folder):
        """Serve this folder from now on, with a new ETag for every file."""
        self.folder, self.etag = folder, f'"{uuid4().hex}"'


@contextmanager
def served(folder, *, has_python=True, max_age=None):
    """Serve a folder on this computer, and yield the server.

    Tests that run no cell are much quicker without `has_python`. With `max_age`, the server acts
    like GitHub Pages: it sends ETags, and lets browsers use a file unchecked for so many seconds.
    """
    with _Server(folder, has_python, max_age) as server:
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


def unpack_release(folder, commit=LAST_RELEASE):
    """Put the source of a released version in a new folder, and return that folder."""
    archive = subprocess.run(["git", "archive", "--format=zip", commit], cwd=PROJECT, stdout=PIPE)
    if archive.returncode:
        pytest.skip(f"needs a clone that has the commit {commit}")
    with zipfile.ZipFile(io.BytesIO(archive.stdout)) as files:
        files.extractall(folder)
    return folder


def export_with(source, site):
    """Export the live lessons with the version of warlab whose source is in the folder `source`."""
    export = ["export", site, "--live", "--pyodide", pyodide_folder()]
    subprocess.run([sys.executable, "-m", "warlab", *export], cwd=source, check=True, stdout=PIPE)


def change_one_word(lesson_path):
    """Correct a lesson as a teacher might. Its title then has NEW_WORD in it."""
    text = lesson_path.read_text("utf-8")
    assert "# Lesson 1:" in text
    lesson_path.write_text(text.replace("# Lesson 1:", f"# Lesson 1: {NEW_WORD}", 1), "utf-8")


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
