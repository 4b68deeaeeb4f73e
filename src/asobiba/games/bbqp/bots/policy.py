"""What each legal move is worth, in points, without looking ahead.

A move's worth is a plain estimate (what a card adds to the plate, what a die is likely to get)
plus a correction from a small network, which `benchmarks/bbqp_bots/tune.py` fits by self-play.
"""

from enum import IntEnum
from typing import Annotated

from asobiba.core.jit import compiled, rule
from asobiba.core.moves import Moves, argument_of, verb_of
from asobiba.core.rng import Rng, uniform
from asobiba.core.structs import Array, Struct, clear, copy_into
from asobiba.games.bbqp.bots.board import (
    CONTESTED,
    MARKET_ROOM,
    Roll,
    Shelf,
    Turn,
    read_roll,
    read_turn,
)
from asobiba.games.bbqp.bots.network import Row, absorb, feature_count, on_stack, output
from asobiba.games.bbqp.bots.offers import Moment, Offer, imagine_moment, read_card, read_moment
from asobiba.games.bbqp.bots.plates import Plan, plan_plate, side_points
from asobiba.games.bbqp.bots.standing import (
    SIZES,
    Hopes,
    Setting,
    Standing,
    Supply,
    read_setting,
    read_standing,
    read_supply,
    size_index,
)
from asobiba.games.bbqp.cards.model import Area, Effect, Kind
from asobiba.games.bbqp.gains import quality_for
from asobiba.games.bbqp.ideas import first_pick_bonus
from asobiba.games.bbqp.scoring import combo_points, is_on
from asobiba.games.bbqp.state import MAX_HELD, MAX_SEATS, Due, Rules, State, Verb, index_of
from asobiba.games.bbqp.taking import market_of, may_take

MAX_MOVES = MAX_HELD + len(Area) + 1


class Trick(IntEnum):
    """The outputs of the placing network that follow the areas'."""

    REROLL = len(Area)
    NUDGE = len(Area) + 1


class Guts(IntEnum):
    """The outputs of the picking network that follow the sizes'."""

    PLAY = len(SIZES)
    PASS = len(SIZES) + 1


class Picking(Struct):
    setting: Annotated[Array[Row], feature_count(Setting)]
    turn: Annotated[Array[Row], feature_count(Turn)]
    outputs: Annotated[Array[Row], len(SIZES) + len(Guts)]


class Placing(Struct):
    setting: Annotated[Array[Row], feature_count(Setting)]
    standing: Annotated[Array[Row], feature_count(Standing)]
    turn: Annotated[Array[Row], feature_count(Turn)]
    roll: Annotated[Array[Row], feature_count(Roll)]
    outputs: Annotated[Array[Row], len(Area) + len(Trick)]


class Taking(Struct):
    """Its output is an offer's worth over that of sending the die to Appeal."""

    setting: Annotated[Array[Row], feature_count(Setting)]
    standing: Annotated[Array[Row], feature_count(Standing)]
    moment: Annotated[Array[Row], feature_count(Moment)]
    offer: Annotated[Array[Row], feature_count(Offer)]
    outputs: Annotated[Array[Row], 1]


class Forecasting(Struct):
    """Between rounds: the points that a seat has yet to gain, and how far off that may be."""

    setting: Annotated[Array[Row], feature_count(Setting)]
    standing: Annotated[Array[Row], feature_count(Standing)]
    outputs: Annotated[Array[Row], 2]


class Weights(Struct):
    picking: Picking
    placing: Placing
    taking: Taking
    forecasting: Forecasting


class Sheet(Struct):
    """One decision as the networks saw it, and for each legal move what came of that."""

    setting: Setting
    standing: Standing
    turn: Turn
    roll: Roll
    moment: Moment
    offers: Annotated[Array[Offer], MARKET_ROOM + 1]
    outputs: Annotated[Array[int], MAX_MOVES]
    estimates: Annotated[Array[float], MAX_MOVES]
    worths: Annotated[Array[float], MAX_MOVES]


