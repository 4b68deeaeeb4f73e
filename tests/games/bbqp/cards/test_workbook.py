import io
import re
import zipfile
from pathlib import Path

import pytest

import asobiba
from asobiba import InvalidSetup
from asobiba.games.bbqp.cards.reading import read_sheet
from asobiba.games.bbqp.cards.rows import from_rows, to_rows
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.render.bbqp.card_export import export_bytes
from tests.games.bbqp.cards.samples import (
    ROWS,
    SECOND_VERSION,
    TABLE,
    VERSIONS,
    changed,
    faults_of,
    ods,
    ods_cell,
    part_of,
    read_cards,
    with_part,
    workbook,
)

HEADINGS, MAINS, SIDES, ITEMS = TABLE[0], TABLE[1:3], TABLE[3:4], TABLE[4:]
BY_KIND = [[HEADINGS, *rows] for rows in (MAINS, SIDES, ITEMS)]
SHEET = "xl/worksheets/sheet1.xml"


def rewritten(data, part, pattern, new):
    contents, count = re.subn(pattern, new, part_of(data, part))
    assert count
    return with_part(data, part, contents)


def strict(data):
    old, new = rb"schemas.openxmlformats.org/(\w+)/2006/", rb"purl.oclc.org/ooxml/\1/"
    for part in ("_rels/.rels", "xl/_rels/workbook.xml.rels"):
        data = rewritten(data, part, old.replace(rb"\w+", b"officeDocument"), new)
    for part in ("xl/workbook.xml", "xl/styles.xml", SHEET):
        data = rewritten(data, part, old, new)
    return data


COMMENT = "<office:annotation><text:p>Too strong?</text:p></office:annotation>"
TALL_LAST_CARD = [f"{column}6:{column}7" for column in "ABCDJKL"]
FORMS = {
    "strict": strict(workbook(TABLE)),
    "empty fill": rewritten(workbook(TABLE), "xl/styles.xml", rb"<fill>.*?</fill>", b"<fill/>"),
    "escaped line end": workbook(TABLE, I4="beef+2_x000D_\nchicken-1"),
    "float noise": rewritten(workbook(TABLE, G2=6), SHEET, b"<v>6<", b"<v>6.000000000000001<"),
    "far stray cell": workbook(TABLE, CV900000="x", XFD3="y"),
    "merged kind and spare rows": workbook(TABLE, merge=["B2:B3", "B5:B9"], M12="later"),
    "merged title": workbook([["Cards"], *TABLE[:3], ["# sides"], *TABLE[3:]], merge=["A5:L5"]),
    "tall headings": workbook([HEADINGS, [], *TABLE[1:]], merge=["A1:A2", "B1:B2"], M2="memo"),
    "tall card": workbook(TABLE, merge=TALL_LAST_CARD, M7="a second line of notes"),
    "a sheet for each kind": workbook(*BY_KIND),
    "kinds as sheet names": workbook(
        *([[row[0], *row[2:]] for row in table] for table in BY_KIND),
        names=["Mains", "サイド", "items"],
    ),
    "a blank sheet to copy": workbook([HEADINGS], TABLE),
    "ods": ods(TABLE),
    "ods with a comment": ods(TABLE, G2=ods_cell("6", inside=COMMENT)),
    "xls with merged kinds": Path(__file__).with_name("merged.xls").read_bytes(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_workbook_reads_as_the_spreadsheet_shows_it(form):
    assert to_rows(read_cards(FORMS[form], "f")) == ROWS


@pytest.mark.parametrize(
    "data",
    [
        workbook(TABLE, merge=["G2:G4"]),
        ods(
            TABLE,
            G2=ods_cell("6", 'table:number-rows-spanned="3"'),
            G3="<table:covered-table-cell/>",
            G4=ods_cell("hidden by the merge").replace("table-cell", "covered-table-cell"),
        ),
    ],
    ids=["xlsx", "ods"],
)
def test_a_merged_cell_reaches_each_of_its_rows(data):
    assert [card.points for card in read_cards(data, "f").cards] == [6, 6, 6, 0, 0]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (
            ods_cell("#REF!", 'office:string-value="" calcext:value-type="error"'),
            "spreadsheet error",
        ),
        ('<table:table-cell table:formula="of:=2*3"/>', "no saved value"),
        (ods_cell("6", 'table:number-columns-repeated="90000000"'), "too many cells"),
    ],
    ids=range(3),
)
def test_an_ods_cell_that_has_no_value_is_not_taken_for_an_empty_one(cell, cause):
    with pytest.raises(asobiba.InvalidSetup, match=cause):
        read_cards(ods(TABLE, G2=cell), "f")


def test_a_long_text_in_thousands_of_cells_is_refused_before_it_is_copied():
    row = b"<row>" + b'<c t="s"><v>0</v></c>' * 100 + b"</row>"
    file = io.BytesIO(rewritten(workbook(TABLE), SHEET, b"(?=</sheetData>)", row * 10))
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'x' * 30_000}</t></si></sst>")
    repeated = ods_cell("x" * 30_000, 'table:number-columns-repeated="1000"')
    for data in (file.getvalue(), ods(TABLE, L2=repeated)):
        with pytest.raises(asobiba.InvalidSetup, match="too many cells"):
            read_cards(data, "f")


