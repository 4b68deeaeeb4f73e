"""Rows as a designer writes them to cards as they are played, with every fault on the way."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any, Literal

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import Language, _, ngettext
from asobiba.core.wording import quoted
from asobiba.games.bbqp.cards import cells
from asobiba.games.bbqp.cards.clauses import Groups
from asobiba.games.bbqp.cards.columns import COLUMNS, SKILL_ROW, Column
from asobiba.games.bbqp.cards.headings import Grid, column_meant, columns_read, slip_text
from asobiba.games.bbqp.cards.model import (
    Card,
    CardSet,
)
from asobiba.games.bbqp.cards.row_drafts import RowDraft, complete, record_row, usual_pits
from asobiba.games.bbqp.cards.skills import skill_cells, skill_forms
from asobiba.games.bbqp.cards.vocabulary import EFFECTS

MAX_OWN_COLUMNS = 100
"""The designer's own, which no game reads."""
MAX_COLUMNS = MAX_OWN_COLUMNS + len(COLUMNS) + 1
"""An export has all of those, all of ours, and `locked`."""
MAX_ROWS = 2_000
"""Skill rows, and cards with 0 copies, count towards this but not towards `MAX_CARDS`."""

MAX_FAULTS = 100
"""Checking stops at so many of one sheet's. Each may search for the word that was meant."""

Reading = Literal["read", "overlaps", "hidden", "incomplete", "not chosen"]
Tabs = tuple[tuple[str, Reading], ...]
"""Each of a workbook's sheets that holds cards: its name, and whether it was read."""


@dataclass(frozen=True)
class Fault:
    row: int | None
    """As a spreadsheet numbers it; in a list of rows, the first is 1."""
    column: str | None
    """Its heading, as the table spells it."""
    message: str
    sheet: str | None = None
    """Its sheet's name, in a workbook with cards on several."""

    def __str__(self) -> str:
        if self.sheet is not None:
            within = replace(self, sheet=None)
            return _("Sheet {sheet}: {fault}", sheet=quoted(self.sheet), fault=within)
        if self.row is None:
            return self.message
        if self.column is None:
            return _("Row {row}: {message}", row=self.row, message=self.message)
        return _("Row {row}, column {column}: {message}", **vars(self))


class InvalidCards(InvalidSetup):
    """A card table with faults. The message lists them all, and `faults` has them as data."""

    def __init__(self, faults: Iterable[Fault], name: str | None = None, tabs: Tabs = ()) -> None:
        self.faults, self.tabs = tuple(faults), tabs
        super().__init__(self.faults, name)
        count, name = len(self.faults), name or _("The card set")
        heading = ngettext("{name} has {n} fault:", "{name} has {n} faults:", count, name=name)
        self._message = "\n  ".join([heading, *map(str, self.faults)])

    def __str__(self) -> str:
        return self._message


class _TooManyFaults(Exception):
    pass


def from_rows(rows: object) -> CardSet:
    """Check a list of rows, each a mapping from column to cell, or raise `InvalidCards`."""
    if not isinstance(rows, list | tuple):
        raise InvalidCards([Fault(None, None, _("Cards are given as a list of rows."))])
    if len(rows) > MAX_ROWS:
        raise InvalidCards([_too_many_rows(None)])
    misshapen = [
        Fault(number, None, _("A row is an object from column name to cell text."))
        for number, row in enumerate(rows, start=1)
        if not isinstance(row, Mapping) or not all(isinstance(key, str) for key in row)
    ]
    if misshapen:
        raise InvalidCards(misshapen)
    if all(isinstance(cell, str) for row in rows for cell in row.values()):
        return _from_text(tuple(tuple(row.items()) for row in rows))
    return _from_mappings(rows)


@lru_cache(maxsize=16)
def _from_text(rows: tuple[tuple[tuple[str, str], ...], ...]) -> CardSet:
    """A stored set is read for each page, table and replay that uses it."""
    return _from_mappings([dict(row) for row in rows])


def _from_mappings(rows: Sequence[Mapping[str, object]]) -> CardSet:
    headings = list(dict.fromkeys(key for row in rows for key in row)) or list(COLUMNS)
    if len(headings) > MAX_COLUMNS:  # before each row is given a cell for each
        raise InvalidCards([Fault(None, None, too_many_columns())])
    lines = ([row.get(heading) for heading in headings] for row in rows)
    return from_grids([Grid(headings, list(enumerate(lines, start=1)))])


def from_grids(grids: Sequence[Grid], name: str | None = None, tabs: Tabs = ()) -> CardSet:
    """The cards of all `grids`, or `InvalidCards`. Rows with nothing in them are passed over."""
    found: list[list[Fault]] = [[] for _grid in grids]
    drafts: list[RowDraft] = []
    last = []
    try:
        for grid, faults in zip(grids, found, strict=True):
            drafts += _drafts(grid, faults, room=MAX_ROWS - len(drafts))
        complete(drafts)
    except _TooManyFaults:
        last.append(Fault(None, None, _("There are more faults. Mend these to see them.")))
    if any(found):
        ordered = (
            replace(fault, sheet=grid.sheet)
            for grid, faults in zip(grids, found, strict=True)
            for fault in sorted(faults, key=lambda fault: fault.row or 0)
        )
        raise InvalidCards([*ordered, *last], name, tabs)
    cards = tuple(card for draft in drafts for card in draft.cards())
    return CardSet(cards, tuple(record_row(draft.values, draft.skill_cells) for draft in drafts))


