"""The devices that tests borrow. They are wiped and lent again, as a new one is slow to start."""

from urllib.parse import urlsplit

PATIENCE_MS = 45_000
"""Only a failure waits this long, so a busy machine may have plenty."""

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

UNPAINTED = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("@media screen { html { opacity: 0 } }");
  document.adoptedStyleSheets = [sheet];
}"""
"""The page is laid out and takes taps as ever. Its pixels cost a fifth of each update."""


class Device:
    """A page with cookies of its own. Console errors and requests to other hosts are `faults`.

    Its screenshots are blank unless it is `painted`.
    """

    def __init__(self, browser, language, *, countdown=False, painted=False):
        self.language, self.faults, self.expected = language, [], ()
        self._origins = set()
        self.context = browser.new_context(locale=language, has_touch=True)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(TAP_CLOCK)
        if not painted:
            self.context.add_init_script(UNPAINTED)
        if not countdown:  # it would race a test to the confirm button
            self.context.add_init_script("try { localStorage.countdown = false } catch {}")
        self.context.on("console", self._check_message)
        self.context.on("weberror", lambda error: self.faults.append(error.error.stack))
        self.context.on("request", self._check_address)
        self.page = self.context.new_page()
        self.page.on("websocket", self._check_address)

    def wipe(self):
        """Forget all but the files in the cache."""
        self.page.goto("about:blank")
        self.context.set_offline(False)
        self.context.clear_cookies()
        devtools = self.context.new_cdp_session(self.page)
        while self._origins:
            stored = {"origin": self._origins.pop(), "storageTypes": "local_storage"}
            devtools.send("Storage.clearDataForOrigin", stored)
        devtools.detach()

    def _check_message(self, message):
        if message.type == "error" and not any(part in message.text for part in self.expected):
            self.faults.append(f"{message.text} at {message.location['url']}")

    def _check_address(self, request):
        address = urlsplit(request.url)
        if address.hostname == "127.0.0.1":
            self._origins.add(f"http://{address.netloc}")
        elif address.hostname:
            self.faults.append(f"a request to {request.url}")
