"""`explore` and `marathon` in a real kernel, with this test in the place of the browser.

Colab uses ipywidgets 7, whose buttons JupyterLab can't draw, so the browser tests can't cover it.
CI therefore also runs this file with Colab's package versions.
"""

import os
import time

import pytest
from jupyter_client.manager import start_new_kernel

from warlab.views.widgets.base import SNAPSHOTS_ONLY

pytestmark = pytest.mark.exhaustive
SHORT_SLICES = """
import warlab as wl
from warlab.views.widgets import explore
explore.SLICE_SECONDS = 0
"""


class Browser:
    def __init__(self, client):
        self.client, self.snapshot, self.requested_slice, self.alive = client, "", None, set()

    def run(self, code, by_a_person=True):
        self.listen(self.client.execute(code, allow_stdin=by_a_person))

    def run_in_cell(self, code, metadata):
        request = {"code": code, "silent": False}
        message = self.client.session.msg("execute_request", request, metadata=metadata)
        self.client.shell_channel.send(message)
        self.listen(message["header"]["msg_id"])

    def grant_slice(self):
        slicer, number = self.requested_slice
        data = {"method": "custom", "content": {"slice": number}}
        message = self.client.session.msg("comm_msg", {"comm_id": slicer, "data": data})
        self.client.shell_channel.send(message)
        self.listen(message["header"]["msg_id"])

    def listen(self, request):
        while True:
            message = self.client.get_iopub_msg(timeout=200)
            kind, content = message["msg_type"], message["content"]
            is_ours = message["parent_header"].get("msg_id") == request
            assert kind != "error", content
            if kind.endswith("display_data"):
                self.snapshot = content["data"]["text/html"]
            elif kind == "comm_msg" and "_requested" in content["data"].get("state", {}):
                self.requested_slice = content["comm_id"], content["data"]["state"]["_requested"]
            elif kind == "comm_open":
                self.alive.add(content["comm_id"])
            elif kind == "comm_close":
                self.alive.remove(content["comm_id"])
            elif content.get("execution_state") == "idle" and is_ours:
                return


@pytest.fixture(scope="module")
def browser():
    manager, client = start_new_kernel(
        env={k: v for k, v in os.environ.items() if k != SNAPSHOTS_ONLY}
    )
    browser = Browser(client)
    browser.press_interrupt = manager.interrupt_kernel
    browser.run(SHORT_SLICES)
    yield browser
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_explore_plays_in_the_time_slices_that_it_is_given(browser):
    browser.run("wl.explore(games=20, seed=1)")
    assert "Playing 20 games: 1 so far" in browser.snapshot
    for _ in range(20):
        browser.grant_slice()
    assert "20 games of classroom" in browser.snapshot and "Scores of 20 games" in browser.snapshot


def test_explore_needs_no_time_slices_when_a_program_runs_the_notebook(browser):
    browser.run("wl.explore(games=30, seed=1)", by_a_person=False)
    assert "Scores of 30 games" in browser.snapshot


def test_a_marathon_is_drawn_in_its_time_slices(browser):
    browser.run("run = wl.marathon('classroom')\nrun")
    browser.run("run.children[0].children[0].click()")
    assert "<img" not in browser.snapshot
    browser.grant_slice()
    assert "a second" in browser.snapshot and "<img" in browser.snapshot
    browser.run("run.stop()")
    assert "Stopped" in browser.snapshot


def test_an_interrupt_between_two_time_slices_stops_a_marathon_and_start_resumes_it(browser):
    browser.run("run = wl.marathon('classroom')\nrun")
    for _ in range(2):
        browser.run("run.children[0].children[0].click()")
        browser.grant_slice()
        assert "Stopped" not in browser.snapshot
        browser.press_interrupt()
        time.sleep(0.3)  # so that the signal arrives while the kernel is still idle
        browser.grant_slice()
        assert "Stopped" in browser.snapshot


@pytest.mark.parametrize("call", ["replay(wl.play())", "duel()", "explore(games=0)", "marathon()"])
def test_a_cell_that_is_run_again_leaves_no_widget_behind(browser, call):
    before = set(browser.alive)
    browser.run(f"wl.{call}")
    first = browser.alive - before
    browser.run(f"wl.{call}")
    assert first and not first & browser.alive


@pytest.mark.parametrize(
    "named", [lambda name: {"cellId": name}, lambda name: {"colab": {"cell_id": f"{name}!"}}]
)
def test_an_edited_cell_frees_its_own_widget_in_jupyterlab_and_colab(browser, named):
    before = set(browser.alive)
    browser.run_in_cell("wl.duel(seed=1)", named("first"))
    first = browser.alive - before
    browser.run_in_cell("wl.duel(seed=1)", named("second"))
    assert first and first <= browser.alive
    browser.run_in_cell("wl.duel(seed=2)", named("first"))
    assert not first & browser.alive


def test_the_notebook_lets_go_of_the_widgets_of_earlier_runs(browser):
    browser.run("import gc, weakref\nmade = weakref.WeakSet()\n'another result'")
    for _ in range(6):
        browser.run("shown = wl.explore(games=0)\nmade.add(shown)\nshown")
    browser.run("gc.collect()\nassert len(made) == 3, made")  # IPython's _, __ and ___
    browser.run("assert 'another result' in Out.values() and shown in Out.values()")
