"""A card table as an Excel workbook, with drop-downs and a sheet of help."""

import io
import re
from collections.abc import Mapping, Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from asobiba.core.language import N_, _, current_language, pgettext
from asobiba.core.text import FORMULA_START
from asobiba.games.bbqp.cards.cells import BONUS_AREAS, MAX_AMOUNT, MAX_POINTS
from asobiba.games.bbqp.cards.columns import COLUMNS, NUMBER_COLUMNS
from asobiba.games.bbqp.cards.model import MAX_CARDS, MAX_ROUNDS, Card, Effect, Kind
from asobiba.games.bbqp.cards.words import EFFECTS, KINDS, Name, cell_word, suit_word
from asobiba.render.bbqp.card_text import rule_text

_WIDTHS = {"name_ja": 22, "name_en": 22, "combo": 28, "effect": 22, "target": 16}
_BOUNDS = {"round": (1, MAX_ROUNDS), "points": (-MAX_POINTS, MAX_POINTS), "amount": (1, MAX_AMOUNT)}
_LONGEST_LIST = 255  # Excel's limit on the text of a drop-down.
_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # A reader takes _x0041_ for A.
_EXAMPLE_TARGETS = {Effect.DIE_BONUS: "main", Effect.SUIT_BONUS: "beef"}
_HELP = {
    "id": N_("Every card. Its own short code: up to 12 letters, digits, - or _."),
    "kind": N_("Every card. A main, a side or an item."),
    "name_ja": N_("The name in Japanese. One of the two names is enough."),
    "name_en": N_("The name in English."),
    "icon": N_("An emoji, if you like."),
    "round": N_("Mains. The round whose deck it is in, 1 to 8. Each round needs a main."),
    "suit": N_("Mains. Any word, such as beef. A set has up to 16 suits."),
    "points": N_("Mains and sides. From -20 to 20; empty is 0."),
    "grill": N_("Sides. Write yes if it needs an empty pit."),
    "combo": N_("Sides. Bonuses for the suits on the plate, such as beef+2 chicken-1."),
    "effect": N_("Items. One of the effects below."),
    "target": N_("Items. The area for die_bonus, or the suit for suit_bonus."),
    "amount": N_("Items. The effect's number, 1 to 12."),
}


def workbook_bytes(table: Sequence[Sequence[str | float]], suits: Sequence[str]) -> bytes:
    """`table` is the headings and then the cards, in the order of `COLUMNS`, and then any more."""
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = pgettext("sheet", "Cards")
    _write_cards(sheet, table)
    for place, column in enumerate(COLUMNS, start=1):
        letter = get_column_letter(place)
        sheet.column_dimensions[letter].width = _WIDTHS.get(column, 10)
        if column not in NUMBER_COLUMNS:
            sheet.column_dimensions[letter].number_format = "@"
        if validation := _validation(column, suits):
            validation.add(f"{letter}2:{letter}{MAX_CARDS + 1}")
            sheet.add_data_validation(validation)
    _write_help(book.create_sheet(pgettext("sheet", "Help")), table[0][: len(COLUMNS)])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _write_cards(sheet: Worksheet, table: Sequence[Sequence[str | float]]) -> None:
    for number, row in enumerate(table, start=1):
        for place, value in enumerate(row, start=1):
            if value == "":
                continue
            cell = sheet.cell(number, place, value)
            if isinstance(value, str):
                # openpyxl would take "=1+1" for a formula, and Excel "1-2" for a date.
                cell.value = _ESCAPE.sub("_x005F_", value)
                cell.data_type = "s"
                cell.number_format = "@"
                cell.quotePrefix = bool(FORMULA_START.match(value))
    _mark_as_heading(sheet, 1)
    sheet.freeze_panes = "B2"


def _validation(column: str, suits: Sequence[str]) -> DataValidation | None:
    if column in _BOUNDS:
        low, high = _BOUNDS[column]
        return DataValidation(
            type="whole",
            operator="between",
            formula1=str(low),
            formula2=str(high),
            allow_blank=True,
            showErrorMessage=True,
            error=_(_HELP[column]),
        )
    suit_words = [suit_word(suit) for suit in suits if suit.isalnum()]
    choices = {
        "kind": _words(KINDS),
        "suit": suit_words,
        "grill": ["○" if current_language() == "ja" else "yes"],
        "effect": _words(EFFECTS),
        "target": _words(BONUS_AREAS) + suit_words,
    }.get(column, [])
    while len(",".join(choices)) > _LONGEST_LIST:
        choices.pop()
    if not choices:
        return None
    return DataValidation(
        type="list",
        formula1=f'"{",".join(choices)}"',
        allow_blank=True,
        showErrorMessage=column not in ("suit", "target"),  # A designer may invent a suit.
    )


def _words(names: Mapping[Any, Name]) -> list[str]:
    return [cell_word(member.name.lower(), name) for member, name in names.items()]


def _write_help(sheet: Worksheet, headings: Sequence[str | float]) -> None:
    sheet.append(
        [
            pgettext("sheet", "Column"),
            _("One row is one card. You may add columns for your own notes."),
        ]
    )
    _mark_as_heading(sheet, 1)
    for heading, column in zip(headings, COLUMNS, strict=True):
        sheet.append([heading, _(_HELP[column])])
    sheet.append([])
    sheet.append([pgettext("sheet", "Effect"), _("What it does, with an amount of 2")])
    _mark_as_heading(sheet, sheet.max_row)
    for effect, word in zip(EFFECTS, _words(EFFECTS), strict=True):
        card = Card("", Kind.ITEM, effect=effect, target=_EXAMPLE_TARGETS.get(effect, ""), amount=2)
        sheet.append([word, rule_text(card)])
    sheet.column_dimensions["A"].width = 22
    sheet.column_dimensions["B"].width = 100
    for cell in sheet["B"]:
        cell.alignment = Alignment(wrap_text=True)


def _mark_as_heading(sheet: Worksheet, row: int) -> None:
    for cell in sheet[row]:
        cell.font = Font(bold=True, color="FFFFFF")
        cell.fill = PatternFill("solid", start_color="7A2E12")
