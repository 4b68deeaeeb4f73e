"""What a coach says of a decision."""

from typing import Literal, NamedTuple

Unit = Literal["chips", "wins", "lead", "win_chance"]
"""What this round is expected to add to the seat's chips, to its wins, or to its lead in wins.
Or else the chance of winning the match."""


class Appraisal(NamedTuple):
    move: int
    value: float
    error: float = 0.0
    """Half the width of the value's 95% interval."""
    risk: float | None = None
    """The chance that the move loses at once, where it can: in Jack, of missing the last train."""


class Advice(NamedTuple):
    """The moves of the seat that is due, best first."""

    unit: Unit
    exact: bool
    appraisals: list[Appraisal]
    chances: list[Appraisal] | None = None
    """With any other unit, the same moves valued by the chance of winning the match."""

    def in_chances(self) -> "Advice":
        """On the one scale by which any two decisions can be compared."""
        return Advice("win_chance", self.exact, self.chances or self.appraisals)
