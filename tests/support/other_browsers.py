"""A live lesson in Firefox or WebKit. Playwright can drive only its own builds of those."""

import os
import subprocess
import time
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.by import By

from tests.support.lab import SCREEN
from tests.support.live import NO_SPINNERS, PATIENCE, STOP_BUTTON
from tests.support.needs import program


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox")
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("network.dns.disabled", True)  # it can reach only our own server
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a virtual screen."""
    driver = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1920x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(driver, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            screen.terminate()


@contextmanager
def lesson_one(url, start_browser):
    """Follow the link to lesson 1, and wait until Python is ready."""
    with start_browser() as browser:
        browser.set_window_size(SCREEN["width"], SCREEN["height"])
        browser.get(url)
        browser.find_element(By.CSS_SELECTOR, "a[href*='?path=01_']").click()
        lesson = Lesson(browser)
        lesson.wait_until_ready()
        yield lesson


class Lesson:
    """The notebook that is open in this browser, with the same methods as `live.Live`."""

    def __init__(self, browser):
        self.browser = browser

    def ask(self, script, given=None):
        """Run JavaScript in which `notebook` is the open notebook, and `last` its last cell."""
        names = """const [given] = arguments, notebook = window.jupyterapp?.shell.currentWidget;
            const last = notebook?.content?.widgets?.at(-1)?.model;"""
        return self.browser.execute_script(f"{names} return {script};", given)

    def wait_for(self, script):
        deadline = time.monotonic() + PATIENCE / 1000
        while not self.ask(script):
            assert time.monotonic() < deadline, f"{script} never held. The bar says: {self.bar}"
            time.sleep(0.05)

    @property
    def bar(self):
        return self.ask("document.querySelector('#warlab-bar')?.innerText")

    def wait_until_ready(self):
        self.wait_for("document.querySelector('#warlab-bar')")
        self.browser.execute_script(NO_SPINNERS)
        self.wait_for("document.querySelector('#warlab-bar :is(.good, .bad)')")
        assert "Python is ready" in self.bar

    def start(self, code):
        self.ask(
            "void notebook.model.sharedModel.addCell({cell_type: 'code', source: given})", code
        )
        self.ask("notebook.content.activeCellIndex = notebook.model.cells.length - 1")
        self.ask("void jupyterapp.commands.execute('notebook:run-cell')")

    def finish(self):
        """Wait for the last cell to end, and return its outputs."""
        self.wait_for("last.executionCount")
        return self.ask("last.toJSON().outputs")

    def run(self, code):
        """Run code in a new cell, and return what it printed."""
        self.start(code)
        return "".join("".join(output.get("text", "")) for output in self.finish())

    def start_endless(self, code):
        self.start(f"print('begun')\n{code}")
        self.wait_for("last.outputs.length")
        time.sleep(1.5)

    def press_stop(self):
        self.browser.find_element(By.CSS_SELECTOR, STOP_BUTTON).click()
