"""`watch` in a browser's Python, which is newer than ours and has files of its own."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.live import Live, served
from warlab.publish.lab.folder import lessons

LEARNERS = Path(__file__).parents[2] / "support" / "learners"
FILES = ["in_two_files.py", "my_cards.py", "flat_words.py"]
EDIT = """from pathlib import Path
cards = Path("my_cards.py")
cards.write_text(cards.read_text().replace("self.__value > other.__value", "True"))
print(wl.watch("in_two_files.py"))"""


@pytest.mark.exhaustive
@pytest.mark.timeout(900)
def test_an_uploaded_script_is_watched(site, browser):
    with served(site) as server:
        lesson = Live.at(server.url, lessons()[1].name, browser)
        lesson.wait_until_ready()
        lesson.ask("jupyterapp.shell.activateById('filebrowser')")
        with lesson.page.expect_file_chooser() as chooser:
            lesson.page.locator("#filebrowser [data-jp-item-name=uploader]").click()
        chooser.value.set_files([LEARNERS / name for name in FILES])
        for name in FILES:
            lesson.page.locator(".jp-DirListing-item", has_text=name).wait_for(state="attached")

        view = lesson.run("import warlab as wl\nwl.watch('in_two_files.py')")
        view.get_by_role("option", name="print(one, two)").click()
        expect(view.locator(".pile").first).to_contain_text("25 cards")
        expect(lesson.run(EDIT)).to_contain_text("Scores: 26 0")
        expect(lesson.run("print(wl.watch('flat_words.py'))")).to_contain_text("Final score")

        view = lesson.run("%%watch inputs=['9']\nhand = [int(input())]\n[n for n in range(50)]")
        expect(view.locator(".count")).to_have_text("Step 0 of 2")  # a comprehension is one step
        view.get_by_role("slider").press("End")
        expect(view.get_by_role("img", name="nine").first).to_be_visible()

        asks = lesson.start("print('You typed', input('Which card? '))")  # as lesson 2 invites
        asks.locator(".jp-Stdin-input").fill("9")
        lesson.page.keyboard.press("Enter")
        expect(lesson.finish(asks)).to_contain_text("You typed 9")
