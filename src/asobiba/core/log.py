"""The buffer in which the rules say what a move made happen. It is no part of a game's state.

Each game declares a `Line` with its own fields, and a `Log` of this shape:

    class Log(Struct):
        room: int
        count: int
        lines: Annotated[Array[Line], 1]

`with_room` makes one whose `lines` run on past the struct's end, so reach them by `line_at`.
A plain `Log()` has no room, and the rules write nothing to it: that is what play-outs pass.
"""

import ctypes
from typing import Any, Protocol, TypeVar

from asobiba.core.structs import Array

Line = TypeVar("Line")


class AnyLog(Protocol[Line]):
    room: int
    count: int
    lines: Array[Line]


L = TypeVar("L", bound=AnyLog[Any])


def with_room(kind: type[L], room: int) -> L:
    log: Any = kind()
    ctypes.resize(log, ctypes.sizeof(log) + room * ctypes.sizeof(log.lines))
    log.room = room
    return log  # type: ignore[no-any-return]


def line_at(log: AnyLog[Line], index: int) -> Line:
    """The line itself, to read or to write. Compiled code can call this too."""
    if not 0 <= index < log.room:
        raise IndexError("The log has no room for this line.")
    first: Any = log.lines[0]
    offset = ctypes.sizeof(type(log)) + (index - 1) * ctypes.sizeof(first)  # type: ignore[arg-type]
    return type(first).from_buffer(log, offset)  # type: ignore[no-any-return]


def lines_of(log: AnyLog[Line]) -> list[Line]:
    return [line_at(log, index) for index in range(log.count)]
