"""A match of Black Company Jack as flat structs: `Rules` never changes, and `State` does."""

from enum import IntEnum
from typing import Annotated

from asobiba.core.jit import rule
from asobiba.core.structs import Array, Struct
from asobiba.games.jack.rules.cards import NO_CARD, hours_of, is_white_company, total_of, without

MAX_SEATS = 6
LONGEST_HAND = 12
"""5, four aces, four 2s and two 3s make 23, and one more card busts."""


class Mode(IntEnum):
    CHIPS = 0
    WINS = 1
    DUEL = 2


class Phase(IntEnum):
    BETTING = 0
    PICKING = 1
    START_CARDS = 2
    SECOND_CARDS = 3
    CHOOSING = 4
    DRAWING = 5
    OVER = 6


class Verb(IntEnum):
    BET = 0
    START = 1
    HIT = 2
    STAND = 3
    DEAL = 4


class Status(IntEnum):
    WORKING = 0
    HOME = 1
    BUST = 2


class Reason(IntEnum):
    """Why an employee won, lost or drew."""

    BUST = 0
    BOSS_BUST = 1
    EQUAL = 2
    WHITE_COMPANY = 3
    """The winner's White Company beat a hand of 18 or more."""
    LEFT_EARLY = 4
    """The loser left before 18:00, and before the winner."""
    LESS_OVERTIME = 5
    """Both stayed until 18:00, and the winner left sooner."""
    MORE_OVERTIME = 6
    """A joker made the later hour the better."""


class Rules(Struct):
    seats: int
    mode: Mode
    rounds: int
    """In `wins`, the most that a match may last."""
    target_wins: int
    chips: int
    max_bet: int
    boss_rotates: bool
    boss_min: int
    boss_chooses: bool
    white_payout_halves: int
    jokers: int
    pile: int
    """The set of cards in the pile, less the jokers."""
    start_count: int
    start_cards: Annotated[Array[int], 10]
    """In a duel, seat 0's three and then seat 1's."""


class Hand(Struct):
    """A seat's part in one round. It holds face-up cards only."""

    cards: Annotated[Array[int], LONGEST_HAND]
    count: int
    hard: int
    has_ace: bool
    status: Status
    bet: int
    outcome: int
    """Once settled, for an employee: 1 won, 0 drew, -1 lost."""
    reason: Reason
    gain: int


class Round(Struct):
    number: int
    boss: int
    jokers: int
    """How many have come out. Any at all make the round overtime."""
    hands: Annotated[Array[Hand], MAX_SEATS]


class State(Struct):
    """Only `face_down` and `picks` are secret."""

    phase: Phase
    turn: int
    """The seat that is choosing, or that the next card is for."""
    round: Round
    previous: Round
    """The last round settled; its number is 0 before there is one."""
    scores: Annotated[Array[int], MAX_SEATS]
    unseen: int
    """The set of cards in the pile, with the face-down card and without the jokers."""
    starts_gone: int
    """The set of start cards dealt this round, or shown in this duel."""
    face_down: int
    picks: Annotated[Array[int], 2]


@rule
def total(hand: Hand) -> int:
    return total_of(hand.hard, hand.has_ace)


@rule
def is_white(hand: Hand) -> bool:
    return is_white_company(hand.count, hours_of(hand.cards[0]), hand.hard)


@rule
def add_card(hand: Hand, card: int) -> None:
    hand.cards[hand.count] = card
    hand.count += 1
    hand.hard += hours_of(card)
    hand.has_ace |= hours_of(card) == 1


@rule
def left_of(rules: Rules, seat: int) -> int:
    return seat + 1 if seat + 1 < rules.seats else 0


@rule
def pile(state: State) -> int:
    """The set of cards that can be drawn, less the jokers. It gives the face-down card away."""
    return state.unseen if state.face_down == NO_CARD else without(state.unseen, state.face_down)
