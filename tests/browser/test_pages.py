"""One person, from the front page to the replay."""

import pytest
from playwright.sync_api import expect

from asobiba.games import GAME_IDS
from asobiba.match.record import record_bytes
from asobiba.web.pages.replays import Replay
from tests.browser.checks import DESKTOP, SMALL, assert_accessible, assert_fits
from tests.browser.playing import (
    dismiss_sheets,
    open_table,
    play_to_the_end,
    tap_a_move,
    wait_for_turn,
)
from tests.web.pages.positions import played

LONG_NAME = "W" * 40


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_page_fits_a_small_phone_and_is_accessible(device, server, language):
    page = device(SMALL, language, expected=["404"])

    def check():
        unfold(page)
        assert_fits(page)
        if language == "en":  # axe is slow, and the markup is the same
            assert_accessible(page)

    lobby = open_table(page, server, "jack", "here", "here", "human", "easy", name0=LONG_NAME)
    check()
    page.click("#dock button")
    page.wait_for_selector("body[data-connected] #board")
    page.click("#open-menu")
    check()
    for path in ("/", "/new/jack", "/new/bbqp", "/rules/jack", "/rules/bbqp", "/nowhere"):
        page.goto(server.url + path)
        check()
    page.goto(f"{lobby}/claim")
    check()


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_tables_first_load_is_under_150_kb(device, server, game):
    page, requests = device(new=True), []
    page.on("requestfinished", lambda request: requests.append(request))
    open_table(page, server, game, "here", "normal", "normal", "normal", guided=True)
    sizes = [request.sizes() for request in requests]
    assert len(sizes) > 10
    assert sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) < 150_000


def test_the_set_up_form_shows_only_what_counts(device, server):
    page = device()
    page.goto(f"{server.url}/new/jack")
    unfold(page)
    page.fill("[name=rule-max_bet]", "7")
    page.check("[value=duel]")
    expect(page.locator("[name=rule-max_bet]")).to_be_hidden()
    expect(page.locator("[data-seat-row]:visible")).to_have_count(2)
    page.click("#start")
    page.wait_for_selector("#board")
    record = page.request.get(f"{page.url}/record").json()
    assert (record["seats"], record["rules"]["mode"]) == (2, "duel")


def test_moves_are_announced_and_the_log_and_rules_are_a_tap_away(device, server):
    page = device()
    open_table(page, server, "jack", "normal", "here")
    assert page.locator("#announcer p").count() == 0
    tap_a_move(page)
    wait_for_turn(page)
    page.click("#open-log")
    newest = page.locator("#log li").last
    expect(newest).to_be_in_viewport()
    expect(page.locator("#announcer")).to_contain_text(newest.text_content())
    page.keyboard.press("Escape")
    page.click("#open-rules")
    expect(page.locator("#rules-dialog .ruling").first).to_be_visible()
    page.keyboard.press("Escape")
    page.set_viewport_size(DESKTOP)
    expect(newest).to_be_in_viewport()


def test_a_table_counts_its_changed_options_and_its_rules_follow_them(device, server):
    page = device()
    rules = {"rounds": 3, "main_market": 6, "good_from": 8, "clash_penalty": 4, "hot_bonus": 2}
    open_table(page, server, "bbqp", "here", "easy", "easy", rules=rules)
    expect(page.locator("#open-round")).to_contain_text("5 variants")
    page.click("#open-round")
    expect(page.locator("#round-dialog .idea-list dt")).to_have_count(5)
    page.keyboard.press("Escape")
    page.click("#open-rules")
    for rule in ("After round 3,", "Turn up 6 mains", "tended with 8 or more", "lose 4 points"):
        expect(page.locator("#rules-dialog")).to_contain_text(rule)


def test_the_guide_can_be_skipped_and_called_back_and_ends_with_the_first_game(device, server):
    page = device()
    url = open_table(page, server, "jack", "normal", "here", guided=True, rules={"rounds": 1})
    for button, guided in (("skip", ":not([data-guided])"), ("show", "[data-guided]")):
        page.click("#open-menu")
        page.click(f"#menu [data-{button}-guide]")
        page.wait_for_selector(f"#table{guided}")
    with page.expect_response("**/guide/jack"):
        play_to_the_end(page)
    page.click("text=Play again")
    page.wait_for_url(lambda now: now != url)
    assert page.locator("#table:not([data-guided])").count()


def test_a_saved_game_opens_steps_by_keyboard_and_plays_on(device, server):
    page = device(SMALL)
    record = played("jack", 3, {"rounds": 2}).record()
    page.goto(server.url)
    page.set_input_files(
        "[type=file]", {"name": "a.json", "mimeType": "text/json", "buffer": record_bytes(record)}
    )
    page.wait_for_selector("body[data-ready] #slider")
    page.keyboard.press("End")
    page.wait_for_selector("#table[data-over]")
    expect(page.locator("#open-play-on")).to_be_disabled()
    for key in ("Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    page.wait_for_url(f"**/*?move={Replay(record).stops[2]}")
    page.reload()
    page.wait_for_selector("body[data-ready] #table[data-step='2']")
    assert_fits(page)
    assert_accessible(page)
    page.click("#open-rules")
    expect(page.locator("#rules-dialog")).to_contain_text("the match lasts 2 rounds")
    page.keyboard.press("Escape")
    dismiss_sheets(page)
    page.click("#open-play-on")
    page.click("#play-on >> text=Start the game")
    page.wait_for_selector("#table[data-yours]")
