"""Rows as a designer writes them to cards as they are played, with every fault on the way."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import Language, _, ngettext
from asobiba.core.wording import did_you_mean, listed, quoted
from asobiba.games.bbqp.cards import cells
from asobiba.games.bbqp.cards.clauses import Groups
from asobiba.games.bbqp.cards.columns import COLUMNS, ROW_KINDS, SKILL_ROW, Column
from asobiba.games.bbqp.cards.headings import Grid, column_meant, columns_read
from asobiba.games.bbqp.cards.model import (
    MAX_CARDS,
    MAX_SKILLS,
    MAX_SUITS,
    Card,
    CardSet,
    Kind,
    Skill,
)
from asobiba.games.bbqp.cards.skills import EFFECT, SkillDraft, skill_cells, skill_forms
from asobiba.games.bbqp.cards.vocabulary import EFFECTS

MAX_COLUMNS = 100
MAX_ROWS = 2_000
"""Skill rows, and cards with 0 copies, count towards this but not towards `MAX_CARDS`."""
MAX_TAGS = 32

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
    headings = list(dict.fromkeys(key for row in rows for key in row)) or list(COLUMNS)
    lines = ([row.get(heading) for heading in headings] for row in rows)
    return from_grids([Grid(headings, list(enumerate(lines, start=1)))])


def from_grids(grids: Sequence[Grid], name: str | None = None, tabs: Tabs = ()) -> CardSet:
    """The cards of all `grids`, or `InvalidCards`. Rows with nothing in them are passed over."""
    found: list[list[Fault]] = [[] for _grid in grids]
    drafts: list[_Draft] = []
    for grid, faults in zip(grids, found, strict=True):
        drafts += _drafts(grid, faults, room=MAX_ROWS - len(drafts))
    _check_size(drafts)
    _check_tags(drafts)
    _read_skills(drafts, _owners(drafts))
    _check_suits(drafts)
    if any(found):
        ordered = (
            replace(fault, sheet=grid.sheet)
            for grid, faults in zip(grids, found, strict=True)
            for fault in sorted(faults, key=lambda fault: fault.row or 0)
        )
        raise InvalidCards(ordered, name, tabs)
    cards = tuple(card for draft in drafts for card in draft.cards())
    return CardSet(cards, tuple(_row(draft.values, draft.skill_cells) for draft in drafts))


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
                row = _row({"id": row["id"], "kind": SKILL_ROW}, skill)
            else:
                copies = {"copies": row["copies"]} if "copies" in row else {}
                row = _row(_values(card, filled=row) | copies, skill)
        rows.append(row)
    return from_rows(rows)


def _rows_of(card: Card, copies: int) -> Iterator[dict[str, str]]:
    first, *others = [skill_cells(skill) for skill in card.skills] or [{}]
    yield _row(_values(card) | ({"copies": copies} if copies > 1 else {}), first)
    for skill in others:
        yield _row({"id": card.row_id, "kind": SKILL_ROW}, skill)


def _values(card: Card, filled: Collection[str] = ()) -> dict[str, Any]:
    """A card's default values are left out, but for those in cells that the designer `filled`."""
    usual = vars(Card("", card.kind)) | {"kind": None, "pits": _usual_pits(vars(card))}
    values = vars(card) | {"id": card.row_id}
    return {key: value for key, value in values.items() if key in filled or value != usual[key]}


def _usual_pits(values: Mapping[str, Any]) -> int:
    return int(values["kind"] == Kind.MAIN or values.get("grill", False))


def _row(values: Mapping[str, Any], skill: Mapping[str, str]) -> dict[str, str]:
    row = {}
    for key, column in COLUMNS.items():
        if column.form is None:
            row[key] = skill.get(key, "")
        elif key in values:
            row[key] = column.form.write(values[key], "en")
    return {key: text for key, text in row.items() if text}