class Opinion(Struct):
    """What a seat makes of the markets, which holds for as long as workers are being placed."""

    round: int
    shelves: Annotated[Array[Shelf], CONTESTED]
    standing: Standing
    hidden: Row


@on_stack
class Notes(Struct):
    """Working memory. It may be kept between decisions within one game."""

    supply: Supply
    plan: Plan
    hopes: Hopes
    sheet: Sheet
    opinions: Annotated[Array[Opinion], MAX_SEATS]


@compiled
def best_move(
    state: State,
    rules: Rules,
    seat: int,
    legal: Moves,
    weights: Weights,
    noise: float,
    rng: Rng,
    notes: Notes,
) -> int:
    """The legal move that seems best, when each may be misjudged by up to `noise` points."""
    sheet = notes.sheet
    read_setting(state, rules, sheet.setting)
    if state.due == Due.PLATES:
        plan_plate(state, rules, seat, noise, rng, notes.plan)
        _weigh_plating(state, rules, seat, legal, notes.plan, sheet)
    elif state.due == Due.WORKER or state.due == Due.GUTS:
        read_turn(state, rules, seat, sheet.turn)
        _weigh_workers(legal, weights.picking, sheet)
    else:
        opinion = notes.opinions[seat]
        if state.due == Due.EFFECT or opinion.round != state.round:
            size_up(state, rules, seat, rng, notes)
            _weigh_offers(state, rules, seat, legal, weights, notes)
        if state.due != Due.EFFECT:
            read_turn(state, rules, seat, sheet.turn)
            read_roll(state, rules, seat, sheet.turn, opinion.shelves, sheet.roll)
            _weigh_areas(state, rules, legal, weights.placing, opinion, sheet)

    best, most = 0, -1e9
    for index in range(legal.count):
        worth = sheet.worths[index]
        if noise:
            worth += noise * (uniform(rng) - uniform(rng))
        if worth > most:
            best, most = index, worth
    return legal.moves[best]


@rule
def size_up(state: State, rules: Rules, seat: int, rng: Rng, notes: Notes) -> None:
    """Fill in the plan, the hopes and the standing."""
    if not notes.supply.known:
        read_supply(rules, notes.supply)
    plan_plate(state, rules, seat, 0.0, rng, notes.plan)
    read_standing(state, rules, seat, notes.supply, notes.plan, notes.hopes, notes.sheet.standing)


@rule
def _weigh_workers(legal: Moves, network: Picking, sheet: Sheet) -> None:
    hidden = Row()
    absorb(hidden, network.setting, sheet.setting)
    absorb(hidden, network.turn, sheet.turn)
    for index in range(legal.count):
        verb = verb_of(legal.moves[index])
        if verb == Verb.ROLL:
            sheet.outputs[index] = size_index(argument_of(legal.moves[index]))
        else:
            sheet.outputs[index] = Guts.PLAY if verb == Verb.GUTS else Guts.PASS
        sheet.estimates[index] = 0
        sheet.worths[index] = output(hidden, network.outputs[sheet.outputs[index]])


@rule
def _weigh_areas(
    state: State, rules: Rules, legal: Moves, network: Placing, opinion: Opinion, sheet: Sheet
) -> None:
    copy_into(sheet.standing, opinion.standing)
    hidden = Row()
    copy_into(hidden, opinion.hidden)
    absorb(hidden, network.turn, sheet.turn)
    absorb(hidden, network.roll, sheet.roll)
    for index in range(legal.count):
        verb, choice = verb_of(legal.moves[index]), argument_of(legal.moves[index])
        if verb == Verb.KEEP:
            choice = state.dice[state.die].area
        elif verb == Verb.USE:
            choice = Trick.REROLL.value + (rules.cards[choice].effect == Effect.NUDGE)
        estimate = 0.0
        if choice < CONTESTED:
            estimate = sheet.roll.spots[choice].expected
        elif choice == Area.PIT:
            estimate = sheet.roll.tending_gain
        sheet.outputs[index] = choice
        sheet.estimates[index] = estimate
        sheet.worths[index] = estimate + output(hidden, network.outputs[choice])


