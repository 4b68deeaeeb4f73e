"""What an interval allows a finding to say."""

from asobiba.lab.estimates import Estimate, t_quantile

FEWEST_GAMES = 30
"""A handful of games can agree by luck, and then their interval has no width at all."""


def side_of(estimate: Estimate | None, line: float, among: int = 1) -> int:
    """1 if the figure is clearly above `line`, -1 if clearly below, and otherwise 0.

    Where it was picked from `among` figures, its interval is widened to allow for the picking.
    """
    if estimate is None or estimate.games < FEWEST_GAMES:
        return 0
    low, high = _widened(estimate, among)
    return (low > line) - (high < line)


def is_above(one: Estimate, other: Estimate, among: int) -> bool:
    return side_of(one, _widened(other, among)[1], among) > 0


def _widened(estimate: Estimate, among: int) -> tuple[float, float]:
    freedom = max(estimate.games - 1, 1)
    times, value = t_quantile(freedom, among) / t_quantile(freedom), estimate.value
    return value - (value - estimate.low) * times, value + (estimate.high - value) * times
