"""Playing cards as numbers, four to a rank from the aces up, and sets of them as bit masks."""

from asobiba.core.jit import rule

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "SHDC"
NAMES = (*(rank + suit for rank in RANKS for suit in SUITS), "JOKER")

DECK = 52
JOKER = 52
NO_CARD = -1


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
