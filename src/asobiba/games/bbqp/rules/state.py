"""A game of BBQP at one moment, as one flat struct. A die is its place in `State.dice`."""

import ctypes
from enum import IntEnum
from typing import TYPE_CHECKING, Annotated

from asobiba.core.jit import rule
from asobiba.core.structs import Array, Struct
from asobiba.games.bbqp.cards.model import (
    MAX_CARDS,
    MAX_ROUNDS,
    MAX_SKILLS,
    Area,
    Kind,
)
from asobiba.games.bbqp.rules.facts import (
    DECKS,
    MAX_SEATS,
    MAX_WORKERS,
    CardBits,
    Market,
    Rules,
    has,
    toggle,
)

DICE_A_SEAT = MAX_WORKERS + 1
MAX_DICE = MAX_SEATS * DICE_A_SEAT
MAX_HELD = MAX_ROUNDS * MAX_WORKERS + 2
"""A card for each worker in each round, one for the guts die, and a pitmaster."""

NO_DIE = -1
UNPLACED = -1
UNROLLED = 0

Byte = int
Short = int
if not TYPE_CHECKING:  # for long arrays of small numbers, as every rollout copies the state
    Byte, Short = ctypes.c_uint8, ctypes.c_int16


class Phase(IntEnum):
    MARKETS = 0
    PLACING = 1
    RESOLVING = 2
    PLATING = 3
    OVER = 4
    DEALING = 5
    """Pitmasters, before the first round."""


class Due(IntEnum):
    """What the game is waiting for."""

    NOTHING = 0
    CARD = 1
    WORKER = 2
    ROLL = 3
    AREA = 4
    EFFECT = 5
    PLATES = 6
    GUTS = 7
    KEEP = 8


class Verb(IntEnum):
    TURN_UP = 0
    ROLL = 1
    LAND = 2
    USE = 3
    PLACE = 4
    TAKE_PIT = 5
    TAKE = 6
    TEND = 7
    APPEAL = 8
    PLATE = 9
    SERVE = 10
    GUTS = 11
    PASS = 12
    KEEP = 13


class Detour(IntEnum):
    """Why a die went to Appeal from another area."""

    GAVE_UP = 0
    NOTHING_LEFT = 1
    NO_EMPTY_PIT = 2
    NO_FOOD = 3
    ALREADY_TENDED = 4
    PUSHED_OUT = 5


class Cause(IntEnum):
    """What changed a seat's quality, appeal or pits, or grew its worker."""

    ITEM = 0
    """A skill, on a card of any kind."""
    DICE = 1
    TENDING = 2
    AUTO_TEND = 3
    UNTENDED = 4
    FIRST_PICK = 5
    WORKMANSHIP = 6
    SUCCESS = 7
    COMBOS = 8


class Source(IntEnum):
    """The parts of a score."""

    FOOD = 0
    COMBOS = 1
    ITEMS = 2
    """Skills, on cards of any kind."""
    QUALITY = 3
    CLASHES = 4
    SHIELD = 5
    HOT = 6


class Cards(Struct):
    """A market, or a seat's cards of one kind."""

    count: int
    cards: Annotated[Array[Byte], MAX_HELD]


class Die(Struct):
    seat: int
    sides: int
    area: int
    landed: int
    shows: int
    """The face that it landed on, after any nudge, flip or setting."""
    value: int
    """What it shows, with every bonus. Set when its area is ranked."""
    wins_ties: bool
    priority: int
    """What it is ranked by, against other seats' dice."""


class WorkArea(Struct):
    """Dice in the order placed, and then ranked. One that has moved on to Appeal stays listed."""

    count: int
    dice: Annotated[Array[int], MAX_DICE]


class Plate(Struct):
    cards: CardBits
    mains: int
    sides: int
    """How many of each it holds."""
    suits: int
    """A tally of its mains, in which each suit has four bits for its count."""


class Score(Struct):
    place: int
    """In the judging, from 0."""
    parts: Annotated[Array[int], len(Source)]
    total: int


