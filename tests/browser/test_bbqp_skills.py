"""Skills at the table, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, SMALL, assert_accessible, assert_fits
from tests.games.bbqp.cookoff import holding, main, side, skill
from tests.web.bbqp.positions import LONG_NAMES, chef, does, random_positions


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


def test_a_skill_that_scores_is_itemised_from_the_plate(show):
    buns = side("S") | skill("S", "points", "1 4", kind="side", per="plate:S", limit="once")
    game = holding([main("M"), buns])
    page = show(game.match, 0, size=SMALL, draft=["0 plate S"])
    page.tap("[data-open=plate-dialog]")
    expect(page.locator("#plate-dialog [data-source=items]")).to_contain_text("1/4 pts as a set")
    assert_fits(page)


@pytest.mark.parametrize(("seed", "language", "size"), [(1, "ja", SMALL), (4, "en", DESKTOP)])
def test_random_skills_overflow_nothing(show, seed, language, size):
    last = {}
    for match, _move in random_positions(seed):
        has_use = any(" use " in move for move in match.legal_moves())
        last[match.view()["due"], has_use] = match.copy()
    for match in (match for (due, _has_use), match in last.items() if due not in ("card", "roll")):
        seat = (match.to_move or [0])[0]
        assert_fits(show(match, seat, size=size, language=language, names=LONG_NAMES))
