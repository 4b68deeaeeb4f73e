"""What the environments need of a game, and the table of games."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from asobiba.core.levels import Strength
from asobiba.games.bbqp.shown.encoding import BbqpEncoding
from asobiba.games.jack.shown.encoding import JackEncoding
from asobiba.learning.bbqp import BbqpGroup
from asobiba.learning.jack import JackGroup
from asobiba.learning.rows import Rows


class Encoding(Protocol):
    def moves(self) -> Iterator[int]:
        """Every move that seat 0 could ever make, in the order of the actions."""

    def names(self) -> tuple[list[str], list[str]]:
        """The names of the table's numbers, and of one seat's."""

    def write(self, view: Any, numbers: NDArray[np.float32]) -> None:
        """Fill `numbers` from a seat's view."""


class Group(Protocol):
    """Up to `GROUP` games, each between one agent and bots."""

    def play_on(self, rows: Rows, first: int) -> None:
        """Carry out the orders of the rows from `first`, and play on to each agent's turn."""


class Parts(NamedTuple):
    encoding: Callable[[Any, Any], Encoding]
    """From the game's `Rules` and its cards."""
    group: Callable[[Any, Any, Strength], Group]
    """From the `Game` before its first move, its encoding, and the bots' strength."""


PARTS: Mapping[str, Parts] = {
    "jack": Parts(JackEncoding, JackGroup),
    "bbqp": Parts(BbqpEncoding, BbqpGroup),
}
