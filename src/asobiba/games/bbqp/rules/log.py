"""What the rules say of all that happens. `events.py` turns each line into an event."""

from enum import IntEnum
from typing import Annotated

from asobiba.core.jit import rule
from asobiba.core.log import line_at
from asobiba.core.structs import Array, Struct
from asobiba.games.bbqp.rules.facts import NO_CARD, NO_SKILL


class Happening(IntEnum):
    ROUND_STARTED = 0
    TURNED_UP = 1
    ROLLED = 2
    USED = 3
    PLACED = 4
    RANKED = 5
    TOOK_PIT = 6
    TOOK = 7
    TO_APPEAL = 8
    TENDED = 9
    QUALITY = 10
    APPEAL = 11
    PITS = 12
    GREW = 13
    ROUND_ENDED = 14
    PLATED = 15
    SERVED = 16
    SHOWN = 17
    SCORED = 18
    JUDGED = 19
    OVER = 20
    GUTS = 21
    PASSED = 22
    DEALT = 23


class Line(Struct):
    kind: Happening
    seat: int
    die: int
    sides: int
    value: int
    """A die's value, the sides that it grows to, the round's number, or a place in the judging."""
    area: int
    card: int
    amount: int
    """A change, or points."""
    cause: int
    """A `Cause`, a `Detour` or a `Source`."""
    skill: int
    """The one that caused it."""


class Log(Struct):
    room: int
    count: int
    lines: Annotated[Array[Line], 1]


@rule
def note(
    log: Log,
    kind: Happening,
    seat: int,
    die: int = 0,
    sides: int = 0,
    value: int = 0,
    area: int = 0,
    card: int = NO_CARD,
    amount: int = 0,
    cause: int = 0,
    skill: int = NO_SKILL,
) -> None:
    if log.room:
        line = line_at(log, log.count)
        log.count += 1
        line.kind, line.seat = kind, seat
        line.die = die
        line.sides = sides
        line.value = value
        line.area = area
        line.card = card
        line.amount = amount
        line.cause = cause
        line.skill = skill
