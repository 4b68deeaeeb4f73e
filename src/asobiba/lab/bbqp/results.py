"""What a playtest of BBQP found.

Rounds count from 1. An estimate is None where nothing was counted.
"""

from dataclasses import dataclass
from typing import Literal

from asobiba.games.bbqp.cards.model import Card
from asobiba.games.bbqp.shown.events import AreaWord, SourceWord
from asobiba.lab.estimates import Estimate

ByArea = dict[AreaWord, Estimate | None]
Flag = Literal["dominant", "dead"]

DOMINANT_LEAD = 2
DEAD_RATE = 0.05
TOP_VALUE = 12
"""A die that is nudged past this is counted here."""


@dataclass(frozen=True)
class CardResult:
    """The intervals of `taken` and `lead` are wide enough to hold for all the cards at once."""

    card: Card
    taken: Estimate | None
    """Of the markets that offered it."""
    served: Estimate | None
    """Of the times that it was taken. None for an item."""
    won: Estimate | None
    """Its holder's win rate, which also reflects who took it."""
    worth: Estimate | None
    """The points that taking it adds to the final score of the first seat to choose from its
    market, against sending its dice there to Appeal, in the same game with the same luck."""
    lead: Estimate | None
    """Its worth less that of the middle card of its kind (and round, for a main).

    It is measured between the cards of one market, so it is surer than a gap between worths."""
    flags: tuple[Flag, ...]
    """`dominant`: all of `lead` is above `DOMINANT_LEAD`. `dead`: all of `taken` is below
    `DEAD_RATE`."""


@dataclass(frozen=True)
class MainsOfRound:
    taken: Estimate | None
    served: Estimate | None
    worth: Estimate | None


@dataclass(frozen=True)
class Areas:
    use: ByArea
    """Each area's share of the dice placed."""
    use_by_round: dict[int, ByArea]
    use_by_value: dict[int, ByArea]
    """By what the die showed, with 12 for more. Empty if dice are placed before they are rolled."""
    shut_out: ByArea
    """The dice there that others crowded out. Only stock, main, side and item."""
    worth: ByArea
    """The points that a seat gains when one die is made to go there, against its bot's choice."""
    worth_by_round: dict[int, ByArea]
    took_pit: Estimate | None
    """Seats that took a pit from the stock."""
    winner_took_pit: Estimate | None


@dataclass(frozen=True)
class Dice:
    sides_by_round: dict[int, Estimate | None]
    """The mean size of the dice placed."""
    growths: Estimate | None
    """For a seat in a game."""
    pip_worth: Estimate | None
    """What one pip more on one roll adds to a seat's lead over the others' mean score."""
    success_by_value: dict[int, Estimate | None]
    """Dice in stock, main, side or item that took something, by value, with 12 for more."""
    success_by_turn: dict[int, Estimate | None]
    """The same, for a seat's first die of a round (1), its second, and so on."""


@dataclass(frozen=True)
class Quality:
    good: Estimate | None
    """Counters gained by a seat in a game, as is the next."""
    bad: Estimate | None
    cancelled: Estimate | None
    """The share of all counters that cancel each other."""
    untended: Estimate | None
    """Rounds in a game in which a seat paid the untended penalty."""


@dataclass(frozen=True)
class Plates:
    sources: dict[SourceWord, Estimate | None]
    """Where a seat's points come from."""
    source_decides: dict[SourceWord, Estimate | None]
    """Games whose plates would have another winner without that part of the score."""
    appeal_decides: Estimate | None
    """Games whose plates would have another winner if the rounds had given nobody any appeal."""
    no_main: Estimate | None
    clashed: Estimate | None
    """Plates with a clash that cost points, before any shield."""
    clashes_by_place: list[Estimate | None]
    """Points lost, by place in the judging."""


@dataclass(frozen=True)
class BbqpMeasures:
    plates: Plates
    areas: Areas
    dice: Dice
    quality: Quality
    cards: list[CardResult]
    """In the set's order, less the mains of rounds that are not played."""
    mains_by_round: dict[int, MainsOfRound]
    winning_suits: dict[str, Estimate | None]
    """Winners who served that suit."""
    winning_effects: dict[str, Estimate | None]
    """Winners who held a card with that effect, for the effects that the set has."""
