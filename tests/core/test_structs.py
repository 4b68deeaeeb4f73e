import ctypes
import os
import subprocess
import sys
from typing import Annotated

import pytest

from asobiba.core.jit import uncached
from asobiba.core.rng import Rng, below, uniform
from asobiba.core.structs import Array, Struct, clear, copy_into, dtype_of


class Seat(Struct):
    served: bool
    round: int
    flags: Annotated[Array[bool], 3]


class Table(Struct):
    seats: Annotated[Array[Seat], 2]
    odds: float


def move_along(table, rng):
    copy_into(table.seats[1], table.seats[0])
    clear(table.seats[0])
    table.seats[1].round += below(rng, 1_000_000)
    table.odds = uniform(rng)


def set_flag(seat, index):
    seat.flags[index] = True


def test_python_and_compiled_code_do_the_same_to_a_struct():
    plain = Table(seats=(Seat(served=True, round=2**40, flags=(0, 1)),))
    fast = plain.copy()
    move_along(plain, Rng(state=5))
    uncached(move_along)(fast, Rng(state=5))
    assert bytes(fast) == bytes(plain)
    assert (fast.seats[0].round, fast.seats[1].served, fast.seats[1].flags[1]) == (0, True, 1)
    assert dtype_of(Table).itemsize == ctypes.sizeof(Table)


def test_compiled_code_refuses_an_index_outside_an_array_at_either_end():
    raise_flag, seat = uncached(set_flag), Seat()
    raise_flag(seat, 2)
    for index in (3, -1):
        with pytest.raises(IndexError):
            raise_flag(seat, index)
    assert seat.flags[:] == [False, False, True]


def test_a_narrow_field_is_read_as_a_whole_int():
    class Small(Struct):
        low: ctypes.c_uint8
        high: ctypes.c_uint8

    assert uncached(lambda small: small.low - small.high)(Small(low=1, high=200)) == -199


def test_a_field_may_not_hide_the_method_that_copies():
    with pytest.raises(TypeError, match="named copy"):

        class Bad(Struct):
            copy: int


def test_the_rules_give_the_same_game_without_the_compiler(capsys):
    code = """
import random, asobiba
for game in ("jack", "bbqp"):
    match, rng = asobiba.Match(game), random.Random(1)
    while not match.is_over:
        match.play(rng.choice(match.legal_moves()))
    print(ascii(match.events()))
"""
    uncompiled = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    plain = subprocess.check_output([sys.executable, "-c", code], env=uncompiled, text=True)
    exec(code, {})
    assert capsys.readouterr().out == plain
