"""A game's components, in terms that every format understands.

Places and sizes on the table are in squares, from its top left corner. A card is two squares wide.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from asobiba.render.printing.document import Piece

CARD_MM = (63, 88)
CARD_SQUARES = (2, 2.8)


class Drawing(NamedTuple):
    """HTML, and the size in millimetres that it is laid out at."""

    html: Markup
    width: float
    height: float


class BoxCard(NamedTuple):
    """Copies of one card are equal."""

    id: str
    name: str
    text: str
    piece: Piece
    back_id: str

    @property
    def front(self) -> Drawing:
        return Drawing(self.piece.front, *CARD_MM)

    @property
    def back(self) -> Drawing:
        return Drawing(self.piece.back, *CARD_MM)


class Place(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Deck(NamedTuple):
    name: str
    cards: Sequence[BoxCard]
    place: Place
    face_up: bool = False


class Dice(NamedTuple):
    """One die, or a pile of the same."""

    name: str
    faces: Sequence[Drawing]
    colour: str
    copies: int
    place: Place


class Counters(NamedTuple):
    name: str
    drawing: Drawing
    copies: int
    place: Place


class Mat(NamedTuple):
    name: str
    drawing: Drawing
    place: Place


@dataclass(frozen=True)
class Layout:
    """The whole game, set up to play."""

    width: int
    height: int
    mats: Sequence[Mat]
    decks: Sequence[Deck]
    dice: Sequence[Dice]
    counters: Sequence[Counters]
    note: str
    """What is left to do before the first turn."""

    @property
    def flat_drawings(self) -> list[Drawing]:
        """Of everything but the dice."""
        cards = [card for deck in self.decks for card in deck.cards]
        return [
            *(side for card in cards for side in (card.front, card.back)),
            *(each.drawing for each in self.mats),
            *(each.drawing for each in self.counters),
        ]
