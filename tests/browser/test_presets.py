import pytest
from playwright.sync_api import expect

from asobiba import Match
from asobiba.games import GAME_IDS, presets_of


def choose(page, preset):
    page.check(f'[name=preset][value="{preset}"]')


def rules_at_the_table(page):
    page.click("#start")
    page.wait_for_url("**/t/*")
    return page.request.get(f"{page.url}/record").json()["rules"]


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_preset_replaces_the_one_before_and_leaves_what_was_typed(device, server, game):
    page, names = device(), [name for name, each in presets_of(game).items() if not each.cards]
    page.goto(f"{server.url}/new/{game}?preset={names[0]}")
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    page.fill("[name=rule-rounds]", "2")
    for name in names[1:]:
        choose(page, name)
    wanted = {**presets_of(game)[name].rules, "rounds": 2}
    assert rules_at_the_table(page) == Match(game, rules=wanted).rules


@pytest.mark.parametrize("mode", ["wins", "duel"])
def test_a_preset_keeps_the_way_to_play_and_is_offered_only_if_it_counts(device, server, mode):
    page = device()
    page.goto(f"{server.url}/new/jack")
    page.check(f"[name=rule-mode][value={mode}]")
    expect(page.locator("[name=preset][value=even]")).to_be_hidden()
    choose(page, "no-overtime")
    rules = rules_at_the_table(page)
    assert (rules["mode"], rules["jokers"]) == (mode, 0)


def test_a_preset_gives_back_what_it_replaced_until_its_options_are_edited(device, server):
    page = device()
    page.goto(f"{server.url}/new/bbqp")
    page.click("details.fold summary")
    mains, sides = page.locator("[name=rule-main_market]"), page.locator("[name=rule-side_market]")
    mains.fill("5")
    for preset, offered in (("scramble", "3"), ("", "5"), ("scramble", "3")):
        choose(page, preset)
        expect(mains).to_have_value(offered)
    sides.fill("2")
    sides.blur()
    expect(page.locator("[name=preset]:checked")).to_have_value("")
    choose(page, "fair-start")
    assert (mains.input_value(), sides.input_value()) == ("3", "2")
