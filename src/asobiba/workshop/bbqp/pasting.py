"""What a spreadsheet's copied cells do to a draft."""

import csv
import io
import secrets
from collections.abc import Iterator, Sequence
from itertools import islice

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.text import plain, unix_lines
from asobiba.games.bbqp.cards import cells
from asobiba.games.bbqp.cards.columns import ROW_KINDS, SKILL_COLUMNS, SKILL_ROW
from asobiba.games.bbqp.cards.headings import (
    Grid,
    column_misspelt,
    column_named,
    columns_read,
    slip_text,
)
from asobiba.games.bbqp.cards.model import MAX_SKILLS
from asobiba.games.bbqp.cards.reading import (
    DELIMITERS,
    LOCK_HEADINGS,
    ROWS_ABOVE_HEADINGS,
    is_aside,
    unescaped,
)
from asobiba.games.bbqp.cards.rows import MAX_COLUMNS, MAX_ROWS, too_many_columns
from asobiba.workshop.bbqp.draft_cells import (
    LOCKED,
    LONGEST_CELL,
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
    text, places = unix_lines(text).removeprefix("\ufeff"), _places(cards)
    for delimiter in sorted(DELIMITERS):  # the tab, and then what a text editor may have
        if (rows := _rows_under_headings(_lines(text, delimiter))) is not None:
            return _by_id(rows, cards, places)
    lines = _checked(_lines(text, "\t"))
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


def _lines(text: str, delimiter: str) -> list[list[str]]:
    try:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
        lines = list(islice(reader, ROWS_ABOVE_HEADINGS + MAX_ROWS + 1))  # enough to be too many
    except csv.Error:  # Some spreadsheets leave a cell's own quotation marks as they are.
        lines = [line.split(delimiter) for line in text.removesuffix("\n").split("\n")]
    return [line or [""] for line in lines]


def _checked(lines: Sequence[list[str]]) -> list[list[str]]:
    if len(lines) > MAX_ROWS:
        raise InvalidSetup(_("A card file has at most {limit} rows.", limit=MAX_ROWS))
    if any("".join(line[MAX_COLUMNS:]).strip() for line in lines):
        raise InvalidSetup(too_many_columns())
    if any(len(cell) > LONGEST_CELL for line in lines for cell in line):
        raise InvalidSetup(_("A cell holds at most {limit} characters.", limit=f"{LONGEST_CELL:,}"))
    return [[unescaped(cells.stripped(cell)) for cell in line[:MAX_COLUMNS]] for line in lines]


def _rows_under_headings(lines: Sequence[list[str]]) -> list[Cells] | None:
    """None if there are no headings. Below a title, a cell that says ID is not enough to tell."""
    for above, line in enumerate(lines[:ROWS_ABOVE_HEADINGS]):
        ours = {column.key for column in map(column_named, line[:MAX_COLUMNS]) if column}
        if "id" in ours and (len(ours) > 1 or not above):
            headings, *below = _checked(lines[above:])
            filled = list(filter(None, headings))
            below = [row for row in below if any(row) and not is_aside(row, filled)]
            headings = [str(cells.kept(heading)) for heading in headings]
            names = _cell_names(Grid(headings, list(enumerate(below))))
            return [dict(zip(names, row, strict=False)) for row in below]
    return None


def _cell_names(grid: Grid) -> list[str]:
    """The name of each column's cells. Empty for one with no heading."""
    read, names = columns_read(grid), []
    own = own_names(heading for at, heading in enumerate(grid.headings) if at not in read)
    for at, heading in enumerate(grid.headings):
        name = read[at].key if at in read else next(own)
        if name in names:
            raise InvalidSetup(_("The column {column} appears twice.", column=name))
        if meant := column_misspelt(heading):
            raise InvalidSetup(slip_text(heading, meant))
        names.append(LOCKED if cells.spelling(heading) in LOCK_HEADINGS else heading and name)
    return names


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
