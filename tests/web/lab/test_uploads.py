import io
import re
from pathlib import Path

import openpyxl
import pytest

from asobiba.workshop import uploads
from asobiba.workshop.bbqp.sets import sheet_of
from tests.core.pictures.samples import zipped
from tests.games.bbqp.cards import samples

XLS = Path(samples.__file__).with_name("merged.xls").read_bytes()


def upload(designer, data, name="mine.csv", to="/lab/sets"):
    return designer.post(to, files={"file": (name, data)})


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_an_exported_set_uploads_unchanged_under_a_name_of_its_own(designer, lab, extension):
    data = designer.get(f"/lab/sets/default/cards.{extension}").content
    other = designer.get("/lab/sets/default/cards.csv").content + b"\n"
    upload(designer, other, "<i>mine")
    upload(designer, data, "<i>mine")
    page = upload(designer, data, "<i>mine").text
    assert "&lt;i&gt;mine (2)</h1>" in page
    assert "Different from the default set" not in page


def test_all_faults_are_listed_by_row_and_column(designer, lab):
    text = designer.get("/lab/sets/default/cards.csv").text.replace(",main,", ",mian,", 2)
    answer = upload(designer, text.encode())
    assert answer.status_code == 422
    assert "Row 2, column kind" in answer.text
    assert "Row 3, column kind" in answer.text
    assert not lab.sets.of("bbqp")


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
    assert [each.name for each in lab.sets.of("bbqp")] == ["a.xls", "a.zip"]


def test_a_rules_file_fills_the_form_with_seats_that_can_play_it(designer):
    page = upload(designer, b'mode = "duel"', "duel.toml", "/lab/jack/rules").text
    assert 'name="seats" value="2" checked' in page
    assert 'value="duel" data-seats="2" aria-describedby="rule-mode-help" checked' in page


def test_a_rules_file_with_a_slip_names_it(designer):
    answer = upload(designer, b"ronuds = 3", "slip.toml", "/lab/bbqp/rules")
    assert answer.status_code == 422
    assert "Did you mean rounds?" in answer.text


def test_a_locked_column_is_kept_for_tuning(designer, lab):
    head, first, *rest = designer.get("/lab/sets/default/cards.csv").text.splitlines()
    upload(designer, "\n".join([f"{head},locked", f"{first},x", *rest]).encode())
    assert sheet_of(lab, lab.sets.of("bbqp")[0]).locked == {first.split(",")[0]}


def test_a_sets_page_has_the_notes_of_check_and_names_what_was_left_out(designer):
    lines = designer.get("/lab/sets/default/cards.csv").text.splitlines()
    gone = lines.pop(1).split(",")[0]
    answer = upload(designer, "\n".join(lines).replace(",pork,", ",prok,", 1).encode(), "豚 2.csv")
    assert "Did you mean pork?" in answer.text
    assert f"Left out of the default set: {gone}<" in answer.text
    disposition = designer.get(f"{answer.url}/cards.xlsx").headers["content-disposition"]
    assert disposition == "attachment; filename*=UTF-8''%E8%B1%9A%202.xlsx"


def test_a_sets_own_button_plays_it_with_the_rules_that_the_form_was_left_with(designer, lab):
    data = designer.get("/lab/sets/default/cards.csv").content
    designer.post("/lab/sets", data={"seats": "3", "rule-rounds": "2"}, files={"file": ("a", data)})
    table = designer.post("/lab/bbqp/play", data={"set": lab.sets.of("bbqp")[0].id})
    record = designer.get(f"{table.url}/record").json()
    assert (record["seats"], record["rules"]["rounds"]) == (3, 2)


def test_files_and_the_form_survive_a_restart_and_none_makes_way_for_another(designer, restart):
    data = designer.get("/lab/sets/default/cards.csv").content
    first = upload(designer, data).url
    for number in range(17):
        designer.post("/lab/sets", files={"file": (f"{number}.csv", data)}, follow_redirects=False)
    upload(designer, b"rounds = 2", "short.toml", "/lab/bbqp/rules")
    restart()
    assert designer.get(f"{first}/cards.csv").content == data
    page = designer.get("/lab/bbqp").text
    assert "short.toml" in page
    assert 'name="rule-rounds" value="2"' in page


def test_at_its_limit_the_lab_refuses_until_something_is_deleted(designer, lab, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_UPLOADS", 1)
    data = designer.get("/lab/sets/default/cards.csv").content
    first = upload(designer, data, "a.csv").url
    refused = upload(designer, data, "b.csv")
    assert (refused.status_code, designer.get(first).status_code) == (429, 200)
    assert "limit of 1 card sets" in refused.text
    designer.post(f"{first}/delete")
    assert designer.get(first).status_code == 404
    assert upload(designer, data, "b.csv").status_code == 200

    upload(designer, b"rounds = 2", "a.toml", "/lab/bbqp/rules")
    assert "limit of 1 rules" in upload(designer, b"rounds = 3", "b.toml", "/lab/bbqp/rules").text


def test_a_kept_rules_file_fills_the_form_again_until_it_is_deleted(designer, lab):
    upload(designer, b"rounds = 2", "two.toml", "/lab/bbqp/rules")
    upload(designer, b"rounds = 3", "three.toml", "/lab/bbqp/rules")
    two = f"/lab/bbqp/rules/{lab.rules.of('bbqp')[0].id}"
    assert 'name="rule-rounds" value="2"' in designer.post(two).text
    assert "two.toml" not in designer.post(f"{two}/delete").text
    assert designer.post(two).status_code == 404


def workbook(designer, **tabs):
    """A tab of the default cards for each keyword, with that many points on the first."""
    data = designer.get("/lab/sets/default/cards.xlsx").content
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
    return designer.post(re.search(r'action="(\S+/sheets)"', page.text)[1], data={"tab": tabs})


def test_the_sheet_that_was_read_is_named_wherever_the_set_is_used(designer, lab):
    page = upload(designer, workbook(designer, v1=7, v2=9), "book.xlsx")
    run = designer.post("/lab/bbqp/runs", data={"set": lab.sets.of("bbqp")[0].id})
    for each in (page, designer.get("/lab/bbqp"), run):
        assert re.search("sheets read: .*v1.*Not read.*v2", each.text)


def test_another_sheet_becomes_a_set_of_its_own_from_the_same_bytes(designer, lab, own_server):
    page = upload(designer, workbook(designer, v1=7, v2=9), "book.xlsx")
    assert re.search("sheets read: .*v2.*Not chosen.*v1", choose(designer, page, "v2").text)
    sets = lab.sets.of("bbqp")
    assert {each.name: sheet_of(lab, each).cards.cards[0].points for each in sets} == {
        "book.xlsx": 7,
        "book.xlsx · v2": 9,
    }
    assert own_server.tables.database.read("SELECT count(*) FROM contents") == [(1,)]
    assert choose(designer, page).status_code == 422


def test_a_good_sheet_can_be_chosen_when_the_first_has_faults(designer, lab):
    page = upload(designer, workbook(designer, old="many", new=9), "book.xlsx")
    assert (page.status_code, lab.sets.of("bbqp")) == (422, [])
    page = choose(designer, page, "old")
    assert "book.xlsx · new</h1>" in choose(designer, page, "new").text


def test_an_encoding_that_is_not_unicode_is_named(designer):
    text = designer.get("/lab/sets/default/cards.csv", headers={"Accept-Language": "ja"}).text
    page = upload(designer, text.lstrip("\ufeff").encode("cp932", "ignore"))
    for each in (page, designer.get("/lab/bbqp")):
        assert "the file was read as" in each.text
