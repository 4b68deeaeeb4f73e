"""Card sets from CSV, TSV and xlsx files, as people save them."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from asobiba.core.errors import InvalidSetup
from asobiba.core.files import MEGABYTE, AnyPath, check_size, read_file
from asobiba.core.language import _
from asobiba.core.text import FORMULA_START, decode, plain
from asobiba.games.bbqp.cards import cells
from asobiba.games.bbqp.cards.columns import column_named
from asobiba.games.bbqp.cards.faults import Fault, InvalidCards
from asobiba.games.bbqp.cards.model import CardSet
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.games.bbqp.cards.table import MAX_COLUMNS, Line, from_table

MAX_BYTES = 2 * MEGABYTE

_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED_EXCEL = b"\xd0\xcf\x11\xe0"
_DELIMITERS = ",\t;"
_ROWS_ABOVE_HEADINGS = 50
_MAX_FILLED_ROWS = 10_000
_LAST_LINE = "\0"
_LOCK_HEADINGS = ("locked", "lock", "固定", "ロック")


class _Found(NamedTuple):
    """A table that begins at its row of headings."""

    columns: int
    row: int
    headings: list[str]
    below: Iterator[Line]


def load_cards(path: AnyPath) -> CardSet:
    """Read a BBQP card set from a CSV, TSV or xlsx file, or raise `InvalidSetup`."""
    return read_cards(read_file(path, MAX_BYTES), str(path))


def read_cards(data: bytes, name: str) -> CardSet:
    """Read a file's bytes. They show its format; `name` is only for messages."""
    table = _table_in(data, name)
    return from_table(table.headings, _card_lines(table, name), table.row, name)


def load_sheet(path: AnyPath) -> Sheet:
    return read_sheet(read_file(path, MAX_BYTES), str(path))


def read_sheet(data: bytes, name: str) -> Sheet:
    """As `read_cards`, with the other columns. In `locked`, any mark but a no locks a card."""
    table = _table_in(data, name)
    lines = list(_card_lines(table, name))
    cards = from_table(table.headings, lines, table.row, name)
    id_at = list(map(column_named, table.headings)).index("id")
    rows = {plain(cells.text_of(row[id_at])): row for _number, row in lines if id_at < len(row)}
    locked: set[str] = set()
    own_columns = []
    for at, heading in enumerate(map(cells.stripped, table.headings)):
        if not heading or column_named(heading):
            continue
        column = {card: cells.kept(rows[card][at]) for card in cards.by_id if at < len(rows[card])}
        if cells.spelling(heading) in _LOCK_HEADINGS:
            locked |= {card for card, mark in column.items() if not cells.says_nothing(str(mark))}
        else:
            own_columns.append((str(cells.kept(heading)), column))
    return Sheet(cards, frozenset(locked), tuple(own_columns))


def _table_in(data: bytes, name: str) -> _Found:
    check_size(data, name, MAX_BYTES)
    table = _in_workbook(data, name) if data.startswith(_ZIP) else _in_text(data, name)
    if table is None:
        message = _("No row has the headings of a card table, such as id, kind, name_ja, name_en.")
        raise InvalidCards([Fault(None, None, message)], name)
    return table


def _in_workbook(data: bytes, name: str) -> _Found | None:
    from asobiba.games.bbqp.cards.workbook import sheets  # openpyxl is slow to import.

    return next(filter(None, map(_find_table, sheets(data, name))), None)


def _in_text(data: bytes, name: str) -> _Found | None:
    if data.startswith(_OLD_OR_LOCKED_EXCEL):
        raise InvalidSetup(
            _(
                "{name} is an old .xls file, or has a password. Save it as plain .xlsx or CSV.",
                name=name,
            )
        )
    text = decode(data, name)
    tables, refusals = [], []
    for delimiter in _DELIMITERS:
        try:
            tables.append(_find_table(_text_lines(text, delimiter, name)))
        except InvalidCards as refusal:  # Quotes that are wrong for one delimiter suit another.
            refusals.append(refusal)
    if refusals and not any(tables):
        raise refusals[0]
    return max(filter(None, tables), key=lambda table: table.columns, default=None)


def _text_lines(text: str, delimiter: str, name: str) -> Iterator[Line]:
    # An open quote swallows the rest of the file, and so also this one line added to its end.
    lines = chain(io.StringIO(text + "\n"), [_LAST_LINE])
    number = 0
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            if row == [_LAST_LINE]:
                return
            if row and row[-1].endswith(_LAST_LINE):
                break
            number += 1
            if any(row):
                yield number, [_unescaped(cell) for cell in row]
    except csv.Error:
        pass  # A cell past the csv module's own limit.
    message = _("A quotation mark is never closed, or a cell is far too long.")
    raise InvalidCards([Fault(number + 1, None, message)], name)


def _unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA_START.match(cell) else cell


def _find_table(lines: Iterable[Line]) -> _Found | None:
    """The table under the first row that has the most headings, if any row has two."""
    lines = iter(lines)
    top: list[Line] = []
    for line in islice(lines, _ROWS_ABOVE_HEADINGS):
        top.append(line)
        if {"id", "kind"} <= _columns_in(line[1]):
            break
    counts = [len(_columns_in(row)) for _number, row in top]
    if max(counts, default=0) < 2:
        return None
    place = counts.index(max(counts))
    number, row = top[place]
    headings = [cell if isinstance(cell, str) else "" for cell in row]
    return _Found(counts[place], number, headings, chain(top[place + 1 :], lines))


def _columns_in(row: Sequence[object]) -> set[str]:
    texts = (cell for cell in row[:MAX_COLUMNS] if cell and isinstance(cell, str))
    return set(filter(None, map(column_named, texts)))


def _card_lines(table: _Found, name: str) -> Iterator[Line]:
    """The rows under the headings, but for the headings repeated and `# comments`."""
    headings = list(filter(None, table.headings))
    for count, (number, row) in enumerate(table.below):
        if count == _MAX_FILLED_ROWS:
            message = _("A card file has at most {limit} rows.", limit=_MAX_FILLED_ROWS)
            raise InvalidCards([Fault(number, None, message)], name)
        filled = [cell for cell in row if cell not in (None, "")]
        is_comment = len(filled) == 1 and str(filled[0]).startswith("#")
        if not is_comment and filled != headings:
            yield number, row
