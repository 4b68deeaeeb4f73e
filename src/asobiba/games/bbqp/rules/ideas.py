"""The designer's other ideas: nine options that the final rules leave out.

The final rules call these hooks at the points where an idea could change something, and with every
idea off each hook does nothing. The two that bear on a plate's score are in `scoring.py`.
"""

from asobiba.core.jit import rule
from asobiba.core.moves import Moves, offer
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.rules.facts import MAX_WORKERS, Market, Rules
from asobiba.games.bbqp.rules.gains import gain_quality, grow, quality_for, send_to_appeal
from asobiba.games.bbqp.rules.log import Happening, Log, note
from asobiba.games.bbqp.rules.skills.run import may_use_any
from asobiba.games.bbqp.rules.state import (
    DICE_A_SEAT,
    NO_DIE,
    UNPLACED,
    UNROLLED,
    Cause,
    Detour,
    Die,
    Due,
    State,
    Verb,
    WorkArea,
    first_die,
    seat_at,
)

# guts_die: one more worker, once in the game.


@rule
def guts_of(seat: int) -> int:
    """The seat's guts die, which has no sides once it is spent, or if the idea is off."""
    return first_die(seat) + MAX_WORKERS


@rule
def is_guts(die: int) -> bool:
    return die % DICE_A_SEAT == MAX_WORKERS


@rule
def hand_out_guts(state: State, rules: Rules) -> None:
    for seat in range(rules.seats):
        state.dice[guts_of(seat)].sides = rules.ideas.guts_die


@rule
def find_guts(state: State, rules: Rules) -> bool:
    """After the other workers, go round once more to the next seat that still has its guts."""
    ordinary_turns = rules.seats * rules.worker_count
    while rules.ideas.guts_die and state.turns_taken < ordinary_turns + rules.seats:
        state.turn = seat_at(state, rules, state.turns_taken - ordinary_turns)
        if state.dice[guts_of(state.turn)].sides:
            state.due = Due.GUTS
            return True
        state.turns_taken += 1
    return False


@rule
def offer_guts(state: State, legal: Moves) -> None:
    offer(legal, state.turn, Verb.GUTS, 0)
    offer(legal, state.turn, Verb.PASS, 0)


@rule
def decide_guts(state: State, log: Log, verb: int) -> None:
    if verb == Verb.GUTS:
        state.die = guts_of(state.turn)
    note(log, Happening.GUTS if verb == Verb.GUTS else Happening.PASSED, state.turn)


@rule
def retire_guts(state: State, rules: Rules) -> None:
    for seat in range(rules.seats):
        if state.dice[guts_of(seat)].area != UNPLACED:
            state.dice[guts_of(seat)].sides = 0


# roll = "after": the area is chosen before the die is rolled.


@rule
def rolls_after(rules: Rules) -> bool:
    return rules.ideas.roll_after


@rule
def blind_turn_needs(state: State, rules: Rules, last_verb: int) -> Due:
    die = state.dice[state.die]
    if die.area == UNPLACED:
        return Due.AREA
    if die.area == Area.APPEAL or last_verb == Verb.KEEP:
        return Due.NOTHING
    if die.shows == UNROLLED:
        return Due.ROLL
    return Due.KEEP if may_use_any(state, rules) else Due.NOTHING


@rule
def _company_bonus(state: State, there: WorkArea, die: Die) -> int:
    """1 for each other die of its owner in the area."""
    others = -1
    for index in range(there.count):
        others += state.dice[there.dice[index]].seat == die.seat
    return others


# priority = "total": seats are ranked, not dice.


@rule
def _owners_total(state: State, there: WorkArea, die: Die) -> int:
    total = 0
    for index in range(there.count):
        other = state.dice[there.dice[index]]
        total += other.value if other.seat == die.seat else 0
    return total


@rule
def revalue(state: State, rules: Rules, area: int) -> None:
    """What those two ideas do to an area's dice, just before they are ranked."""
    there = state.areas[area]
    if rules.ideas.roll_after:
        for index in range(there.count):
            die = state.dice[there.dice[index]]
            die.value += _company_bonus(state, there, die)
            die.priority = 0 if area == Area.PIT else die.value
    if rules.ideas.priority_by_total and area != Area.PIT:
        for index in range(there.count):
            die = state.dice[there.dice[index]]
            die.priority = _owners_total(state, there, die)


# slots: an area holds so many dice, and a higher one pushes the lowest out.


@rule
def die_to_push(state: State, rules: Rules, area: int) -> int:
    """The lowest die of a full area, the latest placed among equals. `NO_DIE` if it has room."""
    there = state.areas[area]
    if rules.ideas.slots[area] == 0 or there.count < rules.ideas.slots[area]:
        return NO_DIE
    lowest = there.dice[0]
    for index in range(1, there.count):
        if state.dice[there.dice[index]].shows <= state.dice[lowest].shows:
            lowest = there.dice[index]
    return lowest


@rule
def has_slots(rules: Rules) -> bool:
    return rules.ideas.slots[Area.STOCK] > 0


@rule
def may_enter(state: State, rules: Rules, area: int) -> bool:
    lowest = die_to_push(state, rules, area)
    return lowest == NO_DIE or state.dice[state.die].shows > state.dice[lowest].shows


@rule
def make_room(state: State, rules: Rules, log: Log, area: int) -> None:
    pushed = die_to_push(state, rules, area) if has_slots(rules) else NO_DIE
    if pushed != NO_DIE:
        there = state.areas[area]
        kept = 0
        for index in range(there.count):
            there.dice[kept] = there.dice[index]
            kept += there.dice[index] != pushed
        there.count = kept
        send_to_appeal(state, log, pushed, Detour.PUSHED_OUT)


# first_pick_good, quality_everywhere and growth = "success": more comes of a die that works.


@rule
def first_pick_bonus(state: State, rules: Rules) -> int:
    """The quality that comes with the next main taken this round."""
    on_offer = min(rules.market_sizes[Market.MAIN], rules.decks[state.round - 1].count)
    return max(rules.ideas.first_pick_good - (on_offer - state.markets[Market.MAIN].count), 0)


@rule
def reward_taking(state: State, rules: Rules, log: Log) -> None:
    """For the die in play, as it takes a pit or a card."""
    if rules.ideas.first_pick_good and state.step == Area.MAIN:
        gain_quality(state, log, state.turn, first_pick_bonus(state, rules), Cause.FIRST_PICK)
    if rules.ideas.quality_everywhere:
        change = quality_for(rules, state.dice[state.die].value)
        gain_quality(state, log, state.turn, change, Cause.WORKMANSHIP)
    _reward_success(state, rules, log)


@rule
def reward_tending(state: State, rules: Rules, log: Log) -> None:
    if rules.ideas.growth_by_success and state.dice[state.die].value > rules.bad_up_to:
        _reward_success(state, rules, log)


@rule
def _reward_success(state: State, rules: Rules, log: Log) -> None:
    if rules.ideas.growth_by_success and not is_guts(state.die):
        grow(state, log, state.die, Cause.SUCCESS)


@rule
def grows_on_appeal(rules: Rules, die: int) -> bool:
    return not rules.ideas.growth_by_success and not (rules.ideas.guts_die > 0 and is_guts(die))
