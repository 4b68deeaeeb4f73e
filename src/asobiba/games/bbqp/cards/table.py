"""A table of cells to a card set, with every fault found on the way."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from asobiba.core.language import _
from asobiba.core.wording import did_you_mean, listed, quoted
from asobiba.games.bbqp.cards import cells
from asobiba.games.bbqp.cards.columns import COLUMNS, OWN_COLUMNS, column_meant, column_named
from asobiba.games.bbqp.cards.faults import Fault, InvalidCards
from asobiba.games.bbqp.cards.model import (
    MAX_CARDS,
    MAX_ROUNDS,
    MAX_SUITS,
    Card,
    CardSet,
    Effect,
    Kind,
)
from asobiba.games.bbqp.cards.words import KINDS

MAX_COLUMNS = 100

Line = tuple[int, Sequence[object]]
"""A row's number and its cells."""

_Value = TypeVar("_Value")
_KIND_COLUMNS = {column for own in OWN_COLUMNS.values() for column in own}


class Grid(NamedTuple):
    """Rows of cells under their headings."""

    headings: Sequence[str]
    lines: Sequence[Line]
    heading_row: int | None = None
    sheet: str | None = None


def from_grids(grids: Sequence[Grid], name: str | None = None) -> CardSet:
    """The cards of all `grids`, or `InvalidCards`. Rows with nothing in them are passed over."""
    tables = [_Table(grid) for grid in grids]
    rows: list[_Row] = []
    for table in tables:
        rows += table.read(room=MAX_CARDS - len(rows))
    cards = [row.card() for row in rows]
    _check_ids(rows, cards)
    _check_suits(rows, cards)
    if faults := [fault for table in tables for fault in table.all_faults()]:
        raise InvalidCards(faults, name)
    return CardSet(tuple(cards))


def too_many_cards(row: int | None = None) -> Fault:
    return Fault(row, None, _("A card set holds at most {limit} cards.", limit=MAX_CARDS))


class _Table:
    def __init__(self, grid: Grid) -> None:
        self.faults: list[Fault] = []
        self._grid = grid
        self._headings = [cells.stripped(heading) for heading in grid.headings]
        self._heading_row = grid.heading_row
        self._places: dict[str, int] = {}
        self._rows: list[_Row] = []

    def read(self, room: int) -> list["_Row"]:
        if self._find_columns():
            self._rows = self._filled_rows(room)
            if room and not self._rows:
                self.faults.append(Fault(None, None, _("There are no cards in it.")))
        return self._rows

    def all_faults(self) -> list[Fault]:
        faults = self.faults + [
            Fault(row.number, self._heading(column), message)
            for row in self._rows
            for column, message in row.faults
        ]
        faults.sort(key=lambda fault: fault.row or 0)
        return [replace(fault, sheet=self._grid.sheet) for fault in faults]

    def _find_columns(self) -> bool:
        """Place each column, and say whether there are enough of them to read the rows."""
        named = [(place, heading) for place, heading in enumerate(self._headings) if heading]
        if len(named) > MAX_COLUMNS:
            self._refuse(None, _("A card table has at most {limit} columns.", limit=MAX_COLUMNS))
            return False
        for place, heading in named:
            column = column_named(heading)
            if column and self._places.setdefault(column, place) != place:
                self._refuse(heading, _("The column {column} appears twice.", column=column))
        for place, heading in named:
            column = None if column_named(heading) else column_meant(heading, self._places)
            if column and self._could_use(column):
                right = column if heading.isascii() else COLUMNS[column]
                self._refuse(
                    heading,
                    _("There is no column {heading}.", heading=quoted(heading))
                    + did_you_mean(heading, [right], closeness=0),
                )
                # Read as meant, so that its cells' faults are listed too, and no false ones.
                self._places.setdefault(column, place)
        missing = [column for column in ("id", "kind") if column not in self._places]
        for column in missing:
            self._refuse(None, _("The column {column} is missing.", column=column))
        return not missing

    def _could_use(self, column: str) -> bool:
        """Whether any card here is of a kind that has this column."""
        at = self._places.get("kind")
        if at is None or column not in _KIND_COLUMNS:
            return True
        for _number, line in self._grid.lines:
            with suppress(cells.BadCell, IndexError):
                if (word := cells.text_of(line[at])) and column in OWN_COLUMNS[cells.kind(word)]:
                    return True
        return False

    def _filled_rows(self, room: int) -> list["_Row"]:
        rows: list[_Row] = []
        for number, line in self._grid.lines:
            found = {column: line[at] for column, at in self._places.items() if at < len(line)}
            row = _Row(self._grid.sheet, number, found)
            if row.is_empty:
                continue
            if len(rows) == room:
                self.faults.append(too_many_cards(number))
                break
            if any(str(cell).strip() for cell in line[len(self._headings) :]):
                message = _("It has more cells than headings. Put quotes round text with a comma.")
                self.faults.append(Fault(number, None, message))
            rows.append(row)
        return rows

    def _heading(self, column: str) -> str:
        return (
            _printable(self._headings[self._places[column]]) if column in self._places else column
        )

    def _refuse(self, heading: str | None, message: str) -> None:
        self.faults.append(Fault(self._heading_row, heading and _printable(heading), message))


