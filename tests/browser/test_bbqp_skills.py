"""Skills at the table, in a browser."""

import random

from playwright.sync_api import expect

from tests.browser.checks import SMALL, assert_accessible, assert_fits
from tests.browser.playing import dismiss_sheets, jump_to, open_position
from tests.games.bbqp.cookoff import Cookoff, holding, main, side, skill
from tests.web.bbqp.positions import LONG_NAMES, chef, does, random_positions

_UNDER_A_SPARK = """() => [...document.querySelectorAll(".flash > .spark")].flatMap((spark) => {
  const a = spark.getBoundingClientRect();
  return [...spark.closest(".station").querySelectorAll(".die, .grill")].filter((piece) => {
    const b = piece.getBoundingClientRect();
    return Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1;
  });
}).map((piece) => piece.ariaLabel)"""


def test_a_pitmaster_is_introduced_and_opens_from_its_seat(show):
    page = show(chef(does("flip", limit="2/round")).match, 1, size=SMALL)
    expect(page.locator(".sheet")).to_contain_text("flip the die")
    assert_accessible(page)
    page.tap(".sheet [data-dismiss]")
    expect(page.locator("#held-Chef")).to_be_in_viewport()
    page.tap("#station-0 .overlay")
    expect(page.locator("#holdings-0 .statuses")).to_contain_text("2 left this round")
    assert_accessible(page)
    page.tap("#holdings-0 .pitmaster .card-button")
    expect(page.locator("#zoom")).to_contain_text("Twice a round")


def test_a_copy_is_taken_and_used_at_a_live_table_and_is_seen_to_fire(device, server):
    smoke = skill("I", "gain_good", -1, kind="item", when="use", target="rivals") | {"copies": "2"}
    game = Cookoff(smoke, skill("I", "flip"), rounds=2).place("item 6, appeal 1, appeal 1")
    page = device(SMALL, motion=True)
    open_position(page, server, game.match)
    page.tap("[id='choice-take-I.2']")
    page.tap("#confirm")
    expect(page.locator("[id='held-I.2']")).to_be_visible()
    dismiss_sheets(page)
    page.tap("[id='choice-use-I.2']")
    expect(page.locator("[id='choice-use-I.2-remarks']")).to_contain_text("each rival's quality −1")
    page.tap("#confirm")
    expect(page.locator("[id='held-I.2'] .token-fired")).to_be_visible()
    expect(page.locator("#station-1 .flash")).to_contain_text("−1")
    expect(page.locator("#log")).to_contain_text("I: each rival's quality −1.")
    expect(page.locator(".trick")).to_have_count(0)


def test_what_a_skill_did_covers_no_dice_and_no_grills(show):
    game = chef(does("gain_good", 2, when="roll"))
    game.match.play_chance(random.Random(0))
    game.match.play(game.match.legal_moves()[0])
    game.match.play_chance(random.Random(0))
    page = show(game.match, 0, size=SMALL)
    for viewer in (0, 1, None):
        jump_to(page, game.match, viewer)
        expect(page.locator("#station-0 .spark")).to_contain_text("+2")
        assert page.evaluate(_UNDER_A_SPARK) == [], viewer


def test_a_skill_that_scores_is_itemised_from_the_plate(show):
    buns = side("S") | skill("S", "points", "1 4", kind="side", per="plate:S", limit="once")
    game = holding([main("M"), buns])
    page = show(game.match, 0, size=SMALL, draft=["0 plate S"])
    page.tap("[data-open=plate-dialog]")
    expect(page.locator("#plate-dialog [data-source=items]")).to_contain_text("1/4 pts as a set")
    assert_fits(page)


def test_random_skills_overflow_no_small_phone(show):
    last = {}
    for match, _move in random_positions(1):
        has_use = any(" use " in move for move in match.legal_moves())
        last[match.view()["due"], has_use] = match.copy()
    page = show(match, 0, size=SMALL, language="ja")
    for match in (match for (due, _has_use), match in last.items() if due not in ("card", "roll")):
        jump_to(page, match, (match.to_move or [0])[0], names=LONG_NAMES)
        assert_fits(page)
