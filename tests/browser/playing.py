"""Playing at a live table as a person would, whatever the game."""

import re
import time

from playwright.sync_api import Error

from asobiba.web.visitor import DEVICE_COOKIE
from tests.browser.devices import PATIENCE_MS
from tests.web.screens import table_page

_OFFERED = """() => !document.querySelector('#table[aria-busy]')
  && document.querySelector('#table[data-yours], #table[data-over], [data-cover]')"""
_IS_CALLED = """() => Boolean(document.querySelector(
  "[data-connected] #table[data-yours]:not([aria-busy]), #table[data-over]"))"""
_UNDER_THE_FINGER = """([selector, x, y]) => document.readyState === "complete"
  && document.elementFromPoint(x, y).closest(selector)"""
_UPDATE = """async (html) => {
  const { show } = await import(document.querySelector("[src$='/screen.js']").src);
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  const [table, log] = ["table", "log"].map((id) => content.getElementById(id));
  show({ html: table.outerHTML, log: log.innerHTML, whole: true });
}"""


def open_table(page, server, game, *players, guided=False, **fields):
    """Open a table as the set-up form does, at instant pace. A player is `here`, `human` or a bot.

    Rule options go in `rules`, as they would be typed: `rules={"slots": "2, 3, 4, 3"}`.
    """
    rules = {f"rule-{key}": value for key, value in fields.pop("rules", {}).items()}
    seats = {f"player{seat}": player for seat, player in enumerate(players)}
    form = {"seats": len(players), "pace": "instant", **seats, **rules, **fields}
    page.request.post(f"{server.url}/guide/{game}", form={"shown": str(guided)})
    response = page.request.post(f"{server.url}/new/{game}", form=form, max_redirects=0)
    assert response.status == 303, re.findall(r'role="alert">([^<]*)', response.text())
    visit(page, server.url + response.headers["location"])
    return page.url


def open_position(page, server, match):
    """Open a live table in `match`'s position, with every seat on this device."""
    record = match.record()
    setup = {key: record[key] for key in ("game", "rules", "cards", "moves") if key in record}
    setup["players"] = ["human"] * match.seats
    opened = page.request.post(f"{server.url}/api/tables", data=setup).json()
    host = {"name": DEVICE_COOKIE, "value": opened["host_token"], "url": server.url}
    page.context.add_cookies([host])
    page.request.post(f"{server.url}/guide/{match.game}", form={"shown": "False"})
    url = f"{server.url}/t/{opened['id']}"
    for _seat in range(match.seats):
        page.request.post(f"{url}/sit")
    visit(page, url)


def jump_to(page, match, seat, **how):
    """Change the position on a page from `show`, as an update does. It is quicker than a load."""
    language = page.evaluate("document.documentElement.lang")
    page.evaluate(_UPDATE, table_page(match, seat, language=language, **how))


def visit(page, url):
    """Open a table's page, and wait until it is connected."""
    try:
        page.goto(url)
    except Error as error:  # a lobby reloads itself as its game starts, which can cut in
        if not re.search("ERR_ABORTED|interrupted by another navigation", error.message):
            raise
        page.goto(url)
    page.wait_for_selector("body[data-connected]")


def join(page, url, name):
    visit(page, url)
    page.fill("#my-name", name)
    page.press("#my-name", "Enter")
    page.wait_for_selector("#join", state="detached")


def uncover(page, seat):
    page.tap(f"[data-uncover='{seat}']")
    page.wait_for_selector("[data-cover]", state="detached")


def double_tap(page, selector, *, then, across=0.5):
    """Tap a control, and the same spot again as soon as `then` has come under the finger."""
    page.locator(selector).scroll_into_view_if_needed()
    box = page.locator(selector).bounding_box()
    spot = [box["x"] + box["width"] * across, box["y"] + box["height"] / 2]
    page.touchscreen.tap(*spot)
    page.wait_for_function(_UNDER_THE_FINGER, arg=[then, *spot])
    page.evaluate("window.tapGap = 100")
    page.touchscreen.tap(*spot)
    page.evaluate("delete window.tapGap")


def is_over(page):
    return page.locator("#table[data-over]").count() > 0


def play_together(pages, moves=100):
    """Make that many moves, or finish the game, each at the device whose turn it is."""
    for _move in range(moves):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (page := next((each for each in pages if each.evaluate(_IS_CALLED)), None)):
            assert time.monotonic() < deadline, "no device has a move"
            time.sleep(0.1)
        if is_over(page):
            return
        tap_a_move(page)


def wait_for_turn(page):
    """Wait until this device has a move or a cover to lift, or the game is over."""
    page.wait_for_function(_OFFERED)


def dismiss_sheets(page):
    while (dismiss := page.locator("[data-dismiss]:visible")).count():
        dismiss.last.click()


def tap_a_move(page):
    """Make some move: the last that is sent at once, or else the first that can be selected."""
    dismiss_sheets(page)
    at_once = page.locator("[data-moves]:visible:enabled")
    confirm = page.locator("[data-confirm]:visible")
    if confirm.count():
        if confirm.first.is_disabled():
            page.locator("input[name^=move]:enabled:visible").first.check()
        confirm.first.click()
    else:
        at_once.last.click()
    page.wait_for_selector("#table:not([aria-busy])")


def play_to_the_end(page, each_turn=lambda page: None):
    while True:
        wait_for_turn(page)
        each_turn(page)
        if is_over(page):
            return
        if page.locator("[data-cover]").count():
            page.click("[data-uncover]")
            page.wait_for_selector("[data-cover]", state="detached")
        else:
            tap_a_move(page)
