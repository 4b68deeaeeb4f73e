"""A small card set, and ways to spoil it."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape

import pytest
from openpyxl import Workbook

from asobiba.games.bbqp.cards.reading import read_sheet
from asobiba.games.bbqp.cards.rows import InvalidCards

CSV = """\
id,kind,name_ja,name_en,round,suit,points,grill,combo,effect,target,amount
M1,main,肩ロース①,"Chuck, smoked",1,beef,6,,,,,
M2,main,,Wings,2,chicken,0,,,,,
S1,side,焼きナス,,,,-1,yes,beef+2 chicken-1,,,
I1,item,温度計,Probe,,,,,,die_bonus,stock,2
I2,item,薪,Oak,,,,,,suit_bonus,beef,1
"""
ODF = "urn:oasis:names:tc:opendocument:xmlns"
TABLE = list(csv.reader(io.StringIO(CSV)))
ROWS = [{k: v for k, v in zip(TABLE[0], row, strict=True) if v} for row in TABLE[1:]]


def changed(card_id, **cells):
    return [row | cells if row["id"] == card_id else row for row in ROWS]


def with_skills(first, *others):
    """The rows, a tag on the side, and at the end an item I9 with a skill for each set of cells."""
    card = {"id": "I9", "kind": "item", "name_en": "Trial"} | first
    more = [{"id": "I9", "kind": "skill"} | cells for cells in others]
    return [*changed("S1", tags="spicy"), card, *more]


def illustrated(table=TABLE, /, **images):
    """A CSV file in which the cards named have those pictures."""
    file = io.StringIO()
    csv.writer(file).writerows([*row, ({"id": "image"} | images).get(row[0], "")] for row in table)
    return file.getvalue().encode()


def faults_of(read, *arguments):
    with pytest.raises(InvalidCards) as caught:
        read(*arguments)
    return caught.value.faults


def workbook(*tables, names=(), merge=(), hide=(), **cells):
    """An xlsx file. The merges and `cells` go on its last sheet."""
    book = Workbook()
    book.remove(book.active)
    for place, table in enumerate(tables):
        sheet = book.create_sheet(names[place] if names else None)
        sheet.sheet_state = "hidden" if sheet.title in hide else "visible"
        for row in table:
            sheet.append(row)
    for place, value in cells.items():
        sheet[place] = value
    for area in merge:
        sheet.merge_cells(area)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


SECOND_VERSION = [TABLE[0], [*TABLE[1][:6], "9"], *TABLE[2:]]
VERSIONS = workbook(TABLE, SECOND_VERSION, names=["v1", "v2"])


def part_of(data, name):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return archive.read(name)


def with_part(data, name, contents):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for entry in old.namelist():
            new.writestr(entry, contents if entry == name else old.read(entry))
    return file.getvalue()


def ods(table, **cells):
    """An ods file as LibreOffice writes one. `cells` replaces some with other XML."""

    def cell(place, text):
        return cells.get(place) or (ods_cell(text) if text else "<table:table-cell/>")

    rows = "".join(
        "<table:table-row>"
        + "".join(cell(f"{chr(65 + at)}{number}", text) for at, text in enumerate(row))
        + '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
        for number, row in enumerate(table, start=1)
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content xmlns:office="{ODF}:office:1.0" '
            f'xmlns:table="{ODF}:table:1.0" xmlns:text="{ODF}:text:1.0" '
            'xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0">'
            f'<office:body><office:spreadsheet><table:table table:name="Cards">{rows}'
            '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/>'
            "</table:table-row></table:table></office:spreadsheet></office:body>"
            "</office:document-content>",
        )
    return file.getvalue()


def ods_cell(text, more="", inside=""):
    return (
        f'<table:table-cell office:value-type="string" {more}>'
        f"{inside}<text:p>{escape(text)}</text:p></table:table-cell>"
    )


def read_cards(data, name, sheet=None):
    return read_sheet(data, name, sheet).cards
