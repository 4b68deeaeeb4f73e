"""Placing: in seat order, round and round, a seat picks a worker, rolls it and places it."""

from asobiba.core.jit import rule
from asobiba.core.moves import Moves, offer
from asobiba.games.bbqp.cards.model import Moment
from asobiba.games.bbqp.rules import ideas
from asobiba.games.bbqp.rules.facts import Rules, lowest_bit
from asobiba.games.bbqp.rules.log import Happening, Log, note
from asobiba.games.bbqp.rules.skills.run import fire
from asobiba.games.bbqp.rules.state import (
    NO_DIE,
    UNPLACED,
    UNROLLED,
    Due,
    Phase,
    State,
    Verb,
    first_die,
    put,
)


@rule
def begin(state: State) -> None:
    state.phase = Phase.PLACING
    state.due = Due.WORKER
    state.turn = state.start_player
    state.turns_taken = 0


@rule
def carry_on(state: State, rules: Rules, log: Log, last_verb: int) -> bool:
    """Find what the turn still needs, or start the next. False when every worker is placed."""
    state.due = _turn_needs(state, rules, last_verb)
    if state.due != Due.NOTHING:
        return True
    if state.die != NO_DIE:
        fire(state, rules, log, state.turn, Moment.PLACE)
    state.die = NO_DIE
    state.turns_taken += 1
    state.turn = state.turn + 1 if state.turn + 1 < rules.seats else 0
    state.due = Due.WORKER
    return state.turns_taken < rules.seats * rules.worker_count or ideas.find_guts(state, rules)


@rule
def _turn_needs(state: State, rules: Rules, last_verb: int) -> Due:
    if state.die == NO_DIE:
        return Due.NOTHING
    if ideas.rolls_after(rules):
        return ideas.blind_turn_needs(state, rules, last_verb)
    die = state.dice[state.die]
    if die.shows == UNROLLED:
        return Due.ROLL
    return Due.AREA if die.area == UNPLACED else Due.NOTHING


@rule
def offer_workers(state: State, rules: Rules, legal: Moves) -> None:
    sizes = 0
    for die in range(first_die(state.turn), first_die(state.turn) + rules.worker_count):
        sizes |= (state.dice[die].area == UNPLACED) << state.dice[die].sides
    for sides in (4, 6, 8, 12):
        offer(legal, state.turn, Verb.ROLL, sides, sizes >> sides & 1 == 1)


@rule
def pick_worker(state: State, rules: Rules, sides: int) -> None:
    """The seat's first unplaced worker of that size."""
    fitting = 0
    for worker in range(rules.worker_count):
        die = state.dice[first_die(state.turn) + worker]
        fitting |= ((die.sides == sides) & (die.area == UNPLACED)) << worker
    state.die = first_die(state.turn) + lowest_bit(fitting)


@rule
def land(state: State, rules: Rules, log: Log, face: int) -> None:
    die = state.dice[state.die]
    die.landed = die.shows = face
    note(log, Happening.ROLLED, state.turn, die=state.die, sides=die.sides, value=face)
    fire(state, rules, log, state.turn, Moment.ROLL)


@rule
def offer_areas(state: State, rules: Rules, legal: Moves) -> None:
    all_are_open = not ideas.has_slots(rules)
    for area in range(len(state.areas)):
        is_open = all_are_open or ideas.may_enter(state, rules, area)
        offer(legal, state.turn, Verb.PLACE, area, is_open)


@rule
def place(state: State, rules: Rules, log: Log, area: int) -> None:
    die = state.dice[state.die]
    note(
        log,
        Happening.PLACED,
        state.turn,
        die=state.die,
        sides=die.sides,
        value=die.shows,
        area=area,
    )
    ideas.make_room(state, rules, log, area)
    put(state, state.die, area)
