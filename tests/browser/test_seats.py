"""Seats that change devices, players who drop out, and the next game."""

import pytest
from playwright.sync_api import expect

from asobiba.tables import presence
from tests.browser.checks import DESKTOP, SMALL, assert_accessible, assert_fits
from tests.browser.playing import join, open_table, play_to_the_end, tap_a_move, visit

SECONDS_BY_HAND = """{
  const ticks = [], everyInterval = setInterval;
  window.setInterval = (tick, ms) => (ms === 1000 ? ticks.push(tick) : everyInterval(tick, ms));
  window.passSeconds = (count) => { while (count--) ticks.forEach((tick) => tick()); };
}"""


@pytest.fixture
def shown_link(public_server):
    """The personal link on a page, at the address where the server really is."""
    return lambda page: page.input_value("#personal-link").replace(
        "https://games.example", public_server.url
    )


def ask_in_the_menu(page, seat, button):
    page.click("#open-menu")
    page.click(f"#menu-seat-{seat} summary")
    page.click(f"#menu-seat-{seat} >> text={button}")


def test_a_seat_moves_to_another_device_by_its_personal_link(public_server, device, shown_link):
    old, new = device(), device()
    url = open_table(old, public_server, "jack", "normal", "here")
    ask_in_the_menu(old, 1, "Move to another device")
    old.click("#zoom [data-copy]")
    expect(old.locator("#toast")).to_have_text("Link copied")
    assert_accessible(old)
    new.goto(shown_link(old))
    new.click("text=日本語")
    new.click("text=この端末でプレイする")
    new.wait_for_selector("body[data-connected] #table[data-yours]")
    assert new.url.removesuffix("#") == url
    old.wait_for_selector("#table[data-watching]")
    expect(old.locator("dialog[open]")).to_have_count(0)
    expect(old.locator("#dock")).to_contain_text("Your seat has moved")


def test_a_late_friend_gives_a_name_and_the_used_link_leads_to_the_seat(
    public_server, device, shown_link
):
    host, late = device(), device()
    open_table(host, public_server, "jack", "here", "normal", "here", name0="Aoi", pace="slow")
    ask_in_the_menu(host, 1, "Give the seat to a friend")
    late.goto(shown_link(host))
    assert_fits(late)
    late.fill("#my-name", "Aoi")
    late.click("text=Play on this device")
    expect(late.locator("#own-desk")).to_contain_text("Aoi (2)")
    expect(host.locator("#dock")).to_contain_text("Aoi (2) has taken a bot's seat.")
    late.goto(shown_link(host))
    expect(late.locator("#own-desk")).to_contain_text("Aoi (2)")


def test_a_guest_brings_back_the_host_whose_phone_has_died(
    public_server, device, shown_link, monkeypatch
):
    host, ben, spare = device(new=True), device(SMALL), device(SMALL)
    url = open_table(host, public_server, "jack", "human", "here", name1="Aoi")
    join(ben, url, "Ben")
    host.click("text=Start the game")
    for page in (host, ben):
        page.wait_for_selector("body[data-connected] #board")
    assert not host.locator("#menu-seat-0 [action$='/link']").count()

    monkeypatch.setattr(presence, "AWAY_SECONDS", 0.2)
    host.close()
    visit(spare, url)
    expect(spare.locator("#way-back")).to_contain_text("Bring back by link")
    expect(ben.locator("#missing-1")).to_contain_text("Aoi has been away for over a minute.")
    assert_fits(ben)
    ben.click("#missing-1 >> text=Bring back by link")
    expect(spare.locator("#dock")).to_contain_text("Ben made a link to bring Aoi back.")
    assert_fits(spare)
    spare.goto(shown_link(ben))
    spare.click("text=Play on this device")
    spare.wait_for_selector("body[data-connected] #table[data-yours]")
    expect(spare.locator("#settings")).to_be_attached()
    expect(ben.locator("#missing-1")).to_have_count(0)


def test_a_pick_stays_face_down_when_the_other_seat_leaves_a_shared_phone(
    public_server, device, shown_link
):
    shared, ben = device(), device()
    open_table(shared, public_server, "jack", "here", "here", rules={"mode": "duel"})
    shared.click("[data-uncover='0']")
    shared.wait_for_selector("#picks")
    tap_a_move(shared)
    shared.wait_for_selector("#cover-1")
    covered = shared.inner_text("#board")
    ask_in_the_menu(shared, 1, "Move to another device")
    ben.goto(shown_link(shared))
    ben.click("text=Play on this device")
    shared.wait_for_selector("#cover-1", state="detached")
    assert shared.inner_text("#board") == covered
    expect(shared.locator("#sealed")).to_contain_text("stays hidden")
    ben.wait_for_selector("body[data-connected] #picks")
    tap_a_move(ben)
    shared.wait_for_selector("#table:not([data-watching])")


def test_a_half_made_pick_does_not_come_out_from_under_its_cover_when_the_other_seat_leaves(
    public_server, device, shown_link
):
    shared, ben = device(), device()
    open_table(shared, public_server, "jack", "here", "here", rules={"mode": "duel"})
    shared.click("[data-uncover='0']")
    shared.check("#pick-8")
    visit(shared, shared.url)
    shared.wait_for_selector("#cover-0")
    ask_in_the_menu(shared, 1, "Move to another device")
    ben.goto(shown_link(shared))
    ben.click("text=Play on this device")
    shared.wait_for_selector("#pick-8", state="attached")
    expect(shared.locator("input[name=move]:checked")).to_have_count(0)


def test_the_next_game_waits_for_a_friend_and_the_big_screen_shows_the_winner_first(server, device):
    host, ben, screen = device(), device(), device(DESKTOP, new=True)
    rules = {"rounds": 1, "boss_chooses": "false"}
    url = open_table(host, server, "jack", "here", "human", timer=300, rules=rules)
    join(ben, url, "Ben")
    host.click("text=Start the game")
    screen.add_init_script(SECONDS_BY_HAND)
    visit(screen, url)
    ben.wait_for_selector("body[data-connected] #board")
    play_to_the_end(ben)

    host.click("text=Play again")
    expect(host.locator("#dock")).to_contain_text("Waiting for Ben to join.")
    assert_fits(host)
    screen.wait_for_selector("#next-game")
    screen.evaluate("passSeconds(12)")
    expect(screen.locator(".jack-podium")).to_have_css("opacity", "1")
    assert screen.url == url
    screen.evaluate("passSeconds(8)")
    screen.wait_for_url(host.url)

    ben.click("text=Join the next game")
    ben.wait_for_selector("body[data-connected] #table[data-yours]")
    expect(screen.locator("#prompt")).to_contain_text("Watching")
