"""What a table needs to know of BBQP."""

from collections.abc import Mapping, Sequence
from typing import Any


def is_unseen(move: str) -> bool:
    return " plate " in move


def pause(moves: Sequence[str], events: Sequence[Mapping[str, Any]]) -> float:
    chances = sum(move.startswith("chance") for move in moves)
    if any(" roll " in move or " use " in move for move in moves):
        return 0.8
    if chances:  # a round has ended, and new markets have been turned up
        return 2.5
    if any(" place " in move for move in moves):
        return 0.5
    return 0.9


def seen_from(seat: int, public: Mapping[str, Any]) -> Mapping[str, Any] | None:
    if public["phase"] in ("plating", "over"):
        return None
    return {**public, "seat": seat, "plate": []}
