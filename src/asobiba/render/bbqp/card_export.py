"""Card sets as files for a designer to edit, with headings and words in the current language."""

from pathlib import Path

from asobiba.core.errors import InvalidSetup
from asobiba.core.files import AnyPath
from asobiba.core.language import _, current_language
from asobiba.core.wording import quoted
from asobiba.games.bbqp.cards.cells import combo_text
from asobiba.games.bbqp.cards.columns import COLUMNS, NUMBER_COLUMNS
from asobiba.games.bbqp.cards.model import Card, Effect
from asobiba.games.bbqp.cards.rows import to_rows
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.games.bbqp.cards.words import EFFECTS, KINDS, suit_word
from asobiba.render.bbqp.card_text import area_name
from asobiba.render.spreadsheets import separated_values

EXTENSIONS = ("csv", "tsv", "xlsx")


def extension_of(path: AnyPath) -> str:
    return Path(path).suffix.lower().removeprefix(".")


def export_bytes(sheet: Sheet, extension: str) -> bytes:
    if extension not in EXTENSIONS:
        raise InvalidSetup(
            _(
                "A card file's name ends in .csv, .tsv or .xlsx, not {ending}.",
                ending=quoted(extension),
            )
        )
    table = _table(sheet)
    if extension == "xlsx":
        from asobiba.render.bbqp.card_workbook import workbook_bytes  # openpyxl is slow to import.

        return workbook_bytes(table, sheet.cards.suits)
    return separated_values(table, "," if extension == "csv" else "\t")


def _table(sheet: Sheet) -> list[list[str | float]]:
    japanese = current_language() == "ja"
    table: list[list[str | float]] = [list(COLUMNS.values() if japanese else COLUMNS)]
    for card, row in zip(sheet.cards.cards, to_rows(sheet.cards), strict=True):
        texts = row | _japanese_words(card) if japanese else row
        numbers = {column: int(row[column]) for column in NUMBER_COLUMNS if column in row}
        table.append([numbers.get(column, texts.get(column, "")) for column in COLUMNS])
    beside = list(sheet.own_columns)
    if sheet.locked:
        heading, mark = ("固定", "○") if japanese else ("locked", "yes")
        beside.append((heading, dict.fromkeys(sheet.locked, mark)))
    for heading, column in beside:
        table[0].append(heading)
        for card, cells in zip(sheet.cards.cards, table[1:], strict=True):
            cells.append(column.get(card.id, ""))
    return table


def _japanese_words(card: Card) -> dict[str, str]:
    is_area = card.effect == Effect.DIE_BONUS
    return {
        "kind": KINDS[card.kind].ja,
        "suit": suit_word(card.suit),
        "grill": "○" if card.grill else "",
        "combo": combo_text((suit_word(suit), bonus) for suit, bonus in card.combo),
        "effect": "" if card.effect is None else EFFECTS[card.effect].ja,
        "target": area_name(card.target) if is_area else suit_word(card.target),
    }
