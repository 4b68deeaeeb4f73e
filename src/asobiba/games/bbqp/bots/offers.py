"""What a die could take, told by what it would do for the seat."""

from typing import Annotated

from asobiba.core.jit import rule
from asobiba.core.structs import Array, Struct, clear
from asobiba.games.bbqp.bots.hopes import Hopes, Supply, side_hoped
from asobiba.games.bbqp.bots.network import Feature
from asobiba.games.bbqp.bots.plates import Plan, rounds_left, side_points, worth_around
from asobiba.games.bbqp.cards.model import Area, Effect, Kind
from asobiba.games.bbqp.gains import quality_for
from asobiba.games.bbqp.scoring import (
    combo_points,
    how_many,
    is_on,
    item_points,
    mains_of,
    one_of,
    room_for_sides,
)
from asobiba.games.bbqp.state import Rules, State
from asobiba.games.bbqp.tending import quality_untended

_EFFECTS = len(Effect)


class Offer(Struct):
    area: Annotated[Array[Feature], len(Area) - 1]
    gain: Feature
    """The points that it adds as things stand. The network corrects this."""
    hope: Feature
    """What it may add later."""
    points: Feature
    needs_pit: Feature
    first_food: Feature
    """The rounds of tending that it starts."""
    second_of_suit: Feature
    rare: Feature
    affinity: Feature
    pairing: Feature
    """What the sides on offer would pay for a main's suit, if it is new."""
    clash_risk: Feature
    pays_combo: Feature
    effect: Annotated[Array[Feature], _EFFECTS]
    amount: Annotated[Array[Feature], _EFFECTS]
    rounds_of_bonus: Annotated[Array[Feature], len(Area) - 1]
    rounds_of_amount: Feature


class Moment(Struct):
    """The die that is taking, and what its seat's other dice have still to do this round."""

    sides: Feature
    smallest: Feature
    largest: Feature
    waiting: Annotated[Array[Feature], len(Area) - 1]
    tending: Feature
    """What the Pit step will do to quality, if there is food."""


@rule
def read_moment(state: State, rules: Rules, seat: int, moment: Moment) -> None:
    clear(moment)
    pitmaster = state.pitmasters[seat]
    moment.sides = state.dice[state.die].sides
    moment.smallest = moment.sides == 4
    moment.largest = moment.sides == 12
    moment.tending = quality_untended(rules, pitmaster)
    for area in range(state.step, len(moment.waiting)):
        there = state.areas[area]
        for index in range(state.cursor if area == state.step else 0, there.count):
            die = state.dice[there.dice[index]]
            if die.seat == seat:
                moment.waiting[area] += 1
                if area == Area.PIT:
                    quality = quality_for(rules, die.shows + pitmaster.die_bonus[area])
                    moment.tending = max(moment.tending, quality)


@rule
def imagine_moment(state: State, rules: Rules, seat: int, moment: Moment) -> None:
    """An ordinary moment, in which to appraise the markets while workers are still being placed."""
    clear(moment)
    moment.sides = 6
    moment.tending = quality_untended(rules, state.pitmasters[seat])
    if moment.tending < 0:
        moment.waiting[Area.PIT] = 1
        moment.tending = 0


@rule
def read_card(
    state: State,
    rules: Rules,
    seat: int,
    card: int,
    supply: Supply,
    plan: Plan,
    hopes: Hopes,
    offer: Offer,
) -> None:
    """Fill in a blank offer."""
    facts = rules.cards[card]
    pitmaster = state.pitmasters[seat]
    rounds = rounds_left(state, rules)
    offer.needs_pit = facts.needs_pit
    offer.first_food = rounds * (facts.needs_pit and pitmaster.food == 0)
    if facts.kind == Kind.MAIN:
        _read_main(state, rules, seat, card, supply, plan, offer)
    elif facts.kind == Kind.SIDE:
        offer.points = side_points(rules, card, plan.tally)
        offer.gain = max(side_hoped(rules, hopes, card) - hopes.bar, 0.0)
        offer.pays_combo = combo_points(rules, card, plan.tally) > 0
        for index in range(facts.combo_count):
            if not mains_of(plan.tally, facts.combos[index].suit):
                offer.hope = max(offer.hope, facts.combos[index].bonus)
    else:
        _read_item(state, rules, seat, card, plan, hopes, offer)


