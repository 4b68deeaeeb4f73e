"""Safari's engine, as WebKitGTK on a virtual screen. It has a mouse, and shows nothing of touch."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from PIL import ImageGrab
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.serving import wait_until

MINI_BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)
IS_INSTALLED = bool(MINI_BROWSER and shutil.which("WebKitWebDriver") and shutil.which("Xvfb"))
PATIENCE = 45
"""Seconds. Only a failure waits this long."""

_TOOLBAR = 38
_GTK_SETTINGS = {
    "gtk.css": "* { min-width: 0; padding: 0; margin: 0; }",  # or no window is as narrow as a phone
    "settings.ini": "[Settings]\ngtk-enable-animations = false",  # pages read it as reduced motion
}

# The driver has no console to read. As in `tests/browser`, every tap comes a second after all else.
_PREPARE = """
if (!window.faults) {
  window.faults = [];
  addEventListener("error", ({ message }) => faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
  addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => performance.now() + 1000 });
  localStorage.countdown = false;
}
return faults;"""
_AFTER_PAINT = "requestAnimationFrame(() => setTimeout(arguments[0], 200))"
_SHOWN = """return document.readyState === "complete" && arguments[0]
  .flatMap((selector) => [...document.querySelectorAll(selector)])
  .find((each) => each.getClientRects().length)"""


class Phone:
    """A window of a phone's size. Each press first checks that the page has raised no error."""

    def __init__(self, driver, display):
        self.driver, self.display = driver, display

    def resize(self, width, height):
        self.driver.set_window_rect(0, 0, width, height + _TOOLBAR)
        wait_until(lambda: self.run("return innerWidth") == width, PATIENCE)

    def open(self, url):
        self.driver.get(url)
        self.check()

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def check(self):
        assert self.run(_PREPARE) == []

    def wait_for(self, *selectors):
        """The first element on show, of the first selector that has one."""
        waiting = WebDriverWait(self.driver, PATIENCE, poll_frequency=0.05)
        return waiting.until(lambda _driver: self.run(_SHOWN, selectors), f"no {selectors}")

    def text(self, selector):
        return self.wait_for(selector).get_property("textContent")

    def picture(self, selector):
        """As the screen has it, since the driver's own screenshots can be stale."""
        self.driver.execute_async_script(_AFTER_PAINT)
        x, y, width, height = map(self.wait_for(selector).rect.get, ("x", "y", "width", "height"))
        box = (x, y + _TOOLBAR, x + width, y + _TOOLBAR + height)
        return ImageGrab.grab(tuple(map(int, box)), xdisplay=self.display).convert("L")

    def fill(self, selector, text):
        field = self.wait_for(selector)
        field.clear()
        field.send_keys(text)

    def press(self, *selectors):
        control = self.wait_for(*selectors)
        self.check()
        control.click()


@contextmanager
def _virtual_screen():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield ":" + screen.stdout.readline().strip()
        finally:
            screen.terminate()


@contextmanager
def webkit(home):
    """A phone that keeps its files in the folder `home`."""
    (home / "gtk-3.0").mkdir()
    for name, text in _GTK_SETTINGS.items():
        (home / "gtk-3.0" / name).write_text(text)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(MINI_BROWSER)
    options.add_argument("--automation")
    with _virtual_screen() as display:
        environment = {
            **os.environ,
            **dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(home)),
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "LANGUAGE": "en",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # with no GPU, it only costs time
        }
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            yield Phone(driver, display)
