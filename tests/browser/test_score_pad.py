import re

from playwright.sync_api import expect

from asobiba.games.bbqp.cards.rows import from_rows
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.render.bbqp.card_export import export_bytes
from tests.browser.checks import SMALL, assert_accessible, assert_fits
from tests.browser.forms import set_rule, submit, upload
from tests.games.bbqp.cards.samples import VERSIONS
from tests.games.bbqp.cookoff import item, main, side

CARDS = [main(f"M{n}", "beef", 5, n) for n in range(1, 6)]
CARDS += [side("S", "beef+2"), item("I", "matching_bonus", 3)]


def test_the_pad_judges_a_designers_own_cards_and_keeps_what_was_typed(device, server):
    page = device(SMALL, expected=["422"])
    page.goto(server.url)
    page.click("text=Score pad")
    file = export_bytes(Sheet(from_rows(CARDS)), "csv")
    page.set_input_files("[name=file]", {"name": "my.csv", "mimeType": "text/csv", "buffer": file})
    page.check("[name=seats][value='3']")
    page.click("text=Use these cards and rules")
    expect(page.locator("[name=card0-main0] option")).to_have_count(6)
    expect(page.locator(".pad-seat:visible")).to_have_count(3)
    page.fill("#name0", "<i>Aoi</i>")
    picks = {"0-main0": "M1", "0-main1": "M2", "0-side0": "S", "0-other0": "I", "1-main0": "M1"}
    for slot, card in picks.items():
        page.select_option(f"[name=card{slot}]", card)
    page.fill("[name=appeal1]", "３")
    page.fill("[name=bad0]", "2")
    page.click("text=Judge the plates")
    expect(page.locator(".error")).to_contain_text("M1 is entered twice")
    page.select_option("[name=card1-main0]", "M3")
    page.click("text=Judge the plates")
    expect(page.locator("#winner")).to_contain_text("<i>Aoi</i> wins")
    expect(page.locator(".pad-total td")).to_have_text(["5", "12", "0"])
    assert_fits(page)
    assert_accessible(page)
    page.fill("[name=bad0]", "1")
    page.press("[name=bad0]", "Enter")
    expect(page.locator(".pad-total td")).to_have_text(["5", "13", "0"])
    page.click("text=日本語")
    expect(page.locator("h1")).not_to_contain_text("Score pad")
    assert_fits(page)
    assert_accessible(page)
    page.click("#verdict [name=clear]")
    expect(page.locator("[name=card0-main0]")).to_have_value("")
    expect(page.locator("[name=card0-main0] option")).to_have_count(6)
    expect(page.locator("#name0")).to_have_value("<i>Aoi</i>")


def test_a_refusal_takes_no_card_off_the_pad(device, server):
    page = device(expected=["422"])
    page.goto(f"{server.url}/score/bbqp")
    upload(page, "file", "my.csv", export_bytes(Sheet(from_rows(CARDS)), "csv"))
    set_rule(page, "plate_mains", "3")
    submit(page, "Use these cards and rules")
    picks = {"0-main0": "M1", "1-main0": "M2", "1-main1": "M3", "1-main2": "M4", "1-side0": "S"}
    for slot, card in picks.items():
        page.select_option(f"[name=card{slot}]", card)

    def refused(cause):
        submit(page, "Judge the plates")
        expect(page.locator(".error")).to_contain_text(cause)
        assert {slot: page.input_value(f"[name=card{slot}]") for slot in picks} == picks

    set_rule(page, "good_from", "1")
    refused("“Good from” (1) must be above")
    set_rule(page, "good_from", "6")
    upload(page, "file", "notes.txt", b"nothing like a card")
    refused("notes.txt")
    set_rule(page, "plate_mains", "2")
    refused("too full")
    set_rule(page, "plate_mains", "3")
    submit(page, "Judge the plates")
    expect(page.locator("#winner")).to_contain_text("Player 2 wins")

    upload(page, "file", "less.csv", export_bytes(Sheet(from_rows(CARDS[:5])), "csv"))
    submit(page, "Use these cards and rules")
    expect(page.locator("[name=card1-side0] :checked")).to_have_text("S (not among these cards)")
    refused("has no card 'S'")


def test_the_pad_goes_on_saying_which_sheet_was_not_read(device, server):
    page = device(SMALL)
    page.goto(f"{server.url}/score/bbqp")
    upload(page, "file", "drafts.xlsx", VERSIONS)
    set_rule(page, "rounds", "2")
    for button in ("Use these cards and rules", "Judge the plates"):
        submit(page, button)
        expect(page.locator("#cards-in-use")).to_contain_text(
            re.compile("drafts.xlsx.* read: 'v1'. Not read.*'v2'", re.DOTALL)
        )
    assert_fits(page)
    page.click("text=日本語")
    expect(page.locator("#cards-in-use")).to_contain_text(re.compile("注意.*v1.*v2"))


def test_the_pad_asks_for_whatever_the_sets_skills_count(device, server):
    aged = main("OLD", "pork") | {"effect": "points", "amount": "2", "skill_per": "age"}
    chef = {"id": "P", "kind": "pitmaster", "name_en": "Pat", "effect": "points", "amount": "1"}
    rows = [
        *CARDS,
        side("T", points=1) | {"copies": "2"},
        aged,
        chef | {"skill_per": "held:side", "skill_if": "empty_pits>=1"},
    ]
    page = device(SMALL, expected=["422"])
    page.goto(f"{server.url}/score/bbqp")
    expect(page.locator("[name=empty0], .pad-round")).to_have_count(0)
    upload(page, "file", "my.csv", export_bytes(Sheet(from_rows(rows)), "csv"))
    submit(page, "Use these cards and rules")
    expect(page.locator(".pad-round:visible")).to_have_count(0)
    for slot, card in {"0-main0": "OLD", "0-other0": "P", "0-other1": "S"}.items():
        page.select_option(f"[name=card{slot}]", card)
    for slot in ("1-side0", "1-side1"):
        page.select_option(f"[name=card{slot}]", "T")
    expect(page.locator("[name=card1-side0] option")).to_have_text(["Add a card…", "S S", "T T"])
    page.fill("[name=empty0]", "1")
    submit(page, "Judge the plates")
    expect(page.locator(".error")).to_contain_text("in which round was OLD taken?")
    page.select_option(".pad-round:visible", "2")
    assert_fits(page)
    assert_accessible(page)
    submit(page, "Judge the plates")
    expect(page.locator(".pad-total td")).to_have_text(["9", "2", "0", "0"])
