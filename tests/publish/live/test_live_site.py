"""The live site, served from a sub-folder to a Chromium that can reach nothing else.

Python takes long to start there, so the tests share what they can.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urljoin
from urllib.request import urlopen

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

import warlab as wl
from tests.support.live import (
    ENDLESS,
    NEW_WORD,
    Live,
    change_one_word,
    first_card,
    open_browser,
    pyodide_folder,
    served,
)
from tests.support.own_course import list_everything
from warlab.publish.lab.folder import copy_lessons, lessons
from warlab.publish.site.export import export_site
from warlab.views.widgets.base import SNAPSHOTS_ONLY

pytestmark = [pytest.mark.exhaustive, pytest.mark.timeout(900)]
ONE = "01_the_classroom_game.ipynb"
NOT_IN_A_BROWSER = {"argon2-cffi-bindings", "jupyterlab", "nbconvert", "numba", "psutil", "scipy"}
SOLUTIONS = [path.parent / "solutions" / path.name for path in lessons()]


def test_the_site_has_every_package_that_warlab_needs_there(site):
    project = tomllib.loads((Path(wl.__file__).parent.parent / "pyproject.toml").read_text("utf-8"))
    needs = {re.match(r"[\w-]+", line)[0] for line in project["project"]["dependencies"]}
    carried = json.loads((site / "live/pyodide/pyodide-lock.json").read_bytes())["packages"]
    assert needs - set(carried) <= NOT_IN_A_BROWSER


def numbers_and_words(cell):
    """What a cell showed, but for the pixels of its pictures."""
    shown = ""
    for output in cell["outputs"]:
        assert output["output_type"] != "error", "\n".join(output["traceback"])
        if output.get("name") == "stdout":
            shown += "".join(output["text"])
        data = output.get("data", {})
        if "application/vnd.jupyter.widget-view+json" not in data:
            shown += "".join(data.get("text/html") or data.get("text/plain", ""))
    return re.sub(r'base64,[^"]+', "", shown)


class TestOnePython:
    @pytest.fixture(scope="class")
    @classmethod
    def lesson(cls, playwright, site, tmp_path_factory):
        profile, asked = tmp_path_factory.mktemp("profile"), []
        with served(site) as server, open_browser(playwright, profile) as browser:
            browser.on("request", lambda request: asked.append(request.url))
            yield first_card(server.url, browser)
        in_a_traceback = re.compile("/api/(resolvePath|contents/lib/)")  # JupyterLab tries links
        assert [path for path in server.refused if not in_a_traceback.search(path)] == []
        heartbeat = urljoin(server.url, "/api/service-worker-heartbeat")  # stays in the browser
        at_home = (server.url, heartbeat, "blob:", "data:")
        assert [url for url in asked if not url.startswith(at_home)] == []

    @pytest.mark.parametrize("path", SOLUTIONS, ids=lambda path: path.stem)
    def test_a_solution_gives_the_same_numbers_as_on_a_laptop(self, lesson, path):
        """The default tests check the stored outputs against a laptop."""
        cells = json.loads(path.read_bytes())["cells"]
        stored = [cell for cell in cells if cell["cell_type"] == "code"]
        afresh = f"%reset -f\n%env {SNAPSHOTS_ONLY}=1"
        _, *ran = lesson.run_all([afresh, *("".join(cell["source"]) for cell in stored)])
        for here, laptop in zip(ran, stored, strict=True):
            shown, tags = numbers_and_words(here), laptop["metadata"].get("tags", [])
            assert here["execution_count"]
            assert "in this browser" not in json.dumps(here["outputs"])  # the fast engine's notice
            if "nbval-ignore-output" not in tags and "slider" not in tags:
                assert shown == numbers_and_words(laptop), here["source"]

    @pytest.fixture
    def notebook(self, lesson):
        lesson.run_all([f"%env {SNAPSHOTS_ONLY}=\nimport warlab as wl"])
        return lesson

    def test_replay(self, notebook):
        viewer = notebook.run("viewer = wl.replay(wl.play(seed=7))\nviewer")
        viewer.get_by_role("slider").press("End")
        expect(viewer.get_by_role("status")).to_contain_text("Player 2 won, 14 points to 12.")
        expect(viewer.locator(".felt")).not_to_contain_text("cycle")
        notebook.page.wait_for_timeout(1000)  # the viewer tells Python its round after a delay
        notebook.run("viewer.round = 13")
        expect(viewer.get_by_role("slider")).to_have_value("13")

    def test_explore(self, notebook):
        explorer = notebook.run("wl.explore(games=10, seed=1)")
        explorer.get_by_role("button", name="More games").click()
        expect(explorer.get_by_role("img", name="Scores of 100 games")).to_be_visible()
        explorer.get_by_label("Rules").select_option("standard")
        expect(explorer.get_by_role("img", name="Lengths of 100 games")).to_be_visible()

    def test_duel(self, notebook):
        duel = notebook.run("table = wl.duel('blind', seed=7)\ntable")
        hand = wl.play(seed=7).hand1
        for left, card in zip(range(25, -1, -1), hand, strict=True):
            duel.get_by_role("textbox").fill(str(card))
            duel.get_by_role("textbox").press("Enter")
            expect(duel.locator(".hand button")).to_have_count(left)
        expect(notebook.run("print(table.game.hand1.ranks)")).to_contain_text(str(hand.ranks))

    def test_marathon(self, notebook):
        marathon = notebook.run("run = wl.marathon(seed=1)\nrun")
        marathon.get_by_role("button", name="Start").click()
        expect(marathon).to_contain_text("a second")
        expect(notebook.run("run.totals.games > 0")).to_contain_text("True")
        marathon.get_by_role("button", name="Stop").click()
        expect(marathon).to_contain_text("Stopped.")
        marathon.get_by_label("Watch").select_option("Shortest game")
        expect(marathon.get_by_role("slider")).to_be_visible()

    def test_check_game_and_watch(self, notebook):
        notebook.run("def stuck(pile1, pile2):\n    while pile1:\n        top = pile1[0]")
        expect(notebook.run("wl.check_game(stuck, 'homework')")).to_contain_text("Not yet")
        view = notebook.run("view = wl.watch(stuck, [13, 5], [3, 4])\nview")
        view.get_by_role("button", name="Step").click()
        expect(view.get_by_role("slider")).to_have_value("1")

    def test_files_are_read_and_written_in_the_students_folder(self, notebook):
        notebook.run("deck = wl.load_deck('data/deck.csv')")
        save = "wl.play(hands=[deck[:26], deck[26:]]).save('é.json')"
        load = "print(wl.load_game('é.json').rounds, 'rounds')"
        expect(notebook.run(f"{save}\n{save}\n{load}")).to_have_text("26 rounds")
        notebook.ask("await jupyterapp.commands.execute('filebrowser:refresh')")
        expect(notebook.page.locator(".jp-DirListing")).to_contain_text("é.json")

    def test_the_students_own_modules_import(self, notebook):
        expect(notebook.run("import mywar")).to_contain_text("ModuleNotFoundError")
        file = {"type": "file", "format": "text", "content": "CARDS = 52"}
        notebook.ask("jupyterapp.serviceManager.contents.save('mywar.py', given)", file)
        expect(notebook.run("import mywar; print(mywar.CARDS)")).to_have_text("52")
        write = "with open('written.py', 'w') as file: file.write('SUITS = 4')"
        expect(notebook.run(f"{write}\nimport written; print(written.SUITS)")).to_have_text("4")

    def test_stop_ends_any_loop_and_keeps_the_variables(self, notebook):
        notebook.run("kept = 'my deck'")
        sleeping = "import time\nwhile True: time.sleep(60)"
        drawing = "while True: display(wl.Hand('AS'))"
        for code in [*ENDLESS.values(), *ENDLESS.values(), sleeping, drawing]:
            cell = notebook.start_endless(code)
            notebook.press_stop()
            notebook.finish(cell)
            assert notebook.ask("notebook.model.toJSON().cells.at(-1).outputs.at(-1).evalue") == ""
        notebook.press_stop()  # with nothing running, it stops no later cell
        expect(notebook.run("for i in range(10**7): pass\nprint(kept)")).to_have_text("my deck")

    def test_a_flood_is_cut_short_and_the_menu_stops_it_and_the_waiting_cells(self, notebook):
        cell = notebook.start_endless(ENDLESS["a printing loop"])
        expect(cell).to_contain_text("Too much output")
        notebook.start("waiting_cell_ran = True")
        expect(notebook.bar).to_contain_text("press ■")
        notebook.page.get_by_role("menuitem", name="Kernel").click()
        notebook.page.get_by_role("menuitem", name="Interrupt Kernel").click()
        expect(notebook.finish(cell)).to_contain_text("KeyboardInterrupt")
        assert "Round 1\nRound 2\n" in cell.inner_text() and len(cell.inner_text()) < 100_000
        expect(notebook.run("print('waiting_cell_ran' in dir())")).to_have_text("False")

    def test_stop_ends_a_loop_under_a_slider(self, notebook):
        spin = "def spin(n=0):\n    print('at', n)\n    while n: pass"
        slider = notebook.run(f"from ipywidgets import interact\n@interact(n=(0, 9))\n{spin}")
        slider.get_by_role("slider").press("ArrowRight")
        expect(slider).to_contain_text("at 1")
        notebook.press_stop()
        expect(slider).to_contain_text("KeyboardInterrupt")
        expect(notebook.run("print(6 * 7)")).to_have_text("42")

    def test_a_prompt_is_no_endless_loop_and_can_be_stopped(self, notebook):
        cell = notebook.start("while True: print('You typed', input('Card? '))")
        expect(notebook.bar).to_contain_text("Python is waiting for you")
        cell.locator(".jp-Stdin-input").fill("KH")
        cell.locator(".jp-Stdin-input").press("Enter")
        expect(cell).to_contain_text("You typed KH")
        expect(cell.locator(".jp-Stdin-input:not(.jp-OutputArea-stdin-hiding *)")).to_be_visible()
        notebook.press_stop()
        expect(notebook.finish(cell)).to_contain_text("KeyboardInterrupt")
        expect(notebook.bar).to_contain_text("Python is ready")

    def test_a_prompt_that_catches_the_stop_is_explained(self, notebook):
        loop = "while True:\n    try: number = int(input()); break\n    except: print('Again')"
        cell = notebook.start(loop)
        expect(notebook.bar).to_contain_text("Python is waiting for you")
        notebook.press_stop()
        expect(notebook.bar).to_contain_text("type a valid answer")
        box = cell.locator(".jp-Stdin-input:not(.jp-OutputArea-stdin-hiding *)")
        box.fill("7")
        box.press("Enter")
        expect(notebook.bar).to_contain_text("Python is ready")


STUBBORN = """while True:  # my loop
    try:
        while True: pass
    except: pass"""
COMPILED_AGAIN = """import os, glob, warlab
installed = os.path.getmtime(warlab.__file__)
new = [os.path.getmtime(path) > installed for path in glob.glob("/warlab-bytecode/*")]
print(sum(new) >= len(new) / 10)"""
CRASH = """import functools
@functools.cache
def forever(n): return forever(n + 1)
forever(0)"""


def restart(lesson):
    lesson.bar.get_by_role("button", name="Restart Python").click()
    expect(lesson.bar).to_contain_text("Python is starting")
    lesson.wait_until_ready()


def test_a_first_visit_two_restarts_and_a_return_after_a_redeploy(playwright, site, tmp_path):
    course, profile = tmp_path / "course", tmp_path / "profile"
    copy_lessons(course)
    change_one_word(course / ONE)
    list_everything(course)
    corrected = shutil.copytree(site, tmp_path / "site")
    export_site(corrected, live=True, pyodide=pyodide_folder(), source=course)

    with served(site, max_age=0) as server:
        with open_browser(playwright, profile) as browser:
            lesson = first_card(server.url, browser)
            assert 30e6 < server.sent <= 55e6
            lesson.start(CRASH)
            expect(lesson.bar).to_contain_text("Python has crashed")
            expect(lesson.bar.get_by_role("button", name="Download this notebook")).to_be_visible()
            restart(lesson)
            lesson.start_endless(STUBBORN)
            lesson.press_stop()
            expect(lesson.bar).to_contain_text("That cell hasn't stopped")
            restart(lesson)
            expect(lesson.run("6 * 7")).to_contain_text("42")
            lesson.wait_until_saved()

        server.deploy(corrected)
        server.sent, logged = 0, []
        with open_browser(playwright, profile) as browser:
            browser.on("console", lambda message: logged.append(message.text))
            lesson = first_card(server.url, browser)
            assert server.sent < 2e6
            # On a slow computer, a new service worker would be too late for Python.
            assert "ServiceWorker was already registered" in str(logged)
            assert "Registering new" not in str(logged)
            expect(lesson.run(COMPILED_AGAIN)).to_have_text("False")
            expect(lesson.bar).not_to_contain_text("can't see the files")
            with lesson.page.expect_download() as download:
                lesson.bar.get_by_role("button", name="Download this notebook").click()
            assert download.value.suggested_filename == ONE
            *_, loop, last, _ = json.loads(Path(download.value.path()).read_bytes())["cells"]
            assert "my loop" in "".join(loop["source"]) and "".join(last["source"]) == "6 * 7"
            lesson.bar.get_by_role("button", name="Open the new one").click()
            expect(lesson.page.locator(".jp-Notebook:visible h1")).to_contain_text(NEW_WORD)


def test_a_changed_lesson_module_warlab_and_pyodide_all_arrive(browser, tmp_path, capsys):
    """The server lets the browser use its cached files unchecked, as GitHub Pages does."""
    from warlab.publish.live import python_packages

    course, site = tmp_path / "course", tmp_path / "site"
    course.mkdir()
    pyodide = shutil.copytree(pyodide_folder(), tmp_path / "pyodide")
    warlab_wheel = python_packages.warlab_wheel()
    with served(site, max_age=600) as server:
        for number in "12":
            line = f"EXPORT = {number}\n"
            imports = new_code_cell(f"{line}import math, numpy as np, seaborn.objects, our_checks")
            nbformat.write(new_notebook(cells=[imports]), course / "index.ipynb")  # has no kernel
            (course / "our_checks.py").write_text(line)
            list_everything(course)
            warlab_wheel.files["warlab/cards.py"] += line.encode()
            change_pyodide(pyodide, line)
            with patch.object(python_packages, "warlab_wheel", lambda: warlab_wheel):
                export_site(site, live=True, pyodide=str(pyodide), source=course)
            assert "Python has no seaborn, so" in capsys.readouterr().out
            server.deploy(site)

            lesson = Live.at(server.url, "index.ipynb", browser)
            expect(lesson.cells.first).to_contain_text(line.strip())
            lesson.wait_until_ready()
            modules = "our_checks, warlab.cards, in_stdlib, in_wheel"
            shown = lesson.run(f"import {modules}\nprint(*(m.EXPORT for m in [{modules}]))")
            expect(shown).to_have_text(" ".join(number * 4))
            lesson.ask("void notebook.model.sharedModel.deleteCell(1)")  # so it counts as unedited
            lesson.wait_until_saved()
            lesson.page.close()


def change_pyodide(folder, code):
    """Add a module to the standard library and another to a wheel. No file's name changes."""
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    entry = lock["packages"]["tqdm"]
    for name, module in {"python_stdlib.zip": "in_stdlib", entry["file_name"]: "in_wheel"}.items():
        shutil.copy(Path(pyodide_folder(), name), folder)
        with zipfile.ZipFile(folder / name, "a") as archive:
            archive.writestr(f"{module}.py", code)
    entry["sha256"] = hashlib.sha256((folder / entry["file_name"]).read_bytes()).hexdigest()
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))


