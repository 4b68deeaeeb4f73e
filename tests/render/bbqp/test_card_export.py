import csv
import io

import pytest
from openpyxl import load_workbook

from asobiba import InvalidSetup
from asobiba.core.language import LANGUAGES, speaking
from asobiba.games.bbqp.cards.default import default_cards, example_cards
from asobiba.games.bbqp.cards.reading import read_sheet
from asobiba.games.bbqp.cards.rows import from_rows, to_rows
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.render.bbqp.card_export import EXTENSIONS, export_bytes
from tests.games.bbqp.cards.samples import read_cards

NAMES = ["=1+1", "+1", "-ish", "@home", "'=quoted", "'Tis", "#N/A", 'a,"b"\n;c\td', "007"]
AWKWARD = from_rows(
    [
        {"id": f"-{n}", "kind": "main", "name_en": name, "round": 1, "suit": "=x", "points": -n}
        for n, name in enumerate(NAMES)
    ]
)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("extension", EXTENSIONS)
def test_an_exported_set_reads_back_unchanged(extension, language):
    for cards in (default_cards(), AWKWARD, example_cards()):
        with speaking(language):
            data = export_bytes(Sheet(cards), extension)
        assert to_rows(read_cards(data, "f")) == to_rows(cards)


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_the_widest_set_that_can_be_read_comes_back_from_its_export(extension):
    def with_own_columns(count):
        headings = ",".join(f"memo {n}" for n in range(count))
        return read_sheet(
            f"id,kind,name_en,locked,{headings}\nS1,side,A,yes{',x' * count}".encode(), "f"
        )

    with pytest.raises(InvalidSetup, match="100 columns of your own"):
        with_own_columns(101)
    widest = with_own_columns(100)
    again = read_sheet(export_bytes(widest, extension), "f")
    assert (again.own_columns, again.locked) == (widest.own_columns, {"S1"})


def test_a_csv_file_is_marked_as_utf8_and_holds_no_formula():
    text = export_bytes(Sheet(AWKWARD), "csv").decode()
    assert text.startswith("\ufeffid,")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["name_en"] for row in rows[:4]] == ["'=1+1", "'+1", "'-ish", "'@home"]
    assert rows[1]["points"] == "-1"


def test_a_workbook_has_drop_downs_and_help_and_no_formula():
    book = load_workbook(io.BytesIO(export_bytes(Sheet(AWKWARD), "xlsx")))
    assert {cell.data_type for row in book["Cards"] for cell in row} == {"s", "n"}
    choices = {str(v.sqref): v.formula1 for v in book["Cards"].data_validations.dataValidation}
    assert choices["B2:B2001"] == '"main,side,item,pitmaster,skill"'
    assert choices["K2:K2001"].count(",") == 18
    assert {"combo", "clash_shield"} <= {cell.value for cell in book["Help"]["A"]}


SKILLED = b"""id,kind,name_en,effect,amount,skill_per,copies,Memo,locked
S1,side,Slaw,points,-1 2 3,age,0,first,
S1,skill,,flip,,,,second,yes
"""


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("extension", EXTENSIONS)
def test_skill_rows_keep_their_notes_and_the_examples_are_not_read(extension, language):
    sheet = read_sheet(SKILLED, "f")
    with speaking(language):
        again = read_sheet(export_bytes(sheet, extension), "f")
    assert (again.cards.rows, again.locked) == (sheet.cards.rows, {"S1"})
    assert again.own_columns == (("Memo", {"S1": "first", "S1#1": "second"}),)
    assert len(again.tabs) <= 1


def test_a_ladder_is_never_left_for_a_spreadsheet_to_interpret():
    sheet = read_sheet(SKILLED, "f")
    assert b",'-1 2 3," in export_bytes(sheet, "csv")
    cards = load_workbook(io.BytesIO(export_bytes(sheet, "xlsx")))["Cards"]
    formats = [cards["M2"], cards["M3"], cards.column_dimensions["M"]]
    assert (cards["M2"].value, {each.number_format for each in formats}) == ("-1 2 3", {"@"})
