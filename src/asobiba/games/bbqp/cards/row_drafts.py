"""Rows while they are checked: each by itself, and then against the others."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from asobiba.core.language import _
from asobiba.core.wording import did_you_mean, listed, quoted
from asobiba.games.bbqp.cards import cells
from asobiba.games.bbqp.cards.clauses import Groups
from asobiba.games.bbqp.cards.columns import COLUMNS, ROW_KINDS, SKILL_ROW, Column
from asobiba.games.bbqp.cards.headings import Grid
from asobiba.games.bbqp.cards.model import (
    MAX_CARDS,
    MAX_SKILLS,
    MAX_SUITS,
    Card,
    Kind,
    Skill,
)
from asobiba.games.bbqp.cards.skills import EFFECT, SkillDraft
from asobiba.games.bbqp.cards.vocabulary import MAX_TAGS


class RowDraft:
    """One row while it is checked. `values` has the cells that are filled and could be read.

    A skill's cells wait in `skill_texts` until the set's ids, suits and tags are known.
    """

    def __init__(self, grid: Grid, number: int, refuse: Callable[[str, str], None]) -> None:
        self.grid, self.number = grid, number
        self.values: dict[str, Any] = {}
        self.skill_texts: dict[str, str] = {}
        self.skill_cells: dict[str, str] = {}
        self.skills: list[Skill] = []
        """Of a card: its own row's, and those of its skill rows."""
        self.unreadable: set[str] = set()
        self.refuse = refuse
        """Records a fault, given its column's key and its message."""

    @property
    def kind(self) -> Kind | str | None:
        return self.values.get("kind")

    @property
    def copies(self) -> int:
        return 0 if self.kind == SKILL_ROW else int(self.values.get("copies", 1))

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

    def read_skill(self, owner: "RowDraft", groups: Groups) -> None:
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
        values = {"pits": usual_pits(self.values), **self.values, "skills": tuple(self.skills)}
        values.pop("copies", None)
        for copy in range(1, self.copies + 1):
            yield Card(**values | {"id": values["id"] + (f".{copy}" if copy > 1 else "")})


def complete(drafts: list[RowDraft]) -> None:
    """Read the skills, and check all else that depends on other rows."""
    check_limits(drafts)
    rows = [record_row(draft.values, {}) for draft in drafts if "id" in draft.values]
    read_skills(drafts, _owners(drafts), Groups.in_rows(rows))
    check_suits(drafts)


def check_limits(drafts: list[RowDraft]) -> None:
    _check_size(drafts)
    _check_tags(drafts)


def _check_size(drafts: list[RowDraft]) -> None:
    total = 0
    for draft in drafts:
        if (total := total + draft.copies) > MAX_CARDS:
            message = _("A card set holds at most {limit} cards.", limit=MAX_CARDS)
            draft.refuse("copies" if "copies" in draft.values else "id", message)
            return


def _check_tags(drafts: list[RowDraft]) -> None:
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


def _owners(drafts: list[RowDraft]) -> dict[RowDraft, RowDraft]:
    """The card that each skill row belongs to. No two cards may have one id."""
    cards: dict[str, RowDraft] = {}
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


def read_skills(
    drafts: list[RowDraft], owners: Mapping[RowDraft, RowDraft], groups: Groups
) -> None:
    for draft in drafts:
        if draft.kind is not None:
            draft.read_skill(owners.get(draft, draft), groups)
    for draft in drafts:
        is_bare = not draft.skills and not draft.has("effect", "text_ja", "text_en")
        if is_bare and draft.kind in (Kind.ITEM, Kind.PITMASTER):
            message = _("This card needs an effect, or your own wording in text_ja or text_en.")
            draft.refuse("effect", message)


def check_suits(drafts: list[RowDraft]) -> None:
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


def usual_pits(values: Mapping[str, Any]) -> int:
    return int(values["kind"] == Kind.MAIN or values.get("grill", False))


def record_row(values: Mapping[str, Any], skill: Mapping[str, str]) -> dict[str, str]:
    row = {}
    for key, column in COLUMNS.items():
        if column.form is None:
            row[key] = skill.get(key, "")
        elif key in values:
            row[key] = column.form.write(values[key], "en")
    return {key: text for key, text in row.items() if text}
