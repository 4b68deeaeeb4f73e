"""What a seat's choices would lead to. Each is tried by the rule code, on a copy of the state.

Nothing here reads another seat's plate.
"""

from collections.abc import Sequence

from typing_extensions import TypedDict

from asobiba.core.jit import compiled
from asobiba.core.moves import Moves, argument_of, verb_of
from asobiba.core.structs import copy_into
from asobiba.core.wording import word_for
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.rules import ideas, items, placing, resolving
from asobiba.games.bbqp.rules.gains import grow
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.plate_search import best_plate
from asobiba.games.bbqp.rules.referee import is_due, list_moves
from asobiba.games.bbqp.rules.resolving import may_take, rank, receive
from asobiba.games.bbqp.rules.state import (
    NO_DIE,
    UNPLACED,
    UNROLLED,
    Cause,
    Due,
    Market,
    Phase,
    Plate,
    Rules,
    State,
    Verb,
)
from asobiba.games.bbqp.shown.events import AreaWord
from asobiba.games.bbqp.shown.notation import notation
from asobiba.games.bbqp.shown.plate_preview import PlatePreview, plate_preview


class Offer(TypedDict):
    """A market card: what it adds to the seat's best plate, and whether it has a pit for it."""

    adds: int
    fits: bool


class Outcome(TypedDict):
    """What a die's work changes. `plate` is the best plate's cards, with quality left out."""

    plate: int
    quality: int
    grows_to: int | None


class Placement(TypedDict):
    """The die in an area, if no other came after it. `ahead` counts the dice that would act first.

    In the Pit only the seat's own dice are ahead. `outcome` leaves out the card that it takes.
    """

    shows: int
    value: int
    priority: int
    ahead: int
    pushes: int | None
    outcome: Outcome


class Use(TypedDict):
    """`loses` is what the die has been nudged by, if this would roll that away."""

    loses: int


class Previews(TypedDict):
    """`placements` has an entry for each face that the die may show: one, unless it is yet to be
    rolled. `effects` is by move, less its mover: `take M03`, `tend`, `appeal`.
    """

    offers: dict[str, Offer]
    placements: dict[AreaWord, list[Placement]]
    effects: dict[str, Outcome]
    uses: dict[str, Use]
    plate: PlatePreview | None


def previews(
    state: State,
    rules: Rules,
    seat: int,
    ids: Sequence[str],
    draft: Sequence[str],
) -> Previews:
    """`draft` has the moves that the seat has picked for its plate, but not yet played."""
    state = state.copy()
    found = Previews(
        offers=_offers(state, rules, seat, ids), placements={}, effects={}, uses={}, plate=None
    )
    if state.phase == Phase.PLATING:
        found["plate"] = plate_preview(state, rules, seat, ids, draft)
    elif is_due(state, rules, seat) and state.due in (Due.AREA, Due.KEEP):
        found["placements"] = _placements(state, rules)
        for move in _legal(state, rules, seat):
            if verb_of(move) == Verb.USE:
                found["uses"][ids[argument_of(move)]] = _use(state, rules, argument_of(move))
    elif is_due(state, rules, seat) and state.due == Due.EFFECT:
        moves = _legal(state, rules, seat)
        found["effects"] = {notation(move, ids): _effect(state, rules, move) for move in moves}
    return found


def _offers(state: State, rules: Rules, seat: int, ids: Sequence[str]) -> dict[str, Offer]:
    held, trial = state.holdings[seat], State()
    before = best_plate(state, rules, seat, Plate()) + held.quality
    return {
        ids[card]: Offer(
            adds=_points_with(state, rules, seat, card, trial) - before,
            fits=may_take(rules, held, card),
        )
        for market in state.markets
        for card in market.cards[: market.count]
    }


@compiled
def _points_with(state: State, rules: Rules, seat: int, card: int, trial: State) -> int:
    copy_into(trial, state)
    receive(trial, rules, Log(), seat, card)
    return best_plate(trial, rules, seat, Plate()) + trial.holdings[seat].quality


def _legal(state: State, rules: Rules, seat: int) -> list[int]:
    legal = Moves()
    if is_due(state, rules, seat):
        list_moves(state, rules, seat, legal)
    return legal.moves[: legal.count]


def _placements(state: State, rules: Rules) -> dict[AreaWord, list[Placement]]:
    die = state.dice[state.die]
    faces = [die.shows] if die.shows else range(1, die.sides + 1)
    moves = _legal(state, rules, state.turn)
    areas = [argument_of(move) for move in moves if verb_of(move) == Verb.PLACE] or [die.area]
    return {
        word_for(Area, area): [_placement(state, rules, area, face) for face in faces]
        for area in areas
    }


def _placement(state: State, rules: Rules, area: int, face: int) -> Placement:
    trial = state.copy()
    die = trial.dice[trial.die]
    die.shows = die.value = face
    pushed = NO_DIE
    if die.area == UNPLACED:
        pushed = ideas.die_to_push(trial, rules, area)
        placing.place(trial, rules, Log(), area)
    trial.step, ahead = area, []
    if area == Area.APPEAL:
        _rest_on_appeal(trial, rules)
    else:
        rank(trial, rules, Log(), area)
        ranked = trial.areas[area].dice[: trial.areas[area].count]
        ahead = ranked[: ranked.index(trial.die)]
    if area == Area.PIT:
        ahead = [other for other in ahead if trial.dice[other].seat == die.seat]
        resolving.tend(trial, rules, Log())
    elif area != Area.APPEAL:
        if area == Area.MAIN:  # each die ahead will have taken one
            trial.markets[Market.MAIN].count -= len(ahead)
        ideas.reward_taking(trial, rules, Log())
    return Placement(
        shows=face,
        value=die.value,
        priority=die.priority,
        ahead=len(ahead),
        pushes=None if pushed == NO_DIE else pushed,
        outcome=_outcome(state, trial, plate=0),
    )


def _effect(state: State, rules: Rules, move: int) -> Outcome:
    trial = state.copy()
    match verb_of(move):
        case Verb.TAKE_PIT:
            resolving.take_pit(trial, rules, Log())
        case Verb.TAKE:
            resolving.take(trial, rules, Log(), argument_of(move))
        case Verb.TEND:
            resolving.tend(trial, rules, Log())
        case _:
            _rest_on_appeal(trial, rules)
    before, after = (best_plate(each, rules, state.turn, Plate()) for each in (state, trial))
    return _outcome(state, trial, plate=after - before)


def _rest_on_appeal(trial: State, rules: Rules) -> None:
    if ideas.grows_on_appeal(rules, trial.die):
        grow(trial, Log(), trial.die, Cause.DICE)


def _outcome(state: State, trial: State, plate: int) -> Outcome:
    sides = trial.dice[state.die].sides
    return Outcome(
        plate=plate,
        quality=trial.holdings[state.turn].quality - state.holdings[state.turn].quality,
        grows_to=None if sides == state.dice[state.die].sides else sides,
    )


def _use(state: State, rules: Rules, card: int) -> Use:
    trial, die = state.copy(), state.dice[state.die]
    items.use(trial, rules, Log(), card)
    return Use(loses=die.shows - die.landed if trial.dice[state.die].shows == UNROLLED else 0)
