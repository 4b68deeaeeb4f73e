"""A card as it is played, with its skills, and a set of cards. All of it is already checked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Literal

MAX_CARDS = 250
MAX_SUITS = 16
MAX_ROUNDS = 8
MAX_SKILLS = 4
"""On one card."""
MAX_CONDITIONS = 3
MAX_LADDER = 8
MAX_PLATE_MAINS = 4
MAX_PRODUCT = 50
"""An amount times its count is kept within this of 0."""


class Kind(IntEnum):
    MAIN = 0
    SIDE = 1
    ITEM = 2
    PITMASTER = 3


class Area(IntEnum):
    """The work areas, in the order in which they resolve."""

    STOCK = 0
    MAIN = 1
    SIDE = 2
    ITEM = 3
    PIT = 4
    APPEAL = 5


class Moment(IntEnum):
    TAKE = 0
    TAKE_OTHER = 1
    RIVAL_TAKES = 2
    ROLL = 3
    USE = 4
    PLACE = 5
    TEND = 6
    ROUND_END = 7
    JUDGING = 8
    ALWAYS = 9


class Effect(IntEnum):
    GAIN_APPEAL = 0
    GAIN_GOOD = 1
    GAIN_PIT = 2
    UPGRADE_DIE = 3
    REROLL = 4
    NUDGE = 5
    FLIP = 6
    SET_DIE = 7
    DIE_BONUS = 8
    AUTO_TEND = 9
    EXTRA_SIDE = 10
    EXTRA_MAIN = 11
    WIN_TIES = 12
    POINTS = 13
    CLASH_SHIELD = 14


class Measure(IntEnum):
    """What a count counts."""

    ROUND = 0
    AGE = 1
    QUALITY = 2
    APPEAL = 3
    PITS = 4
    EMPTY_PITS = 5
    HELD = 6
    VALUE = 7
    SIDES = 8
    PLACED = 9
    TAKEN = 10
    DICE = 11
    PLATE = 12
    SUITS = 13
    SAME_SUIT = 14
    JUDGED = 15


class Whose(IntEnum):
    OWN = 0
    RIVALS = 1
    """The sum over the other seats."""
    LEAD = 2
    """One's own, less the highest of the other seats'."""


@dataclass(frozen=True)
class Group:
    """The cards of a kind (`word` is `main`, say), of a suit, with a tag, or with an id."""

    by: Literal["kind", "suit", "tag", "id"]
    word: str

    def __contains__(self, card: "Card") -> bool:
        own = {"kind": card.kind.name.lower(), "suit": card.suit, "id": card.row_id}
        return self.word in card.tags if self.by == "tag" else self.word == own[self.by]


@dataclass(frozen=True)
class Count:
    measure: Measure
    whose: Whose = Whose.OWN
    cards: Group | None = None
    area: Area | None = None


@dataclass(frozen=True)
class Condition:
    count: Count
    comparison: Literal[">=", "<=", "="]
    number: int


@dataclass(frozen=True)
class Limit:
    times: int
    each: Literal["round", "game"]


@dataclass(frozen=True)
class Skill:
    """When a moment comes, if the conditions hold, an effect happens, by an amount for each of a
    count, up to a limit. Short forms are spelled out, and what an empty cell means is filled in.
    """

    effect: Effect
    when: Moment
    amount: int = 0
    ladder: tuple[int, ...] = ()
    """In place of `amount`: what a count of 1, 2 and so on gives."""
    area: Area | None = None
    """That of a `die_bonus`."""
    for_rivals: bool = False
    conditions: tuple[Condition, ...] = ()
    per: Count | None = None
    divisor: int = 1
    limit: Limit | None = None
    """A card's first `use` skill always has one."""
    once: bool = False
    """Of a seat's copies of the card, only one scores it."""

    @property
    def counts(self) -> list[Count]:
        return [each.count for each in self.conditions] + ([self.per] if self.per else [])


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
    pits: int = 0
    """The empty pits that it needs, and fills."""
    tags: tuple[str, ...] = ()
    skills: tuple[Skill, ...] = ()
    flavor_ja: str = ""
    flavor_en: str = ""
    image: str = ""
    text_ja: str = ""
    text_en: str = ""

    @property
    def row_id(self) -> str:
        """The id that its copies share: `S02` for `S02.3`."""
        return self.id.partition(".")[0]

    @property
    def is_paper(self) -> bool:
        """Whether it has only the designer's words, which do nothing in play."""
        return bool(self.text_ja or self.text_en) and not self.skills

    def __hash__(self) -> int:
        return hash(self.id)  # a table looks its cards' pictures up at every move


@dataclass(frozen=True)
class CardSet:
    cards: tuple[Card, ...]
    """In row order, each copy by itself."""
    rows: tuple[Mapping[str, str], ...] = field(default=(), compare=False, repr=False)
    """As written, for records and export: English keys and words, and no empty cells."""

    @cached_property
    def suits(self) -> tuple[str, ...]:
        """The mains' suits, in order of first appearance."""
        return tuple(dict.fromkeys(card.suit for card in self.cards if card.kind == Kind.MAIN))

    @cached_property
    def by_id(self) -> dict[str, Card]:
        return {card.id: card for card in self.cards}
