"""Playing cards as numbers, what a hand of them totals, and which of two hands is better.

Cards are numbered four to a rank from the aces up, and a set of them is a bit mask.
"""

from asobiba.core.jit import rule

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "SHDC"
NAMES = (*(rank + suit for rank in RANKS for suit in SUITS), "JOKER")

DECK = 52
JOKER = 52
NO_CARD = -1

ON_TIME = 18
LAST_TRAIN = 23


def card_named(name: str) -> int:
    return NAMES.index(name)


def set_of(names: str) -> int:
    return sum(1 << card_named(name) for name in names.split())


@rule
def holds(cards: int, card: int) -> bool:
    return cards >> card & 1 == 1


@rule
def without(cards: int, card: int) -> int:
    return cards & ~(1 << card)


@rule
def hours_of(card: int) -> int:
    """What a card counts, with an ace as 1."""
    return min(card // 4 + 1, 10)


@rule
def total_of(hard: int, has_ace: bool) -> int:
    """`hard` counts aces as 1. One of them counts 11 unless that would miss the last train."""
    return hard + 10 if has_ace and hard + 10 <= LAST_TRAIN else hard


@rule
def is_white_company(cards: int, start: int, hard: int) -> bool:
    """Exactly two cards, an 8 and a ten-value. A start card is never a ten-value."""
    return cards == 2 and start == 8 and hard == ON_TIME


@rule
def strength(total: int, white: bool, overtime: bool) -> int:
    """A hand's place in the ranking, if it is not bust: the greater wins."""
    later_is_better = overtime or total < ON_TIME
    place = total if later_is_better else ON_TIME + LAST_TRAIN - total
    return 2 * place + white  # White Company is just above a plain 18
