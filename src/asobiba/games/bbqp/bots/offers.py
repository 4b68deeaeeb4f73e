"""What a die could take, told by what it would do for the seat."""

from typing import Annotated

from asobiba.core.jit import large_rule, rule
from asobiba.core.structs import Array, Struct, clear, copy_into
from asobiba.games.bbqp.bots.board import wins_ties
from asobiba.games.bbqp.bots.gains import Gains, add_changes, plain_worth
from asobiba.games.bbqp.bots.network import Feature
from asobiba.games.bbqp.bots.prospects import Plan, Prospects, Supply, rounds_left, side_expected
from asobiba.games.bbqp.bots.race import appeal_worth
from asobiba.games.bbqp.bots.yields import yield_of
from asobiba.games.bbqp.cards.model import Area, Kind, Moment
from asobiba.games.bbqp.rules.facts import Market, Rules, has
from asobiba.games.bbqp.rules.gains import quality_for
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.plate_search import complete_plate, room_for_mains, room_for_sides
from asobiba.games.bbqp.rules.resolving import die_bonus, quality_untended
from asobiba.games.bbqp.rules.scoring import combo_points, dish_points
from asobiba.games.bbqp.rules.skills.run import fire, receive
from asobiba.games.bbqp.rules.state import (
    Due,
    Holdings,
    Phase,
    Plate,
    State,
    first_die,
    mains_of,
    one_of,
    put_on_or_off,
)

_ORDINARY_VALUE = 4
"""Of a die that takes, while the markets are appraised before any does."""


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
    now: Feature
    """What it adds to the best plate at once."""
    at_once: Gains
    later: Gains
    each_round: Feature
    """What it changes in the worth of this round's end, as things stand, times the rounds left."""
    race: Feature
    """What its appeal, now and later, would do for the order of judging."""
    usual_points: Feature
    spread: Feature
    rounds_of_bonus: Annotated[Array[Feature], len(Area) - 1]
    rounds_of_ties: Feature
    tending: Feature
    rounds_of_tending: Feature
    """What it changes in a round with no die on the pit, and that times the rounds left."""
    room_for_mains: Feature
    room_for_sides: Feature


class Taker(Struct):
    """The die that is taking, and what its seat's other dice have still to do this round."""

    sides: Feature
    smallest: Feature
    largest: Feature
    waiting: Annotated[Array[Feature], len(Area) - 1]
    rivals_behind: Feature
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
            elif area == state.step and area != Area.PIT:
                taker.rivals_behind += 1


@rule
def imagine_taker(state: State, rules: Rules, seat: int, taker: Taker) -> None:
    """An ordinary die, with which to appraise the markets while workers are still being placed."""
    clear(taker)
    taker.sides = 6
    taker.tending = quality_untended(state, rules, seat)
    if taker.tending < 0:
        taker.waiting[Area.PIT] = 1
        taker.tending = 0


@large_rule
def read_card(
    state: State,
    rules: Rules,
    seat: int,
    card: int,
    supply: Supply,
    plan: Plan,
    prospects: Prospects,
    trial: State,
    offer: Pick,
) -> None:
    """Fill in a blank offer."""
    facts, held = rules.cards[card], state.holdings[seat]
    offer.needs_pit = facts.pits
    offer.first_food = rounds_left(state, rules) * (facts.pits > 0 and held.food == 0)
    plate = Plate()
    if sets_off_skills(rules, held, supply, card):
        _take_on_trial(state, rules, seat, card, trial, offer)
        offer.now = complete_plate(trial, rules, seat, plan.guess, plate, True) - plan.worth
        _read_lasting(state, rules, seat, card, supply, prospects, trial, offer)
    elif facts.kind == Kind.MAIN or has(held.linked_sides, card):
        if facts.kind == Kind.MAIN or room_for_sides(state, rules, seat):
            put_on_or_off(rules, plate, card)
        offer.now = max(complete_plate(state, rules, seat, plan.guess, plate, True) - plan.worth, 0)

    offer.gain = max(offer.gain, offer.now) if offer.gain else offer.now
    if facts.kind == Kind.MAIN:
        _read_main(state, rules, card, supply, plan, offer)
    elif facts.kind == Kind.SIDE:
        _read_side(rules, card, supply, plan, prospects, offer)
    offer.gain += plain_worth(state, rules, offer.at_once) + plain_worth(state, rules, offer.later)
    appeal = offer.at_once.appeal + offer.later.appeal
    appeal -= offer.at_once.rivals_appeal + offer.later.rivals_appeal
    offer.race = appeal_worth(rules, plan.race, float(appeal)) if appeal else 0.0


