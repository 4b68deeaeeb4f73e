"""What the networks are told of how a seat stands.

No feature names a card or a suit, only what it would do, so any card set reads the same way.
"""

from typing import Annotated

from asobiba.core.jit import rule
from asobiba.core.structs import Array, Struct, clear
from asobiba.games.bbqp.bots.dice import SIZES, quality_hoped, size_index
from asobiba.games.bbqp.bots.hopes import Hopes, Supply
from asobiba.games.bbqp.bots.network import Feature
from asobiba.games.bbqp.bots.plates import Plan, rounds_left
from asobiba.games.bbqp.cards.model import Area, Effect
from asobiba.games.bbqp.ideas import guts_of
from asobiba.games.bbqp.scoring import how_many, is_on, mains_of, room_for_sides
from asobiba.games.bbqp.state import (
    MAX_HELD,
    Phase,
    Pitmaster,
    Rules,
    State,
    first_die,
    place_of,
)
from asobiba.games.bbqp.tending import quality_untended


class Standing(Struct):
    place: Feature
    mains: Feature
    no_main: Feature
    open_mains: Feature
    weakest_main: Feature
    next_mains: Feature
    """The points of the average main in the next deck."""
    open_sides: Feature
    weakest_side: Feature
    spare_side: Feature
    """The best side that the plate has no room for."""
    promise: Feature
    """What sides and items may gain from mains still to come."""
    best_pull: Feature
    side_prospect: Feature
    """What the average side would be worth."""
    empty_pits: Feature
    no_empty_pit: Feature
    no_stock: Feature
    has_food: Feature
    rounds_of_food: Feature
    untended: Feature
    rounds_untended: Feature
    rounds_tended: Feature
    """The quality to be expected of the largest worker, were it to tend in every round left."""
    workers: Annotated[Array[Feature], len(SIZES)]
    rounds_of_sides: Feature
    """The sides of the average worker, times the rounds left."""
    rival_sides: Feature
    rounds_of_bonus: Annotated[Array[Feature], len(Area) - 1]
    upgrades_due: Feature
    rerolls: Feature
    nudges: Feature
    guts: Feature
    ahead: Feature
    appeal_lead: Feature
    clash_risk: Feature
    clash_shield: Feature
    set_bonus: Feature
    """The variety and matching bonuses that the next main could still earn."""
    rivals_want_mains: Feature
    rivals_want_sides: Feature


@rule
def read_standing(
    state: State, rules: Rules, seat: int, supply: Supply, plan: Plan, hopes: Hopes, seen: Standing
) -> None:
    clear(seen)
    pitmaster = state.pitmasters[seat]
    _read_mains(state, rules, pitmaster, supply, plan, seen)
    _read_sides(rules, pitmaster, supply, plan, hopes, seen)
    _read_items(rules, pitmaster, seen)
    rounds = rounds_left(state, rules)
    seen.place = place_of(state, rules, seat)
    seen.ahead = plan.ahead
    seen.clash_shield = pitmaster.clash_shield
    seen.empty_pits = min(pitmaster.pits - pitmaster.food, 4)
    seen.no_empty_pit = pitmaster.pits == pitmaster.food
    seen.no_stock = state.stock == 0
    seen.has_food = pitmaster.food > 0
    seen.rounds_of_food = rounds * seen.has_food
    seen.untended = quality_untended(rules, pitmaster)
    seen.rounds_untended = rounds * seen.untended
    seen.upgrades_due = pitmaster.upgrades_due
    seen.guts = state.dice[guts_of(seat)].sides
    for area in range(len(seen.rounds_of_bonus)):
        seen.rounds_of_bonus[area] = rounds * min(pitmaster.die_bonus[area], 8)

    part = 1 / (rules.seats - 1)
    largest = 4
    for other in range(rules.seats):
        rival = state.pitmasters[other]
        sides = 0
        for die in range(first_die(other), first_die(other) + rules.worker_count):
            sides += state.dice[die].sides
            if other == seat:
                seen.workers[size_index(state.dice[die].sides)] += 1
                largest = max(largest, state.dice[die].sides)
        if other == seat:
            seen.rounds_of_sides = rounds * sides / rules.worker_count
        else:
            seen.rival_sides += part * sides / rules.worker_count
            seen.appeal_lead += part * min(max(pitmaster.appeal - rival.appeal, -8), 8)
            seen.rivals_want_mains += max(rules.plate_mains - rival.mains.count, 0)
            seen.rivals_want_sides += min(max(rules.plate_sides - rival.sides.count, 0), 4)
    seen.rounds_tended = rounds * quality_hoped(rules, largest, pitmaster.die_bonus[Area.PIT])


@rule
def _read_mains(
    state: State, rules: Rules, pitmaster: Pitmaster, supply: Supply, plan: Plan, seen: Standing
) -> None:
    seen.mains = pitmaster.mains.count
    seen.no_main = pitmaster.mains.count == 0
    seen.open_mains = rules.plate_mains - how_many(plan.mains)
    seen.next_mains = supply.main_points[state.round - (state.phase == Phase.MARKETS)]
    if not seen.open_mains:
        seen.weakest_main = plan.main_points
        for index in range(pitmaster.mains.count):
            if is_on(plan.mains, index):
                points = rules.cards[pitmaster.mains.cards[index]].points
                seen.weakest_main = min(seen.weakest_main, points)


@rule
def _read_sides(
    rules: Rules, pitmaster: Pitmaster, supply: Supply, plan: Plan, hopes: Hopes, seen: Standing
) -> None:
    seen.side_prospect = supply.side_points
    for suit in range(rules.suit_count):
        seen.promise += min(hopes.coming[suit], 1.0) * hopes.pull[suit]
        seen.best_pull = max(seen.best_pull, hopes.pull[suit] * (hopes.coming[suit] > 0))
        seen.clash_risk += plan.risk[suit] * (mains_of(plan.tally, suit) > 0)
        seen.side_prospect += hopes.lean[suit] * supply.affinity[suit]
    useful = 0
    for index in range(pitmaster.sides.count):
        useful += hopes.sides[index] > 0.5
    room = min(room_for_sides(rules, pitmaster), MAX_HELD - 1)
    seen.open_sides = min(max(room - useful, 0), 6)
    seen.weakest_side = hopes.bar if room else 6.0
    seen.spare_side = hopes.sides[room]


@rule
def _read_items(rules: Rules, pitmaster: Pitmaster, seen: Standing) -> None:
    for index in range(pitmaster.items.count):
        card = rules.cards[pitmaster.items.cards[index]]
        if card.effect == Effect.VARIETY_BONUS or card.effect == Effect.MATCHING_BONUS:
            seen.set_bonus += card.amount * (seen.open_mains > 0)
        elif card.effect == Effect.REROLL:
            seen.rerolls = min(seen.rerolls + pitmaster.uses[index], 8)
        elif card.effect == Effect.NUDGE:
            seen.nudges += pitmaster.uses[index] * min(card.amount, 8)
