import pytest
from playwright.sync_api import expect

from asobiba import Match
from asobiba.games import GAME_IDS, presets_of
from tests.browser.checks import SMALL, assert_accessible, assert_fits


@pytest.mark.parametrize(("game", "language"), [("jack", "en"), ("bbqp", "ja")])
def test_the_findings_fit_a_small_phone_and_are_accessible(device, server, game, language):
    page = device(SMALL, language)
    page.goto(server.url)
    page.click(f'a[href="/findings/{game}"]')
    page.wait_for_selector("#presets")
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    assert_fits(page)
    assert_accessible(page)


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_preset_fills_in_the_form_and_opens_a_table_with_its_rules(device, server, game):
    page = device()
    page.goto(f"{server.url}/new/{game}")
    page.click("details.fold summary")
    chosen = page.locator("[name=preset]:checked")
    for name in presets_of(game):
        page.check(f'[name=preset][value="{name}"]')
        rounds = page.locator("[name=rule-rounds]")
        usual = rounds.input_value()
        for text, matches in (("2", 0), (usual, 1)):
            rounds.fill(text)
            rounds.blur()
            expect(chosen).to_have_count(matches)
        expect(chosen).to_have_value(name)
    page.click("#start")
    page.wait_for_url("**/t/*")
    record = page.request.get(
        f"{server.url}/api/tables/{page.url.rpartition('/')[2]}/record"
    ).json()
    assert record["rules"] == Match(game, rules=presets_of(game)[name].rules).rules
