"""What a table needs to know of Black Company Jack."""

from collections.abc import Mapping, Sequence
from typing import Any


def is_unseen(move: str) -> bool:
    """A duel's pick is secret, but everyone sees that it has been made."""
    return False


def pause(moves: Sequence[str], events: Sequence[Mapping[str, Any]]) -> float:
    dealt = 0.25 * sum(move.startswith("chance") for move in moves)
    if any(event["type"] == "settled" for event in events):
        return 4.0 + dealt
    if not dealt and all(" bet " in move for move in moves):
        return 0.4
    return 0.9 + dealt


def seen_from(seat: int, public: Mapping[str, Any]) -> Mapping[str, Any] | None:
    return {**public, "seat": seat} if public["duel"] is None else None
