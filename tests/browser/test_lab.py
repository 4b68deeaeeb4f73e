"""A designer's evening: from the spreadsheet to the report, and on to a table."""

import csv
import io

import pytest
from playwright.sync_api import expect

from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.render.bbqp.card_export import export_bytes
from asobiba.workshop import job
from tests.browser.checks import SMALL, assert_accessible, assert_fits
from tests.serving import PATIENCE


@pytest.fixture
def open_lab(device, own_server, monkeypatch):
    monkeypatch.setattr(job, "NICENESS", 0)  # or a busy machine would starve the run

    def open_lab(**how):
        page = device(SMALL, **how)
        page.goto(own_server.app.state.lab_link.url)
        return page

    return open_lab


def check(page):
    assert_fits(page)
    assert_accessible(page)


def choose_file(page, label, data):
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": data}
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
