"""When a table's bots may move, and when its people run out of time. Nothing here is stored."""

from collections.abc import Mapping, Sequence
from time import monotonic
from typing import Any

from asobiba.tables.state import Snapshot

_PACES = {"slow": 1.8, "normal": 1.0, "fast": 0.4, "instant": 0.0}
_FIRST_PAUSE = 1.0


def _jack_pause(moves: Sequence[str], events: Sequence[Mapping[str, Any]]) -> float:
    dealt = 0.25 * sum(move.startswith("chance") for move in moves)
    if any(event["type"] == "settled" for event in events):
        return 4.0 + dealt
    if not dealt and all(" bet " in move for move in moves):
        return 0.4
    return 0.9 + dealt


def _bbqp_pause(moves: Sequence[str], events: Sequence[Mapping[str, Any]]) -> float:
    chances = sum(move.startswith("chance") for move in moves)
    if any(" roll " in move or " use " in move for move in moves):
        return 0.8
    if chances:  # a round has ended, and new markets have been turned up
        return 2.5
    if any(" place " in move for move in moves):
        return 0.5
    return 0.9


_PAUSES = {"jack": _jack_pause, "bbqp": _bbqp_pause}
"""The seconds that people need, at the normal pace, to follow what they have just seen."""


class Clock:
    """A move that others may not know of restarts nothing, so that no countdown betrays it.

    People who share a device are timed one after the other, as they get the screen.
    """

    def __init__(self, state: Snapshot) -> None:
        self._moved_at = monotonic()
        self._pause = _FIRST_PAUSE
        self._pace = _PACES[state.settings.pace]
        self.deadlines: dict[int, float] = {}
        self._set_deadlines(state)

    @property
    def ready_at(self) -> float:
        """When people have had time to follow the last move."""
        return self._moved_at + self._pause * self._pace

    def note(self, before: Snapshot, after: Snapshot) -> None:
        self._pace = _PACES[after.settings.pace]
        moves = after.match.seen_since(len(before.moves))
        if moves:
            self._moved_at = monotonic()
        if moves and self._pace:
            events = after.match.events(None, since=before.match.event_count(None))
            self._pause = _PAUSES[after.match.game](moves, events)
        movers = {move.split()[0] for move in moves}
        self.deadlines = {
            seat: deadline
            for seat, deadline in self.deadlines.items()
            if str(seat) not in movers and after.settings.timer == before.settings.timer
        }
        self._set_deadlines(after)

    def _set_deadlines(self, state: Snapshot) -> None:
        timer = state.settings.timer
        if timer is not None:
            fresh = max(self.ready_at, monotonic()) + timer
            self.deadlines = {
                seat: self.deadlines.get(seat, fresh)
                for seat in state.due
                if seat == state.next_at(state.seats[seat].holder)
            }