def _too_many_rows(row: int | None) -> Fault:
    return Fault(row, None, _("A card file has at most {limit} rows.", limit=MAX_ROWS))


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
        refuse(None, _("A card table has at most {limit} columns.", limit=MAX_COLUMNS))
        return {}
    places: dict[str, int] = {}
    for at, column in columns_read(grid).items():
        if places.setdefault(column.key, at) != at:
            refuse(named[at], _("The column {column} appears twice.", column=column.key))
    for at, heading in named.items():
        if meant := column_meant(heading, grid, places):
            hint = did_you_mean(heading, [meant.key if heading.isascii() else meant.ja], 0)
            refuse(heading, _("There is no column {heading}.", heading=quoted(heading)) + hint)
            # Read as meant, so that its cells' faults are listed too, and no false ones.
            places.setdefault(meant.key, at)
    missing = [key for key in ("id", "kind") if key not in places]
    for key in missing:
        refuse(None, _("The column {column} is missing.", column=key))
    return {} if missing else places


class _Draft:
    """One row while it is checked. `values` has the cells that are filled and could be read.

    A skill's cells wait in `skill_texts` until the set's ids, suits and tags are known.
    """

    def __init__(self, grid: Grid, places: dict[str, int], number: int, faults: list[Fault]):
        self.grid, self.number = grid, number
        self.values: dict[str, Any] = {}
        self.skill_texts: dict[str, str] = {}
        self.skill_cells: dict[str, str] = {}
        self.skills: list[Skill] = []
        """Of a card: its own row's, and those of its skill rows."""
        self.unreadable: set[str] = set()
        self._places, self._faults = places, faults

    @property
    def kind(self) -> Kind | str | None:
        return self.values.get("kind")

    @property
    def copies(self) -> int:
        return 0 if self.kind == SKILL_ROW else int(self.values.get("copies", 1))

    def refuse(self, key: str, message: str) -> None:
        at = self._places.get(key)
        heading = key if at is None else _printable(cells.stripped(self.grid.headings[at]))
        self._faults.append(Fault(self.number, heading, message))

    def read(self, found: Mapping[str, object]) -> None:
        for key, column in COLUMNS.items():
            try:
                self._read_cell(column, cells.text_of(found.get(key)))
            except cells.BadCell as error:
                self.refuse(key, str(error))
                self.unreadable.add(key)
            if key == "name_en" and self.kind != SKILL_ROW and not self.has("name_ja", "name_en"):
                message = _("A card needs a name, in name_ja or name_en.")
                if "kind" not in self.unreadable or not found.get("effect"):
                    self.refuse("name_ja" if "name_ja" in found else key, message)

    def has(self, *keys: str) -> bool:
        """Whether any of these cells is filled, rightly or not."""
        return any(key in self.values or key in self.unreadable for key in keys)

    def _read_cell(self, column: Column, text: str) -> None:
        kind = self.kind
        if column.form is None:
            if text:
                self.skill_texts[column.key] = text
        elif kind is None and Kind.ITEM not in column.kinds:
            # Nothing says what the row needs, but combos may still count on its suit.
            if text and column.key == "suit":
                self.values["suit"] = cells.suit(text)
        elif kind is not None and kind not in column.kinds:
            if not cells.says_nothing(text):
                raise cells.BadCell(cells.unused(text, ROW_KINDS[kind].shown))
        elif text:
            self.values[column.key] = column.form.read(text)
        elif column.required:
            raise cells.BadCell(_("This card needs a value here."))

    def read_skill(self, owner: "_Draft", groups: Groups) -> None:
        """Add the row's skill, if it has one, to those of the card `owner`."""
        filled = {
            key: text for key, text in self.skill_texts.items() if not cells.says_nothing(text)
        }
        if "effect" in filled:
            try:
                skill = SkillDraft(EFFECT.read(filled["effect"]), owner.skills, self._refuse_once)
            except cells.BadCell as error:
                self._refuse_once("effect", str(error))
            else:
                owner.skills.append(skill.read(self.skill_texts, groups))
                self.skill_cells = skill.row
                if len(owner.skills) > MAX_SKILLS:
                    self.refuse("effect", _("A card has at most {limit} skills.", limit=MAX_SKILLS))
        elif self.kind in (Kind.MAIN, Kind.SIDE) and "effect" not in self.unreadable:
            for key, text in filled.items():
                self.refuse(key, _("With no effect, {value} would do nothing.", value=quoted(text)))
        elif filled or self.kind == SKILL_ROW:
            self._refuse_once("effect", _("This card needs a value here."))
        if "effect" in self.unreadable:
            owner.unreadable.add("effect")

    def _refuse_once(self, key: str, message: str) -> None:
        if key not in self.unreadable:
            self.refuse(key, message)
            self.unreadable.add(key)

    def suits_named(self) -> Iterator[tuple[str, str]]:
        """Each column and suit for which the card gives a bonus."""
        yield from (("combo", suit) for suit, _bonus in self.values.get("combo", ()))
        if self.skill_cells.get("effect") == "suit_bonus" and "target" in self.skill_cells:
            yield "target", self.skill_cells["target"]

    def cards(self) -> Iterator[Card]:
        values = {"pits": _usual_pits(self.values), **self.values, "skills": tuple(self.skills)}
        values.pop("copies", None)
        for copy in range(1, self.copies + 1):
            yield Card(**values | {"id": values["id"] + (f".{copy}" if copy > 1 else "")})


