"""Card sets as files for a designer to edit, with headings and words in the current language.

A workbook also gets drop-downs and a sheet of help. openpyxl is imported only to write one,
because it is slow to import.
"""

import io
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from asobiba.core.errors import InvalidSetup
from asobiba.core.files import AnyPath
from asobiba.core.language import _, current_language, pgettext
from asobiba.core.text import FORMULA_START
from asobiba.core.wording import quoted
from asobiba.games.bbqp.cards.columns import COLUMNS, Column
from asobiba.games.bbqp.cards.model import MAX_CARDS, Card, ItemEffect, Kind
from asobiba.games.bbqp.cards.rows import to_rows
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.games.bbqp.cards.words import EFFECTS
from asobiba.render.bbqp.card_text import rule_text
from asobiba.render.spreadsheets import separated_values

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

EXTENSIONS = ("csv", "tsv", "xlsx")

_LONGEST_LIST = 255  # Excel's limit on the text of a drop-down.
_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # A reader takes _x0041_ for A.
_EXAMPLE_TARGETS = {ItemEffect.DIE_BONUS: "main", ItemEffect.SUIT_BONUS: "beef"}


def extension_of(path: AnyPath) -> str:
    return Path(path).suffix.lower().removeprefix(".")


def export_bytes(sheet: Sheet, extension: str) -> bytes:
    if extension not in EXTENSIONS:
        ending = quoted(extension)
        raise InvalidSetup(
            _("A card file's name ends in .csv, .tsv or .xlsx, not {ending}.", ending=ending)
        )
    beside = list(sheet.own_columns)
    if sheet.locked:
        heading, mark = ("固定", "○") if current_language() == "ja" else ("locked", "yes")
        beside.append((heading, dict.fromkeys(sheet.locked, mark)))
    table: list[list[str | float]] = [
        [*(column.heading for column in COLUMNS.values()), *(heading for heading, _own in beside)]
    ]
    for row in to_rows(sheet.cards):
        cells = [_cell(column, row) for column in COLUMNS.values()]
        table.append([*cells, *(own.get(row["id"], "") for _heading, own in beside)])
    if extension == "xlsx":
        return _workbook(table, sheet.cards.suits)
    return separated_values(table, "," if extension == "csv" else "\t")


def _cell(column: Column, row: dict[str, str]) -> str | int:
    form = column.form_for(ItemEffect[row["effect"].upper()] if "effect" in row else None)
    if form is None or column.key not in row:
        return ""
    text = form.write(form.read(row[column.key]), current_language())
    return int(text) if form.bounds else text


def _workbook(table: Sequence[Sequence[str | float]], suits: Sequence[str]) -> bytes:
    from openpyxl import Workbook

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = pgettext("sheet", "Cards")
    for number, row in enumerate(table, start=1):
        for place, value in enumerate(row, start=1):
            if not isinstance(value, str):
                sheet.cell(number, place, value)
            elif value:
                cell = sheet.cell(number, place, _ESCAPE.sub("_x005F_", value))
                # openpyxl would take "=1+1" for a formula, and Excel "1-2" for a date.
                cell.data_type, cell.number_format = "s", "@"
                cell.quotePrefix = bool(FORMULA_START.match(value))
    _mark_as_heading(sheet, 1)
    sheet.freeze_panes = "B2"
    for place, column in enumerate(COLUMNS.values(), start=1):
        _set_up_column(sheet, place, column, suits)
    _write_help(book.create_sheet(pgettext("sheet", "Help")))
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _set_up_column(sheet: "Worksheet", place: int, column: Column, suits: Sequence[str]) -> None:
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    letter = get_column_letter(place)
    sheet.column_dimensions[letter].width = column.width
    check = DataValidation(allow_blank=True, sqref=f"{letter}2:{letter}{MAX_CARDS + 1}")
    check.showErrorMessage = not any(form.takes_suits for form in column.forms)  # new ones too
    if column.form and column.form.bounds:
        check.type, check.operator, check.error = "whole", "between", _(column.help)
        check.formula1, check.formula2 = map(str, column.form.bounds)
    else:
        sheet.column_dimensions[letter].number_format = "@"
        words = [word for form in column.forms for word in form.words(current_language(), suits)]
        while len(",".join(words)) > _LONGEST_LIST:
            words.pop()
        if not words:
            return
        check.type, check.formula1 = "list", f'"{",".join(words)}"'
    sheet.add_data_validation(check)


def _write_help(sheet: "Worksheet") -> None:
    from openpyxl.styles import Alignment

    advice = _("One row is one card. You may add columns for your own notes.")
    sheet.append([pgettext("sheet", "Column"), advice])
    _mark_as_heading(sheet, 1)
    for column in COLUMNS.values():
        sheet.append([column.heading, _(column.help)])
    sheet.append([])
    sheet.append([pgettext("sheet", "Effect"), _("What it does, with an amount of 2")])
    _mark_as_heading(sheet, sheet.max_row)
    for effect in EFFECTS:
        card = Card("", Kind.ITEM, effect=effect, target=_EXAMPLE_TARGETS.get(effect, ""), amount=2)
        sheet.append([_cell(COLUMNS["effect"], {"effect": effect.name}), rule_text(card)])
    sheet.column_dimensions["A"].width = 22
    sheet.column_dimensions["B"].width = 100
    for cell in sheet["B"]:
        cell.alignment = Alignment(wrap_text=True)


def _mark_as_heading(sheet: "Worksheet", row: int) -> None:
    from openpyxl.styles import Font, PatternFill

    for cell in sheet[row]:
        cell.font = Font(bold=True, color="FFFFFF")
        cell.fill = PatternFill("solid", start_color="7A2E12")
