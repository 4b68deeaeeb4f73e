"""What a playtest found. Seats and places count from 0."""

from dataclasses import dataclass
from typing import Any, Literal

from asobiba.lab.estimates import Estimate
from asobiba.lab.plan import Plan
from asobiba.match.record import Record


@dataclass(frozen=True)
class Standing:
    """For each seat played. A shared win is split."""

    win_rate: Estimate
    mean_score: Estimate


@dataclass(frozen=True)
class Headline:
    title: str
    """In the language in which the playtest was run."""
    estimate: Estimate


@dataclass(frozen=True)
class Bar:
    """How many values lay from `low` to `high`. The outermost bars also hold any beyond them."""

    low: int
    high: int
    count: int


@dataclass(frozen=True)
class Spread:
    score: Estimate
    winning_score: Estimate
    margin: Estimate
    """The best score less the second."""
    close_margin: int
    close: Estimate
    """Games with a margin of `close_margin` or less."""
    tied: Estimate
    """Games in which the best score was shared."""
    tie_wins: list[Estimate]
    """By seat, the games that it won, or shared, with the best score tied."""
    scores: list[Bar]
    margins: list[Bar]


@dataclass(frozen=True)
class Rung:
    """One `bot` at a table of `against`, with the seats rotated. Even is 1 / seats."""

    bot: str
    against: str
    standing: Standing


@dataclass(frozen=True)
class OddGame:
    kind: Literal["blow_out", "lowest_score", "highest_score"]
    value: int
    """The margin, or the score."""
    number: int
    record: Record
    """Its `names` are the bots."""


@dataclass(frozen=True)
class Details:
    """All that a report shows besides the wins and scores."""

    spread: Spread
    ladder: list[Rung]
    odd_games: list[OddGame]
    measures: Any
    """The game's own: `bbqp.results.BbqpMeasures` or `jack.measures.JackMeasures`."""


@dataclass(frozen=True)
class Playtest:
    plan: Plan
    games: int
    """Fewer than the plan's if the run was cancelled."""
    cancelled: bool
    steps: int
    seconds: float
    """Spent on these games: not on compiling, nor on a report's ladder and trials."""
    seats: list[Standing]
    bots: dict[str, Standing]
    counts: dict[str, int]
    """Jack has `rounds`."""
    headlines: dict[str, Headline]
    """Jack has `employee_gain`."""
    details: Details | None
