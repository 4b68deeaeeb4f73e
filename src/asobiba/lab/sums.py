"""Whole-number sums, which add up to the same however the games are shared out."""

import numpy as np

from asobiba.core.jit import rule
from asobiba.core.structs import S, Struct


class Ratio(Struct):
    """`top / bottom` over many games, with the squares that its interval needs.

    The squares are of each game's own totals. What happens within a game is not independent,
    and the games are.
    """

    games: int
    top: int
    bottom: int
    top_top: int
    top_bottom: int
    bottom_bottom: int
    latest: int
    """The game that was counted last. Only `count` reads this and the next two."""
    latest_top: int
    latest_bottom: int


@rule
def count(ratio: Ratio, game: int, top: int, bottom: int) -> None:
    """Add to the totals of game number `game`."""
    if ratio.games == 0 or ratio.latest != game:
        ratio.games += 1
        ratio.latest = game
        ratio.latest_top = ratio.latest_bottom = 0
    old_top, old_bottom = ratio.latest_top, ratio.latest_bottom
    new_top, new_bottom = old_top + top, old_bottom + bottom
    ratio.latest_top, ratio.latest_bottom = new_top, new_bottom
    ratio.top += top
    ratio.bottom += bottom
    ratio.top_top += new_top * new_top - old_top * old_top
    ratio.top_bottom += new_top * new_bottom - old_top * old_bottom
    ratio.bottom_bottom += new_bottom * new_bottom - old_bottom * old_bottom


@rule
def count_if(ratio: Ratio, game: int, happened: bool) -> None:
    """Count one more occasion, on which it happened or did not."""
    count(ratio, game, 1 if happened else 0, 1)


def added(one: S, other: S) -> S:
    """The sums of two sets of games that have no game in common."""
    ours, theirs = (np.frombuffer(each, np.int64) for each in (one, other))  # type: ignore[call-overload]
    return type(one).from_buffer_copy(ours + theirs)
