"""What a coach says of a decision."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

Unit = Literal["chips", "wins", "lead", "win_chance"]
"""What this round is expected to add to the seat's chips, to its wins, or to its lead in wins.
Or else the chance of winning the match."""


class Appraisal(NamedTuple):
    """One choice: a move, or the moves that make and serve a plate."""

    move: int
    value: float
    error: float = 0.0
    """Half the width of the value's 95% interval."""
    risk: float | None = None
    """The chance that the move loses at once, where it can: in Jack, of missing the last train."""
    then: tuple[int, ...] = ()
    """The rest of a plate."""
    lead: float | None = None
    """The points by which the seat is expected to finish ahead of its average rival."""
    shortfall: float = 0.0
    """How much worse it is than the first choice, or 0 if it is about as good.

    It is a chance of winning, with a little added for the points or chips that are given away,
    so that a bad move is still one in a match that is as good as decided.
    """


class Advice(NamedTuple):
    """The choices of the seat that is due, best first."""

    unit: Unit
    exact: bool
    appraisals: list[Appraisal]
    chances: list[Appraisal] | None = None
    """With any other unit, the same moves valued by the chance of winning the match."""

    def in_chances(self) -> "Advice":
        """On the one scale by which any two decisions can be compared."""
        return Advice("win_chance", self.exact, self.chances or self.appraisals)


class Ground(NamedTuple):
    """Something that is true of a choice. Each game has its own kinds, which `render/` words."""

    kind: str
    facts: Mapping[str, Any] = {}


class Contrast(NamedTuple):
    """Why the first choice is better than another."""

    merit: Ground
    """Of the first choice."""
    flaw: Ground | None = None
    """Of the other."""
