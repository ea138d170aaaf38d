"""A student's work in the live site is never lost or hidden. These tests run no Python there."""

import json
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output
from playwright.sync_api import expect

from tests.support.live import (
    FIRST_RELEASE,
    LAST_RELEASE,
    Live,
    export_with,
    pyodide_folder,
    served,
    unpack_release,
)
from tests.support.own_course import list_everything
from warlab.publish.lab.folder import copy_lessons, lessons
from warlab.publish.site.export import export_site

pytestmark = [pytest.mark.exhaustive, pytest.mark.timeout(900)]
ONE, TWO, THREE = (path.name for path in lessons() if path.name.startswith(("01", "02", "03")))
ONE_AGAIN = ONE.replace(".ipynb", " (version 2).ipynb")
FILES = "jupyterapp.serviceManager.contents"


def type_in_first_cell(lesson, text):
    lesson.cells.first.locator(".cm-content").click()
    lesson.page.keyboard.press("Control+End")
    lesson.page.keyboard.type(text)


def saved(lesson, path):
    return lesson.ask(f"(await {FILES}.get(given, {{content: true}})).content", path)


def save_text(lesson, path, text):
    file = {"type": "file", "format": "text", "content": text}
    lesson.ask(f"{FILES}.save(...given)", [path, file])


def upload(lesson, name, text):
    """Upload a file over one of the same name, with the arrow above the list of files."""
    with lesson.page.expect_file_chooser() as chooser:
        lesson.page.get_by_title("Upload Files").first.click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})
    lesson.page.get_by_role("button", name="Overwrite").click()


def downloaded(lesson):
    with lesson.page.expect_download() as download:
        lesson.bar.get_by_role("button", name="Download this notebook").click()
    return Path(download.value.path()).read_bytes()


def test_a_new_export_reaches_the_student_and_never_replaces_edits(site, browser, tmp_path):
    course, copy = tmp_path / "course", shutil.copytree(site, tmp_path / "site")
    with served(copy, has_python=False) as server:
        edited, read = (Live.at(server.url, name, browser) for name in (ONE, TWO))
        type_in_first_cell(edited, " # my edit")
        read.ask(
            "void notebook.model.sharedModel.addCell({cell_type: 'code'})"
        )  # as Shift+Enter does
        for lesson in (edited, read):
            lesson.ask("await notebook.context.save()")
            lesson.page.close()

        copy_lessons(course)
        for name in (ONE, TWO):
            new = (course / name).read_bytes().replace(b"import warlab", b"import math, warlab")
            (course / name).write_bytes(new)
        (course / THREE).rename(course / "9 Zoë & co+1.ipynb")
        list_everything(course)
        export_site(copy, live=True, pyodide=pyodide_folder(), source=course)

        lesson = Live.at(server.url, ONE, browser)
        expect(lesson.cells.first).to_contain_text("# my edit")
        expect(lesson.cells.first).not_to_contain_text("import math")
        lesson.bar.get_by_role("button", name="Open the new one").click()
        expect(lesson.cells.first).to_contain_text("import math")
        expect(lesson.bar).to_contain_text("This is version 2")
        lesson.page.close()

        lesson = Live.at(server.url, ONE, browser)  # the site's link leads to the copy last used
        assert lesson.ask("notebook.context.path") == ONE_AGAIN
        lesson.bar.get_by_role("button", name="Open the earlier one").click()
        expect(lesson.bar).to_contain_text("This is an earlier copy")
        expect(lesson.cells.first).to_contain_text("# my edit")
        lesson.page.close()

        lesson = Live.at(server.url, TWO, browser)
        expect(lesson.cells.first).to_contain_text("import math")
        expect(lesson.page.locator(".jp-DirListing-item", has_text="version")).to_have_count(1)
        lesson.page.goto(server.url)
        lesson.page.get_by_role("link", name="Run Lesson 3").click()
        expect(lesson.page.locator(".jp-Notebook h1")).to_contain_text("Lesson 3")


