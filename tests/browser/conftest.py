"""A real browser. A test fails on any console error, and on any request to another host."""

import os
from collections import defaultdict
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

from asobiba.exports.browser import find_browser
from asobiba.web.pages.assets import assets
from tests.browser.checks import PHONE
from tests.browser.devices import PATIENCE_MS, Device
from tests.web.screens import table_page

NO_BROWSER = "Browser tests need Chromium or Chrome: e.g. `apt install chromium-headless-shell`."

ARGUMENTS = [
    "--disable-background-networking",
    "--enable-features=NetworkServiceInProcess2",  # messages between processes are dear
    "--in-process-gpu",
    "--js-flags=--jitless",  # no page lives long enough to repay the compiling of its scripts
]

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


@pytest.fixture(scope="package")
def spare_devices(browser):
    return defaultdict(list)


@pytest.fixture
def device(request, browser, spare_devices):
    """Gives a page with cookies of its own. `expected` lists parts of errors that a test causes.

    Ask for a `new` one to get an empty cache, or to do what wiping does not undo: install a clock,
    a script or a route, or open or close a tab. One with any other setting of `Device` is new too.
    """
    for server in {"own_server", "server_process"}.intersection(request.fixturenames):
        request.getfixturevalue(server)  # so that it outlasts the pages, which would try it again
    lent = {}

    def lend(size=PHONE, language="en", *, motion=False, expected=(), new=False, **unusual):
        new = new or bool(unusual)
        spare = [] if new else spare_devices[language]
        device = spare.pop() if spare else Device(browser, language, **unusual)
        device.faults, device.expected, lent[device] = [], expected, new
        device.page.set_viewport_size(size)
        motion = "no-preference" if motion else "reduce"
        device.page.emulate_media(reduced_motion=motion, color_scheme="light")
        return device.page

    yield lend
    for device, is_new in lent.items():
        if is_new:
            device.context.close()
        else:
            device.wipe()
            spare_devices[device.language].append(device)
    assert not [fault for device in lent for fault in device.faults]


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
    usual_page = cache(device)

    def open_position(match, seat, *, size=PHONE, on=None, **how):
        page = on or usual_page()
        shown.html = table_page(match, seat, **how)
        if size != page.viewport_size:
            page.set_viewport_size(size)
        page.goto(f"http://127.0.0.1:{shown.server_port}/")
        page.wait_for_function("'ready' in document.body.dataset")
        return page

    return open_position
