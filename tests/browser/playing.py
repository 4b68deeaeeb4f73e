"""Playing at a live table as a person would, whatever the game."""

import re

_OFFERED = """() => !document.querySelector('#table[aria-busy]')
  && document.querySelector('#table[data-yours], #table[data-over], [data-cover]')"""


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


def visit(page, url):
    """Open a table's page, and wait until it is connected."""
    page.goto(url)
    page.wait_for_selector("body[data-connected]")


def join(page, url, name):
    visit(page, url)
    page.fill("#my-name", name)
    page.press("#my-name", "Enter")
    page.wait_for_selector("#join", state="detached")


def is_over(page):
    return page.locator("#table[data-over]").count() > 0


def has_turn(page):
    return page.locator("body[data-connected] #table[data-yours]:not([aria-busy])").count() > 0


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
