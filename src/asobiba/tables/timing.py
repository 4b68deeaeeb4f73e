"""How long a playtest's game takes, and who really played each seat. Other tables keep no time."""

from dataclasses import replace
from typing import Any

from asobiba.tables.state import SeatTiming, Snapshot

LONGEST_PAUSE = 300.0
"""Seconds. Of a longer wait, such as a meal or a stopped server, no more than this is counted."""


def brought_up_to(state: Snapshot, now: float) -> Snapshot:
    """Add the time since the last change, and start the clock of each person who is now due.

    People who share a device are timed one after the other, as they get the screen.
    """
    if not (state.origin and state.started):
        return state
    seats = tuple(
        replace(each, due_since=(each.due_since or now) if _has_screen(state, seat) else None)
        for seat, each in enumerate(_seats(state))
    )
    seconds = state.timing.seconds + _pause(state.timing.changed, now)
    return replace(state, timing=replace(state.timing, seconds=seconds, changed=now, seats=seats))


def decided(state: Snapshot, seat: int, now: float) -> Snapshot:
    """The person in `seat` has just moved."""
    if not state.origin:
        return state
    so_far = _seats(state)[seat]
    seconds = so_far.seconds + _pause(so_far.due_since, now)
    return _with(state, seat, decisions=so_far.decisions + 1, seconds=seconds, due_since=None)


def moved_by_a_bot(state: Snapshot, seat: int) -> Snapshot:
    return _with(state, seat, had_a_bot=True)


def _has_screen(state: Snapshot, seat: int) -> bool:
    return seat == state.next_at(state.seats[seat].holder)


def _pause(since: float | None, now: float) -> float:
    return 0.0 if since is None else min(max(now - since, 0.0), LONGEST_PAUSE)


def _seats(state: Snapshot) -> tuple[SeatTiming, ...]:
    return state.timing.seats or (SeatTiming(),) * len(state.seats)


def _with(state: Snapshot, seat: int, **changes: Any) -> Snapshot:
    seats = list(_seats(state))
    seats[seat] = replace(seats[seat], **changes)
    return replace(state, timing=replace(state.timing, seats=tuple(seats)))
