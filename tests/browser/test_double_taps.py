"""The second tap of a double tap does nothing, whatever has come under the finger."""

import pytest
from playwright.sync_api import expect

from asobiba.tables import presence
from tests.browser.playing import (
    double_tap,
    open_position,
    open_table,
    uncover,
    visit,
    wait_for_turn,
)
from tests.web.pages.positions import plating


def settled_turn(page):
    """The seat, and how many moves it has made once any that was sent is answered."""
    return page.locator("#table:not([aria-busy])").get_attribute("data-turn")


def posts_of(page):
    """A list that gains the last word of the address of each POST from now on."""
    posts = []
    page.on("request", lambda sent: sent.method == "POST" and posts.append(sent.url.split("/")[-1]))
    return posts


def test_a_bet_does_not_also_go_home(device, server):
    page = device()
    open_table(page, server, "jack", "normal", "here", rules={"jokers": 0})
    double_tap(page, "#bet", then="#go-home", across=0.8)
    assert settled_turn(page) == "1/1"
    page.tap("#go-home")
    expect(page.locator("#round-1")).to_be_visible()


@pytest.mark.parametrize("pace", ["normal", "instant"])
def test_work_draws_one_card(device, server, pace):
    page = device()
    rules = {"mode": "wins", "jokers": 0}
    while True:  # until a hand that the next card leaves in play
        open_table(page, server, "jack", "normal", "here", pace=pace, rules=rules)
        wait_for_turn(page)
        if "No risk" in page.inner_text("#work"):
            break
    double_tap(page, "#work", then="[data-turn='1/1'] #work")
    assert settled_turn(page) == "1/1"


def test_plates_are_served_uncovered_and_judged_one_tap_at_a_time(device, server):
    page = device()
    open_position(page, server, plating())
    page.request.post(f"{page.url}/settings", form={"pace": "instant", "coach": "off"})
    uncover(page, 0)
    double_tap(page, "#best-plate", then=".actions:not(:has(#empty-plate)) #serve", across=0.95)
    expect(page.locator("#table:not([aria-busy]) #serve")).to_be_visible()

    for seat in (1, 2):
        double_tap(page, "#serve", then=f"[data-uncover='{seat}']")
        uncover(page, seat)
        page.tap("#best-plate")
    page.tap("#serve")

    page.tap("[data-judging=start]")
    double_tap(page, "[data-judging=next]", then="[data-course='1'] [data-judging=next]")
    assert page.get_attribute("body", "data-course") == "1"
    page.tap("[data-judging=next]")
    url = page.url
    double_tap(page, "[data-judging=next]", then="#finish a[href='/']", across=0.9)
    page.tap("#open-log")
    assert page.url == url


def test_sitting_down_takes_one_seat(device, server):
    page = device()
    open_table(page, server, "jack", "here", "human", "human", "human")
    page.tap("#add-player summary")
    page.fill("#another-name", "Ben")
    asked = posts_of(page)
    seated = "#lobby:has(#name-1) #add-player form:not([aria-busy]) button"
    double_tap(page, "#add-player button", then=seated)
    with page.expect_response("**/shuffle"):
        page.tap("#shuffle button")
    assert asked == ["sit", "shuffle"]


def test_a_bot_stands_in_for_one_of_two_who_are_away(device, server, monkeypatch):
    monkeypatch.setattr(presence, "AWAY_SECONDS", 0.2)
    page = device()
    url = open_table(page, server, "jack", "here", "human", "human")
    for name in ("Ben", "Chika"):
        device().request.post(f"{url}/sit", form={"name": name})
    page.request.post(f"{url}/start")
    visit(page, url)
    expect(page.locator("#dock .call")).to_have_id("missing-1")  # one row at a time
    asked = posts_of(page)
    double_tap(page, "#missing-1 [action$=hand-over] button", then="#missing-2 button")
    with page.expect_response("**/link"):
        page.tap("#missing-2 [action$=link] button")
    assert asked == ["hand-over", "link"]


def test_a_dialog_opens_or_closes_once_and_a_new_page_ignores_the_finger_that_brought_it(
    device, server
):
    page = device()
    open_table(page, server, "jack", "normal", "here")
    double_tap(page, "#open-menu", then="#menu[open]")
    expect(page.locator("#menu")).to_be_visible()
    double_tap(page, "#open-menu", then="#open-menu")  # the first tap is on the backdrop
    expect(page.locator("#menu")).to_be_hidden()

    page.goto(f"{server.url}/rules/jack")
    page.evaluate("document.querySelector('.brand').href = '/rules/bbqp'")
    double_tap(page, ".brand", then="body:has(#guts-die) .brand")
    page.tap("summary")
    expect(page.locator(".contents")).to_contain_text("Judging")


def test_quick_taps_count_on_controls_that_stay_where_they_are(device, server):
    page = device()
    open_table(page, server, "jack", "normal", "here")
    page.tap("[data-chips='2']")
    double_tap(page, "[data-step='1']", then="[data-step='1']")
    expect(page.locator("#bet")).to_have_text("Bet 6")

    page.goto(f"{server.url}/print/jack")
    double_tap(page, "label:has([name=ink])", then="label:has([name=ink]:checked)", across=0.1)
    expect(page.locator("[name=ink]")).not_to_be_checked()
