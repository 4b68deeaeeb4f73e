"""What a hand totals, and which of two hands is better. The solver shares these."""

from asobiba.core.jit import rule

ON_TIME = 18
LAST_TRAIN = 23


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
