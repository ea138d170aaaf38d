"""The widgets' speed and memory in real JupyterLab: `python scripts/benchmark_slider.py [OTHER]`.

OTHER is the folder of another version of warlab, to measure beside this one.
This lives here for the sake of the browser tests' harness, and is no test: it asserts no time.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.lab import QUIET_BROWSER, SCREEN, running_lab
from tests.support.needs import program

STEPS = 25
QUICK, SLOW = 300, 1500  # milliseconds between keys; only slow steps move the cards
GAMES = {
    "26 rounds": "wl.play(seed=7)",
    "2,000 rounds": "wl.play(wl.WarRules(face_down=0, pickup='as_laid', max_rounds=2000), seed=1)",
}
# The least that shows the same things: the cards as text in boxes, and the course so far.
INTERACT = """
import matplotlib.pyplot as plt
from ipywidgets import interact

@interact(number=(1, game.rounds))
def show(number=1):
    _, (table, course) = plt.subplots(1, 2, figsize=(9, 3.4))
    for i, laid in enumerate(game.history[number - 1].table):
        table.text(0.1 * (1 + i // 2), 1 - laid.player / 3, laid.card, bbox={"fill": False})
    table.set_title(f"Round {number}")
    table.set_axis_off()
    course.plot([played.score for played in game.history[:number]])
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


def milliseconds(page, area, pause):
    area.get_by_role("slider").press("Home")
    laps = []
    for step in range(STEPS):
        page.wait_for_timeout(pause + step)  # so that the keys don't fall in step with the frames
        area.evaluate(STOPWATCH)
        page.keyboard.press("ArrowRight")
        laps.append(page.evaluate("window.lap"))
    return statistics.median(laps)


def slider(lab, page, version, start):
    for name, game in GAMES.items():
        notebook = lab.new(page, f"{start}\ngame = {game}\nwl.replay(game)", INTERACT)
        area = notebook.run(0)
        quick, slow = milliseconds(page, area, QUICK), milliseconds(page, area, SLOW)
        area = notebook.run(1)
        area.locator("img").wait_for()
        area.evaluate("area => area.dataset.lmSuppressShortcuts = 'true'")
        theirs = milliseconds(page, area, QUICK)
        ours = f"{quick:.1f} ms in quick steps and {slow:.1f} ms in slow ones"
        print(f"{version}, {name}: replay {ours}, interact {theirs:.0f} ms", flush=True)


def memory(lab, page, version, start):
    """The kernel's memory after one cell has been run three times, and after twenty."""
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
