"""What the networks are told of the rules in play, and of how a seat stands.

No feature names a card or a suit, only what it would do, so any card set reads the same way.
"""

import math
from typing import Annotated

from asobiba.core.jit import rule
from asobiba.core.structs import Array, Struct, clear, copy_into
from asobiba.games.bbqp.bots.board import SIZES, quality_expected, size_index, uses_left, wins_ties
from asobiba.games.bbqp.bots.gains import Gains
from asobiba.games.bbqp.bots.network import Feature
from asobiba.games.bbqp.bots.prospects import Plan, Prospects, Supply, rounds_left
from asobiba.games.bbqp.bots.race import appeal_worth, chance_ahead
from asobiba.games.bbqp.bots.yields import yield_of
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.rules.facts import Market, Rules, has
from asobiba.games.bbqp.rules.ideas import guts_of
from asobiba.games.bbqp.rules.plate_search import room_for_mains, room_for_sides
from asobiba.games.bbqp.rules.resolving import die_bonus, quality_untended
from asobiba.games.bbqp.rules.state import (
    MAX_HELD,
    Phase,
    State,
    first_die,
    mains_of,
    place_of,
)


class Setting(Struct):
    """The options, mostly as differences from the final rules, since a zero costs no time."""

    one: Feature
    rounds_left: Feature
    ending: Annotated[Array[Feature], 3]
    """Which of the last three rounds this is, counting back."""
    seats: Feature
    workers: Feature
    markets: Annotated[Array[Feature], len(Market)]
    plate_mains: Feature
    bad_up_to: Feature
    good_from: Feature
    clash_penalty: Feature
    clash_per_card: Feature
    combo_per_main: Feature
    rotates: Feature
    roll_after: Feature
    priority_by_total: Feature
    slots: Feature
    first_pick_good: Feature
    quality_everywhere: Feature
    growth_by_success: Feature
    hot_bonus: Feature
    combo_appeal: Feature
    untended_penalty: Feature


@rule
def read_setting(state: State, rules: Rules, setting: Setting) -> None:
    rounds = rounds_left(state, rules)
    setting.one = 1
    setting.rounds_left = rounds
    for index in range(3):
        setting.ending[index] = rounds == index + 1
        setting.markets[index] = rules.market_sizes[index] - 4
    setting.seats = rules.seats - 4
    setting.workers = rules.worker_count - 4
    setting.plate_mains = rules.plate_mains - 2
    setting.bad_up_to = rules.bad_up_to - 3
    setting.good_from = rules.good_from - 6
    setting.clash_penalty = rules.clash_penalty - 1
    setting.clash_per_card = rules.clash_per_card
    setting.combo_per_main = rules.combo_per_main
    setting.rotates = rules.start_player_rotates
    ideas = rules.ideas
    setting.roll_after = ideas.roll_after
    setting.priority_by_total = ideas.priority_by_total
    setting.slots = ideas.slots[0] > 0
    setting.first_pick_good = ideas.first_pick_good
    setting.quality_everywhere = ideas.quality_everywhere
    setting.growth_by_success = ideas.growth_by_success
    setting.hot_bonus = ideas.hot_bonus
    setting.combo_appeal = ideas.combo_appeal
    setting.untended_penalty = rules.untended_penalty - 2


class Situation(Struct):
    place: Feature
    mains: Feature
    no_main: Feature
    open_mains: Feature
    weakest_main: Feature
    next_mains: Feature
    """The points of the average main in the next deck."""
    later_mains: Feature
    mains_to_come: Feature
    """Those of the decks still to come, and that times the room for them."""
    better_mains: Feature
    """By how much the next deck beats the weakest main of a full plate."""
    open_sides: Feature
    weakest_side: Feature
    spare_side: Feature
    """The best side that the plate has no room for."""
    promise: Feature
    """What sides and skills may gain from mains still to come."""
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
    to_come: Gains
    uses: Feature
    guts: Feature
    ahead: Feature
    appeal_lead: Feature
    appeal_worth: Feature
    """Of one more, in the race for the order of judging."""
    race: Feature
    """What that order is likely to bring, over an even chance against each rival."""
    clash_risk: Feature
    clash_shield: Feature
    skill_points: Feature
    usual_points: Feature
    """What its judging skills score now, and what they usually do by the end."""
    spread: Feature
    wins_ties: Feature
    rivals_want_mains: Feature
    rivals_want_sides: Feature


