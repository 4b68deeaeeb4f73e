"""Card sets as files for a designer to edit, with headings and words in the current language."""

from collections.abc import Collection
from pathlib import Path

from asobiba.core.errors import InvalidSetup
from asobiba.core.files import AnyPath, write_file
from asobiba.core.language import _, current_language
from asobiba.core.wording import quoted
from asobiba.games.bbqp.cards.cells import combo_text
from asobiba.games.bbqp.cards.columns import COLUMNS, NUMBER_COLUMNS
from asobiba.games.bbqp.cards.model import Card, CardSet, Effect
from asobiba.games.bbqp.cards.rows import to_rows
from asobiba.games.bbqp.cards.words import EFFECTS, KINDS, suit_word
from asobiba.render.bbqp.card_text import area_name
from asobiba.render.spreadsheets import separated_values

EXTENSIONS = ("csv", "tsv", "xlsx")


def export_cards(cards: CardSet, path: AnyPath, locked: Collection[str] = ()) -> None:
    """Write `cards` in the format that the file's name ends with."""
    write_file(path, export_bytes(cards, extension_of(path), locked))


def extension_of(path: AnyPath) -> str:
    return Path(path).suffix.lower().removeprefix(".")


def export_bytes(cards: CardSet, extension: str, locked: Collection[str] = ()) -> bytes:
    """If any ids are `locked`, a last column marks them, as tuning reads it."""
    if extension not in EXTENSIONS:
        raise InvalidSetup(
            _(
                "A card file's name ends in .csv, .tsv or .xlsx, not {ending}.",
                ending=quoted(extension),
            )
        )
    table = _table(cards, locked)
    if extension == "xlsx":
        from asobiba.render.bbqp.card_workbook import workbook_bytes  # openpyxl is slow to import.

        return workbook_bytes(table, cards.suits)
    return separated_values(table, "," if extension == "csv" else "\t")


def _table(cards: CardSet, locked: Collection[str]) -> list[list[str | int]]:
    japanese = current_language() == "ja"
    table: list[list[str | int]] = [list(COLUMNS.values() if japanese else COLUMNS)]
    for card, row in zip(cards.cards, to_rows(cards), strict=True):
        texts = row | _japanese_words(card) if japanese else row
        numbers = {column: int(row[column]) for column in NUMBER_COLUMNS if column in row}
        table.append([numbers.get(column, texts.get(column, "")) for column in COLUMNS])
    if locked:
        heading, mark = ("固定", "○") if japanese else ("locked", "yes")
        table[0].append(heading)
        for card, cells in zip(cards.cards, table[1:], strict=True):
            cells.append(mark if card.id in locked else "")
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