@rule
def sets_off_skills(rules: Rules, held: Holdings, supply: Supply, card: int) -> bool:
    """If not, the state need not be copied to try the card."""
    reacting = held.moments >> Moment.TAKE_OTHER.value | rules.moments >> Moment.RIVAL_TAKES.value
    return rules.cards[card].skill_count > 0 or reacting & 1 == 1 or has(supply.counted, card)


@rule
def _take_on_trial(
    state: State, rules: Rules, seat: int, card: int, trial: State, offer: Pick
) -> None:
    copy_into(trial, state)
    if state.due != Due.EFFECT:
        trial.phase, trial.die = Phase.RESOLVING, first_die(seat)
        trial.dice[trial.die].value = _ORDINARY_VALUE
    receive(trial, rules, Log(), seat, card)
    add_changes(offer.at_once, state, trial, rules, seat)


@rule
def _read_lasting(
    state: State,
    rules: Rules,
    seat: int,
    card: int,
    supply: Supply,
    prospects: Prospects,
    trial: State,
    offer: Pick,
) -> None:
    """How the rules read for the seat once it has the card, and what the card tends to bring."""
    rounds, found = rounds_left(state, rules), yield_of(rules, supply.yields, card)
    copy_into(offer.later, found.taken[state.round].gains)
    offer.usual_points, offer.spread = found.points, found.spread
    for area in range(len(offer.rounds_of_bonus)):
        bonus = die_bonus(trial, rules, seat, area) - die_bonus(state, rules, seat, area)
        offer.rounds_of_bonus[area] = min(bonus, 8) * (rounds - (area != Area.PIT))
    offer.rounds_of_ties = (rounds - 1) * (
        wins_ties(trial, rules, seat) > wins_ties(state, rules, seat)
    )
    offer.tending = quality_untended(trial, rules, seat) - quality_untended(state, rules, seat)
    offer.rounds_of_tending = offer.tending * rounds
    offer.room_for_mains = room_for_mains(trial, rules, seat) - room_for_mains(state, rules, seat)
    room, more = room_for_sides(state, rules, seat), room_for_sides(trial, rules, seat)
    offer.room_for_sides = min(more - room, 3)
    for index in range(room, min(more, state.holdings[seat].sides.count)):
        offer.gain += prospects.sides[index]
    if rules.cards[card].kind == Kind.ITEM and rounds > 1:
        offer.hope = max(found.points + found.spread - offer.now, 0.0)
    if has(supply.counted, card) and state.holdings[seat].moments >> Moment.ROUND_END.value & 1:
        with_it = _round_end_worth(rules, seat, trial)
        copy_into(trial, state)
        offer.each_round = rounds * (with_it - _round_end_worth(rules, seat, trial))


@rule
def _round_end_worth(rules: Rules, seat: int, trial: State) -> float:
    held, gains = trial.holdings[seat], Gains()
    quality, appeal = held.quality, held.appeal
    fire(trial, rules, Log(), seat, Moment.ROUND_END)
    gains.quality, gains.appeal = held.quality - quality, held.appeal - appeal
    return plain_worth(trial, rules, gains)


@rule
def _read_main(
    state: State, rules: Rules, card: int, supply: Supply, plan: Plan, offer: Pick
) -> None:
    main = rules.cards[card]
    offer.points = main.points
    offer.clash_risk = plan.guess.risk[main.suit]
    offer.rare = 1 / (1 + 8 * supply.share[main.suit])
    offer.second_of_suit = mains_of(plan.plate.suits, main.suit) > 0
    if rules.combo_per_main or not offer.second_of_suit:
        offer.affinity = supply.affinity[main.suit]
        market = state.markets[Market.SIDE]
        for index in range(market.count):
            offer.pairing += max(combo_points(rules, market.cards[index], one_of(main.suit)), 0)


@rule
def _read_side(
    rules: Rules, card: int, supply: Supply, plan: Plan, prospects: Prospects, offer: Pick
) -> None:
    side = rules.cards[card]
    offer.points = dish_points(rules, card, plan.plate.suits)
    offer.pays_combo = combo_points(rules, card, plan.plate.suits) > 0
    expected = max(side_expected(rules, supply, prospects, card) - prospects.bar, 0.0)
    offer.gain = max(offer.gain, expected) if offer.gain >= 0 else offer.gain + expected
    for index in range(side.combo_count):
        if not mains_of(plan.plate.suits, side.combos[index].suit):
            offer.hope = max(offer.hope, side.combos[index].bonus)
