"""Short games of BBQP at a live table."""

from playwright.sync_api import expect

from tests.browser.checks import SMALL, assert_fits
from tests.browser.playing import dismiss_sheets, is_over, open_table

BOTS = ("normal", "normal")
SHORT = {"rounds": "2", "workers": "6, 8"}
ONE_ROUND = SHORT | {"rounds": "1"}
AREAS = ("main", "pit", "side", "item")

# A move with no alternative is shown for a moment, and then played by the table.
_A_REAL_CHOICE = """() => !document.querySelector("#table[aria-busy]") && (
  document.querySelector("#table[data-over], #table[data-yours] input[name=move]")
  || document.querySelectorAll("#dock [data-moves]").length > 1)"""


def settle(page):
    page.wait_for_function(_A_REAL_CHOICE)


def tap_sensibly(page, turn):
    """Play one move with a finger, and return the kind of choice that it was."""
    dismiss_sheets(page)
    if page.locator("#serve").count():
        page.tap("#best-plate")
        page.tap("#serve")
        return "plate"
    if (at_once := page.locator("#dock [data-moves]")).count():
        move = at_once.last.get_attribute("data-moves")
        at_once.last.tap()
        return move.split()[1]
    wanted = page.locator(f"#choice-place-{AREAS[turn % len(AREAS)]}")
    choice = wanted if wanted.count() else page.locator("input[name=move]").first
    move = choice.get_attribute("value")
    choice.tap()
    expect(page.locator(f"#{choice.get_attribute('id')}-remarks")).to_be_visible()
    page.tap("#confirm")
    return move.split()[1]


def play(page, each_turn=lambda page: None):
    kinds = []
    settle(page)
    while not is_over(page):
        each_turn(page)
        kinds.append(tap_sensibly(page, kinds.count("place")))
        settle(page)
    return kinds


def test_a_game_is_played_to_its_end_by_tapping(device, server):
    page = device()
    open_table(page, server, "bbqp", "here", *BOTS, "normal", rules={"rounds": "2"})
    kinds = play(page)
    assert kinds.count("place") == 8
    assert {"take", "plate"} <= set(kinds)
    courses = page.locator(".course").all()
    assert len(courses) == 4
    for course in courses:
        *lines, total = (int(n.replace("−", "-")) for n in course.locator("dd").all_inner_texts())
        assert sum(lines) == total
    assert_fits(page)


def test_the_guts_die_slots_and_the_hot_bonus_can_be_played(device, server):
    page = device(SMALL, "ja")
    rules = ONE_ROUND | {"guts_die": "8", "slots": "1, 2, 2, 1", "hot_bonus": "3"}
    open_table(page, server, "bbqp", "here", *BOTS, rules=rules)
    expect(page.locator(".vacancy")).to_have_count(6)
    kinds = play(page, assert_fits)
    assert (kinds.count("guts"), kinds.count("place")) == (1, 3)
    assert page.locator("[data-source=hot] dd").all_inner_texts() == ["+6", "+3"]
    expect(page.locator("#log")).to_contain_text("気力ダイスを使います")


def test_a_game_in_which_dice_are_placed_before_they_are_rolled(device, server):
    page = device(SMALL)
    open_table(page, server, "bbqp", "here", *BOTS, rules=ONE_ROUND | {"roll": "after"})
    page.tap("[data-moves='0 roll d8']")
    expect(page.locator(".big-die")).to_have_text("?")
    assert play(page, assert_fits).count("place") == 2
    expect(page.locator("#log")).to_contain_text("puts a d8 on Main.")


def test_a_game_is_played_by_keyboard_alone(device, server):
    page = device()
    open_table(page, server, "bbqp", "here", *BOTS, rules=SHORT)

    def tab_to(selector):
        for _ in range(80):
            if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    tab_to("[data-moves]")
    while not is_over(page):
        if page.locator(".sheet:visible").count():
            tab_to(".sheet [data-dismiss]")
            page.keyboard.press("Enter")
        if page.locator("#serve").count():
            tab_to("#best-plate")
            page.keyboard.press("Enter")
            expect(page.locator("#empty-plate")).to_have_count(0)
            tab_to("#serve")
        elif page.locator("#confirm").count():
            tab_to("input[name=move]")
            page.keyboard.press("ArrowDown" if page.locator("#choice-place-pit").count() else " ")
        else:
            tab_to("[data-moves]")
        page.keyboard.press("Enter")
        settle(page)
    expect(page.locator("#announcer")).to_contain_text("wins")


def test_the_guide_explains_each_thing_as_it_comes_up(device, server):
    page, tips = device(SMALL), []
    rules = {"rounds": "1", "main_market": "6", "workers": "4, 6, 8"}
    open_table(page, server, "bbqp", "here", *BOTS, guided=True, rules=rules)

    def read_the_tip(page):
        if page.locator(".sheet:visible").count():  # a tip waits behind a round's result
            page.tap(".sheet:visible [data-dismiss]")
        tips.extend(tip.get_attribute("id") for tip in page.locator(".tip:visible").all())

    play(page, read_the_tip)
    assert tips[:4] == ["tip-goal", "tip-place-0", "tip-place-1", "tip-place-2"]
    assert tips[4:] == ["tip-take", "tip-tend", "tip-plate"]


def test_the_guide_can_be_skipped(device, server):
    page = device()
    open_table(page, server, "bbqp", "here", *BOTS, guided=True)
    page.tap("[data-skip-guide]")
    expect(page.locator(".tip")).to_have_count(0)
    page.tap("[data-moves='0 roll d6']")
    page.wait_for_selector("#confirm")
    assert page.locator(".tip").count() == 0


def test_a_die_confirms_itself_unless_its_player_waits(device, server):
    page = device(countdown=True)
    page.clock.install()
    open_table(page, server, "bbqp", "normal", "here", "normal", rules={"workers": "6, 6"})
    page.tap("#choice-place-appeal")
    page.tap("#wait")
    page.clock.fast_forward(5000)
    page.tap("#choice-place-stock")  # comparing, so no second countdown
    expect(page.locator("#wait")).to_be_hidden()
    page.tap("#choice-place-appeal")
    page.tap("#confirm")

    page.wait_for_selector("#area-appeal [id^=die-][data-seat='1']")
    page.tap("#choice-place-appeal")
    page.clock.fast_forward(5000)
    expect(page.locator("#recap-1")).to_be_visible()
