"""What a spreadsheet's copied cells do to a draft."""

import csv
import io
import secrets
from collections.abc import Iterator, Sequence

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.text import plain, unix_lines
from asobiba.games.bbqp.cards import cells
from asobiba.games.bbqp.cards.columns import ROW_KINDS, SKILL_COLUMNS, SKILL_ROW
from asobiba.games.bbqp.cards.headings import Grid, columns_read
from asobiba.games.bbqp.cards.model import MAX_SKILLS
from asobiba.games.bbqp.cards.reading import LOCK_HEADINGS
from asobiba.games.bbqp.cards.rows import MAX_COLUMNS, MAX_ROWS
from asobiba.workshop.bbqp.draft_cells import (
    LOCKED,
    OWN,
    PLACE,
    ROWS,
    Cards,
    Cells,
    cell_name,
    own_names,
    row_and_column,
)


def pasted(text: str, cards: Cards, keys: Sequence[str], names: Sequence[str]) -> Cards:
    """The cells to write, by card. `keys` run down from the grid's cursor, and `names` across.

    Cells under a row of headings with an id go to the cards with those ids instead, wherever the
    cursor is. Either way, a row that finds no card makes a new one.
    """
    lines = _lines(text)
    places = _places(cards)
    if lines and "id" in (headings := _headings(lines)):
        rows = [dict(zip(headings, line, strict=False)) for line in lines[1:] if any(line)]
        return _by_id(rows, cards, places)
    if not names:
        raise InvalidSetup(_("Copy the row of headings too, or paste into the grid."))
    if any(any(line[len(names) :]) for line in lines):
        raise InvalidSetup(_("These cells do not fit. Paste them further to the left."))
    changes = {
        key: dict(zip(names, line, strict=False)) for key, line in zip(keys, lines, strict=False)
    }
    for line in filter(any, lines[len(keys) :]):
        changes[_new_key()] = {PLACE: next(places), **dict(zip(names, line, strict=False))}
    return changes


def _lines(text: str) -> list[list[str]]:
    text = unix_lines(text).removeprefix("\ufeff")
    try:
        lines = list(csv.reader(io.StringIO(text), delimiter="\t", strict=True))
    except csv.Error:  # Some spreadsheets leave a cell's own quotation marks as they are.
        lines = [line.split("\t") for line in text.removesuffix("\n").split("\n")]
    lines = [[cells.stripped(cell) for cell in line] or [""] for line in lines]
    if len(lines) > MAX_ROWS:
        raise InvalidSetup(_("A card file has at most {limit} rows.", limit=MAX_ROWS))
    if any(any(line[MAX_COLUMNS:]) for line in lines):
        raise InvalidSetup(_("A card table has at most {limit} columns.", limit=MAX_COLUMNS))
    return [line[:MAX_COLUMNS] for line in lines]


def _headings(lines: Sequence[list[str]]) -> list[str]:
    """The name of each column's cells, if the first line were headings. Empty for none."""
    read = columns_read(Grid(lines[0], list(enumerate(lines[1:]))))
    return [
        read[at].key
        if at in read
        else LOCKED
        if cells.spelling(heading) in LOCK_HEADINGS
        else heading and own
        for at, (heading, own) in enumerate(zip(lines[0], own_names(lines[0]), strict=True))
    ]


def _by_id(rows: Sequence[Cells], cards: Cards, places: Iterator[str]) -> Cards:
    keys = {plain(card.get("id", "")): key for key, card in cards.items()}
    changes: Cards = {}
    numbers: dict[str, int] = {}
    for row in rows:
        row.pop("", None)
        card_id = plain(row.get("id", ""))
        key = keys.setdefault(card_id, _new_key()) if card_id else _new_key()
        if cells.meaning(row.get("kind", ""), ROW_KINDS) == SKILL_ROW:
            number = numbers[key] = numbers.get(key, 1) + 1
            if number not in ROWS:
                raise InvalidSetup(_("A card has at most {limit} skills.", limit=MAX_SKILLS))
            own = (name for name in row if name in SKILL_COLUMNS or name.startswith(OWN))
            row = {cell_name(number, name): row[name] for name in own}
        elif key in changes:  # The same id twice is two cards, and a fault that the editor shows.
            key = keys[card_id] = _new_key()
        elif {"kind", "effect"} <= row.keys():  # Whole rows bring all of a card's skills.
            row = {name: "" for name in cards.get(key, ()) if row_and_column(name)[0] > 1} | row
        if key not in changes:
            changes[key] = {} if key in cards else {PLACE: next(places), "id": card_id}
        changes[key] |= row
    return changes


def _places(cards: Cards) -> Iterator[str]:
    last = int(max((float(card[PLACE]) for card in cards.values()), default=0))
    return map(str, range(last + 1, last + 1 + MAX_ROWS))


def _new_key() -> str:
    """No id has a plus sign, so it is no version's key."""
    return "+" + secrets.token_hex(6)
