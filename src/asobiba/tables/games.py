"""What a table needs to know of each game."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from asobiba.tables import bbqp, jack


class Rhythm(Protocol):
    def is_unseen(self, move: str) -> bool:
        """Whether the others may not even know that this move was made."""

    def pause(self, moves: Sequence[str], events: Sequence[Mapping[str, Any]]) -> float:
        """The seconds that people need, at the normal pace, to follow what they have just seen."""


RHYTHMS: Mapping[str, Rhythm] = {"jack": jack, "bbqp": bbqp}
