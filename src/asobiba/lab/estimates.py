"""From sums to figures with intervals, and what an interval allows one to say."""

from dataclasses import dataclass
from math import pi, sqrt, tan
from statistics import NormalDist
from typing import NamedTuple, Self

from asobiba.lab.sums import Ratio

ALPHA = 0.05
"""How often an interval may miss."""

FEWEST_GAMES = 30
"""A handful of games can agree by luck, and then their interval has no width at all."""


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval. A rate is from 0 to 1."""

    value: float
    low: float
    high: float
    games: int
    """How many games it rests on. A mean of one game has no spread to go by: `low == high`."""

    def plus(self, offset: float) -> Self:
        return type(self)(self.value + offset, self.low + offset, self.high + offset, self.games)


class Figure(NamedTuple):
    """Something to compare or to print."""

    title: str
    """In the current language."""
    ratio: Ratio
    is_rate: bool
    offset: float = 0.0


@dataclass(frozen=True)
class Misjudgement:
    """Something that trials show the bots to get wrong."""

    sentence: str
    """In the current language."""
    withholds: tuple[str, ...]
    """The keys of the figures whose verdicts rest on it."""


def mean(ratio: Ratio, among: int = 1) -> Estimate | None:
    """A t interval, or None if nothing was counted. `among` such intervals all hold at once."""
    if ratio.bottom == 0:
        return None
    return around(ratio.top / ratio.bottom, variance(ratio), ratio.games, among)


def rate(ratio: Ratio, among: int = 1, ceiling: float = 1.0) -> Estimate | None:
    """Wilson's interval for a rate that cannot pass `ceiling`, or None if nothing was counted.

    Its sample size is that of independent trials with the variance seen between the games.
    """
    if ratio.bottom == 0:
        return None
    value = ratio.top / ratio.bottom
    p = min(value / ceiling, 1.0)
    seen = _squared_error(ratio) / ceiling**2
    n = p * (1 - p) / seen if seen > 0 and 0 < p < 1 else ratio.games
    z = _normal_quantile(among)
    centre = (p + z * z / (2 * n)) / (1 + z * z / n)
    reach = z * sqrt(p * (1 - p) / n + z * z / (4 * n * n)) / (1 + z * z / n)
    low, high = max(centre - reach, 0.0) * ceiling, min(centre + reach, 1.0) * ceiling
    return Estimate(value, min(low, value), max(high, value), ratio.games)


def variance(ratio: Ratio) -> float:
    """The variance of `top / bottom` from one run to another, by the delta method."""
    return _squared_error(ratio) * ratio.games / max(ratio.games - 1, 1)


def around(value: float, variance: float, games: int, among: int = 1) -> Estimate:
    reach = t_quantile(max(games - 1, 1), among) * sqrt(variance)
    return Estimate(value, value - reach, value + reach, games)


def t_quantile(freedom: int, among: int = 1) -> float:
    """How many standard errors an interval reaches, with Bonferroni's allowance for `among`.

    Past 2 degrees of freedom this is Fisher's expansion, which spares loading SciPy.
    """
    p = 1 - ALPHA / among / 2
    if freedom == 1:
        return tan(pi * (p - 0.5))
    if freedom == 2:
        return (2 * p - 1) / sqrt(2 * p * (1 - p))
    z = _normal_quantile(among)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))


def _normal_quantile(among: int) -> float:
    return NormalDist().inv_cdf(1 - ALPHA / among / 2)


def _squared_error(ratio: Ratio) -> float:
    top, bottom = ratio.top, ratio.bottom
    residuals = (  # in whole numbers, so that nothing is lost to cancellation
        ratio.top_top * bottom**2
        - 2 * ratio.top_bottom * top * bottom
        + ratio.bottom_bottom * top**2
    )
    return residuals / bottom**4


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
