"""Several people at one table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_fits
from tests.browser.playing import (
    join,
    open_table,
    play_together,
    tap_a_move,
    visit,
    wait_for_turn,
)

LOST = ["WebSocket connection", "ERR_INTERNET_DISCONNECTED"]


def test_three_devices_finish_a_game_through_a_reload_an_offline_spell_and_a_restart(
    own_server, device
):
    host, ben, chika = pages = [device(language=lang, expected=LOST) for lang in ("en", "en", "ja")]
    url = open_table(
        host, own_server, "jack", "here", "human", "human", name0="Aoi", rules={"rounds": 2}
    )
    join(ben, url, "Ben")
    join(chika, url, "ちか")
    expect(host.locator("#lobby-seats")).to_contain_text("ちか")
    host.click("text=Start the game")
    for page in pages:
        page.wait_for_selector("body[data-connected] #board")
    assert ben.title().startswith("● Your turn")
    assert chika.title().startswith("● あなたの手番")
    assert "Your turn" not in host.title()

    host.evaluate("() => { OscillatorNode.prototype.stop = () => (window.chimed = true) }")
    host.click("#open-menu")
    host.check("#sound")
    assert host.evaluate("window.chimed")
    host.keyboard.press("Escape")

    play_together(pages, 1)
    ben.reload()
    play_together(pages, 1)

    chika.context.set_offline(True)
    expect(chika.locator("#offline")).to_be_visible()
    chika.context.set_offline(False)
    expect(chika.locator("#offline")).to_be_hidden()
    play_together(pages, 1)

    own_server.stop()
    for page in pages:
        expect(page.locator("#offline")).to_be_visible()
    own_server.start()
    for page in pages:
        page.wait_for_selector("body[data-connected]")
    play_together(pages)

    for page in pages:
        page.wait_for_selector("#table[data-over]")
    record = host.request.get(f"{url}/record").json()
    assert record["names"] == ["Aoi", "Ben", "ちか"]
    assert {move[0] for move in record["moves"] if " bet " in move} == {"0", "1", "2"}


def test_a_shared_device_is_covered_only_while_a_choice_is_secret(device, server):
    page = device()
    open_table(
        page, server, "jack", "here", "here", name0="Aoi", name1="Ben", rules={"mode": "duel"}
    )
    for name in ("Aoi", "Ben"):
        expect(page.locator("[data-cover]")).to_contain_text(f"Pass the device to {name}")
        assert not page.locator("[data-moves], [name^=move]").count()
        assert_fits(page)
        page.click("[data-uncover]")
        expect(page.locator("#prompt")).to_contain_text(f"{name}'s turn")
        tap_a_move(page)
    wait_for_turn(page)
    expect(page.locator("#prompt")).to_contain_text("Ben's turn")
    assert not page.locator("[data-cover]").count()


@pytest.mark.parametrize("game", ["jack", "bbqp"])
def test_a_lobbys_controls_take_a_tap(device, server, game):
    host = device()
    open_table(host, server, game, "here", "human", "human")
    assert_fits(host)
    host.tap("#add-player summary")
    host.fill("#another-name", "Ben")
    host.tap("#add-player button")
    expect(host.locator("#name-1")).to_have_value("Ben")


def test_a_name_being_typed_does_not_pass_to_whoever_moves_into_its_seat(device, server):
    page = device()
    url = open_table(page, server, "jack", "human", "here", "here", name1="Ann", name2="Bob")
    page.fill("#name-1", "Annie")
    page.request.post(f"{url}/resize", form={"seats": 2})
    expect(page.locator("#name-0")).to_have_value("Ann")
    expect(page.locator("#name-1")).to_have_value("Bob")


def test_the_host_adds_a_seat_for_a_friend_who_finds_the_lobby_full(device, server):
    host, ben, chika = device(expected=["409"]), device(), device()
    url = open_table(host, server, "jack", "here", "human")
    join(ben, url, "Ben")
    visit(chika, url)
    expect(chika.locator("#dock")).to_contain_text("The table is full")
    host.tap("#resize label:has([value='3'])")
    join(chika, url, "Chika")
    expect(host.locator("#resize [value='2']")).to_have_count(0)
    expect(host.locator("#resize [value='3']")).to_be_checked()
    assert_fits(host)
    host.click("text=Start the game")
    chika.wait_for_selector("#table[data-yours]")
    expect(chika.locator("#window")).to_contain_text(re.compile(r"1\s*/\s*6"))


def test_a_seat_whose_time_runs_out_goes_to_a_bot(device, server):
    page = device()
    open_table(page, server, "jack", "here", "here", timer=1, pace="slow")
    expect(page.locator("#handed-1")).to_contain_text("A bot is playing")


def test_the_timer_counts_down_and_a_seat_goes_to_a_bot_and_comes_back(device, server):
    page = device()
    open_table(page, server, "jack", "here", "here", timer=300)
    expect(page.locator("#timer")).to_have_text(re.compile(r"4:\d\d"))
    page.click("#open-menu")
    page.click("#menu-seat-0 summary")
    page.click("#menu-seat-0 >> text=Let a bot play")
    page.keyboard.press("Escape")
    page.click("#handed-0 button")
    page.wait_for_selector("#handed-0", state="detached")


def test_enter_that_settles_a_japanese_conversion_does_not_sit_down(device, server):
    host, guest = device(), device(language="ja")
    visit(guest, open_table(host, server, "jack", "here", "human"))
    guest.fill("#my-name", "はなこ")
    guest.evaluate("addEventListener('submit', () => (window.submitted = true))")
    # As Safari does it: the composition is over, and the key still has the input method's code.
    key = {"key": "Enter", "text": "\r", "windowsVirtualKeyCode": 229, "type": "keyDown"}
    guest.context.new_cdp_session(guest).send("Input.dispatchKeyEvent", key)
    assert not guest.evaluate("window.submitted")
    guest.press("#my-name", "Enter")
    expect(host.locator("#seat-1")).to_contain_text("はなこ")
