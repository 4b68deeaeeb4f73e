"""Which cards differ between two sets, and how, in the current language."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from asobiba.core.language import _, current_language, pgettext
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.columns import COLUMNS, ROW_KINDS, SKILL_COLUMNS, SKILL_ROW
from asobiba.games.bbqp.cards.model import Card, CardSet
from asobiba.games.bbqp.cards.rows import translated
from asobiba.render.bbqp.card_text import card_name, skill_texts

_NOTHING = "—"


class CellChange(NamedTuple):
    heading: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.heading} {self.before} → {self.after}"


@dataclass(frozen=True)
class CardChange:
    """A card and all its copies. One with no copies is not in its set."""

    before: Card | None
    after: Card | None
    cells: Sequence[CellChange] = ()

    @property
    def card(self) -> Card:
        card = self.after or self.before
        assert card
        return card

    @property
    def name(self) -> str:
        return f"{self.card.id} {card_name(self.card)}"

    @property
    def kind(self) -> Literal["added", "removed", "changed"]:
        return "changed" if self.before and self.after else "added" if self.after else "removed"

    @property
    def kind_name(self) -> str:
        return {
            "added": pgettext("a card", "Added"),
            "removed": pgettext("a card", "Removed"),
            "changed": pgettext("a card", "Changed"),
        }[self.kind]

    def __str__(self) -> str:
        return _("{title}: {figure}", title=self.name, figure=listed(self.cells) or self.kind_name)


def card_changes(old: CardSet, new: CardSet, repainted: Collection[str] = ()) -> list[CardChange]:
    """In the new set's order, and then the cards that it lacks. The order of rows is no change.

    `repainted` are the paths at which the two sets have different pictures.
    """
    was, now = _Written(old), _Written(new)
    changes = []
    for card_id in {**now.copies, **was.copies}:
        before, after = old.by_id.get(card_id), new.by_id.get(card_id)
        if not (before and after):
            changes.append(CardChange(before, after))
            continue
        is_same = before == after and was.copies[card_id] == now.copies[card_id]
        cells = [] if is_same else [*_cell_changes(was, now, before, after)]
        if before.image == after.image and after.image in repainted:
            cells.append(CellChange(COLUMNS["image"].heading, after.image, _("another picture")))
        if cells:
            changes.append(CardChange(before, after, cells))
    return changes


def repainted(old: Mapping[str, object], new: Mapping[str, object]) -> set[str]:
    """The paths at which both have a picture, and not the same one."""
    return {path for path in old.keys() & new.keys() if old[path] != new[path]}


def ids_by_kind(changes: Sequence[CardChange]) -> dict[str, list[str]]:
    return {
        kind: [each.card.id for each in changes if each.kind == kind]
        for kind in ("added", "removed", "changed")
    }


class _Written:
    """A set's rows, by the card that they belong to."""

    def __init__(self, cards: CardSet) -> None:
        self.cards = cards
        self.copies = Counter(card.row_id for card in cards.cards)
        self._rows = defaultdict(list)
        for row in translated(cards, current_language()):
            self._rows[row["id"]].append(row)

    def cell(self, card: Card, key: str) -> str:
        if key == "copies":
            return str(self.copies[card.id])
        return self._rows[card.id][0].get(key, _NOTHING)

    def skills(self, card: Card) -> Counter[str]:
        return Counter(each.whole for each in skill_texts(card, self.cards))

    def skill_cells(self, card: Card) -> str:
        cells = ([row[key] for key in SKILL_COLUMNS if key in row] for row in self._rows[card.id])
        return " / ".join(" ".join(each) for each in cells if each)


def _cell_changes(was: _Written, now: _Written, before: Card, after: Card) -> Iterator[CellChange]:
    """Skills are given as the card words them, and those that stay the same are left out."""
    for key, column in COLUMNS.items():
        old, new = was.cell(before, key), now.cell(after, key)
        is_played_alike = key != "copies" and getattr(before, key, 0) == getattr(after, key, 0)
        if old != new and not is_played_alike:
            yield CellChange(column.heading, old, new)
    if before.skills != after.skills:
        had, has = was.skills(before), now.skills(after)
        old, new = (" ".join(only.elements()) or _NOTHING for only in (had - has, has - had))
        if old == new:
            old, new = was.skill_cells(before), now.skill_cells(after)
        yield CellChange(ROW_KINDS[SKILL_ROW].shown, old, new)
