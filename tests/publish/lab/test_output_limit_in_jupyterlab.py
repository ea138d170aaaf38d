"""Under `warlab lab`, a flood of output is cut short even before `import warlab`."""

import pytest
from playwright.sync_api import expect

from tests.support.live import ENDLESS


@pytest.mark.exhaustive
def test_a_printing_loop_is_cut_short_and_stops(lab, page):
    notebook = lab.new(page, ENDLESS["a printing loop"], "print(i > 2000)")
    cell = notebook.cells.first
    cell.locator(".jp-InputPrompt").click()
    page.keyboard.press("Control+Enter")
    expect(cell).to_contain_text("Too much output")
    notebook.menu("Kernel", "Interrupt Kernel")
    expect(cell).to_contain_text("It ended with")
    expect(notebook.run(1)).to_have_text("True")