def test_text_that_looks_like_an_escape_survives_an_export():
    cards = from_rows(changed("M1", name_en="a_x0041_b"))
    assert read_cards(export_bytes(Sheet(cards), "xlsx"), "f") == cards


def test_of_sheets_that_overlap_the_first_is_read_and_a_note_says_so():
    sheet = read_sheet(VERSIONS, "f")
    assert to_rows(sheet.cards) == ROWS
    assert sheet.tabs == (("v1", "read"), ("v2", "overlaps"))
    assert sheet.notes[0] == "Note: sheets read: 'v1'. Not read, as they repeat ids: 'v2'."


def test_hidden_sheets_and_those_without_kinds_are_named_but_not_read():
    stats = [["id", "points"], ["X1", 4]]
    data = workbook(stats, SECOND_VERSION, TABLE, names=["stats", "old", "new"], hide=["old"])
    assert read_sheet(data, "f").tabs == (
        ("stats", "incomplete"),
        ("old", "hidden"),
        ("new", "read"),
    )
    assert read_cards(data, "f", "old").by_id["M1"].points == 9


def test_load_cards_warns_of_a_sheet_left_out_unless_one_is_chosen(tmp_path, recwarn):
    (file := tmp_path / "my.xlsx").write_bytes(VERSIONS)
    assert asobiba.load_cards(file, sheet=" V２").by_id["M1"].points == 9
    assert not recwarn
    with pytest.warns(UserWarning, match="repeat ids: 'v2'"):
        assert asobiba.load_cards(file).by_id["M1"].points == 6


def test_several_sheets_can_be_chosen_as_one_set():
    data = workbook(*BY_KIND, SECOND_VERSION[:3], names=["a", "b", "c", "a2"])
    cards = read_cards(data, "f", "a2/b").by_id
    assert (set(cards), cards["M1"].points) == ({"M1", "M2", "S1"}, 9)


@pytest.mark.parametrize(
    ("data", "sheet", "cause"),
    [
        (VERSIONS, "v3", "no sheet of cards called 'v3'. It has 'v1', 'v2'"),
        (VERSIONS, "v1/v2", "Sheet 'v2': Row 2, column id: Sheet 'v1' already has the id M1"),
        (b"id,kind", "v1", "not a workbook"),
    ],
    ids=range(3),
)
def test_a_choice_that_cannot_be_read_is_refused(data, sheet, cause):
    with pytest.raises(asobiba.InvalidSetup, match=cause):
        read_cards(data, "f", sheet)


def test_a_fault_names_its_sheet_and_suits_are_checked_across_sheets():
    data = workbook(*BY_KIND, names=["a", "b", "c"], K3="pork")
    [fault] = faults_of(read_cards, data, "f")
    assert (fault.sheet, fault.row, fault.column) == ("c", 3, "target")


def test_own_columns_and_locks_are_gathered_from_every_sheet():
    mains = [[*HEADINGS, "Memo"], [*MAINS[0], "first"]]
    items = [["locked", "Memo", *HEADINGS], ["yes", "second", *ITEMS[1]]]
    sheet = read_sheet(workbook(mains, items), "f")
    assert sheet.own_columns == (("Memo", {"M1": "first", "I2": "second"}),)
    assert sheet.locked == {"I2"}


def test_skill_rows_may_have_a_sheet_of_their_own_and_a_list_of_ideas_is_left_out():
    skills = [["id", "effect", "skill_limit"], ["I1", "flip", "1/round"]]
    ideas = [["id", "name_en", "effect"], ["P1", "Dusty", "Something with smoke?"]]
    sheet = read_sheet(workbook(TABLE, skills, ideas, names=["Cards", "Skills", "Pitmasters"]), "f")
    assert len(sheet.cards.by_id["I1"].skills) == 2
    assert [reading for _name, reading in sheet.tabs] == ["read", "read", "incomplete"]


def test_an_id_and_a_name_may_be_merged_over_a_skill_row():
    table = [["id", "kind", "name_en", "effect"], ["I1", "item", "Tongs", "flip"]]
    data = workbook([*table, [None, "skill", None, "win_ties"]], merge=["A2:A3", "C2:C3"])
    assert len(read_cards(data, "f").by_id["I1"].skills) == 2


def test_an_xls_is_read_as_it_is_shown_though_it_has_a_cell_in_the_far_corner():
    """That is IV65536 of its second sheet, which so spans 16 million empty cells."""
    data = Path(__file__).with_name("corners.xls").read_bytes()
    sheet = read_sheet(data, "f")
    assert (sheet.cards.cards[0].points, sheet.cards.cards[1].grill) == (6, True)
    notes = {"M1": "2026-04-01", "S1": "#DIV/0!", "S2": "12:30:00", "S3": 10**9}
    assert sheet.own_columns == (("notes", notes),)


def test_an_xlsx_with_a_password_is_told_from_a_damaged_xls():
    data = Path(__file__).with_name("merged.xls").read_bytes()
    stream, locked = (name.encode("utf-16-le") for name in ("Workbook", "EncryptedPackage"))
    at = data.index(stream)
    with pytest.raises(InvalidSetup, match="has a password"):
        read_cards(data[:at] + locked + data[at + len(locked) :], "f")
    with pytest.raises(InvalidSetup, match="is damaged"):
        read_cards(data[:600], "f")