def test_changed_modules_arrive_and_work_on_a_removed_lesson_is_found(browser, tmp_path):
    course, site = tmp_path / "course", tmp_path / "site"
    course.mkdir()
    # Windows editors may add a byte order mark, and end lines with \r\n.
    modules = {"our_checks.py": "X = 1\n", "windows.py": "\ufeffX = 1\r\n", "edited.py": "X = 1\n"}

    def export(lesson_names, value):
        for path in course.iterdir():
            path.unlink()
        for name in lesson_names:
            nbformat.write(new_notebook(cells=[new_code_cell("x = 1")]), course / name)
        for name, text in modules.items():
            (course / name).write_bytes(text.replace("1", value).encode())
        list_everything(course)
        export_site(site, live=True, pyodide=pyodide_folder(), source=course)

    export(["old.ipynb", "never opened.ipynb"], "1")
    with served(site, has_python=False) as server:
        lesson = Live.at(server.url, "old.ipynb", browser)
        type_in_first_cell(lesson, " # my edit")
        lesson.wait_until_saved()
        for name in modules:
            lesson.ask(
                "void await jupyterapp.commands.execute('docmanager:open', {path: given})", name
            )
            lesson.page.locator(".jp-FileEditor:visible .cm-content", has_text="X = 1").click()
            if name == "edited.py":
                lesson.page.keyboard.type("# mine")
            lesson.ask("jupyterapp.commands.execute('docmanager:save')")  # Ctrl+S
        lesson.page.close()

        export(["new.ipynb"], "2")
        lesson = Live.at(server.url, "new.ipynb", browser)
        assert "X = 2" in saved(lesson, "our_checks.py") and "X = 2" in saved(lesson, "windows.py")
        assert "# mine" in saved(lesson, "edited.py")
        expect(lesson.bar).to_contain_text("Python still reads yours")
        expect(lesson.page.locator(".jp-DirListing-item", has_text="version")).to_have_count(1)
        expect(lesson.bar).to_contain_text("renamed or withdrawn old.ipynb")

        page = lesson.page
        page.goto(f"{server.url}live/lab/index.html?path=never opened.ipynb")
        expect(lesson.bar).to_contain_text("There is no never opened.ipynb here")
        expect(lesson.bar).to_contain_text("To open a lesson")
        lesson.bar.get_by_role("button", name="Open my work").click()
        expect(lesson.cells.first).to_contain_text("# my edit")
        expect(page.locator(".jp-Dialog")).to_have_count(0)

        lesson.bar.get_by_role("button", name="Got it").click()
        page.goto(f"{server.url}live/lab/index.html?path=old.ipynb")  # an old link
        expect(lesson.cells.first).to_contain_text("# my edit")
        expect(lesson.bar).not_to_contain_text("withdrawn")


EDIT_WHILE_SAVING = """{
  const { context, model } = jupyterapp.shell.currentWidget;
  const contents = jupyterapp.serviceManager.contents;
  const save = contents.save.bind(contents);
  contents.save = async (...what) => {
    const saved = await save(...what);
    if (!window.typed) model.cells.get(0).sharedModel.setSource((window.typed = "late edit"));
    await new Promise((done) => setTimeout(done, 5000));  // longer than between two autosaves
    return saved;
  };
  model.cells.get(0).sharedModel.setSource("early edit");
}"""


def test_slow_saves_lose_nothing_and_ask_nothing(site, browser):
    with served(site, has_python=False) as server:
        lesson = Live.at(server.url, ONE, browser)
        lesson.page.wait_for_function(
            "Object.hasOwn(jupyterapp.shell.currentWidget.context, 'save')"
        )
        lesson.page.evaluate(EDIT_WHILE_SAVING)
        lesson.wait_until_saved()
        assert "".join(saved(lesson, ONE)["cells"][0]["source"]) == "late edit"
        expect(lesson.page.get_by_text("File Changed")).to_have_count(0)


def test_the_student_is_told_of_a_bad_server_and_a_second_tab(site, browser):
    with served(site, has_python=False) as server:
        first = Live.at(server.url, ONE, browser)
        expect(first.bar).to_contain_text("Python couldn't be fetched")
        expect(first.bar).to_contain_text("must send .wasm files")
        first.page.wait_for_function("async () => (await navigator.locks.query()).held.length")
        second = Live.at(server.url, ONE, browser)
        expect(second.bar).to_contain_text("open in another tab")
        expect(first.bar).not_to_contain_text("another tab")
        first.page.close()
        expect(second.bar).not_to_contain_text("another tab")


@pytest.mark.parametrize(
    "fault",
    [
        "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }",
        "const put = IDBObjectStore.prototype.put; IDBObjectStore.prototype.put = function (v, k) {"
        " if (v?.content) throw new DOMException('', 'QuotaExceededError');"
        " return put.call(this, v, k) }",
    ],
    ids=["storage is blocked", "the disk is full"],
)
def test_the_student_is_told_when_the_browser_cannot_save(site, browser, fault):
    browser.add_init_script(fault)
    with served(site, has_python=False) as server:
        lesson = Live.at(server.url, ONE, browser)
        lesson.ask("notebook.model.cells.get(0).sharedModel.setSource('my edit')")
        expect(lesson.bar).to_contain_text("can't keep your work")
        save_error = lesson.page.locator(".jp-Dialog-button")
        lesson.page.add_locator_handler(save_error, lambda button: button.click())
        assert b"my edit" in downloaded(lesson)


