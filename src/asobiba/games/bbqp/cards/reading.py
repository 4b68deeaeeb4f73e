"""Card sets from text files and workbooks, as people save them."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from asobiba.core.errors import InvalidSetup
from asobiba.core.files import MEGABYTE, check_size
from asobiba.core.language import _
from asobiba.core.text import FORMULA_START, decode, plain
from asobiba.core.wording import few, quoted
from asobiba.games.bbqp.cards import cells
from asobiba.games.bbqp.cards.columns import ROW_KINDS, SKILL_ROW, Column
from asobiba.games.bbqp.cards.headings import Grid, Line, column_named, columns_read
from asobiba.games.bbqp.cards.model import CardSet, Kind
from asobiba.games.bbqp.cards.rows import (
    MAX_COLUMNS,
    Fault,
    InvalidCards,
    Reading,
    Tabs,
    check_own_columns,
    from_grids,
)
from asobiba.games.bbqp.cards.sheet import Sheet, row_keys
from asobiba.games.bbqp.cards.workbook import Place, Worksheet, is_workbook, worksheets

MAX_BYTES = 2 * MEGABYTE

DELIMITERS = ",\t;"
ROWS_ABOVE_HEADINGS = 50
_MAX_FILLED_ROWS = 10_000
_LAST_LINE = "\0"
LOCK_HEADINGS = ("locked", "lock", "固定", "ロック")


class _Found(NamedTuple):
    """A table that begins at its row of headings."""

    columns: int
    row: int
    headings: list[str]
    below: Iterator[Line]


def read_sheet(data: bytes, name: str, sheet: str | None = None) -> Sheet:
    """A file's set, with its `tabs` and `notes`. The bytes show the format; `name` is for messages.

    `sheet` is as for `load_cards`.
    """
    check_size(len(data), name, MAX_BYTES)
    tabs: Tabs = ()
    if is_workbook(data):
        encoding = None
        grids, tabs = _in_workbook(worksheets(data, name), name, sheet)
    elif sheet:
        raise InvalidSetup(_("{name} is not a workbook, so it has no sheets.", name=name))
    else:
        text, encoding = decode(data, name)
        grids = [_in_text(text, name)]
    cards = from_grids(grids, name, tabs)
    locked, own = _beside(grids, cards)
    check_own_columns(len(own))
    return Sheet(cards, locked, own, tabs, encoding)


def images_by_table(data: bytes, name: str) -> list[list[str]]:
    """The `image` cells of each table of cards in a file, whether or not the table has faults."""
    check_size(len(data), name, MAX_BYTES)
    if is_workbook(data):
        grids = [grid for sheet in worksheets(data, name) if (grid := _sheet_grid(sheet, name))]
    else:
        grids = [_in_text(decode(data, name).text, name)]
    return [
        [path for _number, row in grid.lines if (path := _cell(grid.headings, row, "image"))]
        for grid in grids
    ]


def _beside(
    grids: Sequence[Grid], cards: CardSet
) -> tuple[frozenset[str], tuple[tuple[str, dict[str, str | float]], ...]]:
    """The locked cards, and the designer's own columns. Any mark but a no locks a card."""
    locked: set[str] = set()
    own: dict[tuple[str, int], dict[str, str | float]] = {}
    keys = iter(row_keys(cards.rows))
    for grid in grids:
        rows = {next(keys): row for _card, row in _with_ids(grid)}
        ours = columns_read(grid)
        seen: Counter[str] = Counter()
        for at, heading in enumerate(str(cells.kept(text)) for text in grid.headings):
            if not heading or at in ours:
                continue
            column = {card: cells.kept(row[at]) for card, row in rows.items() if at < len(row)}
            if cells.spelling(heading) in LOCK_HEADINGS:
                marked = (key for key in column if not cells.says_nothing(str(column[key])))
                locked |= {key.partition("#")[0] for key in marked}
            else:
                seen[heading] += 1
                own.setdefault((heading, seen[heading]), {}).update(column)
    return frozenset(locked), tuple((heading, column) for (heading, _nth), column in own.items())