class _Row:
    """One card's cells. A cell that cannot be read is noted, and gives a stand-in value."""

    def __init__(self, sheet: str | None, number: int, found: Mapping[str, object]) -> None:
        self.sheet = sheet
        self.number = number
        self.faults: list[tuple[str, str]] = []
        self._name_column = "name_ja" if "name_ja" in found else "name_en"
        self._texts = dict.fromkeys(COLUMNS, "")
        for column, cell in found.items():
            try:
                self._texts[column] = cells.text_of(cell)
            except cells.BadCell as error:
                self.faults.append((column, str(error)))

    @property
    def is_empty(self) -> bool:
        # A spreadsheet's unticked boxes run on below its last card.
        ticks = {"grill"} if cells.says_nothing(self._texts["grill"]) else set()
        return not self.faults and not any(self._texts[key] for key in COLUMNS.keys() - ticks)

    def card(self) -> Card:
        card_id = self._required("id", cells.card_id, "")
        kind = self._required("kind", cells.kind, None)
        names = self._texts["name_ja"], self._texts["name_en"]
        if not any(names) and not self._has_fault("name_ja", "name_en"):
            self.faults.append(
                (self._name_column, _("A card needs a name, in name_ja or name_en."))
            )
        card = Card(card_id, Kind.MAIN if kind is None else kind, *names, icon=self._texts["icon"])
        if kind is None:
            return replace(card, suit=self._optional("suit", cells.suit, ""))
        for column in COLUMNS:
            if column in _KIND_COLUMNS and column not in OWN_COLUMNS[kind]:
                self._unused(column, KINDS[kind].shown)
        if kind == Kind.ITEM:
            return self._item(card)
        points = self._optional("points", cells.points, 0)
        card = replace(card, points=points, states_points=bool(self._texts["points"]))
        if kind == Kind.MAIN:
            deck = self._required("round", partial(cells.number, low=1, high=MAX_ROUNDS), 0)
            return replace(card, round=deck, suit=self._required("suit", cells.suit, ""))
        grill = self._optional("grill", cells.grill, False)
        return replace(card, grill=grill, combo=self._optional("combo", cells.combo, ()))

    def _item(self, card: Card) -> Card:
        effect = self._required("effect", cells.effect, None)
        target = ""
        if effect == Effect.DIE_BONUS:
            target = self._required("target", cells.area, "")
        elif effect == Effect.SUIT_BONUS:
            target = self._required("target", cells.suit, "")
        elif effect is not None:
            self._unused("target", effect.name.lower())
        amount = self._required("amount", partial(cells.number, low=1, high=cells.MAX_AMOUNT), 0)
        return replace(card, effect=effect, target=target, amount=amount)

    def _required(self, column: str, read: Callable[[str], _Value], stand_in: _Value) -> _Value:
        if not self._texts[column] and not self._has_fault(column):
            self.faults.append((column, _("This card needs a value here.")))
        return self._optional(column, read, stand_in)

    def _optional(self, column: str, read: Callable[[str], _Value], stand_in: _Value) -> _Value:
        try:
            return read(self._texts[column]) if self._texts[column] else stand_in
        except cells.BadCell as error:
            self.faults.append((column, str(error)))
            return stand_in

    def _unused(self, column: str, user: str) -> None:
        if not cells.says_nothing(text := self._texts[column]):
            message = _(
                "{user} does not use this column, so {value} would do nothing.",
                user=user,
                value=quoted(text),
            )
            self.faults.append((column, message))

    def _has_fault(self, *columns: str) -> bool:
        return any(column in columns for column, _message in self.faults)


def _check_ids(rows: list[_Row], cards: list[Card]) -> None:
    first_rows: dict[str, _Row] = {}
    for row, card in zip(rows, cards, strict=True):
        if card.id and (first := first_rows.setdefault(card.id, row)) is not row:
            message = _("Row {row} already has the id {id}.", row=first.number, id=card.id)
            if first.sheet != row.sheet:
                message = _(
                    "Sheet {sheet} already has the id {id}.", sheet=quoted(first.sheet), id=card.id
                )
            row.faults.append(("id", message))


def _check_suits(rows: list[_Row], cards: list[Card]) -> None:
    suits = list(dict.fromkeys(card.suit for card in cards if card.suit))
    for row, card in zip(rows, cards, strict=True):
        if card.suit in suits[MAX_SUITS:]:
            message = _(
                "A card set has at most {limit} suits, and {suit} is past that.",
                limit=MAX_SUITS,
                suit=quoted(card.suit),
            )
            row.faults.append(("suit", message))
        wanted = [("combo", suit) for suit, _bonus in card.combo]
        if card.effect == Effect.SUIT_BONUS and card.target:
            wanted.append(("target", card.target))
        row.faults += [
            (column, _no_such_suit(suit, suits[:MAX_SUITS]))
            for column, suit in wanted
            if suit not in suits
        ]


def _no_such_suit(suit: str, suits: list[str]) -> str:
    others = _(" The suits are: {suits}.", suits=listed(suits)) if suits else ""
    return _("No main has the suit {suit}.", suit=quoted(suit)) + (
        did_you_mean(suit, suits) or others
    )


def _printable(heading: str) -> str:
    return heading if heading.isprintable() and len(heading) <= 40 else quoted(heading)