@rule
def _read_main(
    state: State, rules: Rules, seat: int, card: int, supply: Supply, plan: Plan, offer: Offer
) -> None:
    main = rules.cards[card]
    pitmaster = state.pitmasters[seat]
    offer.points = main.points
    offer.clash_risk = plan.risk[main.suit]
    offer.rare = 1 / (1 + 8 * supply.share[main.suit])
    offer.second_of_suit = mains_of(plan.tally, main.suit) > 0
    if rules.combo_per_main or not offer.second_of_suit:
        offer.affinity = supply.affinity[main.suit]
        market = state.markets[Kind.SIDE]
        for index in range(market.count):
            offer.pairing += max(combo_points(rules, market.cards[index], one_of(main.suit)), 0)

    # It joins the plate's mains, or takes the place of one.
    has_room = how_many(plan.mains) < rules.plate_mains
    for index in range(1 if has_room else pitmaster.mains.count):
        tally, points = plan.tally + one_of(main.suit), plan.main_points + main.points
        if not has_room:
            if not is_on(plan.mains, index):
                continue
            replaced = rules.cards[pitmaster.mains.cards[index]]
            tally -= one_of(replaced.suit)
            points -= replaced.points
        worth = points + worth_around(rules, pitmaster, plan, tally)
        offer.gain = max(offer.gain, worth - plan.worth)


@rule
def _read_item(
    state: State, rules: Rules, seat: int, card: int, plan: Plan, hopes: Hopes, offer: Offer
) -> None:
    item = rules.cards[card]
    pitmaster = state.pitmasters[seat]
    rounds = rounds_left(state, rules)
    open_mains = rules.plate_mains - how_many(plan.mains)
    amount = min(item.amount, 8)
    offer.gain = item_points(rules, card, plan.tally)
    if item.effect == Effect.DIE_BONUS:
        offer.rounds_of_bonus[item.target] = amount * (rounds - (item.target != Area.PIT))
    elif item.effect == Effect.AUTO_TEND:
        quality = quality_for(rules, max(item.amount, pitmaster.auto_tend))
        amount = quality - quality_untended(rules, pitmaster)
        offer.hope = amount * rounds / 2
    elif item.effect == Effect.GAIN_GOOD:
        offer.gain = item.amount
    elif item.effect == Effect.GAIN_PIT:
        amount = min(amount, state.stock, 3)
    elif item.effect == Effect.EXTRA_SIDE:
        room = room_for_sides(rules, pitmaster)
        for index in range(room, min(room + item.amount, pitmaster.sides.count)):
            offer.gain += hopes.sides[index]
        amount = min(amount, 3)
    elif item.effect == Effect.SUIT_BONUS:
        if open_mains:
            offer.hope = item.amount * hopes.lean[item.target]
    elif item.effect == Effect.VARIETY_BONUS or item.effect == Effect.MATCHING_BONUS:
        if open_mains and rules.plate_mains > 1:
            offer.hope = item.amount - offer.gain
    elif item.effect == Effect.CLASH_SHIELD:
        lost = 0.0
        for suit in range(rules.suit_count):
            lost += plan.risk[suit] * (mains_of(plan.tally, suit) > 0)
        offer.gain = min(max(lost - pitmaster.clash_shield, 0.0), item.amount)
    offer.effect[item.effect] = 1
    offer.amount[item.effect] = amount
    if item.effect == Effect.UPGRADE_DIE or item.effect == Effect.APPEAL_EACH_ROUND:
        offer.rounds_of_amount = amount * (rounds - 1)
