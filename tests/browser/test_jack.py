"""Black Company Jack's table, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import (
    DESKTOP,
    PHONE,
    SMALL,
    TINY,
    assert_accessible,
    assert_fits,
    assert_legible,
    assert_tip_hides_nothing,
)
from tests.browser.playing import dismiss_sheets, is_over, join, jump_to, open_table, wait_for_turn
from tests.web.jack.positions import LONG_NAMES, POSITIONS

_OUT_OF_VIEW = """() => [...document.querySelectorAll(".jack-desk, .jack-ladder, .dock button")]
  .filter((each) => each.checkVisibility())
  .filter((each) => {
    const box = each.getBoundingClientRect();
    const room = each.closest(".board, .dock").getBoundingClientRect();
    return box.top < room.top - 1 || box.bottom > room.bottom + 1;
  })
  .map((each) => each.id || each.className)"""


def tap(page, selector):
    page.locator(selector).first.tap()
    page.wait_for_selector("#table:not([aria-busy])")


def take_turn(page):
    """Bet the least, or work until 16:00, or pick the first start card."""
    if page.is_visible("#bet"):
        page.tap("[data-chips='2']")
        tap(page, "#bet")
    elif page.is_visible("#picks"):
        page.locator("#picks .pick").first.tap()
        tap(page, "#picks [data-confirm]")
    elif page.is_visible("#work"):
        hour = int(page.inner_text("[data-due] .jack-digits").split(":")[0])
        tap(page, "#work" if hour < 16 else "#go-home")


@pytest.mark.parametrize(
    ("language", "players", "rules"),
    [
        ("en", ["normal", "here", "normal"], {"rounds": 3}),
        ("ja", ["here", "normal"], {"mode": "duel"}),
    ],
)
def test_a_match_is_played_to_its_end_by_tapping(device, server, language, players, rules):
    page = device(language=language)
    open_table(page, server, "jack", *players, rules=rules)
    results = set()
    while not page.is_visible("#finish") or page.locator(".sheet:visible").count():
        wait_for_turn(page)
        if (sheet := page.locator(".sheet:visible")).count():
            results.add(sheet.get_attribute("id"))
            tap(page, ".sheet:visible [data-dismiss]")
        else:
            take_turn(page)
    assert results == {"round-1", "round-2", "round-3"}
    expect(page.locator(".jack-standings li")).to_have_count(len(players))
    assert_fits(page)


def test_a_match_is_played_by_keyboard_alone_and_announced(device, server):
    page = device(size=DESKTOP)
    rules = {"rounds": 2, "jokers": 0}  # a joker's second turn would leave the focus on Go home
    open_table(page, server, "jack", "normal", "here", rules=rules)
    wait_for_turn(page)
    while page.evaluate("document.activeElement.dataset.step") != "1":
        page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.locator("#announcer")).to_contain_text("Bet 12")
    while page.evaluate("document.activeElement.id") != "bet":
        page.keyboard.press("Tab")
    while not is_over(page):
        expect(page.locator("#bet:focus, #work:focus, [data-dismiss]:focus")).to_be_visible()
        if page.evaluate("document.activeElement.id") == "work":
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        wait_for_turn(page)
    expect(page.locator("#announcer")).to_contain_text("The match is over")
    expect(page.locator("#log")).to_contain_text("bets 12 chips")


def test_the_guide_leads_through_a_first_round_and_can_be_skipped(device, server):
    page = device(size=SMALL)
    rules = {"jokers": 0, "rounds": 60}  # so that some round leaves the boss a choice
    open_table(page, server, "jack", "normal", "here", guided=True, rules=rules)
    for lesson in ("goal", "bet", None, "hand", "ranking"):
        if lesson:
            expect(page.locator(".tip:visible")).to_have_id(f"tip-{lesson}")
            page.tap(".tip:visible [data-dismiss]")
        else:
            tap(page, "#bet")
    tap(page, "#go-home")
    page.tap("#round-1 [data-dismiss]")
    # A boss who has no choice to make is at once an employee again.
    wait_for_turn(page)
    while not page.is_visible("#tip-boss"):
        if page.locator(".sheet:visible").count():
            tap(page, ".sheet:visible [data-dismiss]")
        else:
            take_turn(page)
        wait_for_turn(page)
    page.tap("#tip-boss [data-skip-guide]")
    expect(page.locator(".tip")).to_have_count(0)


def test_a_chosen_bet_outlasts_another_seat_s_move(device, server):
    page, friend = device(), device()
    url = open_table(page, server, "jack", "normal", "here", "human", rules={"max_bet": 100})
    join(friend, url, "Chika")
    page.get_by_role("button", name="Start the game").click()
    page.tap("[data-chips='50']")
    page.tap("[data-step='-1']")
    tap(friend, "#bet")
    expect(page.locator("#bet-1-2")).to_be_visible()
    expect(page.locator("#payouts b")).to_have_text(["+48", "+72", "−48"])
    tap(page, "#bet")
    expect(page.locator("#bet-1-1")).to_have_text("48")


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_phase_fits_the_smallest_phone_with_nothing_to_scroll_for(show, language):
    page = show(*POSITIONS["bet"](), size=TINY, language=language)
    for name, position in POSITIONS.items():
        jump_to(page, *position(), names=LONG_NAMES)
        assert_fits(page)
        assert_legible(page)
        assert page.evaluate(_OUT_OF_VIEW) == [], name


@pytest.mark.parametrize(("language", "name"), [("en", "Player "), ("ja", "プレイヤー")])
def test_default_names_are_whole_on_every_phone(show, language, name):
    names = [f"{name}{number}" for number in range(1, 7)]
    page = show(*POSITIONS["boss"](), language=language, names=names)
    is_whole = "(names) => names.map((name) => name.scrollWidth <= name.clientWidth)"
    for position in ("boss", "six"):
        jump_to(page, *POSITIONS[position](), names=names)
        for size in (TINY, SMALL, PHONE):
            page.set_viewport_size(size)
            found = page.locator(".jack-desk .player-name").evaluate_all(is_whole)
            assert found == [True] * 6, (position, size)


def test_no_lesson_hides_what_it_describes_or_a_desk(show):
    page, seen = show(*POSITIONS["work"](), size=SMALL), set()
    for name in ("bet", "boss", "overtime", "white company", "two", "pick"):
        jump_to(page, *POSITIONS[name](), guided=True)
        while (tip := page.locator(".tip:visible")).count():
            seen.add(tip.get_attribute("id"))
            assert_tip_hides_nothing(page)
            tip.locator("[data-dismiss]").dispatch_event("click")
        page.evaluate("localStorage.clear()")
    assert {"tip-boss", "tip-boss-choice", "tip-joker", "tip-ranking", "tip-pick"} <= seen


def test_each_phase_is_accessible(show):
    page = show(*POSITIONS["work"]())
    for name in ("bet", "overtime", "boss", "six results", "pick", "finish"):
        jump_to(page, *POSITIONS[name](), guided=True)
        if name == "finish":
            dismiss_sheets(page)
        assert_accessible(page)


def test_a_tap_on_a_hand_opens_its_cards_and_a_tap_on_a_card_its_rule(show):
    page = show(*POSITIONS["two"](), size=SMALL)
    page.tap("#open-hand-1")
    assert_fits(page)
    page.locator("#zoom").get_by_role("button", name="1 or 11 hours").tap()
    expect(page.locator("#zoom")).to_contain_text("An ace counts 11 hours")


def test_a_spectator_s_result_puts_itself_away(show, device):
    match, _seat = POSITIONS["result"]()
    page = device(new=True)
    page.clock.install()
    show(match, None, on=page)
    expect(page.locator("#round-1")).to_be_visible()
    page.clock.fast_forward(9000)
    expect(page.locator("#round-1")).to_be_hidden()


def test_the_next_deal_waits_behind_a_result_and_then_plays(device, server):
    page = device(motion=True)
    rules = {"mode": "wins", "boss": "fixed", "jokers": 0}
    open_table(page, server, "jack", "normal", "here", pace="fast", rules=rules)
    tap(page, "#go-home")
    card = page.locator("#own-desk [id^=card-2-]").last
    expect(card).to_have_css("animation-play-state", "paused", timeout=15_000)
    page.tap("#round-1 [data-dismiss]")
    expect(card).not_to_have_attribute("data-entering", "jack-deal", timeout=15_000)
    expect(card).to_have_css("opacity", "1")
