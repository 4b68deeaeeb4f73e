"""A version's cards, as its pages show them, with what its playtest found."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Self

from markupsafe import Markup

from asobiba.core.language import _
from asobiba.games.bbqp.cards.look import is_part
from asobiba.games.bbqp.cards.model import Card, Kind
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.render.bbqp.card_changes import CardChange, card_changes
from asobiba.render.bbqp.card_face import opened_card
from asobiba.render.bbqp.card_text import FLAG_MARKS, kind_name
from asobiba.render.charts import SIGNED, Reading
from asobiba.web.bbqp.look import look_address, look_id
from asobiba.web.pages.pictures import addresses
from asobiba.workshop.bbqp.sheets import sheet_of
from asobiba.workshop.blueprints import Blueprint
from asobiba.workshop.measures import Measures
from asobiba.workshop.workshop import Workshop


@dataclass(frozen=True)
class Gallery:
    sheet: Sheet
    pictures: Mapping[str, str]
    """The address of each path's picture."""
    measures: Measures | None

    @classmethod
    def of(cls, lab: Workshop, blueprint: Blueprint, measures: Measures | None) -> Self:
        album = lab.albums.get(blueprint.album)
        return cls(sheet_of(blueprint, album), addresses(album), measures)

    @cached_property
    def copies(self) -> Counter[str]:
        return Counter(card.row_id for card in self.sheet.cards.cards)

    @property
    def pitmasters(self) -> int:
        return sum(card.kind == Kind.PITMASTER for card in self.sheet.cards.cards)

    @property
    def by_kind(self) -> dict[str, list[Card]]:
        """One copy of each card, under the name of its kind."""
        firsts = (card for card in self.sheet.cards.cards if card.id == card.row_id)
        cards = sorted(firsts, key=lambda card: (card.kind, card.round))
        return {kind_name(kind): list(each) for kind, each in groupby(cards, lambda c: c.kind)}

    @property
    def styles(self) -> str:
        """The address of its own colours, for its faces alone, if it has any."""
        return look_address(self.pictures, scoped=True)

    @property
    def look(self) -> dict[str, str]:
        return {path: address for path, address in self.pictures.items() if is_part(path)}

    def face(self, card: Card) -> Markup:
        face = opened_card(card, self.sheet.cards, picture=self.pictures.get(card.image, ""))
        return Markup('<div data-look="{}">{}</div>').format(look_id(self.pictures), face)

    def worth(self, card: Card) -> Reading | None:
        found = self.measures and self.measures.cards.get(card.id)
        return SIGNED.of(found.worth) if found else None

    def marks(self, card: Card) -> list[str]:
        found = self.measures and self.measures.cards.get(card.id)
        return [_(FLAG_MARKS[flag]) for flag in found.flags] if found else []

    def changes_since(self, earlier: Self) -> list[CardChange]:
        paths = {*self.pictures, *earlier.pictures}
        repainted = {
            path for path in paths if self.pictures.get(path) != earlier.pictures.get(path)
        }
        return card_changes(earlier.sheet.cards, self.sheet.cards, repainted)
