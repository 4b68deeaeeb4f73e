"""What the batched environment and a game's compiled loop pass each other."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asobiba.core.jit import inner_rule
from asobiba.core.moves import Moves

GROUP = 64
"""The games that one struct holds, and so one compiled call plays."""

NEW_GAME = -1
WAIT = -2
"""An order is one of these two, or else the agent's move."""


class Rows(NamedTuple):
    """A row for each game. Python writes the first three, and the loop the next four."""

    seats: NDArray[np.int64]
    orders: NDArray[np.int64]
    seeds: NDArray[np.int64]
    """For a new game's chance and bots."""
    observations: NDArray[np.float32]
    masks: NDArray[np.int8]
    scores: NDArray[np.int64]
    won: NDArray[np.bool_]
    """By seat, as are the scores. A game is over once any seat has won."""
    action_of: NDArray[np.int64]
    """Not by game: the action for each move of seat 0."""


@inner_rule
def write_mask(
    legal: Moves, seat: int, action_of: NDArray[np.int64], mask: NDArray[np.int8]
) -> None:
    for action in range(len(mask)):
        mask[action] = 0
    for index in range(legal.count):
        mask[action_of[legal.moves[index] - seat]] = 1
