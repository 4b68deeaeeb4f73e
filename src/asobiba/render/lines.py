"""What narration is made of."""

from typing import NamedTuple


class Line(NamedTuple):
    """One line of a match's log, in the current language."""

    text: str
    seat: int | None = None
    """The seat that the line is about, whose mark goes before it."""
    heading: bool = False
    """It opens a round or a phase."""
