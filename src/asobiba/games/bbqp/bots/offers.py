"""What a die could take, told by what it would do for the seat."""

from typing import Annotated

from asobiba.core.jit import rule
from asobiba.core.structs import Array, Struct, clear
from asobiba.games.bbqp.bots.network import Feature
from asobiba.games.bbqp.bots.perks import Perk, own_amount, perk_of, perk_total, suit_counted
from asobiba.games.bbqp.bots.prospects import Plan, Prospects, Supply, rounds_left, side_expected
from asobiba.games.bbqp.cards.model import Area, Effect, Kind, Measure
from asobiba.games.bbqp.rules.facts import NO_SKILL, Market, Rules, SkillFacts, has
from asobiba.games.bbqp.rules.gains import quality_for
from asobiba.games.bbqp.rules.plate_search import complete_plate, room_for_mains, room_for_sides
from asobiba.games.bbqp.rules.resolving import die_bonus, quality_untended
from asobiba.games.bbqp.rules.scoring import combo_points, dish_points
from asobiba.games.bbqp.rules.skills.counts import amount_of, holds
from asobiba.games.bbqp.rules.skills.run import best_auto_tend
from asobiba.games.bbqp.rules.state import Plate, State, mains_of, one_of, put_on_or_off

_PERKS = len(Perk)


class Pick(Struct):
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
    perk: Annotated[Array[Feature], _PERKS]
    amount: Annotated[Array[Feature], _PERKS]
    rounds_of_bonus: Annotated[Array[Feature], len(Area) - 1]
    rounds_of_amount: Feature


class Taker(Struct):
    """The die that is taking, and what its seat's other dice have still to do this round."""

    sides: Feature
    smallest: Feature
    largest: Feature
    waiting: Annotated[Array[Feature], len(Area) - 1]
    tending: Feature
    """What the Pit step will do to quality, if there is food."""


@rule
def read_taker(state: State, rules: Rules, seat: int, taker: Taker) -> None:
    clear(taker)
    taker.sides = state.dice[state.die].sides
    taker.smallest = taker.sides == 4
    taker.largest = taker.sides == 12
    taker.tending = quality_untended(state, rules, seat)
    for area in range(state.step, len(taker.waiting)):
        there = state.areas[area]
        for index in range(state.cursor if area == state.step else 0, there.count):
            die = state.dice[there.dice[index]]
            if die.seat == seat:
                taker.waiting[area] += 1
                if area == Area.PIT:
                    quality = quality_for(rules, die.shows + die_bonus(state, rules, seat, area))
                    taker.tending = max(taker.tending, quality)


@rule
def imagine_taker(state: State, rules: Rules, seat: int, taker: Taker) -> None:
    """An ordinary die, with which to appraise the markets while workers are still being placed."""
    clear(taker)
    taker.sides = 6
    taker.tending = quality_untended(state, rules, seat)
    if taker.tending < 0:
        taker.waiting[Area.PIT] = 1
        taker.tending = 0


@rule
def read_card(
    state: State,
    rules: Rules,
    seat: int,
    card: int,
    supply: Supply,
    plan: Plan,
    prospects: Prospects,
    offer: Pick,
) -> None:
    """Fill in a blank offer."""
    facts = rules.cards[card]
    held = state.holdings[seat]
    rounds = rounds_left(state, rules)
    offer.needs_pit = facts.pits
    offer.first_food = rounds * (facts.pits > 0 and held.food == 0)
    if facts.kind == Kind.MAIN:
        _read_main(state, rules, seat, card, supply, plan, offer)
    elif facts.kind == Kind.SIDE:
        offer.points = dish_points(rules, card, plan.plate.suits)
        offer.gain = max(side_expected(rules, prospects, card) - prospects.bar, 0.0)
        offer.pays_combo = combo_points(rules, card, plan.plate.suits) > 0
        for index in range(facts.combo_count):
            if not mains_of(plan.plate.suits, facts.combos[index].suit):
                offer.hope = max(offer.hope, facts.combos[index].bonus)
    else:
        for number in range(facts.first_skill, facts.first_skill + facts.skill_count):
            _read_skill(state, rules, seat, rules.skills[number], plan, prospects, offer)


