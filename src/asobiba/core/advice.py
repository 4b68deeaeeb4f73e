"""What a coach says of a decision."""

from typing import Literal, NamedTuple


class Appraisal(NamedTuple):
    move: int
    value: float
    error: float = 0.0
    """Half the width of the value's 95% interval."""
    risk: float | None = None
    """The chance that the move loses at once, where it can: in Jack, of missing the last train."""


class Advice(NamedTuple):
    """The moves of the seat that is due, best first."""

    unit: Literal["chips", "wins", "win_chance"]
    """Expected chips or wins gained in this round, or the chance of winning the match."""
    exact: bool
    appraisals: list[Appraisal]
