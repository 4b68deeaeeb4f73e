"""Seeded random numbers for compiled code: SplitMix64, which gives the same on every machine."""

import ctypes
from typing import TYPE_CHECKING

from asobiba.core.jit import rule
from asobiba.core.structs import Struct

Unsigned = int
if not TYPE_CHECKING:
    Unsigned = ctypes.c_uint64

_64_BITS = 0xFFFF_FFFF_FFFF_FFFF


class Rng(Struct):
    state: Unsigned


@rule
def below(rng: Rng, n: int) -> int:
    """A whole number from 0 to `n` - 1, for `n` under 2**31."""
    return (_next(rng) >> 32) * n >> 32


@rule
def uniform(rng: Rng) -> float:
    """A number from 0 up to, but not including, 1."""
    return (_next(rng) >> 11) / (1 << 53)


@rule
def reseed(rng: Rng, seed: int, stream: int) -> None:
    """Start stream number `stream` of `seed`, so that a game's luck depends only on its number."""
    rng.state = seed
    rng.state = _next(rng) ^ stream
    rng.state = _next(rng)


@rule
def _next(rng: Rng) -> int:
    rng.state += 0x9E37_79B9_7F4A_7C15
    z = rng.state
    z = (z ^ z >> 30) * 0xBF58_476D_1CE4_E5B9 & _64_BITS
    z = (z ^ z >> 27) * 0x94D0_49BB_1331_11EB & _64_BITS
    return z ^ z >> 31
