import csv
import datetime
import io
from contextlib import suppress

import pytest
from hypothesis import given, settings

import asobiba
from asobiba.games.bbqp.cards.reading import read_sheet
from asobiba.games.bbqp.cards.rows import to_rows
from tests.fuzzing import damaged, fuzzed
from tests.games.bbqp.cards.samples import (
    CSV,
    ROWS,
    TABLE,
    faults_of,
    part_of,
    read_cards,
    with_part,
    workbook,
)

JAPANESE_HEADINGS = "ID,種類,名前,英語名,ラウンド,スート,点数,グリル,コンボ,効果,対象,量"
SHEET = "xl/worksheets/sheet1.xml"


def text(table, delimiter=","):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(table)
    return file.getvalue()


XLSX = workbook(TABLE)
FORMS = {
    "bom": CSV.encode("utf-8-sig"),
    "cp932": "\r\n".join([JAPANESE_HEADINGS, *CSV.splitlines()[1:]]).encode("cp932"),
    "unicode text": text(TABLE, "\t").encode("utf-16"),
    "semicolons": ("sep=;\n" + text(TABLE, ";")).encode(),
    "old mac": CSV.replace("\n", "\r").encode(),
    "title": text([["Cards, by kind"], [], *TABLE[:2], [""] * 12, *TABLE[2:]]).encode(),
    "sections": text([*TABLE[:3], ["# sides"], TABLE[0], *TABLE[3:]]).encode(),
    "any order": text([["", *reversed(row)] for row in TABLE]).encode(),
    "spaces": CSV.replace("id,kind", " Id , KIND ").replace(',"', ', "').encode(),
    "notes": text(
        [[*TABLE[0], "Notes", "効果メモ"], *([*r, "a\nb", "c"] for r in TABLE[1:])]
    ).encode(),
    "float noise": CSV.replace("beef,6", "beef,6.000000000000001").encode(),
    "float noise, decimal comma": CSV.replace("beef,6", 'beef,"5,999999999999999"').encode(),
    "xlsx": XLSX,
    "xlsx, second sheet": workbook([["Read me"]], [["Title"], [], *TABLE], G4=6.0, H6=True),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_set_reads_the_same_however_it_was_saved(form, tmp_path):
    file = tmp_path / "cards"
    file.write_bytes(FORMS[form])
    assert to_rows(asobiba.load_cards(file)) == ROWS


def test_all_faults_are_listed_by_the_spreadsheets_rows_and_headings():
    spoilt = "Title\n\n" + CSV.replace("points", "点数").replace("beef,6", "beef,six")
    faults = faults_of(read_cards, spoilt.replace("stock,2", "stok,").encode(), "f")
    assert [(f.row, f.column) for f in faults] == [(4, "点数"), (7, "target"), (7, "amount")]


@pytest.mark.parametrize(
    ("right", "wrong", "hint"),
    [
        ("points", "pionts", "points"),
        ("points", "score", "points"),
        ("points", "points (VP at the end)", "points"),
        ("points", "得点", "点数"),
        ("grill", "gril", "grill"),
        ("combo", "コンポ", "コンボ"),
        ("kind", "type", "kind"),
        ("amount", "amount,combo2", "combo"),
    ],
)
def test_a_nearly_right_heading_is_never_dropped(right, wrong, hint):
    [fault] = faults_of(read_cards, CSV.replace(right, wrong, 1).encode(), "f")
    assert (fault.row, fault.column) == (1, wrong.split(",")[-1])
    assert fault.message.endswith(f"Did you mean {hint}?")


@pytest.mark.parametrize("heading", ["Counts", "個数", "Amount sold", "Bonus"])
def test_a_heading_is_no_slip_for_a_column_that_none_of_the_cards_has(heading):
    data = f"id,kind,name_en,round,suit,{heading}\nM1,main,Rib,1,pork,2".encode()
    assert read_sheet(data, "f").own_columns == ((heading, {"M1": 2}),)


def test_a_count_is_never_taken_for_an_items_amount():
    faults = faults_of(read_cards, CSV.replace("amount", "Count").encode(), "f")
    assert [(f.row, f.column) for f in faults] == [(5, "amount"), (6, "amount")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "The file is empty"),
        (CSV.splitlines()[0].encode(), "no cards"),
        (CSV.replace("name_en", "名前").encode(), "name_ja appears twice"),
        (CSV.replace("Wings", '"Wings').encode(), "Row 3: A quotation mark"),
        (CSV.replace("beef,1", "beef,1,5").encode(), "Row 6: It has more cells"),
        (CSV.encode() + b"\n" * 2**21, "limit of 2 MB"),
        (b"\xd0\xcf\x11\xe0" + bytes(9), "damaged"),
        ("\r\n".encode("utf-16"), "The file is empty"),
        (workbook([]), "The file is empty"),
        (XLSX[:-40], "damaged"),
        (with_part(XLSX, SHEET, bytes(21 * 2**20)), "limit of 20 MB"),
        (with_part(XLSX, SHEET, b"<c/>" * 600_000), "too many cells"),
        (workbook(TABLE, G2="=2*3"), "Row 2, column points: The formula has no saved value"),
        (workbook(TABLE, C2="#REF!"), "spreadsheet error"),
        (workbook(TABLE, A2=datetime.date(2025, 1, 2)), "a date"),
    ],
    ids=range(15),
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(asobiba.InvalidSetup, match=cause):
        read_cards(data, "f")


