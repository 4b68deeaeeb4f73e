"""The buffer in which the rules say what the last move made happen. Play-outs leave it off."""

from typing import Annotated

from asobiba.core.game import Entry
from asobiba.core.jit import rule
from asobiba.core.structs import Array, Struct

CAPACITY = 192
"""Above what one move can cause. The most is a whole BBQP round resolving with no choice in it."""


class Line(Struct):
    kind: int
    seat: int
    a: int
    b: int
    c: int
    d: int


class Log(Struct):
    on: bool
    count: int
    lines: Annotated[Array[Line], CAPACITY]


@rule
def note(log: Log, kind: int, seat: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> None:
    if log.on:
        line = log.lines[log.count]
        line.kind, line.seat, line.a, line.b, line.c, line.d = kind, seat, a, b, c, d
        log.count += 1


def entries(log: Log) -> list[Entry]:
    return [Entry(e.kind, e.seat, e.a, e.b, e.c, e.d) for e in log.lines[: log.count]]