def _check_size(drafts: list[_Draft]) -> None:
    total = 0
    for draft in drafts:
        if (total := total + draft.copies) > MAX_CARDS:
            message = _("A card set holds at most {limit} cards.", limit=MAX_CARDS)
            draft.refuse("copies" if "copies" in draft.values else "id", message)
            return


def _check_tags(drafts: list[_Draft]) -> None:
    tags: set[str] = set()
    for draft in drafts:
        for tag in draft.values.get("tags", ()):
            if len(tags) < MAX_TAGS:
                tags.add(tag)
            elif tag not in tags:
                message = _(
                    "A card set has at most {limit} tags, and {tag} is past that.",
                    limit=MAX_TAGS,
                    tag=quoted(tag),
                )
                draft.refuse("tags", message)


def _owners(drafts: list[_Draft]) -> dict[_Draft, _Draft]:
    """The card that each skill row belongs to. No two cards may have one id."""
    cards: dict[str, _Draft] = {}
    owners = {}
    for draft in drafts:
        if not (card := draft.values.get("id")):
            continue
        if draft.kind == SKILL_ROW and card in cards:
            owners[draft] = cards[card]
        elif draft.kind == SKILL_ROW:
            message = _("No card above this skill row has the id {id}.", id=card)
            draft.refuse("id", message + did_you_mean(card, list(cards)[-MAX_CARDS:]))
        elif (first := cards.setdefault(card, draft)) != draft and draft.kind is not None:
            message = _("Row {row} already has the id {id}.", row=first.number, id=card)
            if (sheet := first.grid.sheet) != draft.grid.sheet:
                message = _("Sheet {sheet} already has the id {id}.", sheet=quoted(sheet), id=card)
            draft.refuse("id", message)
    return owners


def _read_skills(drafts: list[_Draft], owners: Mapping[_Draft, _Draft]) -> None:
    groups = Groups.in_rows([_row(draft.values, {}) for draft in drafts if "id" in draft.values])
    for draft in drafts:
        if draft.kind is not None:
            draft.read_skill(owners.get(draft, draft), groups)
    for draft in drafts:
        is_bare = not draft.skills and not draft.has("effect", "text_ja", "text_en")
        if is_bare and draft.kind in (Kind.ITEM, Kind.PITMASTER):
            message = _("This card needs an effect, or your own wording in text_ja or text_en.")
            draft.refuse("effect", message)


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
