"""A picture as it is kept, and the reasons why a file may not make one."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from asobiba.core.files import MEGABYTE

MAX_BYTES = 10 * MEGABYTE
MAX_PIXELS = 65_000_000
"""Room for a 64-megapixel camera."""


class Picture(NamedTuple):
    """Two copies, which stand for the original from the moment that it is read."""

    large: bytes
    """For paper."""
    small: bytes
    """For screens."""


def large_copies(pictures: Mapping[str, Picture]) -> dict[str, bytes]:
    return {path: picture.large for path, picture in pictures.items()}


class Flaw(StrEnum):
    """The Lab stores these values."""

    MISSING = "missing"
    NOT_SENT = "not sent"
    OUTSIDE = "outside"
    TOO_LARGE = "too large"
    TOO_MANY_PIXELS = "too many pixels"
    UNREADABLE = "unreadable"
    TOO_INTRICATE = "too intricate"
    LINKED = "linked"
    OUT_OF_TIME = "out of time"


class BadPicture(Exception):
    def __init__(self, flaw: Flaw) -> None:
        super().__init__(flaw)
        self.flaw = flaw
