"""A game of BBQP as flat structs: `Rules` never changes, and `State` does.

A card is its row number in the card set, and a die is its place in `State.dice`.
"""

from enum import IntEnum
from typing import Annotated

from asobiba.core.jit import rule
from asobiba.core.structs import Array, Struct, on_stack
from asobiba.games.bbqp.cards.model import MAX_CARDS, MAX_ROUNDS, MAX_SUITS, Area, ItemEffect, Kind

MAX_SEATS = 4
MAX_WORKERS = 6
DICE_A_SEAT = MAX_WORKERS + 1
MAX_DICE = MAX_SEATS * DICE_A_SEAT
MAX_HELD = MAX_ROUNDS * MAX_WORKERS + 1

SIDE_DECK = MAX_ROUNDS
ITEM_DECK = MAX_ROUNDS + 1
"""The decks before these two are the mains', one a round."""

NO_CARD = -1
NO_DIE = -1
UNPLACED = -1
UNROLLED = 0

_BITS_A_WORD = 63
"""The sign bit is left alone, so that Python and compiled code agree."""


class Market(IntEnum):
    MAIN = 0
    SIDE = 1
    ITEM = 2


class Phase(IntEnum):
    MARKETS = 0
    PLACING = 1
    RESOLVING = 2
    PLATING = 3
    OVER = 4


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
    QUALITY = 3
    CLASHES = 4
    SHIELD = 5
    HOT = 6


class CardBits(Struct):
    """A set of cards, a bit each."""

    words: Annotated[Array[int], -(-MAX_CARDS // _BITS_A_WORD)]


class Combo(Struct):
    suit: int
    bonus: int


class CardFacts(Struct):
    kind: Kind
    suit: int
    points: int
    needs_pit: bool
    effect: ItemEffect
    target: int
    """An area or a suit."""
    amount: int
    combo_count: int
    combos: Annotated[Array[Combo], MAX_SUITS]


class Deck(Struct):
    count: int
    cards: Annotated[Array[int], MAX_CARDS]


class Ideas(Struct):
    """The options of `ideas.py`. All zeros is the final rules."""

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
    ideas: Ideas
    suit_count: int
    card_count: int
    cards: Annotated[Array[CardFacts], MAX_CARDS]
    decks: Annotated[Array[Deck], MAX_ROUNDS + 2]
    linked_sides: CardBits
    """The sides whose worth depends on the other sides on a plate, or changes theirs."""


class Cards(Struct):
    """A market, or a seat's cards of one kind."""

    count: int
    cards: Annotated[Array[int], MAX_HELD]


class Die(Struct):
    seat: int
    sides: int
    area: int
    landed: int
    shows: int
    """The face that it landed on, with its nudges."""
    value: int
    """What it shows, with every bonus. Set when its area is ranked."""
    priority: int
    """What it is ranked by, against other seats' dice."""


class WorkArea(Struct):
    """Dice in the order placed, and then ranked. One that has moved on to Appeal stays listed."""

    count: int
    dice: Annotated[Array[int], MAX_DICE]


@on_stack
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
    uses: Annotated[Array[int], MAX_HELD]
    """For each item, the rerolls or the nudge left on it."""
    tricks: int
    """The sum of `uses`."""
    die_bonus: Annotated[Array[int], len(Area)]
    auto_tend: int
    appeal_each_round: int
    upgrades_due: int
    extra_sides: int
    clash_shield: int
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
    stock: int
    markets: Annotated[Array[Cards], len(Market)]
    drawn: Annotated[Array[bool], MAX_CARDS]
    left: Annotated[Array[int], MAX_ROUNDS + 2]
    """How many cards each deck has."""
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
def has_empty_pit(held: Holdings) -> bool:
    return held.food < held.pits


@rule
def add(cards: Cards, card: int) -> None:
    cards.cards[cards.count] = card
    cards.count += 1


@rule
def index_of(cards: Cards, card: int) -> int:
    index = 0
    while cards.cards[index] != card:
        index += 1
    return index


@rule
def remove(cards: Cards, card: int) -> None:
    cards.count -= 1
    for index in range(index_of(cards, card), cards.count):
        cards.cards[index] = cards.cards[index + 1]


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


@rule
def has(bits: CardBits, card: int) -> bool:
    return bits.words[card // _BITS_A_WORD] >> card % _BITS_A_WORD & 1 == 1


@rule
def toggle(bits: CardBits, card: int) -> None:
    bits.words[card // _BITS_A_WORD] ^= 1 << card % _BITS_A_WORD


@rule
def next_card(bits: CardBits, among: CardBits, after: int) -> int:
    """The first card past `after` that is in both sets, or `NO_CARD`. Start from `NO_CARD`."""
    word, passed = divmod(after + 1, _BITS_A_WORD)
    while word < len(bits.words):
        left = (bits.words[word] & among.words[word]) >> passed << passed
        if left:
            return word * _BITS_A_WORD + bit_count(~left & left - 1)
        word, passed = word + 1, 0
    return NO_CARD


@rule
def bit_count(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count
