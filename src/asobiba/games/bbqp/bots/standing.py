"""What the networks are told of the rules, and of how a seat stands.

No feature names a card or a suit, only what it would do, so any card set reads the same way.
"""

from typing import Annotated

from asobiba.core.jit import rule
from asobiba.core.structs import Array, Struct, clear
from asobiba.games.bbqp.bots.network import Feature
from asobiba.games.bbqp.bots.plates import Plan, rounds_left
from asobiba.games.bbqp.cards.model import MAX_ROUNDS, MAX_SUITS, Area, Effect, Kind
from asobiba.games.bbqp.ideas import guts_of
from asobiba.games.bbqp.scoring import how_many, is_on, mains_of, room_for_sides
from asobiba.games.bbqp.state import (
    MAX_HELD,
    SIDE_DECK,
    Phase,
    Rules,
    State,
    first_die,
    place_of,
)
from asobiba.games.bbqp.tending import quality_untended

SIZES = (4, 6, 8, 12)


class Setting(Struct):
    """The options, mostly as differences from the final rules, since a zero costs no time."""

    one: Feature
    rounds_left: Feature
    ending: Annotated[Array[Feature], 3]
    """Which of the last three rounds this is, counting back."""
    seats: Feature
    workers: Feature
    markets: Annotated[Array[Feature], len(Kind)]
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


class Supply(Struct):
    """What the decks hold."""

    known: bool
    share: Annotated[Array[float], MAX_SUITS]
    """Of all mains."""
    affinity: Annotated[Array[float], MAX_SUITS]
    """The bonus that the average side pays."""
    side_points: float
    main_points: Annotated[Array[float], MAX_ROUNDS + 1]
    """The average of each deck."""


class Hopes(Struct):
    """How a seat's plate may yet turn out."""

    pull: Annotated[Array[float], MAX_SUITS]
    """What its sides and items would pay for one more main of each suit."""
    lean: Annotated[Array[float], MAX_SUITS]
    """How many times a combo with each suit can be expected to pay."""
    bar: float
    """What a new side must beat."""
    sides: Annotated[Array[float], MAX_HELD]
    """What each side can be expected to score, highest first."""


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


@rule
def read_supply(rules: Rules, supply: Supply) -> None:
    supply.known = True
    for number in range(rules.rounds):
        deck = rules.decks[number]
        part = 1 / deck.count
        for index in range(deck.count):
            card = rules.cards[deck.cards[index]]
            supply.share[card.suit] += part / rules.rounds
            supply.main_points[number] += card.points * part
    deck = rules.decks[SIDE_DECK]
    part = 1 / max(deck.count, 1)
    for index in range(deck.count):
        card = rules.cards[deck.cards[index]]
        supply.side_points += card.points * part
        for each in range(card.combo_count):
            supply.affinity[card.combos[each].suit] += max(card.combos[each].bonus, 0) * part


@rule
def size_index(sides: int) -> int:
    return min(sides // 2 - 2, 3)


@rule
def quality_hoped(rules: Rules, sides: int, bonus: int) -> float:
    """The average of `quality_for` over a die's faces."""
    good = min(max(sides + bonus + 1 - rules.good_from, 0), sides)
    bad = min(max(rules.bad_up_to - bonus, 0), sides)
    return (good - bad) / sides


@rule
def side_hoped(rules: Rules, hopes: Hopes, side: int) -> float:
    card = rules.cards[side]
    worth = float(card.points)
    for index in range(card.combo_count):
        worth += card.combos[index].bonus * hopes.lean[card.combos[index].suit]
    return worth


@rule
def read_standing(
    state: State, rules: Rules, seat: int, supply: Supply, plan: Plan, hopes: Hopes, seen: Standing
) -> None:
    clear(hopes)
    clear(seen)
    _read_prospects(state, rules, seat, supply, plan, hopes, seen)
    pitmaster = state.pitmasters[seat]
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
def _read_prospects(
    state: State, rules: Rules, seat: int, supply: Supply, plan: Plan, hopes: Hopes, seen: Standing
) -> None:
    pitmaster = state.pitmasters[seat]
    open_mains = rules.plate_mains - how_many(plan.mains)
    seen.mains = pitmaster.mains.count
    seen.no_main = pitmaster.mains.count == 0
    seen.open_mains = open_mains
    seen.next_mains = supply.main_points[state.round - (state.phase == Phase.MARKETS)]
    if not open_mains:
        seen.weakest_main = plan.main_points
        for index in range(pitmaster.mains.count):
            if is_on(plan.mains, index):
                points = rules.cards[pitmaster.mains.cards[index]].points
                seen.weakest_main = min(seen.weakest_main, points)

    for index in range(pitmaster.sides.count):
        card = rules.cards[pitmaster.sides.cards[index]]
        for each in range(card.combo_count):
            combo = card.combos[each]
            if rules.combo_per_main or not mains_of(plan.tally, combo.suit):
                hopes.pull[combo.suit] += combo.bonus
    for index in range(pitmaster.items.count):
        card = rules.cards[pitmaster.items.cards[index]]
        if card.effect == Effect.SUIT_BONUS:
            hopes.pull[card.target] += card.amount
        elif card.effect == Effect.VARIETY_BONUS or card.effect == Effect.MATCHING_BONUS:
            seen.set_bonus += card.amount * (open_mains > 0)
        elif card.effect == Effect.REROLL:
            seen.rerolls = min(seen.rerolls + pitmaster.uses[index], 8)
        elif card.effect == Effect.NUDGE:
            seen.nudges += pitmaster.uses[index] * min(card.amount, 8)

    # A seat goes for the suits that are on offer, and the more so the more its cards pull.
    later = rules.rounds - state.round + (state.phase == Phase.MARKETS)
    market = state.markets[Kind.MAIN]
    if state.phase == Phase.PLACING or state.step <= Area.MAIN:
        for index in range(market.count):
            hopes.lean[rules.cards[market.cards[index]].suit] += 1 / market.count
    total = 1e-9
    for suit in range(rules.suit_count):
        hopes.lean[suit] += later * supply.share[suit]
        hopes.lean[suit] *= 1 + max(hopes.pull[suit], 0.0) / 2
        total += hopes.lean[suit]
    coming = (0.8 * open_mains + 0.1) * (rules.market_sizes[Kind.MAIN] > 0) / total
    seen.side_prospect = supply.side_points
    for suit in range(rules.suit_count):
        held = mains_of(plan.tally, suit)
        more = hopes.lean[suit] * coming
        seen.promise += min(more, 1.0) * hopes.pull[suit]
        seen.best_pull = max(seen.best_pull, hopes.pull[suit] * (more > 0))
        seen.clash_risk += plan.risk[suit] * (held > 0)
        if rules.combo_per_main:
            hopes.lean[suit] = held + more
        else:
            hopes.lean[suit] = 1.0 if held else min(more, 0.9)
        seen.side_prospect += hopes.lean[suit] * supply.affinity[suit]

    useful = 0
    for index in range(pitmaster.sides.count):
        worth = max(side_hoped(rules, hopes, pitmaster.sides.cards[index]), 0.0)
        useful += worth > 0.5
        place = index
        while place > 0 and hopes.sides[place - 1] < worth:
            hopes.sides[place] = hopes.sides[place - 1]
            place -= 1
        hopes.sides[place] = worth
    room = min(room_for_sides(rules, pitmaster), MAX_HELD - 1)
    hopes.bar = hopes.sides[room - 1] if room else 1e3
    seen.open_sides = min(max(room - useful, 0), 6)
    seen.weakest_side = hopes.bar if room else 6.0
    seen.spare_side = hopes.sides[room]