def _with_ids(grid: Grid) -> Iterator[tuple[str, Sequence[object]]]:
    for _number, row in grid.lines:
        if card := plain(_cell(grid.headings, row, "id")):
            yield card, row


def _cell(headings: Sequence[str], row: Sequence[object], key: str) -> str:
    return next((str(cells.kept(cell)) for it, cell in _ours(headings, row) if it.key == key), "")


def _ours(headings: Sequence[str], row: Sequence[object]) -> Iterator[tuple[Column, object]]:
    pairs = zip(headings, row, strict=False)
    return ((column, cell) for heading, cell in pairs if (column := column_named(heading)))


def _is_skill_row(headings: Sequence[str], row: Sequence[object]) -> bool:
    return cells.meaning(_cell(headings, row, "kind"), ROW_KINDS) == SKILL_ROW


def _in_workbook(
    sheets: Sequence[Worksheet], name: str, choice: str | None
) -> tuple[list[Grid], Tabs]:
    """The sheets to read as one set, and what became of each sheet that holds cards."""
    grids = {sheet.name: grid for sheet in sheets if (grid := _sheet_grid(sheet, name))}
    hidden = {sheet.name for sheet in sheets if sheet.hidden}
    if not grids or (not choice and grids.keys() <= hidden):
        raise _no_table(name, is_empty=not any(sheet.lines for sheet in sheets))
    chosen = _chosen(choice, list(grids), name) if choice else None
    tabs: dict[str, Reading] = {}
    taken: set[str] = set()
    for tab, grid in grids.items():
        ids = {card for card, row in _with_ids(grid) if not _is_skill_row(grid.headings, row)}
        if chosen is not None and tab in chosen:
            tabs[tab] = "read"
        elif not any(_holds_a_card(grid.headings, row) for _number, row in grid.lines):
            continue
        elif chosen is not None:
            tabs[tab] = "not chosen"
        elif tab in hidden:
            tabs[tab] = "hidden"
        elif not {"id", "kind"} <= _columns_in(grid.headings):
            tabs[tab] = "incomplete"
        elif taken.isdisjoint(ids):
            tabs[tab] = "read"
            taken.update(ids)
        else:
            tabs[tab] = "overlaps"
    if "read" not in tabs.values():  # Its faults will say what it lacks.
        tabs[next(tab for tab in grids if tab not in hidden)] = "read"
    read = [tab for tab, reading in tabs.items() if reading == "read"]
    named = [grids[tab]._replace(sheet=tab if len(tabs) > 1 else None) for tab in read]
    return named, tuple(tabs.items())


def _chosen(choice: str, tabs: Sequence[str], name: str) -> set[str]:
    """A slash can join names, because no spreadsheet allows one within a name."""
    spelt = {cells.spelling(tab): tab for tab in reversed(tabs)}
    chosen = set()
    for word in [choice] if choice in tabs else choice.split("/"):
        if (tab := word if word in tabs else spelt.get(cells.spelling(word))) is None:
            raise InvalidSetup(
                _(
                    "{name} has no sheet of cards called {sheet}. It has {sheets}.",
                    name=name,
                    sheet=quoted(word),
                    sheets=few(list(map(quoted, tabs)), 20),
                )
            )
        chosen.add(tab)
    return chosen


def _sheet_grid(sheet: Worksheet, name: str) -> Grid | None:
    if (table := _find_table(sheet.lines)) is None:
        return None
    headings = table.headings
    lines = [(n, _unmerged(headings, row, n, sheet.merged)) for n, row in _card_lines(table, name)]
    if "kind" not in _columns_in(headings) and (kind := _kind_named(sheet.name, headings)):
        lines = [(n, [kind if _holds_a_card(headings, row) else "", *row]) for n, row in lines]
        headings = ["kind", *headings]
    return Grid(headings, lines, table.row)


