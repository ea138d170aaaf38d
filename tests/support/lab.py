"""A real JupyterLab, started by `warlab lab`, and a notebook open in it in Chromium."""

import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import nbformat
from playwright.sync_api import Locator, Page

from warlab.views.widgets.base import SNAPSHOTS_ONLY

QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
SCREEN = {"width": 1366, "height": 768}
PATIENCE = 90_000  # milliseconds; the first cell may have to compile the fast engine
NUMBERS = count()


@contextmanager
def running_lab(home: str | Path, *flags: str) -> Iterator["Lab"]:
    """Yields a Lab. Jupyter keeps all its own files under `home`."""
    folder, log = Path(home) / "my lessons é", Path(home) / "lab.log"
    env = {k: v for k, v in os.environ.items() if k not in (SNAPSHOTS_ONLY, "TQDM_DISABLE")}
    env |= {f"JUPYTER_{n}_DIR": str(Path(home) / n) for n in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "warlab", "lab", str(folder), "--no-browser", *flags]
    with log.open("wb") as output:
        server = subprocess.Popen(command, env=env, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE / 1000
        pattern = r"(http://127.0.0.1:[1-9]\d*)(/\S*)\?token=(\w+)"
        while not (found := re.search(pattern, log.read_text(errors="replace"))):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        while not listens(found[1]):  # Jupyter prints its address a moment too soon
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield Lab(folder, *found.groups())
    finally:
        server.terminate()
        server.wait()


def listens(address):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(address.rpartition(":")[2]))) == 0


class Lab:
    def __init__(self, folder, address, first_page, token):
        self.folder, self.address, self.first_page, self.token = folder, address, first_page, token

    def open(self, page, name):
        """Open a notebook by itself, and wait for its kernel."""
        page.set_default_timeout(PATIENCE)
        page.goto(f"{self.address}/lab/workspaces/w{next(NUMBERS)}/tree/{name}?token={self.token}")
        page.get_by_text("(ipykernel) | Idle").wait_for()
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        return Notebook(page)

    def new(self, page: Page, *cells: str) -> "Notebook":
        """Open a new notebook with these cells."""
        name = f"test{next(NUMBERS)}.ipynb"
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.folder / name)
        return self.open(page, name)


class Notebook:
    def __init__(self, page):
        self.page = page
        self.cells = page.locator(".jp-Notebook .jp-CodeCell")

    def run(self, index: int) -> Locator:
        """Run one code cell, wait for it to finish, and return its output area."""
        prompt = self.cells.nth(index).locator(".jp-InputPrompt")
        before = prompt.inner_text()
        prompt.click()
        self.page.keyboard.press("Control+Enter")
        prompt.filter(has_text=re.compile(r"\d")).filter(has_not_text=before).wait_for()
        return self.cells.nth(index).locator(".jp-Cell-outputArea")

    def save(self, lab):
        """Press Ctrl+S, and return the file once it has been written."""
        with self.page.expect_response(
            lambda answer: answer.request.method == "PUT" and "/api/contents/" in answer.url
        ) as saved:
            self.page.keyboard.press("Control+s")
        return lab.folder / saved.value.json()["path"]

    def menu(self, *labels):
        self.page.locator(".lm-MenuBar-itemLabel").get_by_text(labels[0], exact=True).click()
        for label in labels[1:]:
            self.page.locator(".lm-Menu-itemLabel").get_by_text(label, exact=True).click()

    def set_theme(self, theme):
        self.menu("Settings", "Theme", f"JupyterLab {theme}")
        self.page.locator(f"body[data-jp-theme-name='JupyterLab {theme}']").wait_for(
            state="attached"
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
