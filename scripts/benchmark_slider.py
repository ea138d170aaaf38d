"""Time the replay's slider in real JupyterLab: `python -m scripts.benchmark_slider [OTHER]`.

It compares a step of `wl.replay` with the same step drawn by `ipywidgets.interact`, and measures
the kernel's memory when an `explore` cell is run again and again. OTHER is the folder of another
version of warlab, to measure beside this one.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Locator, Page, sync_playwright

from tests.support.lab import QUIET_BROWSER, SCREEN, Lab, running_lab
from tests.support.needs import program

STEPS = 25
QUICK, SLOW = 300, 1500  # milliseconds between keys; only slow steps move the cards
GAMES = {
    "26 rounds": "wl.play(seed=7)",
    "2,000 rounds": "wl.play(wl.WarRules(face_down=0, pickup='as_laid', max_rounds=2000), seed=1)",
}
# The simplest `interact` that shows the same things: the cards as text, and the scores so far.
INTERACT = """
import matplotlib.pyplot as plt
from ipywidgets import interact

@interact(number=(1, game.rounds))
def show(number=1):
    _, (table, chart) = plt.subplots(1, 2, figsize=(9, 3.4))
    for i, laid in enumerate(game.history[number - 1].table):
        table.text(0.1 * (1 + i // 2), 1 - laid.player / 3, laid.card, bbox={"fill": False})
    table.set_title(f"Round {number}")
    table.set_axis_off()
    chart.plot([played.score for played in game.history[:number]])
    plt.show()
"""
# Waits for a key, then for the picture to change, and then for that frame to be drawn.
STOPWATCH = """area => {
  const host = [...area.querySelectorAll("div")].find((div) => div.shadowRoot);
  const picture = () => host ? host.shadowRoot.querySelector(".scene").innerHTML
    : [...area.querySelectorAll("img")].find((image) => image.complete)?.src;
  const before = picture();
  window.lap = new Promise((done) => addEventListener("keydown", (key) => {
    const look = () => picture() && picture() !== before
      ? setTimeout(() => done(performance.now() - key.timeStamp)) : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, { capture: true, once: true }));
}"""


def median_step_time(page: Page, area: Locator, pause: int) -> float:
    """Return the median time from a press of the right arrow key until the new round is drawn."""
    area.get_by_role("slider").press("Home")
    laps: list[float] = []
    for step in range(STEPS):
        page.wait_for_timeout(pause + step)  # varied, so keys and frames stay out of step
        area.evaluate(STOPWATCH)
        page.keyboard.press("ArrowRight")
        laps.append(page.evaluate("window.lap"))
    return statistics.median(laps)


def slider(lab: Lab, page: Page, version: str, start: str) -> None:
    """Print the time of a step, for `replay` and for `interact`. `start` imports warlab."""
    for name, game in GAMES.items():
        notebook = lab.new(page, f"{start}\ngame = {game}\nwl.replay(game)", INTERACT)
        area = notebook.run(0)
        quick, slow = median_step_time(page, area, QUICK), median_step_time(page, area, SLOW)
        area = notebook.run(1)
        area.locator("img").first.wait_for()
        area.evaluate("area => area.dataset.lmSuppressShortcuts = 'true'")
        with_interact = median_step_time(page, area, QUICK)
        with_replay = f"{quick:.1f} ms in quick steps and {slow:.1f} ms in slow ones"
        print(
            f"{version}, {name}: replay {with_replay}, interact {with_interact:.0f} ms", flush=True
        )


def memory(lab: Lab, page: Page, version: str, start: str) -> None:
    """Print the kernel's memory after one cell has been run three times, and after twenty."""
    megabytes = "import gc, psutil\ngc.collect()\nprint(psutil.Process().memory_info().rss >> 20)"
    notebook = lab.new(page, f"{start}\nwl.explore(games=1_000_000)", megabytes)
    for times in range(1, 21):
        notebook.run(0).get_by_role("status").get_by_text("1,000,000 games of").wait_for()
        if times in (3, 20):
            used = notebook.run(1).locator("pre").inner_text().strip()
            print(f"{version}, explore run {times} times: {used} MiB", flush=True)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as home,
        running_lab(home, "--port", "0") as lab,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=program("chromium"), args=QUIET_BROWSER
        )
        page = browser.new_page(viewport=SCREEN)
        for measure in (slider, memory):
            measure(lab, page, "this version", "import warlab as wl")
            for other in sys.argv[1:]:
                path = f"import sys; sys.path.insert(0, {str(Path(other).resolve())!r})"
                measure(lab, page, other, f"{path}\nimport warlab as wl")
