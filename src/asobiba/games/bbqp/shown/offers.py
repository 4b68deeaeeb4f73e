"""What each card in the markets would add to a seat's best plate.

Every seat is shown this after every move, so all its trials are one compiled call.
"""

from collections.abc import Sequence
from typing import Annotated

from typing_extensions import TypedDict

from asobiba.core.jit import compiled_when_ready, large_rule
from asobiba.core.structs import Array, Struct, copy_into
from asobiba.games.bbqp.cards.model import MAX_CARDS, Area
from asobiba.games.bbqp.rules.facts import Rules
from asobiba.games.bbqp.rules.gains import LARGEST_DIE
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.plate_search import best_plate
from asobiba.games.bbqp.rules.resolving import market_of, may_take
from asobiba.games.bbqp.rules.skills.run import receive
from asobiba.games.bbqp.rules.state import Due, Phase, Plate, State, first_die


class Offer(TypedDict):
    """A market card: whether the seat has the pits for it, and what it adds to the seat's
    best plate and quality as things stand, skills included.
    """

    adds: int
    fits: bool


class _Findings(Struct):
    """An `Offer` for each of `count` cards."""

    count: int
    cards: Annotated[Array[int], MAX_CARDS]
    adds: Annotated[Array[int], MAX_CARDS]
    fits: Annotated[Array[bool], MAX_CARDS]


def offers(state: State, rules: Rules, seat: int, ids: Sequence[str]) -> dict[str, Offer]:
    found = _Findings()
    _try_each(state, State(), rules, seat, found)
    count = found.count
    each = zip(found.cards[:count], found.adds[:count], found.fits[:count], strict=True)
    return {ids[card]: {"adds": adds, "fits": bool(fits)} for card, adds, fits in each}


@compiled_when_ready
def _try_each(state: State, trial: State, rules: Rules, seat: int, found: _Findings) -> None:
    held = state.holdings[seat]
    before = _points(state, rules, seat)
    for area in range(Area.MAIN.value, Area.PIT.value):
        market = market_of(state, area)
        is_taking = state.due == Due.EFFECT and state.step == area and state.turn == seat
        for index in range(market.count):
            card = market.cards[index]
            value = state.dice[state.die].value if is_taking else 1
            points = _points_with(state, trial, rules, seat, card, value)
            # Until the die that takes it is known, the worse of a low one and a high one.
            if not is_taking and (rules.cards[card].skill_count or held.skill_count):
                points = min(points, _points_with(state, trial, rules, seat, card, LARGEST_DIE))
            found.cards[found.count] = card
            found.adds[found.count] = points - before
            found.fits[found.count] = may_take(rules, held, card)
            found.count += 1


@large_rule
def _points_with(state: State, trial: State, rules: Rules, seat: int, card: int, value: int) -> int:
    copy_into(trial, state)
    trial.phase, trial.die = Phase.RESOLVING, first_die(seat)
    trial.dice[trial.die].value = value
    receive(trial, rules, Log(), seat, card)
    return _points(trial, rules, seat)


@large_rule
def _points(state: State, rules: Rules, seat: int) -> int:
    return best_plate(state, rules, seat, Plate()) + state.holdings[seat].quality
