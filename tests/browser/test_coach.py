from threading import Event

from playwright.sync_api import expect

from asobiba.core.slices import Progress, pause
from asobiba.match import coach
from asobiba.web.pages import review as review_pages
from tests.browser.checks import SMALL, assert_accessible, assert_fits
from tests.browser.playing import (
    dismiss_sheets,
    open_position,
    open_table,
    tap_a_move,
    wait_for_turn,
)
from tests.games.bbqp.cookoff import holding, main, side
from tests.games.jack.bots.positions import QUICK
from tests.games.jack.office import office
from tests.serving import PATIENCE

COMPILING = 240_000
"""The first hint may have to compile the search."""


def ask_for_a_hint(page, text):
    dismiss_sheets(page)
    page.click("#hint button")
    expect(page.locator("#advice")).to_contain_text(text, timeout=COMPILING)
    assert_fits(page)
    assert_accessible(page)


def test_a_slip_in_jack_is_explained_and_tried_again_on_the_way_back_to_the_result(device, server):
    page = device(SMALL)
    open_position(page, server, office("1 bet 20, 8D 6S QS QD", rounds=1, **QUICK))
    ask_for_a_hint(page, "would make you miss the last train")
    expect(page.locator("#advice table")).to_be_hidden()
    page.keyboard.press("Escape")
    open_position(page, server, office("1 bet 20, 8D 6S QS QD, 1 hit, JS", rounds=1, **QUICK))
    table = page.url
    dismiss_sheets(page)
    page.click("#review-1 button")
    page.click("text=See the slip")
    note = page.locator("#review")
    expect(note).to_contain_text("Better: Go home")
    assert_fits(page)
    assert_accessible(page)
    for button, answer in [("#work", "Not the best: Work"), ("#go-home", "Yes! The best move")]:
        page.click("[data-try]")
        page.click(button)
        expect(note).to_contain_text(answer)
    page.click("#to-result")
    expect(page).to_have_url(table)


def test_a_plate_is_made_again_in_the_review_and_its_cards_open(device, server):
    page = device(SMALL, language="ja")
    game = holding([main("A", points=3), side("S", "beef+2")], [main("B", "pork", 9)])
    open_position(page, server, game.serve("A", "B").match)
    page.goto(f"{page.url}/review/0?move={len(game.match.moves) - 5}", timeout=COMPILING)
    page.click(".coach-ground [data-zoom=card-S]")
    expect(page.locator("#zoom .large-card")).to_be_visible()
    page.keyboard.press("Escape")
    page.check("#plate-A")
    page.check("#plate-S")
    expect(page.locator("#plate-total")).to_have_text("5")
    page.click("#serve")
    expect(page.locator("#review")).to_contain_text("正解")
    assert_fits(page)


def test_bbqp_has_a_hint_until_the_host_switches_the_coach_off(device, server):
    page = device(SMALL, language="ja")
    url = open_table(page, server, "bbqp", "here", "normal", "normal", rules={"rounds": "1"})
    wait_for_turn(page)
    ask_for_a_hint(page, "コーチのおすすめ")
    page.keyboard.press("Escape")
    assert page.request.post(f"{url}/hint", form={"seat": 1}).status == 403
    page.click("#open-menu")
    page.check("#settings [name=coach][value=off]")
    expect(page.locator("#hint")).to_have_count(0)
    assert page.request.post(f"{url}/hint", form={"seat": 0}).status == 403


def test_a_long_review_shows_how_far_it_has_got(device, server, monkeypatch):
    seen, review = Event(), review_pages.review

    def slow_review(match, seat):
        pause(Progress("Going over your decisions…", 0.25))
        seen.wait(PATIENCE)
        return review(match, seat)

    monkeypatch.setattr(review_pages, "review", slow_review)
    page = device(SMALL)
    open_position(page, server, office("1 bet 20, 8D 6S QS QD, 1 hit, JS", rounds=1, **QUICK))
    dismiss_sheets(page)
    page.click("#review-1 button")
    bar = page.get_by_role("progressbar", name="Going over your decisions")
    expect(bar).to_have_attribute("value", "0.25")
    seen.set()
    expect(page.locator("#review")).to_be_visible()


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