@rule
def _weigh_offers(
    state: State, rules: Rules, seat: int, legal: Moves, weights: Weights, notes: Notes
) -> None:
    """Weigh what the die in play may take, or before that, form an opinion of all the markets."""
    sheet, network = notes.sheet, weights.taking
    if state.due == Due.EFFECT:
        read_moment(state, rules, seat, sheet.moment)
    else:
        imagine_moment(state, rules, seat, sheet.moment)
    context = Row()
    absorb(context, network.setting, sheet.setting)
    absorb(context, network.standing, sheet.standing)
    absorb(context, network.moment, sheet.moment)

    if state.due == Due.EFFECT:
        quality = quality_for(rules, state.dice[state.die].value)
        extra = float(quality * rules.ideas.quality_everywhere)
        if state.step == Area.PIT:
            extra = quality - sheet.moment.tending
        elif state.step == Area.MAIN:
            extra += first_pick_bonus(state, rules)
        takes = legal.count - 1  # the last move gives up
        for index in range(takes):
            card, offer = argument_of(legal.moves[index]), sheet.offers[index]
            worth = _worth(state, rules, seat, state.step, card, network, context, notes, offer)
            sheet.estimates[index] = extra + offer.gain
            sheet.worths[index] = extra + worth
        sheet.estimates[takes] = sheet.worths[takes] = 0
        return

    opinion = notes.opinions[seat]
    clear(opinion)
    opinion.round = state.round
    copy_into(opinion.standing, sheet.standing)
    absorb(opinion.hidden, weights.placing.setting, sheet.setting)
    absorb(opinion.hidden, weights.placing.standing, sheet.standing)
    for area in range(CONTESTED):
        shelf = opinion.shelves[area]
        market = market_of(state, max(area, 1))
        shelf.count = min(state.stock, MARKET_ROOM) if area == Area.STOCK else market.count
        worth = 0.0
        for index in range(shelf.count):
            card, offer = market.cards[index], sheet.offers[0]
            if area == Area.SIDE and not may_take(rules, state.pitmasters[seat], card):
                continue
            if area != Area.STOCK or index == 0:
                worth = _worth(state, rules, seat, area, card, network, context, notes, offer)
            place = index
            while place > 0 and shelf.worths[place - 1] < worth:
                shelf.worths[place] = shelf.worths[place - 1]
                place -= 1
            shelf.worths[place] = max(worth, 0.0)


@rule
def _worth(
    state: State,
    rules: Rules,
    seat: int,
    area: int,
    card: int,
    network: Taking,
    context: Row,
    notes: Notes,
    offer: Offer,
) -> float:
    clear(offer)
    offer.area[area] = 1
    if area != Area.STOCK and area != Area.PIT:
        read_card(state, rules, seat, card, notes.supply, notes.plan, notes.hopes, offer)
    hidden = Row()
    copy_into(hidden, context)
    absorb(hidden, network.offer, offer)
    worth = offer.gain + output(hidden, network.outputs[0])
    if area == Area.SIDE and not rules.ideas.growth_by_success:
        side = rules.cards[card]
        may_score = side.points > 0
        for index in range(side.combo_count):
            may_score |= side.combos[index].bonus > 0
        if not may_score:  # Appeal is sure to be no worse, whatever the network's error
            return min(worth, -0.01)
    return worth


@rule
def _weigh_plating(
    state: State, rules: Rules, seat: int, legal: Moves, plan: Plan, sheet: Sheet
) -> None:
    """The planned mains, then the sides that pay, best first, and then serve."""
    for index in range(legal.count):
        card = argument_of(legal.moves[index])
        if verb_of(legal.moves[index]) == Verb.SERVE:
            worth = 0.0
        elif rules.cards[card].kind == Kind.MAIN:
            planned = is_on(plan.mains, index_of(state.pitmasters[seat].mains, card))
            worth = 1e6 if planned else -1e6
        else:
            tempts = rules.ideas.combo_appeal > 0 and combo_points(rules, card, plan.tally) > 0
            worth = side_points(rules, card, plan.tally) + 0.5 * tempts
            worth += 100 if worth > 0 else -100
        sheet.worths[index] = worth
