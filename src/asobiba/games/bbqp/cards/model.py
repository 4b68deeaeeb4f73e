"""A card and a set of cards, already checked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

MAX_CARDS = 250
MAX_SUITS = 16
MAX_ROUNDS = 8


class Kind(IntEnum):
    MAIN = 0
    SIDE = 1
    ITEM = 2


class Area(IntEnum):
    """The work areas, in the order in which they resolve."""

    STOCK = 0
    MAIN = 1
    SIDE = 2
    ITEM = 3
    PIT = 4
    APPEAL = 5


class Effect(IntEnum):
    DIE_BONUS = 0
    AUTO_TEND = 1
    APPEAL_EACH_ROUND = 2
    GAIN_APPEAL = 3
    GAIN_GOOD = 4
    GAIN_PIT = 5
    UPGRADE_DIE = 6
    REROLL = 7
    NUDGE = 8
    EXTRA_SIDE = 9
    SUIT_BONUS = 10
    VARIETY_BONUS = 11
    MATCHING_BONUS = 12
    CLASH_SHIELD = 13


@dataclass(frozen=True)
class Card:
    """A card as it is played. What its kind does not use keeps the default."""

    id: str
    kind: Kind
    name_ja: str = ""
    name_en: str = ""
    icon: str = ""
    round: int = 0
    suit: str = ""
    points: int = 0
    grill: bool = False
    combo: tuple[tuple[str, int], ...] = ()
    """A suit and its bonus, for each suit that the side lists."""
    effect: Effect | None = None
    target: str = ""
    """An area's name for `die_bonus`, a suit for `suit_bonus`."""
    amount: int = 0

    def __hash__(self) -> int:
        return hash(self.id)  # a table looks its cards' pictures up at every move


@dataclass(frozen=True)
class CardSet:
    cards: tuple[Card, ...]
    rows: tuple[Mapping[str, str], ...] = field(default=(), compare=False, repr=False)
    """As written, for records and export: English keys and words, and no empty cells."""

    @cached_property
    def suits(self) -> tuple[str, ...]:
        """The mains' suits, in order of first appearance."""
        return tuple(dict.fromkeys(card.suit for card in self.cards if card.kind == Kind.MAIN))

    @cached_property
    def by_id(self) -> dict[str, Card]:
        return {card.id: card for card in self.cards}
