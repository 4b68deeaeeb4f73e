"""Rows as a designer writes them to cards as they are played, with every fault on the way."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _, ngettext
from asobiba.core.wording import did_you_mean, listed, quoted
from asobiba.games.bbqp.cards import cells
from asobiba.games.bbqp.cards.columns import COLUMNS, Column, column_meant, column_named
from asobiba.games.bbqp.cards.model import MAX_CARDS, MAX_SUITS, Card, CardSet, ItemEffect
from asobiba.games.bbqp.cards.words import KINDS

MAX_COLUMNS = 100

Line = tuple[int, Sequence[object]]
"""A row's number and its cells."""
Reading = Literal["read", "overlaps", "hidden", "incomplete", "not chosen"]
Tabs = tuple[tuple[str, Reading], ...]
"""Each of a workbook's sheets that holds cards: its name, and whether it was read."""


class Grid(NamedTuple):
    """Rows of cells under their headings."""

    headings: Sequence[str]
    lines: Sequence[Line]
    heading_row: int | None = None
    sheet: str | None = None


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


def from_rows(rows: object) -> CardSet:
    """Check a list of rows, each a mapping from column to cell, or raise `InvalidCards`."""
    if not isinstance(rows, list | tuple):
        raise InvalidCards([Fault(None, None, _("Cards are given as a list of rows."))])
    if len(rows) > MAX_CARDS:
        raise InvalidCards([_too_many_cards(None)])
    misshapen = [
        Fault(number, None, _("A row is an object from column name to cell text."))
        for number, row in enumerate(rows, start=1)
        if not isinstance(row, Mapping) or not all(isinstance(key, str) for key in row)
    ]
    if misshapen:
        raise InvalidCards(misshapen)
    headings = list(dict.fromkeys(key for row in rows for key in row)) or list(COLUMNS)
    lines = ([row.get(heading) for heading in headings] for row in rows)
    return from_grids([Grid(headings, list(enumerate(lines, start=1)))])


def from_grids(grids: Sequence[Grid], name: str | None = None, tabs: Tabs = ()) -> CardSet:
    """The cards of all `grids`, or `InvalidCards`. Rows with nothing in them are passed over."""
    found: list[list[Fault]] = [[] for _grid in grids]
    drafts: list[_Draft] = []
    for grid, faults in zip(grids, found, strict=True):
        drafts += _drafts(grid, faults, room=MAX_CARDS - len(drafts))
    _check_ids(drafts)
    _check_suits(drafts)
    if any(found):
        ordered = (
            replace(fault, sheet=grid.sheet)
            for grid, faults in zip(grids, found, strict=True)
            for fault in sorted(faults, key=lambda fault: fault.row or 0)
        )
        raise InvalidCards(ordered, name, tabs)
    cards = tuple(Card(**draft.values) for draft in drafts)
    return CardSet(cards, tuple(_written(draft.values, draft.values) for draft in drafts))


def to_rows(cards: CardSet) -> list[dict[str, str]]:
    """The rows as a record holds them. A set that was made in code is written from its cards."""
    return [dict(row) for row in cards.rows] or [_written(vars(card)) for card in cards.cards]


def revised(original: CardSet, cards: Iterable[Card]) -> CardSet:
    """The set with these in place of its cards of the same ids, and its rows rewritten to suit."""
    new = original.by_id | {card.id: card for card in cards}
    rows = (_written(vars(new[row["id"]]), row) for row in to_rows(original))
    return CardSet(tuple(new.values()), tuple(rows))


def _written(values: Mapping[str, Any], filled: Collection[str] = ()) -> dict[str, str]:
    """A card's default values are left out, but for a 0 in a cell that the designer `filled`."""
    row = {}
    for key, column in COLUMNS.items():
        default, form = getattr(Card, key, None), column.form_for(values.get("effect"))
        if form and (key in filled or values.get(key, default) != default):
            row[key] = form.write(values[key], "en")
    return {key: text for key, text in row.items() if text}


def _too_many_cards(row: int | None) -> Fault:
    return Fault(row, None, _("A card set holds at most {limit} cards.", limit=MAX_CARDS))


def _drafts(grid: Grid, faults: list[Fault], room: int) -> list["_Draft"]:
    if not (places := _places(grid, faults)):
        return []
    drafts: list[_Draft] = []
    for number, line in grid.lines:
        draft = _Draft(grid, places, number, faults)
        texts = {key: line[at] for key, at in places.items() if at < len(line)}
        if all(_is_blank(COLUMNS[key], cell) for key, cell in texts.items()):
            continue
        if len(drafts) == room:
            faults.append(_too_many_cards(number))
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
        refuse(None, _("A card table has at most {limit} columns.", limit=MAX_COLUMNS))
        return {}
    places: dict[str, int] = {}
    for at, heading in named.items():
        if (key := column_named(heading)) and places.setdefault(key, at) != at:
            refuse(heading, _("The column {column} appears twice.", column=key))
    for at, heading in named.items():
        meant = None if column_named(heading) else column_meant(heading, places)
        if meant and _could_use(meant, grid, places.get("kind")):
            hint = did_you_mean(heading, [meant.key if heading.isascii() else meant.ja], 0)
            refuse(heading, _("There is no column {heading}.", heading=quoted(heading)) + hint)
            # Read as meant, so that its cells' faults are listed too, and no false ones.
            places.setdefault(meant.key, at)
    missing = [key for key in ("id", "kind") if key not in places]
    for key in missing:
        refuse(None, _("The column {column} is missing.", column=key))
    return {} if missing else places


