"""A real browser. A test fails on any console error, and on any request to another host."""

import os
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from asobiba.exports.browser import find_browser
from asobiba.web.pages.assets import assets
from tests.browser.checks import PHONE
from tests.web.screens import table_page

NO_BROWSER = "Browser tests need Chromium or Chrome: e.g. `apt install chromium-headless-shell`."
PATIENCE_MS = 45_000
"""Only a failure waits this long, so a busy machine may have plenty."""

ARGUMENTS = [
    "--disable-background-networking",
    "--js-flags=--jitless",  # no page lives long enough to repay the compiling of its scripts
]

TAP_CLOCK = """{
  let now = 0;
  const gap = () => window.tapGap ?? 1000;
  performance.now = () => now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now + gap() });
  addEventListener("pointerdown", () => (now += gap()), { capture: true });
}"""
"""The guard against double taps reads this clock, by which a tap comes a second after all else.

So no test waits for the guard, and `double_tap` is a double tap however slow the machine is.
"""

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def browser():
    """For this folder only: while Playwright runs, no other test can start an event loop."""
    with sync_playwright() as playwright:
        found = find_browser(playwright)
        if found is None:
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(NO_BROWSER)
        chromium = playwright.chromium.launch(executable_path=found, args=ARGUMENTS)
        yield chromium
        chromium.close()


@pytest.fixture
def device(browser):
    """Makes a page with cookies of its own. `expected` lists parts of errors that a test causes."""
    contexts, faults = [], []

    def new(size=PHONE, language="en", motion=False, countdown=False, expected=()):
        def check_message(message):
            if message.type == "error" and not any(part in message.text for part in expected):
                faults.append(f"{message.text} at {message.location['url']}")

        def check_address(request):
            if urlsplit(request.url).hostname not in ("127.0.0.1", None):
                faults.append(f"a request to {request.url}")

        context = browser.new_context(
            viewport=size,
            locale=language,
            has_touch=True,
            reduced_motion="no-preference" if motion else "reduce",
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(TAP_CLOCK)
        if not countdown:  # it would race a test to the confirm button
            context.add_init_script("try { localStorage.countdown = false } catch {}")
        context.on("console", check_message)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("request", check_address)
        page = context.new_page()
        page.on("websocket", check_address)
        return page

    yield new
    for context in contexts:
        context.close()
    assert not faults


class _Shown(BaseHTTPRequestHandler):
    """The static files, and its server's `html` at every other address."""

    def do_GET(self):
        self.send_response(200)
        if self.path.startswith("/static/"):
            media_type, body, _packed = assets()[self.path.split("/", 3)[3]]
            self.send_header("Cache-Control", "max-age=3600, immutable")
        else:
            media_type, body = "text/html", self.server.html.encode()
            self.send_header("Content-Security-Policy", "default-src 'self'; img-src 'self' data:")
        self.send_header("Content-Type", media_type)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_parts):
        pass


@pytest.fixture(scope="session")
def shown():
    """A server, as Playwright's own routing is slow and turns the browser's cache off."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Shown) as server:
        server.socket.listen(64)  # a page asks for dozens of files at once
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def show(device, shown):
    """Shows any position, with no table: `show(match, seat, size=SMALL, language="ja")`."""
    page = device()

    def open_position(match, seat, *, size=PHONE, **how):
        shown.html = table_page(match, seat, **how)
        if size != page.viewport_size:
            page.set_viewport_size(size)
        page.goto(f"http://127.0.0.1:{shown.server_port}/")
        page.wait_for_function("'ready' in document.body.dataset")
        return page

    return open_position