def test_the_preview_sends_scripts_as_scripts_whatever_the_computer_says(site):
    windows = "import mimetypes, runpy, sys; mimetypes.add_type('text/plain', '.js')"
    command = [sys.executable, "-c", f"{windows}; runpy.run_path(sys.argv[1], run_name='__main__')"]
    no_browser = os.environ | {"BROWSER": "true"}
    with subprocess.Popen(
        [*command, site / "live/preview.py"], env=no_browser, stdout=subprocess.PIPE, text=True
    ) as preview:
        try:
            address = re.search(r"http\S+", preview.stdout.readline())[0]
            for pattern, kind in {"warlab.js": "javascript", "pyodide/*/*.wasm": "wasm"}.items():
                (path,) = site.glob(f"live/{pattern}")
                with urlopen(address + path.relative_to(site).as_posix()) as answer:
                    assert answer.headers["Content-Type"].endswith(kind)
        finally:
            preview.kill()


def test_plain_http_runs_the_lessons_and_says_what_is_missing(site, browser):
    with served(site) as server:
        lesson = first_card(server.url.replace("127.0.0.1", "school.test"), browser)
        expect(lesson.bar).to_contain_text("Python can't see the files")


def test_a_teacher_who_opens_the_folder_itself_is_told_how_to_try_it(site, browser):
    page = browser.new_page()
    with page.expect_event("dialog") as dialog:
        page.goto((site / "live/lab/index.html").as_uri(), wait_until="commit")
    assert "preview.py" in dialog.value.message
    dialog.value.dismiss()
