"""A designer's evening: from the spreadsheet to the report, and on to a table."""

import csv
import io

import pytest
from playwright.sync_api import expect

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


def choose_file(page, label, data, name="mine.csv"):
    file = {"name": name, "mimeType": "text/csv", "buffer": data}
    page.get_by_label(label).set_input_files(file)


def test_begin_a_design_change_a_card_read_the_report_and_play(open_lab):
    page = open_lab()
    page.get_by_role("button", name="Starter").click()
    page.get_by_role("link", name="Upload the next version").click()
    with page.expect_download() as export:
        page.get_by_role("link", name="CSV").click()
    rows = list(csv.DictReader(io.StringIO(export.value.path().read_text(encoding="utf-8-sig"))))
    rows[0] |= {"name_en": "Golden brisket", "points": "20"}
    sheet = io.StringIO()
    csv.writer(sheet).writerows([rows[0], *(row.values() for row in rows)])
    choose_file(page, "Choose a file", sheet.getvalue().encode())
    page.get_by_role("button", name="Save as v2").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("v2")
    check(page)

    page.get_by_role("link", name="More choices").click()
    page.get_by_text("Bots and number of games").click()
    page.get_by_label("Number of games").fill("200")
    page.get_by_role("button", name="Start the run").click()
    expect(page.get_by_role("progressbar")).to_be_visible(timeout=PATIENCE * 1000)
    findings = page.get_by_role("region", name="What the games show")
    expect(findings).to_contain_text("Golden brisket is worth", timeout=PATIENCE * 1000)
    check(page)

    page.get_by_role("link", name="Watch this game").first.click()
    page.wait_for_url("**/replays/*")
    page.go_back()
    page.get_by_role("link", name="Changes since v1").click()
    expect(page.locator("#card-changes")).to_contain_text("Dominant")
    check(page)
    page.get_by_role("link", name="My Starter").click()
    expect(page.get_by_role("img", name="Winning margin: v2")).to_be_visible()
    check(page)
    page.get_by_role("link", name="Open v2").click()
    page.get_by_role("button", name="Play against bots").click()
    page.wait_for_url("**/t/*")
    table = page.request.get(page.url.replace("/t/", "/api/tables/") + "/record").json()
    assert table["cards"][0]["name_en"] == "Golden brisket"


def test_change_a_rule_mend_a_file_and_undo_a_deletion_in_japanese(open_lab):
    page = open_lab(language="ja", expected=["422"])
    page.get_by_role("button", name="スターター").click()
    page.get_by_role("link", name="ルールを変える").click()
    page.get_by_label("このバージョンのメモ").fill("短くする")
    page.fill("[name=rule-rounds]", "３")
    check(page)
    page.get_by_role("button", name="v2 として保存").click()
    expect(page.locator("#rules .facts > div")).to_have_text(["プレイ人数4", "ラウンド数3"])

    page.get_by_role("link", name="比較").click()
    expect(page.get_by_role("switch", name="v1")).to_be_checked()
    page.get_by_label("比較するもの").select_option("rounds")
    expect(page.locator("[name=values]:visible")).to_have_count(1)
    check(page)

    page.get_by_role("link", name="わたしのスターター").click()
    page.get_by_role("link", name="ファイルで更新する").click()
    choose_file(page, "ファイル", b"x" * 3_500_000)
    assert "2 MB" in page.locator("[type=file]").evaluate("e => e.validationMessage")
    choose_file(page, "ファイル", b"id,kind,name_en\nA,mian,Ribs\n")
    check(page)
    page.get_by_role("button", name="v3 として保存").click()
    expect(page.locator(".lab-faults")).to_contain_text("mian")

    page.get_by_role("link", name="わたしのスターター").click()
    page.get_by_role("button", name="このデザインを削除").click()
    expect(page.get_by_role("status")).to_contain_text("削除しました")
    check(page)
    page.get_by_role("status").get_by_role("button").click()
    expect(page.get_by_role("link", name="短くする")).to_be_visible()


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