def _kind_named(tab: str, headings: Sequence[str]) -> str | None:
    """A sheet called Mains need not say so on every row.

    One called Pitmasters or Skills may be a list of ideas, unless it has a `skill_` column.
    """
    kind = cells.meaning(cells.spelling(tab).removesuffix("s"), ROW_KINDS)
    has_skills = any(
        it.key.startswith("skill_") for it in filter(None, map(column_named, headings))
    )
    if kind is None or (kind in (Kind.PITMASTER, SKILL_ROW) and not has_skills):
        return None
    return ROW_KINDS[kind].en


def _unmerged(
    headings: Sequence[str], row: Sequence[object], number: int, merged: Mapping[Place, object]
) -> Sequence[object]:
    """A merged cell counts for each row that it runs over and that can use it."""
    if not merged or not _holds_a_card(headings, row):
        return row
    whole = [merged.get((number - 1, at), cell) for at, cell in enumerate(row)]
    if _is_skill_row(headings, whole):
        for at, column in enumerate(map(column_named, headings[: len(row)])):
            if column and SKILL_ROW not in column.kinds:
                whole[at] = row[at]
    return whole


def _holds_a_card(headings: Sequence[str], row: Sequence[object]) -> bool:
    """False for a spare row that a merge runs over, and for the lower half of a tall card."""
    return any(
        cell and column.basic and not cells.says_nothing(str(cell))
        for column, cell in _ours(headings, row)
    )


def _no_table(name: str, is_empty: bool) -> InvalidSetup:
    message = _("No row has the headings of a card table, such as id, kind, name_ja, name_en.")
    return InvalidCards([Fault(None, None, _("The file is empty.") if is_empty else message)], name)


def _in_text(text: str, name: str) -> Grid:
    tables, refusals = [], []
    for delimiter in DELIMITERS:
        try:
            tables.append(_find_table(_text_lines(text, delimiter, name)))
        except InvalidCards as refusal:  # Quotes that are wrong for one delimiter suit another.
            refusals.append(refusal)
    if not any(tables):
        raise refusals[0] if refusals else _no_table(name, not text.strip(" \n" + DELIMITERS))
    table = max(filter(None, tables), key=lambda table: table.columns)
    return Grid(table.headings, list(_card_lines(table, name)), table.row)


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
                yield number, [unescaped(cell) for cell in row]
    except csv.Error:
        pass  # A cell past the csv module's own limit.
    message = _("A quotation mark is never closed, or a cell is far too long.")
    raise InvalidCards([Fault(number + 1, None, message)], name)


def unescaped(cell: str) -> str:
    """Without the apostrophe that keeps an exported text from being a formula."""
    return cell[1:] if cell.startswith("'") and FORMULA_START.match(cell) else cell


def _find_table(lines: Iterable[Line]) -> _Found | None:
    """The table under the first row that has the most headings, if any row has two."""
    lines = iter(lines)
    top: list[Line] = []
    for line in islice(lines, ROWS_ABOVE_HEADINGS):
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
    return {column.key for column in map(column_named, texts) if column and column.basic}


def _card_lines(table: _Found, name: str) -> Iterator[Line]:
    headings = list(filter(None, table.headings))
    for count, (number, row) in enumerate(table.below):
        if count == _MAX_FILLED_ROWS:
            message = _("A card file has at most {limit} rows.", limit=_MAX_FILLED_ROWS)
            raise InvalidCards([Fault(number, None, message)], name)
        if not is_aside(row, headings):
            yield number, row


def is_aside(row: Sequence[object], headings: list[str]) -> bool:
    """Whether a row is a `# comment`, or the headings, less the empty ones, repeated."""
    filled = [cell for cell in row if cell not in (None, "")]
    is_comment = len(filled) == 1 and str(filled[0]).startswith("#")
    return is_comment or filled == headings
