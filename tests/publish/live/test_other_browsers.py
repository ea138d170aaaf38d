"""Lesson 1 and ■ in Firefox, and in WebKit, which is the nearest that we have to an iPad."""

import pytest

from tests.support.live import ENDLESS, served
from tests.support.other_browsers import firefox, lesson_one, webkit

pytestmark = [pytest.mark.exhaustive, pytest.mark.timeout(900)]


@pytest.fixture(scope="module", params=[firefox, webkit])
def lesson(site, request):
    with served(site) as server, lesson_one(server.url, request.param) as opened:
        yield opened


def test_lesson_1_runs_and_is_there_on_a_return_visit(lesson):
    lesson.ask("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
    lesson.ask("void jupyterapp.commands.execute('notebook:run-all-cells')")
    lesson.wait_for(
        "notebook.model.toJSON().cells.every(c => c.cell_type != 'code' || c.execution_count)"
    )
    has_a_slider = "part => part.shadowRoot?.querySelector('[type=range]')"
    lesson.wait_for(f"[...document.querySelectorAll('.jp-OutputArea *')].some({has_a_slider})")
    lesson.wait_for("!notebook.model.dirty")
    lesson.browser.refresh()
    lesson.wait_until_ready()
    cells = lesson.ask("notebook.model.toJSON().cells")
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output["output_type"] == "error"]
    assert "You 12 - Computer 14" in str(outputs) and "image/png" in str(outputs)
    assert lesson.run("import warlab as wl; print(len(wl.load_deck('data/deck.csv')))") == "52\n"
    assert "can't see the files" not in lesson.bar


def test_stop_ends_any_loop_and_keeps_the_variables(lesson):
    lesson.run("kept = 'my deck'")
    for code in [*ENDLESS.values(), *ENDLESS.values()]:
        lesson.start_endless(code)
        lesson.press_stop()
        assert "KeyboardInterrupt" in lesson.finish()[-1]["ename"]
    assert lesson.run("print(kept)") == "my deck\n"
