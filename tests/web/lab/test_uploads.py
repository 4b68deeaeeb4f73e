import io
import re
from pathlib import Path

import openpyxl
import pytest

from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.render.bbqp.card_export import export_bytes
from asobiba.workshop import designs
from asobiba.workshop.bbqp.sheets import sheet_of
from tests.core.pictures.samples import zipped
from tests.games.bbqp.cards import samples

XLS = Path(samples.__file__).with_name("merged.xls").read_bytes()
CSV = export_bytes(Sheet(default_cards()), "csv").decode()


def upload(designer, data, name="mine.csv", to="/lab/upload", **fields):
    return designer.post(to, data={"game": "bbqp", **fields}, files={"file": (name, data)})


def newest(lab):
    return lab.designs.blueprint(lab.designs.latest_of_each()[0])


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_a_versions_own_sheet_makes_no_new_version(designer, bbqp, extension):
    data = designer.get(f"{bbqp.path}/cards.{extension}").content
    assert "Nothing differs from v1" in upload(designer, data, version=bbqp.id).text


def test_a_sheet_makes_the_next_version_with_the_same_rules(designer, lab, bbqp):
    before = newest(lab).but(seats=3, rules={"rounds": 2})
    second = lab.designs.save(bbqp.design, before)
    upload(designer, CSV.replace("M01,main,", "M01,main,改"), version=second.id)
    card = default_cards().cards[0]
    name = card.name_ja
    third = lab.designs.latest(bbqp.design)
    assert (third.number, third.note) == (3, f"M01 {card.name_en}: name_ja {name} → 改{name}")
    assert newest(lab).rows[0]["name_ja"] == f"改{name}"
    assert newest(lab).but(cards=before.cards) == before == lab.designs.blueprint(second)


def test_all_faults_are_listed_by_row_and_column(designer, lab):
    answer = upload(designer, CSV.replace(",main,", ",mian,", 2))
    assert answer.status_code == 422
    assert "Row 2, column kind" in answer.text
    assert "Row 3, column kind" in answer.text
    assert not lab.designs.latest_of_each()


def test_a_file_past_the_limit_is_refused(designer):
    assert "limit of 2 MB.</li>" in upload(designer, b"x" * (2 * 1024 * 1024 + 1)).text


@pytest.mark.parametrize("to", ["/print/bbqp", "/score/bbqp"])
def test_an_xls_from_a_visitor_is_refused_unopened(stranger, monkeypatch, to):
    opened = []
    monkeypatch.setattr(
        "asobiba.games.bbqp.cards.reading.worksheets", lambda *it: opened.append(it)
    )
    in_a_zip = zipped({"a.xls": XLS, "old/a.csv": samples.illustrated()})
    for name, data in {"a.xls": XLS, "a.csv": XLS, "a.zip": in_a_zip}.items():
        assert "is an .xls workbook" in upload(stranger, data, name, to).text
    assert not opened


def test_the_lab_reads_an_xls(designer, lab):
    upload(designer, XLS, "a.xls")
    upload(designer, zipped({"a.xls": XLS}), "a.zip")
    assert [each.label for each in lab.designs.latest_of_each()] == ["a (2) v1", "a v1"]


def test_a_rules_file_gets_seats_that_can_play_it(designer, lab):
    upload(designer, b'mode = "duel"', "duel.txt", game="jack")
    assert (newest(lab).seats, newest(lab).rules) == (2, {"mode": "duel"})


def test_a_rules_file_leaves_the_cards_and_names_a_slip(designer, lab, bbqp):
    answer = upload(designer, b"ronuds = 3", "slip.toml", version=bbqp.id)
    assert (answer.status_code, "Did you mean rounds?" in answer.text) == (422, True)
    upload(designer, b"rounds = 3", "short.toml", version=bbqp.id)
    assert newest(lab) == lab.designs.blueprint(bbqp).but(rules={"rounds": 3})


def test_a_version_has_the_notes_of_check_and_a_download_that_names_it(designer):
    answer = upload(designer, CSV.replace(",pork,", ",prok,", 1), "豚 2?.csv")
    assert "Did you mean pork?" in answer.text
    disposition = designer.get(f"{answer.url}/cards.xlsx").headers["content-disposition"]
    assert disposition == "attachment; filename*=UTF-8''%E8%B1%9A-2-v1.xlsx"


def test_at_its_limit_the_lab_refuses_until_a_design_is_deleted(designer, bbqp, monkeypatch):
    monkeypatch.setattr(designs, "MOST_DESIGNS", 1)
    refused = upload(designer, CSV)
    assert (refused.status_code, "limit of 1 designs" in refused.text) == (429, True)
    designer.post(f"{bbqp.design.path}/delete")
    assert upload(designer, CSV).status_code == 200


def workbook(**tabs):
    """A tab of the default cards for each keyword, with that many points on the first."""
    data = export_bytes(Sheet(default_cards()), "xlsx")
    book = openpyxl.load_workbook(io.BytesIO(data))
    original = book.worksheets[0]
    column = [cell.value for cell in original[1]].index("points")
    for title, points in tabs.items():
        sheet = book.copy_worksheet(original)
        sheet.title, sheet[2][column].value = title, points
    book.remove(original)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def choose(designer, page, *tabs):
    action = re.search(r'action="(\S+/sheets)"', page.text)[1]
    return designer.post(action, data={"game": "bbqp", "tab": tabs})


def test_a_workbook_with_rival_sheets_is_asked_about_before_it_is_saved(designer, lab):
    page = upload(designer, workbook(v1=7, v2=9), "book.xlsx")
    assert ("Which sheets of book.xlsx?" in page.text, lab.designs.latest_of_each()) == (True, [])
    assert choose(designer, page).status_code == 422
    assert re.search("sheets read: .*v2.*Not chosen.*v1", choose(designer, page, "v2").text)
    assert sheet_of(newest(lab)).cards.cards[0].points == 9


def test_a_good_sheet_can_be_chosen_when_the_first_has_faults(designer, lab):
    page = upload(designer, workbook(old="many", new=9), "book.xlsx")
    assert page.status_code == 422
    choose(designer, choose(designer, page, "old"), "new")
    assert sheet_of(newest(lab)).cards.cards[0].points == 9


def test_a_column_of_the_designers_own_keeps_the_kinds_of_its_cells(designer):
    own = ["Done", True, 3, 2.5, "007"]
    book = openpyxl.load_workbook(io.BytesIO(workbook(v1=7)))
    sheet, column = book["v1"], book["v1"].max_column + 1
    for row, value in enumerate(own, start=1):
        sheet.cell(row, column, value)
    book.save(saved := io.BytesIO())
    page = upload(designer, saved.getvalue(), "a.xlsx")
    again = openpyxl.load_workbook(io.BytesIO(designer.get(f"{page.url}/cards.xlsx").content))
    kept = [again.worksheets[0].cell(row, column).value for row in range(1, 6)]
    assert repr(kept) == repr(own)


def test_an_encoding_that_is_not_unicode_is_named(designer):
    page = upload(designer, CSV.encode("cp932", "ignore"))
    assert "the file was read as" in page.text