def test_a_formula_gives_the_value_saved_with_it():
    data = workbook(TABLE, G2="=2*3")
    before, _formula, after = part_of(data, SHEET).partition(b"<f>2*3</f>")
    sheet = before + b"<f>2*3</f><v>6</v>" + after[after.index(b"</c>") :]
    assert to_rows(read_cards(with_part(data, SHEET, sheet), "f")) == ROWS


@fuzzed
@given(damaged(CSV.encode()) | damaged(FORMS["cp932"]) | damaged(FORMS["unicode text"]))
def test_damage_to_text_raises_nothing_but_invalid_setup(data):
    with suppress(asobiba.InvalidSetup):
        assert read_cards(data, "f").cards


@settings(fuzzed, max_examples=30)
@given(damaged(XLSX) | damaged(part_of(XLSX, SHEET)).map(lambda x: with_part(XLSX, SHEET, x)))
def test_damage_to_a_workbook_raises_nothing_but_invalid_setup(data):
    with suppress(asobiba.InvalidSetup):
        assert read_cards(data, "f").cards


def with_column(heading, *cells):
    column = [heading, *cells, *[""] * len(TABLE)]
    return text([[*row, cell] for row, cell in zip(TABLE, column, strict=False)]).encode()


@pytest.mark.parametrize(
    "heading",
    [
        "text",
        "when",
        "cost",
        "limit",
        "if",
        "per",
        "skill",
        "tag",
        "flavor",
        "copy",
        "images",
        "条件",
    ],
)
def test_a_designers_own_column_may_be_like_one_that_is_not_basic(heading):
    sheet = read_sheet(with_column(heading, "2", "roll"), "f")
    assert (to_rows(sheet.cards), sheet.own_columns[0][0]) == (ROWS, heading)


def test_a_note_names_the_heading_that_would_take_effect():
    assert "name it skill_when" in read_sheet(with_column("When", "roll"), "f").notes[1]


def test_a_misspelt_skill_heading_beside_a_right_one_is_a_fault():
    data = CSV.replace("amount", "amount,skill_if,skill_whne").encode()
    [fault] = faults_of(read_cards, data, "f")
    assert fault.message.endswith("Did you mean skill_when?")


@pytest.mark.parametrize("heading", ["copies", "Count", "Quantity", "QTY", "枚数"])
def test_copies_has_several_headings(heading):
    assert "M1.2" in read_cards(with_column(heading, "2"), "f").by_id


@pytest.mark.parametrize("heading", ["count", "pits"])
def test_a_column_of_words_is_notes_until_it_holds_a_number(heading):
    sheet = read_sheet(with_column(heading, "many", "few"), "f")
    assert to_rows(sheet.cards) == ROWS
    assert any("taken for notes" in note for note in sheet.notes)
    [fault] = faults_of(read_cards, with_column(heading, "many", "2"), "f")
    assert (fault.row, fault.column) == (2, heading)


def test_copies_comes_before_its_other_headings_and_a_total_is_no_card():
    data = b"id,kind,name_en,qty,copies\nS1,side,Slaw,9,2\n,,,9,2"
    sheet = read_sheet(data, "f")
    assert (len(sheet.cards.cards), sheet.own_columns) == (2, (("qty", {"S1": 9}),))
    assert "so 'qty' is not" in sheet.notes[1]
