"""What a table needs to know of each game."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from asobiba.tables import bbqp, jack


class Game(Protocol):
    def is_unseen(self, move: str) -> bool:
        """Whether the others may not even know that this move was made."""

    def pause(self, moves: Sequence[str], events: Sequence[Mapping[str, Any]]) -> float:
        """The seconds that people need, at the normal pace, to follow what they have just seen."""

    def seen_from(self, seat: int, public: Mapping[str, Any]) -> Mapping[str, Any] | None:
        """The seat's view, made from a spectator's; `None` when the seat may know more."""


GAMES: Mapping[str, Game] = {"jack": jack, "bbqp": bbqp}