def to_rows(cards: CardSet) -> list[dict[str, str]]:
    """The rows as a record holds them. A set that was made in code is written from its cards."""
    if cards.rows:
        return [dict(row) for row in cards.rows]
    copies = Counter(card.row_id for card in cards.cards)
    firsts: dict[str, Card] = {}
    for card in cards.cards:
        firsts.setdefault(card.row_id, card)
    return [row for key, card in firsts.items() for row in _rows_of(card, copies[key])]


def translated(cards: CardSet, language: Language) -> list[dict[str, str]]:
    """The rows with the words of `language`, in every cell that would read back the same."""
    rows = to_rows(cards)
    groups = Groups.in_rows(rows)
    for row in rows:
        forms = {key: column.form for key, column in COLUMNS.items() if column.form}
        if "effect" in row:
            forms |= skill_forms(EFFECTS[row["effect"]], groups, has_per=True)
        for key, text in row.items():
            form = forms[key]
            with suppress(cells.BadCell):  # A tag may be called メイン.
                written = cells.text_of(form.write(value := form.read(text), language))
                row[key] = written if form.read(written) == value else text
    return rows


def revised(original: CardSet, cards: Iterable[Card]) -> CardSet:
    """The set with these in place of its cards of the same ids, and of all their copies.

    Each keeps its number of skills. The rows stay as they were written, but for what has changed.
    """
    new = {card.row_id: card for card in cards}
    skills = {key: iter(card.skills) for key, card in new.items()}
    rows = []
    for row in to_rows(original):
        if card := new.get(row["id"]):
            skill = skill_cells(next(skills[row["id"]]), row) if "effect" in row else {}
            if row["kind"] == SKILL_ROW:
                row = record_row({"id": row["id"], "kind": SKILL_ROW}, skill)
            else:
                copies = {"copies": row["copies"]} if "copies" in row else {}
                row = record_row(_values(card, filled=row) | copies, skill)
        rows.append(row)
    return from_rows(rows)


def _rows_of(card: Card, copies: int) -> Iterator[dict[str, str]]:
    first, *others = [skill_cells(skill) for skill in card.skills] or [{}]
    yield record_row(_values(card) | ({"copies": copies} if copies > 1 else {}), first)
    for skill in others:
        yield record_row({"id": card.row_id, "kind": SKILL_ROW}, skill)


def _values(card: Card, filled: Collection[str] = ()) -> dict[str, Any]:
    """A card's default values are left out, but for those in cells that the designer `filled`."""
    usual = vars(Card("", card.kind)) | {"kind": None, "pits": usual_pits(vars(card))}
    values = vars(card) | {"id": card.row_id}
    return {key: value for key, value in values.items() if key in filled or value != usual[key]}


def check_own_columns(count: int) -> None:
    if count > MAX_OWN_COLUMNS:
        raise InvalidSetup(too_many_columns())


def _too_many_rows(row: int | None) -> Fault:
    return Fault(row, None, _("A card file has at most {limit} rows.", limit=MAX_ROWS))


def too_many_columns() -> str:
    return _("A card set has at most {limit} columns of your own.", limit=MAX_OWN_COLUMNS)


def _drafts(grid: Grid, faults: list[Fault], room: int) -> list[RowDraft]:
    if not (places := _places(grid, faults)):
        return []

    def refuse(number: int, key: str, message: str) -> None:
        if len(faults) >= MAX_FAULTS:
            raise _TooManyFaults
        heading = _printable(cells.stripped(grid.headings[places[key]])) if key in places else key
        faults.append(Fault(number, heading, message))

    drafts: list[RowDraft] = []
    for number, line in grid.lines:
        draft = RowDraft(grid, number, partial(refuse, number))
        texts = {key: line[at] for key, at in places.items() if at < len(line)}
        if all(_is_blank(COLUMNS[key], cell) for key, cell in texts.items()):
            continue
        if len(drafts) == room:
            faults.append(_too_many_rows(number))
            break
        if any(str(cell).strip() for cell in line[len(grid.headings) :]):
            message = _("It has more cells than headings. Put quotes round text with a comma.")
            faults.append(Fault(number, None, message))
        draft.read(texts)
        drafts.append(draft)
    if room and not drafts:
        faults.append(Fault(None, None, _("There are no cards in it.")))
    return drafts


def _is_blank(column: Column, cell: object) -> bool:
    if column.form and not column.basic:
        return True  # A total under `copies` is no card.
    with suppress(cells.BadCell):
        text = cells.text_of(cell)
        # A spreadsheet's unticked boxes run on below its last card.
        return cells.says_nothing(text) if column.form == cells.TICK else not text
    return False


def _places(grid: Grid, faults: list[Fault]) -> dict[str, int]:
    """Where each column is; nothing, if there are too few or too many to read the rows."""

    def refuse(heading: str | None, message: str) -> None:
        faults.append(Fault(grid.heading_row, heading and _printable(heading), message))

    named = {at: text for at, text in enumerate(map(cells.stripped, grid.headings)) if text}
    if len(named) > MAX_COLUMNS:
        refuse(None, too_many_columns())
        return {}
    places: dict[str, int] = {}
    for at, column in columns_read(grid).items():
        if places.setdefault(column.key, at) != at:
            refuse(named[at], _("The column {column} appears twice.", column=column.key))
    for at, heading in named.items():
        if meant := column_meant(heading, grid, places):
            refuse(heading, slip_text(heading, meant))
            # Read as meant, so that its cells' faults are listed too, and no false ones.
            places.setdefault(meant.key, at)
    missing = [key for key in ("id", "kind") if key not in places]
    for key in missing:
        refuse(None, _("The column {column} is missing.", column=key))
    return {} if missing else places


def _printable(heading: str) -> str:
    return heading if heading.isprintable() and len(heading) <= 40 else quoted(heading)
