"""What never changes in a game: its options and cards, as flat structs that `setup.py` fills.

A card is its place in `Rules.cards`, and a skill its place in `Rules.skills`. Both are in the set's
row order, which is the order in which skills happen.
"""

from enum import IntEnum
from typing import Annotated

from asobiba.core.jit import rule
from asobiba.core.structs import Array, Struct
from asobiba.games.bbqp.cards.model import (
    MAX_CARDS,
    MAX_CONDITIONS,
    MAX_LADDER,
    MAX_ROUNDS,
    MAX_SKILLS,
    MAX_SUITS,
    Area,
    Effect,
    Kind,
    Measure,
    Moment,
    Whose,
)

MAX_SEATS = 4
MAX_WORKERS = 6

SIDE_DECK = MAX_ROUNDS
ITEM_DECK = MAX_ROUNDS + 1
PITMASTER_DECK = MAX_ROUNDS + 2
"""The decks before these three are the mains', one a round."""
DECKS = PITMASTER_DECK + 1

NO_CARD = -1
NO_SKILL = -1

_BITS_A_WORD = 63
"""The sign bit is left alone, so that Python and compiled code agree."""


class Market(IntEnum):
    MAIN = 0
    SIDE = 1
    ITEM = 2


class CardBits(Struct):
    """A set of cards, a bit each."""

    words: Annotated[Array[int], -(-MAX_CARDS // _BITS_A_WORD)]


class CountFacts(Struct):
    measure: Measure
    whose: Whose
    area: int
    cards: CardBits


class ConditionFacts(Struct):
    """It holds while the count is from `low` to `high`."""

    count: CountFacts
    low: int
    high: int


class SkillFacts(Struct):
    """A `Skill` of one copy of a card. A `divisor`, `limit` or `ladder_steps` of 0 means none."""

    when: Moment
    effect: Effect
    card: int
    on_a_dish: bool
    amount: int
    area: int
    for_rivals: bool
    limit: int
    limit_each_round: bool
    once: bool
    original: int
    """The same skill of the card's first copy."""
    divisor: int
    per: CountFacts
    condition_count: int
    conditions: Annotated[Array[ConditionFacts], MAX_CONDITIONS]
    ladder_steps: int
    ladder: Annotated[Array[int], MAX_LADDER]


class Combo(Struct):
    suit: int
    bonus: int


class CardFacts(Struct):
    kind: Kind
    original: int
    """Its first copy."""
    suit: int
    points: int
    pits: int
    first_skill: int
    skill_count: int
    use: int
    """Its first `use` skill, which says whether it can be used; or `NO_SKILL`."""
    links: CardBits
    """The sides that its judging skills count on a plate, and itself if it is a side with one."""
    combo_count: int
    combos: Annotated[Array[Combo], MAX_SUITS]


class Deck(Struct):
    count: int
    cards: Annotated[Array[int], MAX_CARDS]


class Ideas(Struct):
    """The designer's other ideas. All zeros is the final rules."""

    guts_die: int
    roll_after: bool
    priority_by_total: bool
    slots: Annotated[Array[int], len(Area)]
    first_pick_good: int
    quality_everywhere: bool
    growth_by_success: bool
    hot_bonus: int
    combo_appeal: int


class Rules(Struct):
    seats: int
    rounds: int
    worker_count: int
    workers: Annotated[Array[int], MAX_WORKERS]
    market_sizes: Annotated[Array[int], len(Market)]
    start_pits: int
    pit_cards: int
    plate_mains: int
    plate_sides: int
    bad_up_to: int
    good_from: int
    untended_penalty: int
    clash_penalty: int
    clash_per_card: bool
    combo_per_main: bool
    start_player_rotates: bool
    deals_pitmasters: bool
    ties_go_to_appeal: bool
    ideas: Ideas
    suit_count: int
    card_count: int
    skill_count: int
    moments: int
    """A bit for each `Moment` that any skill has."""
    cards: Annotated[Array[CardFacts], MAX_CARDS]
    decks: Annotated[Array[Deck], DECKS]
    skills: Annotated[Array[SkillFacts], MAX_CARDS * MAX_SKILLS]


@rule
def has(bits: CardBits, card: int) -> bool:
    return bits.words[card // _BITS_A_WORD] >> card % _BITS_A_WORD & 1 == 1


@rule
def toggle(bits: CardBits, card: int) -> None:
    bits.words[card // _BITS_A_WORD] ^= 1 << card % _BITS_A_WORD


@rule
def next_card(bits: CardBits, after: int) -> int:
    """The first card past `after` in the set, or `NO_CARD`. Start from `NO_CARD`."""
    word, passed = divmod(after + 1, _BITS_A_WORD)
    while word < len(bits.words):
        left = bits.words[word] >> passed << passed
        if left:
            return word * _BITS_A_WORD + lowest_bit(left)
        word, passed = word + 1, 0
    return NO_CARD


@rule
def in_both(bits: CardBits, others: CardBits) -> int:
    count = 0
    for word in range(len(bits.words)):
        count += bit_count(bits.words[word] & others.words[word])
    return count


@rule
def lowest_bit(bits: int) -> int:
    """The place of the lowest bit that is set."""
    return bit_count(~bits & bits - 1)


@rule
def bit_count(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count