@rule
def _read_main(
    state: State, rules: Rules, seat: int, card: int, supply: Supply, plan: Plan, offer: Pick
) -> None:
    main = rules.cards[card]
    held = state.holdings[seat]
    offer.points = main.points
    offer.clash_risk = plan.guess.risk[main.suit]
    offer.rare = 1 / (1 + 8 * supply.share[main.suit])
    offer.second_of_suit = mains_of(plan.plate.suits, main.suit) > 0
    if rules.combo_per_main or not offer.second_of_suit:
        offer.affinity = supply.affinity[main.suit]
        market = state.markets[Market.SIDE]
        for index in range(market.count):
            offer.pairing += max(combo_points(rules, market.cards[index], one_of(main.suit)), 0)

    # It joins the plate's mains, or takes the place of one.
    has_room = plan.plate.mains < room_for_mains(state, rules, seat)
    for left_off in range(1 if has_room else held.mains.count):
        if has_room or has(plan.plate.cards, held.mains.cards[left_off]):
            plate = Plate()
            put_on_or_off(rules, plate, card)
            for index in range(held.mains.count):
                if has(plan.plate.cards, held.mains.cards[index]) and (
                    has_room or index != left_off
                ):
                    put_on_or_off(rules, plate, held.mains.cards[index])
            worth = complete_plate(state, rules, seat, plan.guess, plate, False)
            offer.gain = max(offer.gain, worth - plan.worth)


@rule
def _read_skill(
    state: State,
    rules: Rules,
    seat: int,
    skill: SkillFacts,
    plan: Plan,
    prospects: Prospects,
    offer: Pick,
) -> None:
    rounds, perk = rounds_left(state, rules), perk_of(skill)
    has_open_mains = plan.plate.mains < rules.plate_mains
    amount = min(max(skill.limit if perk == Perk.REROLL else own_amount(skill), 0), 8)
    if skill.effect == Effect.POINTS:
        points = 0
        if skill.per.measure != Measure.AGE and holds(state, rules, seat, plan.plate, skill):
            points = amount_of(state, rules, seat, plan.plate, skill)
        offer.gain += points
        if has_open_mains and suit_counted(rules, skill) >= 0:
            offer.hope += skill.amount * prospects.lean[suit_counted(rules, skill)]
        elif has_open_mains and rules.plate_mains > 1 and not skill.divisor:
            offer.hope += skill.amount - points
    elif perk == Perk.DIE_BONUS:
        offer.rounds_of_bonus[skill.area] += amount * (rounds - (skill.area != Area.PIT))
    elif perk == Perk.AUTO_TEND:
        amount = quality_for(rules, skill.amount) - quality_untended(state, rules, seat)
        if best_auto_tend(state, rules, seat) != NO_SKILL:
            amount = max(amount, 0)
        offer.hope += amount * rounds / 2
    elif perk == Perk.QUALITY:
        offer.gain += own_amount(skill)
    elif perk == Perk.PITS:
        amount = min(amount, state.stock, 3)
    elif perk == Perk.ROOM:
        room = room_for_sides(state, rules, seat)
        for index in range(room, min(room + skill.amount, state.holdings[seat].sides.count)):
            offer.gain += prospects.sides[index]
        amount = min(amount, 3)
    elif perk == Perk.SHIELD:
        lost = -float(perk_total(state, rules, seat, Perk.SHIELD))
        for suit in range(rules.suit_count):
            lost += plan.guess.risk[suit] * (mains_of(plan.plate.suits, suit) > 0)
        offer.gain += min(max(lost, 0.0), skill.amount)
    offer.perk[perk] = 1
    offer.amount[perk] += amount
    if perk == Perk.GROWTH or perk == Perk.APPEAL_EACH_ROUND:
        offer.rounds_of_amount += amount * (rounds - 1)
