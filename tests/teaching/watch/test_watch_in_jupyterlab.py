import inspect
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import programs

LEARNERS = Path(__file__).parents[2] / "support" / "learners"
DOUBLES = programs.edited(programs.popping, "card1 = pile1.pop(0)", "card1 = pile1[0]")
START = "import warlab as wl\n" + "".join(map(inspect.getsource, [programs.who_won, DOUBLES]))


@pytest.mark.exhaustive
def test_a_student_steps_to_the_line_that_moves_the_cards(lab, page, serious_problems):
    page.set_viewport_size({"width": 1024, "height": 768})
    exits = "print(wl.check_game(lambda a, b: exit(), 'classroom'))"
    notebook = lab.new(page, START + exits, "wl.watch(popping, [13, 5], [3, 9])")
    expect(notebook.run(0)).to_contain_text("called exit()")
    view = notebook.run(1)  # so the kernel is still alive

    view.get_by_role("slider").focus()
    for key in ["ArrowRight"] * 8 + ["ArrowLeft"]:
        page.keyboard.press(key)
    expect(view.locator(".line.ran")).to_contain_text("card2 = pile2.pop(0)")
    expect(view.locator(".pile[data-name=pile2] .gone")).to_have_attribute("data-name", "three")
    expect(view.locator(".changed")).to_have_text("card2 = 3")

    for _ in range(4):
        view.get_by_role("button", name="Step").click()
    expect(view.locator(".line.ran")).to_contain_text("pile1.extend")
    pile1 = view.locator(".pile[data-name=pile1]")
    expect(pile1.get_by_role("img")).to_have_accessible_name("king, five, king, three")
    expect(pile1.locator(".new")).to_have_count(2)
    assert view.locator(".watch").bounding_box()["height"] < 640  # it fits a small laptop
    assert serious_problems(page, ".jp-Cell-outputArea") == []

    page.set_viewport_size({"width": 800, "height": 768})  # too narrow for the longest line
    assert view.locator(".source").evaluate("lines => lines.scrollWidth <= lines.clientWidth")
    view.locator(".panes").scroll_into_view_if_needed()
    expect(view.locator(".line.ran")).to_be_in_viewport()


@pytest.mark.exhaustive
def test_a_student_goes_to_a_line_of_a_script(lab, page, serious_problems):
    shutil.copytree(LEARNERS, lab.folder, dirs_exist_ok=True)
    cell = "%%watch\nwhile pile:\n    card = pile.pop()\nif card == 2:\n    print('never')"
    start = "import warlab as wl\npile = [13, 5]\nprint(wl.watch('ace_as_one.py'))"
    notebook = lab.new(page, start, "wl.watch('in_two_files.py')", cell, "pile, card")
    expect(notebook.run(0)).to_contain_text("and is done")  # though Jupyter hides quit()
    view = notebook.run(1)
    hand = view.locator(".pile").first

    view.get_by_role("option", name="print(one, two)").click()
    expect(hand).to_contain_text("25 cards")
    expect(hand.get_by_role("img")).to_have_accessible_name(re.compile(r"^\w+ of \w+s, "))
    expect(view.locator(".one[data-name=one]")).to_contain_text("Card(")
    page.keyboard.press("Enter")
    expect(hand).to_contain_text("24 cards")
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(view.locator(".line.next")).to_contain_text("if one.beats(two):")
    assert serious_problems(page, ".jp-Cell-outputArea") == []

    view.get_by_role("button", name="my_cards.py").click()
    expect(view.locator(".line.next")).to_contain_text("return self.__value >")
    view.get_by_role("option", name="def beats").click()
    expect(view.get_by_role("status")).to_contain_text("is next")
    for key, line in (("End", "Scores"), ("Home", "import make_deck")):
        page.keyboard.press(key)
        expect(view.locator(".line.next")).to_contain_text(line)
        expect(view.locator(".line.next")).to_be_in_viewport()  # the file has scrolled

    view = notebook.run(2)
    view.get_by_role("option", name="never").click()
    expect(view.get_by_role("status")).to_have_text("Line 5 was never run.")
    for words in ("Line 3 is next", "Line 3 is next", "this is the earliest"):
        view.get_by_role("option", name="pile.pop").click()
        expect(view.get_by_role("status")).to_contain_text(words)
    expect(notebook.run(3)).to_contain_text("([], 13)")


# Lesson 1's loop, with the MATLAB comments that a student's older copy has.
LOOP = """%%watch
score1 = 0                    # score1 = 0;
score2 = 0                    # score2 = 0;
i = 0                         # i = 1;
while i < 26:                 # while i <= 26
    if A[i] > B[i]:           #   if A(i) > B(i)
        score1 = score1 + 1   #     score1 = score1 + 1;
    elif B[i] > A[i]:         #   elseif B(i) > A(i)
        score2 = score2 + 1   #     score2 = score2 + 1;
                              #   end
    i = i + 1                 #   i = i + 1;
                              # end
print("You", score1, "- Computer", score2)"""


@pytest.mark.exhaustive
def test_lesson_1s_loop_is_easy_to_follow_on_small_screens(lab, page, serious_problems):
    deal = "import warlab as wl\nA, B = (hand.ranks for hand in wl.deal(seed=7))"
    notebook = lab.new(page, deal, LOOP)
    notebook.run(0)
    view = notebook.run(1)
    view.get_by_role("slider").fill("27")
    expect(view.locator(".read")).to_have_text(["A[i] → 10", "B[i] → 6"])
    whole = view.locator(".card.whole.read-next")
    assert [card.get_attribute("data-name") for card in whole.all()] == ["ten", "six"]
    expect(view.locator(".watch")).not_to_contain_text("You 12")

    for width, height in ((1280, 800), (911, 512)):
        page.set_viewport_size({"width": width, "height": height})
        expect(view.locator(".watch.short")).to_have_count(int(height == 512))
        view.locator(".watch").evaluate("widget => widget.scrollIntoView()")
        parts = [view.locator(".step"), view.locator(".line.next"), *view.locator(".text").all()]
        for part in [*parts, *whole.all()]:
            expect(part).to_be_in_viewport(ratio=0.95)
        assert max(line.bounding_box()["height"] for line in view.locator(".line").all()) < 30
    assert serious_problems(page, ".jp-Cell-outputArea") == []

    view.get_by_role("button", name="Step").click()  # the two cards stay, to explain the point
    expect(view.locator(".card.whole.read-ran")).to_have_count(2)
    page.keyboard.press("End")
    expect(view.get_by_role("status")).to_contain_text("You 12 - Computer 14")


@pytest.mark.exhaustive
def test_a_cell_that_crashes_late_shows_the_lead_up_and_stops_run_all(lab, page):
    crashes = "%%watch\nfor turn in range(4000):\n    last = turn\n1 / 0"
    notebook = lab.new(page, "import warlab as wl", crashes, "after = True", "'after' in dir()")
    notebook.menu("Run", "Run All Cells")
    view = notebook.cells.nth(1).locator(".jp-Cell-outputArea")
    expect(view).to_contain_text("WarlabError: Your cell stopped at line 4")
    view.get_by_role("slider").press("End")
    view.get_by_role("button", name="Back").click()
    expect(view.locator(".count")).to_have_text("Step 8,001 of 8,002")
    view.get_by_role("slider").fill("2500")
    expect(view.get_by_role("status")).to_contain_text("Steps 2,500 to 5,502 are left out.")
    expect(notebook.run(3)).to_have_text(re.compile("False"))
