"""Card sets as files for a designer to edit, with headings and words in the current language.

A workbook also gets drop-downs, help and examples. openpyxl is imported only to write one,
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
from asobiba.games.bbqp.cards.clauses import LIMIT, MOMENT, Groups, count_text
from asobiba.games.bbqp.cards.columns import COLUMNS, SKILL_ROW, Column
from asobiba.games.bbqp.cards.default import example_cards
from asobiba.games.bbqp.cards.model import CardSet, Count, Group, Measure
from asobiba.games.bbqp.cards.rows import MAX_ROWS, to_rows, translated
from asobiba.games.bbqp.cards.sheet import Sheet, row_keys
from asobiba.games.bbqp.cards.skills import EFFECT, TARGETS
from asobiba.games.bbqp.cards.vocabulary import COUNTS
from asobiba.render.bbqp.card_guide import glossaries
from asobiba.render.bbqp.card_text import rule_text
from asobiba.render.spreadsheets import separated_values

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

EXTENSIONS = ("csv", "tsv", "xlsx")

_LONGEST_LIST = 255  # Excel's limit on the text of a drop-down.
_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # A reader takes _x0041_ for A.
_CLOSED_LISTS = ("kind", "grill", "effect", "skill_when")  # The other drop-downs only suggest.

_Cells = list[str | float]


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
    table: list[_Cells] = [
        [*(column.heading for column in COLUMNS.values()), *(heading for heading, _own in beside)]
    ]
    rows = to_rows(sheet.cards)
    for key, cells in zip(row_keys(rows), _lines(sheet.cards), strict=True):
        table.append([*cells, *(own.get(key, "") for _heading, own in beside)])
    if extension == "xlsx":
        return _workbook(table, list(Groups.in_rows(rows).suits))
    return separated_values(table, "," if extension == "csv" else "\t")


def _lines(cards: CardSet) -> list[_Cells]:
    rows = translated(cards, current_language())
    return [[_cell(column, row.get(key, "")) for key, column in COLUMNS.items()] for row in rows]


def _cell(column: Column, text: str) -> str | int:
    holds_number = column.form.bounds if column.form else column.key == "amount"
    return int(text) if holds_number and text and " " not in text else text


def _workbook(table: Sequence[_Cells], suits: Sequence[str]) -> bytes:
    from openpyxl import Workbook

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = pgettext("sheet", "Cards")
    _write_table(sheet, table)
    for place, column in enumerate(COLUMNS.values(), start=1):
        _guide_entry(sheet, place, column, suits)
    _write_help(book.create_sheet(pgettext("sheet", "Help")))
    _write_examples(book.create_sheet(pgettext("sheet", "Examples")))
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _write_table(sheet: "Worksheet", table: Sequence[_Cells]) -> None:
    """Cards under their headings.

    All but the columns of plain numbers are formatted as text, empty cells too. Otherwise a
    spreadsheet may take a ladder typed as 1/4/9 for a date, and -1 2 3 for a formula.
    """
    from openpyxl.utils import get_column_letter

    as_text = set()
    for place, column in enumerate(COLUMNS.values(), start=1):
        dimensions = sheet.column_dimensions[get_column_letter(place)]
        dimensions.width = column.width
        if not (column.form and column.form.bounds):
            dimensions.number_format = "@"
            as_text.add(place)
    for number, row in enumerate(table, start=1):
        for place, value in enumerate(row, start=1):
            if isinstance(value, str):
                cell = sheet.cell(number, place, _ESCAPE.sub("_x005F_", value) or None)
                if value:  # openpyxl would take "=1+1" for a formula
                    cell.data_type, cell.number_format = "s", "@"
                    cell.quotePrefix = bool(FORMULA_START.match(value))
            else:
                cell = sheet.cell(number, place, value)
            if place in as_text:
                cell.number_format = "@"
    _mark_as_heading(sheet, 1)
    sheet.freeze_panes = "B2"


def _guide_entry(sheet: "Worksheet", place: int, column: Column, suits: Sequence[str]) -> None:
    """Give a column its bounds or its drop-down, and a skill's column a hint besides."""
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    letter = get_column_letter(place)
    check = DataValidation(allow_blank=True, sqref=f"{letter}2:{letter}{MAX_ROWS + 1}")
    if column.form and column.form.bounds:
        check.type, check.operator, check.error = "whole", "between", _(column.help)
        check.formula1, check.formula2 = map(str, column.form.bounds)
    elif words := _offered(column, suits):
        while len(",".join(words)) > _LONGEST_LIST:
            words.pop()
        check.type, check.formula1 = "list", f'"{",".join(words)}"'
    check.showErrorMessage = check.type == "whole" or column.key in _CLOSED_LISTS
    if column.key.startswith("skill_"):
        check.showInputMessage, check.prompt = True, _(column.help)
    if check.type or check.prompt:
        sheet.add_data_validation(check)


def _offered(column: Column, suits: Sequence[str]) -> list[str]:
    language = current_language()
    if column.key == "skill_per":
        counts = [Count(measure) for measure, term in COUNTS.items() if not term.of]
        groups = [Group("kind", "main"), Group("kind", "side")]
        groups += [Group("suit", suit) for suit in suits if suit.isalnum()]
        counts += [Count(Measure.PLATE, cards=group) for group in groups]
        return [count_text(count, language) for count in counts]
    forms = {
        "effect": [EFFECT],
        "target": [*TARGETS.values()],
        "skill_when": [MOMENT],
        "skill_limit": [LIMIT],
    }
    its_forms = [column.form] if column.form else forms.get(column.key, [])
    return [word for form in its_forms for word in form.words(language, suits)]


def _write_help(sheet: "Worksheet") -> None:
    from openpyxl.styles import Alignment

    for glossary in glossaries().values():
        sheet.append([glossary.title, glossary.advice, ""])
        _mark_as_heading(sheet, sheet.max_row)
        for each in glossary.words:
            sheet.append([each.word, each.help, each.allows or None])
        sheet.append([])
    for letter, width in ("A", 22), ("B", 80), ("C", 60):
        sheet.column_dimensions[letter].width = width
        for cell in sheet[letter]:
            cell.alignment = Alignment(wrap_text=True, vertical="top")


def _write_examples(sheet: "Worksheet") -> None:
    """Rows to copy, and below them what each card then says.

    The headings are in brackets, so that this is not read as a sheet of cards.
    """
    from openpyxl.styles import Font

    cards, lines = example_cards(), _lines(example_cards())
    _write_table(sheet, [[f"({column.heading})" for column in COLUMNS.values()], *lines])
    sheet.append([])
    advice = _("No game reads this sheet. Copy a card's rows to the first sheet to use it.")
    sheet.append([advice])
    sheet.cell(sheet.max_row, 1).font = Font(bold=True)
    for row in cards.rows:
        if row["kind"] != SKILL_ROW and (text := rule_text(cards.by_id[row["id"]], cards)):
            sheet.append([row["id"], text])


def _mark_as_heading(sheet: "Worksheet", row: int) -> None:
    from openpyxl.styles import Font, PatternFill

    for cell in sheet[row]:
        cell.font = Font(bold=True, color="FFFFFF")
        cell.fill = PatternFill("solid", start_color="7A2E12")
