"""What the frame does for a device: the dark theme, sounds, and a word for old browsers."""

from playwright.sync_api import expect

from tests.browser.checks import SMALL, assert_accessible, assert_fits
from tests.browser.playing import dismiss_sheets, open_table, tap_a_move, wait_for_turn

_COUNT_SOUNDS = """window.heard = [];
  for (const { prototype, name } of [OscillatorNode, AudioBufferSourceNode]) {
    const { start } = prototype;
    prototype.start = function (at) { heard.push(name); start.call(this, at); };
  }"""


def test_cards_and_a_win_sound_once_switched_on_and_the_game_is_kept_in_the_dark(device, server):
    page = device(SMALL, new=True)
    page.add_init_script(_COUNT_SOUNDS)
    open_table(page, server, "jack", "here", "here", rules={"rounds": 2})
    tap_a_move(page)
    wait_for_turn(page)
    assert page.evaluate("heard") == []
    page.click("#open-menu")
    page.check("#effects")
    page.keyboard.press("Escape")
    page.evaluate("heard.length = 0")
    while not page.locator("[data-over]").count():
        assert "OscillatorNode" not in page.evaluate("heard")
        tap_a_move(page)
        wait_for_turn(page)
    assert set(page.evaluate("heard")) == {"AudioBufferSourceNode", "OscillatorNode"}

    dismiss_sheets(page)
    page.emulate_media(color_scheme="dark")
    page.click("#open-menu")
    page.click("#menu >> text=My games")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    assert_fits(page)
    assert_accessible(page)
    page.click(".past-game button >> nth=1")
    page.wait_for_selector("#review")


def test_a_browser_that_lacks_what_the_boards_need_is_told_so_in_their_place(device, server):
    page = device(new=True)
    open_table(page, server, "jack", "easy", "here")
    expect(page.locator(".too-old")).to_be_hidden()

    def without_color_mix(route):
        route.fulfill(response=(it := route.fetch()), body=it.text().replace("color-mix", "none"))

    page.route("**/base.css", without_color_mix)
    page.reload()
    expect(page.get_by_text("iOS 16.2")).to_be_visible()
    expect(page.locator("#table")).to_be_hidden()


def test_the_set_up_form_keeps_lists_and_ideas_as_the_game_accepts_them(device, server):
    page = device()
    page.goto(f"{server.url}/new/bbqp?cards=starter")
    page.click("text=The designer's other ideas")
    slots = page.locator("[name=rule-slots]")
    for place, chosen, held in ((1, "3", "3333"), (0, "2", "2333"), (2, "", "")):
        slots.nth(place).select_option(chosen)
        assert slots.evaluate_all("all => all.map((slot) => slot.value).join('')") == held
    page.check("[name=rule-roll][value=after]")
    expect(slots.first).to_be_hidden()
