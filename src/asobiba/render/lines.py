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


class Mention(NamedTuple):
    """A card's name in a sentence, where a screen can let it be tapped."""

    name: str
    card: str


class Phrase(tuple[str | Mention, ...]):
    """Words, some of which may name cards."""

    __slots__ = ()

    def __str__(self) -> str:
        return "".join(part if isinstance(part, str) else part.name for part in self)


def printable(text: str) -> str:
    """`text` without the control characters that a terminal would obey."""
    return "".join(char for char in text if unicodedata.category(char) not in ("Cc", "Cs"))