# Under Playwright, a page load can hang if the service worker is replaced at the same moment.
WAIT_FOR_NEW_SERVICE_WORKER = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  for (let tries = 0; tries < 600 && (registration.installing || registration.waiting); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}"""


@pytest.mark.parametrize("release", [FIRST_RELEASE, LAST_RELEASE])
def test_work_saved_under_a_release_is_whole_after_an_upgrade(release, browser, tmp_path):
    site = tmp_path / "site"
    export_with(unpack_release(tmp_path / "release", release), site)
    with served(site, has_python=False) as server:
        old = Live.at(server.url, ONE, browser)
        type_in_first_cell(old, " # Zoë's edit")
        old.wait_until_saved()
        save_text(old, "mine.py", "x = 1")
        save_text(old, "data/class_scores.csv", "14,10")  # in place of the course's file
        work = saved(old, ONE)
        old.page.close()

        export_site(site, live=True, pyodide=pyodide_folder())
        for cached_page in (True, False):
            new = Live.at(server.url, ONE, browser)
            if not cached_page:
                new.page.reload()
                new = Live(new.page)
                expect(new.bar.get_by_role("button", name="Download as a page")).to_be_visible()
            expect(new.cells.first).to_contain_text("# Zoë's edit")
            assert saved(new, ONE)["cells"] == work["cells"]
            assert saved(new, "mine.py") == "x = 1"
            assert saved(new, "data/class_scores.csv") == "14,10"
            new.page.evaluate(WAIT_FOR_NEW_SERVICE_WORKER)
            new.page.close()


def test_an_uploaded_notebooks_outputs_are_shown_as_they_were_saved(site, browser):
    """Jupyter on a laptop stores each output as a list of lines."""
    outputs = [
        new_output("stream", text="Seed 1\nSeed 2\n"),
        new_output(
            "display_data", {"text/markdown": "# A heading\nWords", "application/json": [1]}
        ),
    ]
    text = nbformat.writes(new_notebook(cells=[new_code_cell("play()", outputs=outputs)]))
    logged = []
    browser.on("console", lambda message: logged.append(message.text))
    with served(site, has_python=False) as server:
        lesson = Live.at(server.url, ONE, browser)
        expect(lesson.bar.get_by_role("button", name="Download as a page")).to_be_visible()
        upload(lesson, ONE, text)
        expect(lesson.cells.first.locator(".jp-OutputArea pre").first).to_have_text("Seed 1 Seed 2")
        assert saved(lesson, ONE)["cells"][0]["outputs"] == outputs
        lesson.page.get_by_title("Table of Contents").click()
        expect(lesson.page.locator(".jp-TableOfContents")).to_contain_text("A heading")
    assert "Failed to update the table of contents" not in str(logged)


def test_a_notebook_behind_another_is_saved_and_lasting_storage_is_asked_for_once(site, browser):
    browser.add_init_script("window.asked = 0; navigator.storage.persist = () => (asked += 1)")
    with served(site, has_python=False) as server:
        lesson = Live.at(server.url, ONE, browser)
        lesson.ask("void (window.behind = notebook)")
        lesson.ask("void await jupyterapp.commands.execute('docmanager:open', {path: given})", TWO)
        for edit in ("first edit", "second edit"):
            lesson.ask("behind.model.cells.get(0).sharedModel.setSource(given)", edit)
            lesson.page.wait_for_function("!behind.model.dirty", timeout=60_000)
            assert "".join(saved(lesson, ONE)["cells"][0]["source"]) == edit
        assert lesson.ask("[notebook.context.path, asked]") == [TWO, 1]


def test_an_upload_takes_the_place_of_the_open_lesson(site, browser):
    with served(site, has_python=False) as server:
        lesson = Live.at(server.url, ONE, browser)
        work = json.loads(downloaded(lesson))  # while Python is starting, or has failed to
        for size in (10, 2_500_000):  # a large file comes in chunks
            type_in_first_cell(lesson, " # today")
            work["cells"][0]["source"] = f"My work from home, number {size}."
            work["metadata"]["filler"] = "x" * size
            upload(lesson, ONE, json.dumps(work))
            expect(lesson.page.locator(".jp-Notebook")).to_contain_text(f"number {size}.")
            type_in_first_cell(lesson, " # and more")
            lesson.wait_until_saved()
            text = json.dumps(saved(lesson, ONE)["cells"])
            assert f"number {size}." in text and "# and more" in text
            expect(lesson.page.locator(".jp-Dialog")).to_have_count(0)
