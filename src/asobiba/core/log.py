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

import numba
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from asobiba.core.structs import Array

Line = TypeVar("Line")

_PAST_THE_END = "The log has no room for this line."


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
        raise IndexError(_PAST_THE_END)
    first: Any = log.lines[0]
    offset = ctypes.sizeof(type(log)) + (index - 1) * ctypes.sizeof(first)  # type: ignore[arg-type]
    return type(first).from_buffer(log, offset)  # type: ignore[no-any-return]


def lines_of(log: AnyLog[Line]) -> list[Line]:
    return [line_at(log, index) for index in range(log.count)]


def _generate_line_at(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (log, index), kind, line = arguments, signature.args[0], signature.return_type
    index = context.cast(builder, index, signature.args[1], numba.int64)
    room = builder.load(cgutils.get_record_member(builder, log, kind.offset("room"), index.type))
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, room)):
        context.call_conv.return_user_exc(builder, IndexError, (_PAST_THE_END,))
    offset = builder.add(
        builder.mul(index, index.type(line.size)), index.type(kind.offset("lines"))
    )
    return cgutils.pointer_add(builder, log, offset, context.get_value_type(line))


type_callable(line_at)(lambda _context: lambda log, index: log.typeof("lines").dtype)
lower_builtin(line_at, numba.types.Record, numba.types.Integer)(_generate_line_at)
