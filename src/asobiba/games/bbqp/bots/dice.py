"""What can be expected of a die before it is rolled."""

from asobiba.core.jit import rule
from asobiba.games.bbqp.state import (
    Rules,
)

SIZES = (4, 6, 8, 12)


@rule
def size_index(sides: int) -> int:
    return min(sides // 2 - 2, 3)


@rule
def quality_hoped(rules: Rules, sides: int, bonus: int) -> float:
    """The average of `quality_for` over a die's faces."""
    good = min(max(sides + bonus + 1 - rules.good_from, 0), sides)
    bad = min(max(rules.bad_up_to - bonus, 0), sides)
    return (good - bad) / sides