@rule
def read_situation(
    state: State,
    rules: Rules,
    seat: int,
    supply: Supply,
    plan: Plan,
    prospects: Prospects,
    seen: Situation,
) -> None:
    clear(seen)
    held = state.holdings[seat]
    _read_mains(state, rules, seat, supply, plan, seen)
    _read_sides(state, rules, seat, supply, plan, prospects, seen)
    _read_skills(state, rules, seat, supply, seen)
    copy_into(seen.to_come, plan.to_come)
    seen.skill_points = prospects.skill_points
    rounds = rounds_left(state, rules)
    seen.place = place_of(state, rules, seat)
    seen.ahead = plan.ahead
    seen.appeal_worth = appeal_worth(rules, plan.race, 1.0)
    seen.clash_shield = min(prospects.shield, 8.0)
    seen.empty_pits = min(held.pits - held.food, 4)
    seen.no_empty_pit = held.pits == held.food
    seen.no_stock = state.stock == 0
    seen.has_food = held.food > 0
    seen.rounds_of_food = rounds * seen.has_food
    seen.untended = quality_untended(state, rules, seat)
    seen.rounds_untended = rounds * seen.untended
    seen.guts = state.dice[guts_of(seat)].sides
    for area in range(len(seen.rounds_of_bonus)):
        seen.rounds_of_bonus[area] = rounds * min(die_bonus(state, rules, seat, area), 8)

    part = 1 / (rules.seats - 1)
    largest = 4
    for other in range(rules.seats):
        rival = state.holdings[other]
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
            seen.appeal_lead += part * min(max(held.appeal - rival.appeal, -8), 8)
            rivalry = plan.race.rivalries[other]
            seen.race += rivalry.stake * (chance_ahead(rivalry, 0.0) - 0.5)
            seen.rivals_want_mains += max(rules.plate_mains - rival.mains.count, 0)
            seen.rivals_want_sides += min(max(rules.plate_sides - rival.sides.count, 0), 4)
    seen.rounds_tended = rounds * quality_expected(
        rules, largest, die_bonus(state, rules, seat, Area.PIT)
    )


@rule
def _read_mains(
    state: State, rules: Rules, seat: int, supply: Supply, plan: Plan, seen: Situation
) -> None:
    held = state.holdings[seat]
    seen.mains = held.mains.count
    seen.no_main = held.mains.count == 0
    seen.open_mains = max(room_for_mains(state, rules, seat) - plan.plate.mains, 0)
    deck = state.round - (state.phase == Phase.MARKETS)
    seen.next_mains, seen.later_mains = supply.main_points[deck], supply.later_mains[deck]
    seen.mains_to_come = seen.open_mains * seen.later_mains
    if not seen.open_mains:
        seen.weakest_main = math.inf
        for index in range(held.mains.count):
            if has(plan.plate.cards, held.mains.cards[index]):
                points = rules.cards[held.mains.cards[index]].points
                seen.weakest_main = min(seen.weakest_main, points)
        seen.better_mains = max(seen.next_mains - seen.weakest_main, 0.0)


@rule
def _read_sides(
    state: State,
    rules: Rules,
    seat: int,
    supply: Supply,
    plan: Plan,
    prospects: Prospects,
    seen: Situation,
) -> None:
    held = state.holdings[seat]
    seen.side_prospect = supply.side_points
    for suit in range(rules.suit_count):
        seen.promise += min(prospects.coming[suit], 1.0) * prospects.pull[suit]
        seen.best_pull = max(seen.best_pull, prospects.pull[suit] * (prospects.coming[suit] > 0))
        seen.clash_risk += plan.guess.risk[suit] * (mains_of(plan.plate.suits, suit) > 0)
        seen.side_prospect += prospects.lean[suit] * supply.affinity[suit]
    useful = 0
    for index in range(held.sides.count):
        useful += prospects.sides[index] > 0.5
    room = min(room_for_sides(state, rules, seat), MAX_HELD - 1)
    seen.open_sides = min(max(room - useful, 0), 6)
    seen.weakest_side = prospects.bar if room else 6.0
    seen.spare_side = prospects.sides[room]


@rule
def _read_skills(state: State, rules: Rules, seat: int, supply: Supply, seen: Situation) -> None:
    held = state.holdings[seat]
    seen.uses = min(uses_left(state, rules, seat), 8)
    seen.wins_ties = wins_ties(state, rules, seat)
    for index in range(held.skill_count):
        card = rules.skills[held.skills[index]].card
        seen.upgrades_due += state.growth_due[held.skills[index]]
        if held.skills[index] == rules.cards[card].first_skill:
            seen.usual_points += yield_of(rules, supply.yields, card).points
            seen.spread += yield_of(rules, supply.yields, card).spread
