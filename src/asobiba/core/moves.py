"""Moves as compiled code holds them: a mover, a verb and an argument, packed into one number."""

from typing import Annotated

from asobiba.core.jit import rule
from asobiba.core.rng import Rng, below
from asobiba.core.structs import Array, Struct

CHANCE = 7
"""Chance's number among the movers, past every seat's."""

NOBODY = -1
"""In place of a seat, or of the mover once a match is over."""


class Moves(Struct):
    """A list of moves, filled again for each decision."""

    count: int
    moves: Annotated[Array[int], 256]


@rule
def move_of(mover: int, verb: int, argument: int) -> int:
    return mover + 8 * verb + 256 * argument


@rule
def mover_of(move: int) -> int:
    return move & 7


@rule
def verb_of(move: int) -> int:
    return move >> 3 & 31


@rule
def argument_of(move: int) -> int:
    return move >> 8


@rule
def offer(legal: Moves, mover: int, verb: int, argument: int, is_legal: bool = True) -> None:
    """`is_legal` saves the caller an `if`, which a processor would often guess wrong."""
    legal.moves[legal.count] = move_of(mover, verb, argument)
    legal.count += is_legal


@rule
def any_of(legal: Moves, rng: Rng) -> int:
    return legal.moves[below(rng, legal.count)]
