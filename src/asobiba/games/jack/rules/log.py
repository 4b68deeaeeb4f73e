"""What the rules say of all that happens. `shown/events.py` turns each line into an event."""

from enum import IntEnum
from typing import Annotated

from asobiba.core.jit import rule
from asobiba.core.log import line_at
from asobiba.core.structs import Array, Struct

LOG_ROOM = 16
"""Above what one move can cause. The most is the last card of a round with six seats."""


class Happening(IntEnum):
    ROUND_STARTED = 0
    BET = 1
    PICKED = 2
    DEALT = 3
    DEALT_FACE_DOWN = 4
    DREW = 5
    JOKER = 6
    BACK_TO_WORK = 7
    STOOD = 8
    BUST = 9
    TURNED_UP = 10
    RESULT = 11
    SETTLED = 12
    OVER = 13


class Line(Struct):
    kind: Happening
    seat: int
    number: int
    """The round's."""
    card: int
    total: int
    gain: int
    bet: int
    outcome: int
    reason: int
    overtime: bool


class Log(Struct):
    room: int
    count: int
    lines: Annotated[Array[Line], 1]


@rule
def note(
    log: Log,
    kind: Happening,
    seat: int,
    number: int = 0,
    card: int = 0,
    total: int = 0,
    gain: int = 0,
    bet: int = 0,
    outcome: int = 0,
    reason: int = 0,
    overtime: bool = False,
) -> None:
    if log.room:
        line = line_at(log, log.count)
        log.count += 1
        line.kind, line.seat = kind, seat
        line.number = number
        line.card = card
        line.total = total
        line.gain = gain
        line.bet = bet
        line.outcome = outcome
        line.reason = reason
        line.overtime = overtime
