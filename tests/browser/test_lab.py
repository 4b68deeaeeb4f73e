"""A designer's evening: from the spreadsheet to the report, and on to a table."""

import csv
import io

import openpyxl
import pytest
from playwright.sync_api import expect

from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.render.bbqp.card_export import export_bytes
from asobiba.workshop import job
from tests.browser.checks import SMALL, assert_accessible, assert_fits
from tests.serving import PATIENCE, wait_until


@pytest.fixture
def open_lab(device, own_server, monkeypatch):
    monkeypatch.setattr(job, "NICENESS", 0)  # or a busy machine would starve the run
    wait_until(lambda: own_server.tables.is_ready, PATIENCE)  # a click would not wait so long

    def open_lab(**how):
        page = device(SMALL, **how)
        page.goto(own_server.app.state.lab_link.url)
        return page

    return open_lab


def check(page):
    assert_fits(page)
    assert_accessible(page)


def choose_file(page, label, data, name="mine.csv"):
    file = {"name": name, "mimeType": "text/csv", "buffer": data}
    page.get_by_label(label).set_input_files(file)


def test_export_change_a_card_upload_read_the_report_and_play(open_lab):
    page = open_lab()
    with page.expect_download() as export:
        page.get_by_role("link", name="CSV").click()
    rows = list(csv.DictReader(io.StringIO(export.value.path().read_text(encoding="utf-8-sig"))))
    rows[0] |= {"name_en": "Golden brisket", "points": "20"}
    sheet = io.StringIO()
    csv.writer(sheet).writerows([rows[0], *(row.values() for row in rows)])
    choose_file(page, "Upload a card set", sheet.getvalue().encode())
    expect(page.locator("#changed li")).to_contain_text(["Golden brisket"])
    check(page)

    page.get_by_role("link", name="Lab").click()
    page.get_by_text("Bots and number of games").click()
    page.get_by_label("Number of games").fill("600")
    page.get_by_role("button", name="Start the run").click()
    expect(page.get_by_role("progressbar")).to_be_visible(timeout=PATIENCE * 1000)
    findings = page.get_by_role("region", name="What the games show")
    expect(findings).to_contain_text("Golden brisket is worth", timeout=PATIENCE * 1000)
    check(page)

    page.get_by_role("link", name="Watch this game").first.click()
    page.wait_for_url("**/replays/*")
    page.go_back()
    page.get_by_role("button", name="Play this against bots").click()
    page.wait_for_url("**/t/*")
    table = page.request.get(page.url.replace("/t/", "/api/tables/") + "/record").json()
    assert table["cards"][0]["name_en"] == "Golden brisket"


def test_the_form_shows_what_counts_and_a_bad_file_says_why_in_japanese(open_lab):
    page = open_lab(language="ja", expected=["422"])
    expect(page.get_by_label("比較するもの")).to_be_hidden()
    page.get_by_role("radio", name="比較").check()
    page.get_by_label("比較するもの").select_option("rounds")
    expect(page.locator("[name=values]:visible")).to_have_count(1)
    check(page)
    choose_file(page, "セットをアップロード", b"x" * 3_500_000)
    assert "2 MB" in page.get_by_label("セットをアップロード").evaluate("e => e.validationMessage")
    choose_file(page, "セットをアップロード", b"id,kind,name_en\nA,mian,Ribs\n")
    expect(page.locator(".lab-faults")).to_contain_text("mian")
    check(page)


def test_an_upload_or_a_change_of_language_changes_only_its_own_part_of_the_form(open_lab):
    page = open_lab()
    cards = export_bytes(Sheet(default_cards()), "csv")
    page.check("[name=seats][value='3']")
    choose_file(page, "Upload a card set", cards)
    page.get_by_role("link", name="Lab").click()
    choose_file(page, "Load a rules file", b"plate_mains = 3")
    page.wait_for_url("**#set-up")
    page.check("[name=kind][value=tune]")
    page.click("text=日本語")
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    sent = page.evaluate("Object.fromEntries(new FormData(document.forms.lab))")
    assert (sent["seats"], sent["rule-plate_mains"], sent["kind"]) == ("3", "3", "tune")
    expect(page.locator("[name=set] :checked")).to_have_text("mine.csv")

    page.click(".resume:has-text('mine.csv')")
    page.click("form[action='/print/bbqp'] button")
    page.click("text=English")
    expect(page.locator("#real-table")).to_contain_text("Your own set is in use")


def test_choose_a_sheet_see_its_rules_restart_and_delete(open_lab, own_server):
    page = open_lab(expected=["ERR_CONNECTION"])
    book = openpyxl.load_workbook(io.BytesIO(export_bytes(Sheet(default_cards()), "xlsx")))
    book.copy_worksheet(book.worksheets[0]).title = "v2"
    book.save(saved := io.BytesIO())
    choose_file(page, "Load a rules file", b"rounds = 2", "short.toml")
    page.wait_for_url("**#set-up")
    choose_file(page, "Upload a card set", saved.getvalue(), "book.xlsx")
    page.get_by_role("switch", name="Cards").uncheck()
    page.get_by_role("switch", name="v2").check()
    page.get_by_role("button", name="Make a set of these sheets").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("book.xlsx · v2")
    expect(page.locator("#rules .facts > div")).to_have_text(["Number of players4", "Rounds2"])
    check(page)

    page.get_by_role("button", name="Playtest this set").click()
    expect(page.get_by_role("progressbar")).to_be_visible(timeout=PATIENCE * 1000)
    own_server.stop()
    own_server.start()
    expect(page.get_by_role("alert")).to_contain_text("Cut off")
    expect(page.get_by_role("button", name="Start it again")).to_be_visible()
    check(page)
    page.get_by_text("Delete this run").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.locator("#lab")).to_contain_text("Not chosen")
    expect(page.get_by_text("Your runs")).to_have_count(0)

    page.check("[name=seats][value='3']")
    page.locator("#files > summary").click()
    page.get_by_text("Delete this file").click()
    check(page)
    page.get_by_role("button", name="Delete for good").click()
    expect(page.locator("#files")).to_have_count(0)
    page.get_by_role("button", name="See the cards, print them").click()
    expect(page.locator("#rules")).to_contain_text("Number of players3")


def test_a_saved_game_is_found_again_after_a_restart_and_deleted(device, own_server):
    page = device(SMALL)
    page.goto(own_server.url)
    record = b'{"format": 1, "game": "jack", "seats": 2, "moves": []}'
    choose_file(page, "Open a saved game", record, "friday.json")
    page.wait_for_url("**/replays/*")
    own_server.stop()
    page.goto(own_server.start().url)
    page.get_by_role("link", name="Your saved games").click()
    expect(page.get_by_role("link", name="friday.json")).to_be_visible()
    page.get_by_text("Delete this game").click()
    check(page)
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_text("There are none.")).to_be_visible()
