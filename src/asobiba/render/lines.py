"""What narration is made of."""

import unicodedata
from typing import NamedTuple


class LogLine(NamedTuple):
    """One line of a match's log, in the current language."""

    text: str
    seat: int | None = None
    """The seat that the line is about, whose mark goes before it."""
    heading: bool = False
    """It opens a round or a phase."""


def printable(text: str) -> str:
    """`text` without the control characters that a terminal would obey."""
    return "".join(char for char in text if unicodedata.category(char) not in ("Cc", "Cs"))
