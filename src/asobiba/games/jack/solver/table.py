"""The positions solved so far: a hash table that compiled code fills."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from asobiba.core.jit import compiled, inner_rule
from asobiba.core.structs import Struct, dtype_of

FREE = 0
"""No position is 0."""


class Odds(NamedTuple):
    """The employee's chances in a round that both sides play perfectly. The rest is a draw."""

    plain_win: float
    white_win: float
    loss: float


class Entry(Struct):
    position: int
    plain_win: float
    white_win: float
    loss: float


Table = NDArray[Any]
"""Entries, a power of two of them."""


def new_table(size: int) -> Table:
    return np.zeros(size, dtype_of(Entry))


@inner_rule
def slot_of(table: Table, position: int) -> int:
    """Where a position is, or else where it would go."""
    last = len(table) - 1
    mixed = ((position >> 28) * 0x5BD1_E995 + (position & 0xFFF_FFFF)) & 0xFFFF_FFFF
    slot = (mixed ^ mixed >> 15) * 0x2C1B_3C6D >> 20 & last
    while table[slot]["position"] != position and table[slot]["position"] != FREE:
        slot = slot + 1 & last
    return slot


@inner_rule
def store(table: Table, position: int, odds: Odds) -> None:
    entry = table[slot_of(table, position)]
    entry["position"] = position
    entry["plain_win"] = odds.plain_win
    entry["white_win"] = odds.white_win
    entry["loss"] = odds.loss


@inner_rule
def odds_in(table: Table, slot: int) -> Odds:
    entry = table[slot]
    return Odds(entry["plain_win"], entry["white_win"], entry["loss"])


@compiled
def move_entries(source: Table, target: Table) -> None:
    for slot in range(len(source)):
        if source[slot]["position"] != FREE:
            store(target, int(source[slot]["position"]), odds_in(source, slot))
