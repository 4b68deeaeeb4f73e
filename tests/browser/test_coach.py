from threading import Event

from playwright.sync_api import expect

from asobiba.match import coach
from tests.browser.checks import SMALL, assert_accessible, assert_fits
from tests.browser.playing import dismiss_sheets, is_over, open_table, tap_a_move, wait_for_turn
from tests.serving import PATIENCE

COMPILING = 240_000
"""The first hint may have to compile the search."""


def ask(page, form, text):
    dismiss_sheets(page)
    page.click(f"{form} button")
    expect(page.locator("#zoom")).to_contain_text(text, timeout=COMPILING)
    assert_fits(page)
    assert_accessible(page)
    page.keyboard.press("Escape")


def test_jack_has_an_exact_hint_and_a_review_that_leads_to_the_replay(device, server):
    page = device(SMALL)
    open_table(page, server, "jack", "normal", "here", rules={"mode": "duel"})
    wait_for_turn(page)
    tap_a_move(page)
    wait_for_turn(page)
    ask(page, "#hint", "chance of missing the last train")
    assert "are exact" in page.locator("#zoom").text_content()
    advised = page.text_content("#zoom .coach-best strong")
    page.click("#go-home" if advised == "Work" else "#work")  # a slip for the review to find
    wait_for_turn(page)
    while not is_over(page):
        dismiss_sheets(page)
        if page.locator("#work").is_visible():
            page.click("#work")
        else:
            tap_a_move(page)
        wait_for_turn(page)
    ask(page, "#review-1", "You played")
    page.goto(server.url + page.locator("#zoom a").first.get_attribute("href"))
    expect(page.locator("#board")).to_be_visible()


def test_bbqp_has_an_estimated_hint_until_the_host_switches_the_coach_off(device, server):
    page = device(SMALL, language="ja")
    url = open_table(page, server, "bbqp", "here", "normal", "normal", rules={"rounds": "1"})
    wait_for_turn(page)
    ask(page, "#hint", "優勝する確率")
    assert page.request.post(f"{url}/hint", form={"seat": 1}).status == 403
    page.click("#open-menu")
    page.check("#settings [name=coach][value=off]")
    expect(page.locator("#hint")).to_have_count(0)
    assert page.request.post(f"{url}/hint", form={"seat": 0}).status == 403


def test_a_hint_that_comes_after_its_move_is_not_shown(device, server, monkeypatch):
    asked, moved, hint = Event(), Event(), coach.hint

    def slow_hint(match, seat):
        asked.set()
        moved.wait(PATIENCE)
        return hint(match, seat)

    monkeypatch.setattr(coach, "hint", slow_hint)
    page = device(SMALL)
    open_table(page, server, "jack", "normal", "here", rules={"mode": "duel"})
    with page.expect_response("**/hint", timeout=COMPILING) as answer:
        page.click("#hint button")
        assert asked.wait(PATIENCE)
        tap_a_move(page)
        moved.set()
    assert answer.value.status == 204
