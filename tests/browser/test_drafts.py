"""A half-made choice outlasts a reload and a lost connection, and stays its own seat's."""

from playwright.sync_api import expect

from tests.browser.playing import open_position, open_table, uncover, visit
from tests.web.pages.positions import plating

TICKED = "input[name=move]:checked"


def reload(page):
    visit(page, page.url)


def cut_the_network(page):
    page.context.set_offline(True)
    page.wait_for_selector("body:not([data-connected])")
    page.context.set_offline(False)
    page.wait_for_selector("body[data-connected]")


def test_a_half_made_plate_is_kept_behind_its_cover(device, server):
    page = device(expected=["WebSocket"])
    open_position(page, server, plating())
    uncover(page, 0)
    page.locator("input[name=move]").first.check()
    expect(page.locator(".dishes .badge").first).to_contain_text("1 /")
    card, total = page.get_attribute(TICKED, "id"), page.inner_text("#plate-total")
    for mishap in (reload, cut_the_network):
        mishap(page)
        expect(page.locator("#cover-0")).to_be_visible()
        expect(page.locator("input[name=move], #plate-total")).to_have_count(0)
        uncover(page, 0)
        expect(page.locator(TICKED)).to_have_id(card)
        expect(page.locator("#plate-total")).to_have_text(total)
    page.tap("#serve")
    uncover(page, 1)
    expect(page.locator(TICKED)).to_have_count(0)


def test_a_duels_pick_is_kept_and_not_shown_to_the_other_seat(device, server):
    page = device()
    open_table(page, server, "jack", "here", "here", rules={"mode": "duel"})
    uncover(page, 0)
    page.check("#pick-8")
    reload(page)
    uncover(page, 0)
    expect(page.locator(TICKED)).to_have_id("pick-8")
    page.tap("[data-confirm]")
    for _time in range(2):
        uncover(page, 1)
        expect(page.locator("#pick-8")).to_be_attached()
        expect(page.locator(TICKED)).to_have_count(0)
        reload(page)


def test_a_chosen_bet_is_kept_for_its_own_seat(device, server):
    page = device(expected=["WebSocket"])
    open_table(page, server, "jack", "normal", "here", "here")
    usual = page.inner_text("#bet")
    page.tap("[data-chips='20']")
    page.tap("[data-step='-1']")
    for mishap in (reload, cut_the_network):
        mishap(page)
        expect(page.locator("#bet")).to_have_text("Bet 18")
    page.tap("#bet")
    expect(page.locator("#bet[data-moves^='2 ']")).to_have_text(usual)
    assert "1 bet 18" in page.request.get(f"{page.url}/record").json()["moves"]