class Holdings(Struct):
    """All that one seat has."""

    pits: int
    food: int
    """How many of the pits are in use."""
    quality: int
    appeal: int
    mains: Cards
    sides: Cards
    items: Cards
    pitmaster: int
    cards: CardBits
    """All of those."""
    usable: Cards
    """Those with a `use` skill."""
    linked_sides: CardBits
    """The sides whose worth to this seat depends on the plate's other sides, or changes theirs."""
    moments: int
    effects: int
    """A bit for each `Moment` and each `Effect` of its skills, so that the rest cost no time."""
    skill_count: int
    skills: Annotated[Array[Short], MAX_HELD * MAX_SKILLS]
    """Its skills' numbers, in rising order."""
    served: bool
    plate: Plate
    score: Score


class State(Struct):
    """Only each seat's `plate` is secret, and only until the game is over."""

    phase: Phase
    due: Due
    round: int
    start_player: int
    turn: int
    die: int
    """The one being rolled, placed or resolved."""
    turns_taken: int
    filling: int
    """The market that is being filled."""
    step: int
    """The area being resolved."""
    cursor: int
    """The place in its ranking that is next."""
    pit_turns: int
    """How many seats have finished in the Pit step."""
    tended: bool
    """Whether the seat now in the Pit step has tended."""
    taken: int
    """The card that was taken last."""
    stock: int
    markets: Annotated[Array[Cards], len(Market)]
    drawn: Annotated[Array[bool], MAX_CARDS]
    left: Annotated[Array[int], DECKS]
    """How many cards each deck has."""
    taken_in: Annotated[Array[Byte], MAX_CARDS]
    """The round in which each card was taken."""
    spent: Annotated[Array[Byte], MAX_CARDS * MAX_SKILLS]
    """How much of each skill's limit is used up."""
    growth_due: Annotated[Array[Byte], MAX_CARDS * MAX_SKILLS]
    """What each `upgrade_die` skill has earned for this round's end."""
    dice: Annotated[Array[Die], MAX_DICE]
    areas: Annotated[Array[WorkArea], len(Area)]
    holdings: Annotated[Array[Holdings], MAX_SEATS]


@rule
def seat_at(state: State, rules: Rules, place: int) -> int:
    """The seat at a place in seat order, which runs clockwise from the start player."""
    seat = state.start_player + place
    return seat if seat < rules.seats else seat - rules.seats


@rule
def place_of(state: State, rules: Rules, seat: int) -> int:
    place = seat - state.start_player
    return place if place >= 0 else place + rules.seats


@rule
def first_die(seat: int) -> int:
    return seat * DICE_A_SEAT


@rule
def judging_place(state: State, rules: Rules, seat: int) -> int:
    """As things stand, from 0."""
    ahead = 0
    for other in range(rules.seats):
        ahead += is_judged_before(state, rules, other, state.holdings[other].appeal, seat)
    return ahead


@rule
def is_judged_before(state: State, rules: Rules, seat: int, appeal: int, other: int) -> bool:
    """Whether a seat with this much appeal comes first: most appeal, and then seat order."""
    if appeal != state.holdings[other].appeal:
        return appeal > state.holdings[other].appeal
    return place_of(state, rules, seat) < place_of(state, rules, other)


@rule
def add(cards: Cards, card: int) -> None:
    cards.cards[cards.count] = card
    cards.count += 1


@rule
def remove(cards: Cards, card: int) -> None:
    kept = 0
    for index in range(cards.count):
        cards.cards[kept] = cards.cards[index]
        kept += cards.cards[index] != card
    cards.count = kept


@rule
def put(state: State, die: int, area: int) -> None:
    there = state.areas[area]
    there.dice[there.count] = die
    there.count += 1
    state.dice[die].area = area


@rule
def one_of(suit: int) -> int:
    """The tally of one main. Tallies add."""
    return 1 << 4 * suit


@rule
def mains_of(suits: int, suit: int) -> int:
    return suits >> 4 * suit & 15


@rule
def put_on_or_off(rules: Rules, plate: Plate, dish: int) -> None:
    """Put a dish on the plate, or take it off if it is there."""
    change = -1 if has(plate.cards, dish) else 1
    toggle(plate.cards, dish)
    if rules.cards[dish].kind == Kind.MAIN:
        plate.mains += change
        plate.suits += change * one_of(rules.cards[dish].suit)
    else:
        plate.sides += change
