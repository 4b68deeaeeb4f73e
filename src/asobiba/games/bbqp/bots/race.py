"""The race for appeal, which settles the order of judging and so who pays for a clash."""

import math
from typing import Annotated

from asobiba.core.jit import rule
from asobiba.core.structs import Array, Struct
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.rules.facts import MAX_SEATS, Rules
from asobiba.games.bbqp.rules.state import Phase, State

_GIVING_UP = 0.3
"""The chance that a die which has yet to take goes to Appeal."""
_DOUBT_A_DIE = 0.375


class Rivalry(Struct):
    """One seat against one rival."""

    lead: float
    """In appeal, as it is likely to be at the end. Half a point settles ties."""
    doubt: float
    """About the variance of that."""
    stake: float
    """The points that the one who is judged later is likely to lose to the other."""


class Race(Struct):
    rivalries: Annotated[Array[Rivalry], MAX_SEATS]


class Heading(Struct):
    """For each seat, what its dice may yet do to its appeal."""

    appeal: Annotated[Array[float], MAX_SEATS]
    doubt: Annotated[Array[float], MAX_SEATS]


@rule
def read_heading(state: State, rules: Rules, heading: Heading) -> None:
    """Until the dice take, all seats are supposed to fare alike. The die in play is left out."""
    rounds = rules.rounds - state.round + (state.phase <= Phase.PLACING)
    for seat in range(rules.seats):
        heading.doubt[seat] = _DOUBT_A_DIE * rules.worker_count * rounds
    if state.phase == Phase.RESOLVING:
        for area in range(state.step, len(state.areas)):
            there = state.areas[area]
            for index in range(state.cursor if area == state.step else 0, there.count):
                seat = state.dice[there.dice[index]].seat
                if area == Area.APPEAL:
                    heading.appeal[seat] += 1
                elif area != Area.PIT:
                    heading.appeal[seat] += _GIVING_UP
                    heading.doubt[seat] += _DOUBT_A_DIE


@rule
def chance_ahead(rivalry: Rivalry, more_appeal: float) -> float:
    lead = rivalry.lead + more_appeal
    return 0.5 + 0.5 * lead / math.sqrt(lead * lead + rivalry.doubt + 1e-9)


@rule
def appeal_worth(rules: Rules, race: Race, appeal: float) -> float:
    """What so much more appeal adds to the seat's lead over the average rival."""
    worth = 0.0
    for seat in range(rules.seats):
        rivalry = race.rivalries[seat]
        if rivalry.stake:
            worth += rivalry.stake * (chance_ahead(rivalry, appeal) - chance_ahead(rivalry, 0.0))
    return worth * rules.seats / (rules.seats - 1)