def _could_use(column: Column, grid: Grid, kind_at: int | None) -> bool:
    """Whether any card in the grid is of a kind that has this column."""
    if kind_at is None or len(column.kinds) == len(KINDS):
        return True
    for _number, line in grid.lines:
        with suppress(cells.BadCell, IndexError):
            if cells.choice(cells.text_of(line[kind_at]), KINDS) in column.kinds:
                return True
    return False


class _Draft:
    """One row while it is checked. `values` has the cells that are filled and could be read."""

    def __init__(self, grid: Grid, places: dict[str, int], number: int, faults: list[Fault]):
        self.grid, self.number = grid, number
        self.values: dict[str, Any] = {}
        self._places, self._faults = places, faults

    def refuse(self, key: str, message: str) -> None:
        at = self._places.get(key)
        heading = key if at is None else _printable(cells.stripped(self.grid.headings[at]))
        self._faults.append(Fault(self.number, heading, message))

    def read(self, found: Mapping[str, object]) -> None:
        unreadable = set()
        for key, column in COLUMNS.items():
            try:
                self._read_cell(column, cells.text_of(found.get(key)))
            except cells.BadCell as error:
                self.refuse(key, str(error))
                unreadable.add(key)
            if key == "name_en" and not {"name_ja", "name_en"} & {*self.values, *unreadable}:
                message = _("A card needs a name, in name_ja or name_en.")
                self.refuse("name_ja" if "name_ja" in found else key, message)

    def _read_cell(self, column: Column, text: str) -> None:
        kind, effect = self.values.get("kind"), self.values.get("effect")
        form = column.form_for(effect)
        if kind is None and len(column.kinds) < len(KINDS):
            # Nothing says what the row needs, but combos may still count on its suit.
            if text and column.key == "suit":
                self.values["suit"] = cells.suit(text)
        elif kind is not None and kind not in column.kinds:
            _refuse_unused(text, KINDS[kind].shown)
        elif form is None:
            if effect is not None:
                _refuse_unused(text, effect.name.lower())
        elif text:
            self.values[column.key] = form.read(text)
        elif column.required:
            raise cells.BadCell(_("This card needs a value here."))

    def suits_named(self) -> Iterator[tuple[str, str]]:
        """Each column and suit for which the card gives a bonus."""
        yield from (("combo", suit) for suit, _bonus in self.values.get("combo", ()))
        if self.values.get("effect") == ItemEffect.SUIT_BONUS and "target" in self.values:
            yield "target", self.values["target"]


def _refuse_unused(text: str, user: str) -> None:
    if not cells.says_nothing(text):
        message = _(
            "{user} does not use this column, so {value} would do nothing.",
            user=user,
            value=quoted(text),
        )
        raise cells.BadCell(message)


def _check_ids(drafts: list[_Draft]) -> None:
    firsts: dict[str, _Draft] = {}
    for draft in drafts:
        if (card := draft.values.get("id")) and (first := firsts.setdefault(card, draft)) != draft:
            message = _("Row {row} already has the id {id}.", row=first.number, id=card)
            if (sheet := first.grid.sheet) != draft.grid.sheet:
                message = _("Sheet {sheet} already has the id {id}.", sheet=quoted(sheet), id=card)
            draft.refuse("id", message)


def _check_suits(drafts: list[_Draft]) -> None:
    suits = list(dict.fromkeys(each.values["suit"] for each in drafts if "suit" in each.values))
    known = suits[:MAX_SUITS]
    for draft in drafts:
        if (suit := draft.values.get("suit")) in suits[MAX_SUITS:]:
            message = _(
                "A card set has at most {limit} suits, and {suit} is past that.",
                limit=MAX_SUITS,
                suit=quoted(suit),
            )
            draft.refuse("suit", message)
        for key, suit in draft.suits_named():
            if suit not in suits:
                others = _(" The suits are: {suits}.", suits=listed(known)) if known else ""
                hint = did_you_mean(suit, known) or others
                draft.refuse(key, _("No main has the suit {suit}.", suit=quoted(suit)) + hint)


def _printable(heading: str) -> str:
    return heading if heading.isprintable() and len(heading) <= 40 else quoted(heading)
