"""`easy` and `normal`: what each legal move is worth, in points, without looking ahead.

A move's worth is a plain estimate (what a card adds to the plate, what a die is likely to get)
plus a correction from a small network, which `training/` fits by self-play.
"""

import math
from typing import Annotated

from asobiba.core.jit import compiled_when_ready, large_rule, rule
from asobiba.core.levels import Strength
from asobiba.core.log import with_room
from asobiba.core.moves import Moves, argument_of, verb_of
from asobiba.core.rng import Rng, uniform
from asobiba.core.structs import Array, Struct, clear, copy_into
from asobiba.games.bbqp.bots.board import (
    plain_estimate,
    read_roll,
    read_turn,
    size_index,
    try_areas,
)
from asobiba.games.bbqp.bots.contest import CONTESTED, MARKET_ROOM, Wants, share_out_dice, shelve
from asobiba.games.bbqp.bots.gains import Gains, add_changes, plain_worth
from asobiba.games.bbqp.bots.network import Feature, Units, absorb, output
from asobiba.games.bbqp.bots.notes import MOST_TRICKS, Appraisal, Notes, Opinion, Sheet, size_up
from asobiba.games.bbqp.bots.offers import (
    Pick,
    imagine_taker,
    read_card,
    read_taker,
    sets_off_skills,
)
from asobiba.games.bbqp.bots.prospects import Plan, Supply, plan_plate, read_supply
from asobiba.games.bbqp.bots.situation import read_setting
from asobiba.games.bbqp.bots.uses import read_use
from asobiba.games.bbqp.bots.weights import Guts, Picking, Taking, Using, Weights
from asobiba.games.bbqp.bots.yields import Watching, watch_games
from asobiba.games.bbqp.cards.model import MAX_CARDS, Area, CardSet, Kind, Moment
from asobiba.games.bbqp.rules.facts import Rules, has
from asobiba.games.bbqp.rules.gains import quality_for
from asobiba.games.bbqp.rules.ideas import first_pick_bonus
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.resolving import market_of, may_take
from asobiba.games.bbqp.rules.scoring import combo_points, dish_points
from asobiba.games.bbqp.rules.setup import log_room
from asobiba.games.bbqp.rules.skills.run import fire
from asobiba.games.bbqp.rules.state import Due, Holdings, State, Verb

_AS_DICE_LIE = 1 << Moment.PLACE | 1 << Moment.TEND | 1 << Moment.ROUND_END
"""The moments at which a skill can depend on where a die was placed."""


class Knowledge(Struct):
    """What the bots bring to one set-up. It never changes in play, so threads may share it."""

    weights: Weights
    supply: Supply


def study(
    start: State, rules: Rules, cards: CardSet, weights: Weights, *, watching: bool = True
) -> Knowledge:
    """`start` is a new game of the set-up. Without `watching`, skills seem to bring less."""
    knowledge = Knowledge(weights=weights)
    read_supply(rules, cards, knowledge.supply)
    if watching:
        log = with_room(Log, log_room(rules))
        watch_games(start, rules, log, Watching(), knowledge.supply.yields)
    return knowledge


class Style(Struct):
    """How a seat departs from `normal`, which is all zeros."""

    noise: float
    """The most points by which it misjudges a move."""
    greedy: bool
    """It goes by what a move brings at once, and not by the networks."""
    forgetful: float
    """The chance that it places a die with no thought for the fire."""
    areas: Annotated[Array[Feature], len(Area)]
    cards: Annotated[Array[Feature], MAX_CARDS]
    """Points that it adds to the worth of placing in each area, and of taking each card."""
    same_suit: float
    """And to that of a main whose suit it means to serve already."""


BEGINNER = Style(noise=0.7, greedy=True, forgetful=0.5)


def style_of(strength: Strength) -> Style:
    return BEGINNER if strength == Strength.EASY else Style()


@compiled_when_ready
def best_move(
    state: State,
    rules: Rules,
    seat: int,
    legal: Moves,
    knowledge: Knowledge,
    style: Style,
    rng: Rng,
    notes: Notes,
) -> int:
    """The legal move that seems best. `notes.sheet` is left with what each seemed worth."""
    sheet, weights, supply = notes.sheet, knowledge.weights, knowledge.supply
    read_setting(state, rules, sheet.setting)
    if state.due == Due.PLATES:
        plan_plate(state, rules, seat, supply, style.noise, rng, notes.plan)
        _weigh_plating(rules, state.holdings[seat], legal, notes.plan, sheet)
    elif state.due == Due.WORKER or state.due == Due.GUTS:
        read_turn(state, rules, seat, sheet.turn)
        _weigh_workers(legal, weights.picking, sheet)
    elif state.due == Due.EFFECT:
        size_up(state, rules, seat, supply, rng, notes)
        _weigh_takes(state, rules, seat, legal, knowledge, style, notes)
    else:
        if notes.round != state.round:
            notes.round = state.round
            for each in range(rules.seats):
                size_up(state, rules, each, supply, rng, notes)
                _form_opinion(state, rules, each, knowledge, notes)
        if not notes.opinions[seat].has_own:
            _make_own(state, style, notes.wants[seat], notes.opinions[seat])
        _weigh_areas(state, rules, legal, weights, style, rng, notes)

    best, most = 0, -1e9
    for index in range(legal.count):
        worth = sheet.worths[index]
        if style.noise:
            worth += style.noise * (uniform(rng) - uniform(rng))
        if worth > most:
            best, most = index, worth
    return legal.moves[best]


@rule
def _weigh_workers(legal: Moves, network: Picking, sheet: Sheet) -> None:
    hidden = Units()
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
    state: State, rules: Rules, legal: Moves, weights: Weights, style: Style, rng: Rng, notes: Notes
) -> None:
    """The areas, or keeping the roll; and then the uses, which come last among the moves."""
    seat, sheet, network = state.turn, notes.sheet, weights.placing
    opinion = notes.opinions[seat]
    copy_into(sheet.situation, opinion.situation)
    read_turn(state, rules, seat, sheet.turn)
    read_roll(state, rules, sheet.turn, opinion.own, notes.wants, sheet.roll)
    if state.holdings[seat].moments & _AS_DICE_LIE and state.due == Due.AREA:
        try_areas(state, rules, notes.trial, sheet.roll)
    if style.forgetful and uniform(rng) < style.forgetful:
        sheet.roll.tending_gain = 0
    hidden = Units()
    copy_into(hidden, opinion.hidden)
    absorb(hidden, network.turn, sheet.turn)
    absorb(hidden, network.roll, sheet.roll)
    sheet.plain_moves, best = 0, -1e9
    for index in range(legal.count):
        verb = verb_of(legal.moves[index])
        if verb != Verb.USE:
            area = (
                state.dice[state.die].area if verb == Verb.KEEP else argument_of(legal.moves[index])
            )
            sheet.outputs[index], sheet.estimates[index] = area, plain_estimate(sheet.roll, area)
            correction = 0.0 if style.greedy else output(hidden, network.outputs[area])
            sheet.worths[index] = sheet.estimates[index] + correction + style.areas[area]
            sheet.plain_moves, best = index + 1, max(best, sheet.worths[index])
    if sheet.plain_moves < legal.count:
        _weigh_uses(state, rules, legal, weights.using, style, best, notes)


@rule
def _weigh_uses(
    state: State,
    rules: Rules,
    legal: Moves,
    network: Using,
    style: Style,
    best: float,
    notes: Notes,
) -> None:
    sheet, own = notes.sheet, notes.opinions[state.turn].own
    context, hidden = Units(), Units()
    absorb(context, network.setting, sheet.setting)
    absorb(context, network.situation, sheet.situation)
    absorb(context, network.turn, sheet.turn)
    absorb(context, network.roll, sheet.roll)
    for index in range(sheet.plain_moves, legal.count):
        card, trick = (
            argument_of(legal.moves[index]),
            sheet.tricks[min(index - sheet.plain_moves, MOST_TRICKS - 1)],
        )
        read_use(state, rules, card, sheet.turn, own, notes.wants, sheet.roll, notes.trial, trick)
        copy_into(hidden, context)
        absorb(hidden, network.trick, trick)
        correction = 0.0 if style.greedy else output(hidden, network.outputs[0])
        sheet.estimates[index] = trick.gain
        sheet.worths[index] = best + trick.gain + correction


@rule
def _weigh_plating(rules: Rules, held: Holdings, legal: Moves, plan: Plan, sheet: Sheet) -> None:
    """The planned mains, then the sides that pay, best first, and then serve."""
    for index in range(legal.count):
        card = argument_of(legal.moves[index])
        if verb_of(legal.moves[index]) == Verb.SERVE:
            worth = 0.0
        elif rules.cards[card].kind == Kind.MAIN:
            planned = has(plan.plate.cards, card)
            worth = 1e6 if planned else -1e6
        elif has(held.linked_sides, card):
            worth = 1e5 if has(plan.plate.cards, card) else -1e5
        else:
            tempts = (
                rules.ideas.combo_appeal > 0 and combo_points(rules, card, plan.plate.suits) > 0
            )
            worth = dish_points(rules, card, plan.plate.suits) + 0.5 * tempts
            worth += 100 if worth > 0 else -100
        sheet.worths[index] = worth


@rule
def _weigh_takes(
    state: State,
    rules: Rules,
    seat: int,
    legal: Moves,
    knowledge: Knowledge,
    style: Style,
    notes: Notes,
) -> None:
    """Each thing that the die in play may do, against sending it to Appeal."""
    sheet, network, context = notes.sheet, knowledge.weights.taking, Units()
    read_taker(state, rules, seat, sheet.taker)
    _absorb_context(context, network, sheet)
    quality = quality_for(rules, state.dice[state.die].value)
    extra = float(quality * rules.ideas.quality_everywhere)
    if state.step == Area.PIT:
        extra = quality - sheet.taker.tending
        if state.holdings[seat].moments >> Moment.TEND.value & 1:
            copy_into(notes.trial, state)
            fire(notes.trial, rules, Log(), seat, Moment.TEND)
            gains = Gains()
            add_changes(gains, state, notes.trial, rules, seat)
            extra += plain_worth(state, rules, gains)
    elif state.step == Area.MAIN:
        extra += first_pick_bonus(state, rules)
    takes, appraisal = legal.count - 1, Appraisal()  # the last move gives up
    for index in range(takes):
        card, offer = argument_of(legal.moves[index]), sheet.offers[index]
        _appraise(state, rules, seat, state.step, card, knowledge, context, notes, offer, appraisal)
        sheet.estimates[index] = extra + offer.gain + offer.race - sheet.situation.appeal_worth
        sheet.worths[index] = extra + _in_style(style, state.step, card, appraisal)
    sheet.estimates[takes] = sheet.worths[takes] = 0


@rule
def _form_opinion(
    state: State, rules: Rules, seat: int, knowledge: Knowledge, notes: Notes
) -> None:
    """Weigh every market for a seat that has been sized up, before any die takes from it."""
    sheet, weights, context = notes.sheet, knowledge.weights, Units()
    imagine_taker(state, rules, seat, sheet.taker)
    _absorb_context(context, weights.taking, sheet)
    opinion, wants = notes.opinions[seat], notes.wants[seat]
    clear(opinion)
    clear(wants)
    copy_into(opinion.situation, sheet.situation)
    absorb(opinion.hidden, weights.placing.setting, sheet.setting)
    absorb(opinion.hidden, weights.placing.situation, sheet.situation)
    for area in range(CONTESTED):
        shelf, market = wants.shelves[area], market_of(state, max(area, 1))
        shelf.on_offer = min(state.stock, MARKET_ROOM) if area == Area.STOCK else market.count
        for index in range(shelf.on_offer):
            card, found = market.cards[index], opinion.appraisals[area * MARKET_ROOM + index]
            if area == Area.STOCK and index:
                copy_into(found, opinion.appraisals[0])
            elif area == Area.SIDE and not may_take(rules, state.holdings[seat], card):
                found.worth = found.at_first_sight = -math.inf
            else:
                offer = sheet.offers[0]
                _appraise(state, rules, seat, area, card, knowledge, context, notes, offer, found)
            shelve(shelf, index, found.worth)
    share_out_dice(wants)


@rule
def _make_own(state: State, style: Style, wants: Wants, opinion: Opinion) -> None:
    opinion.has_own = True
    for area in range(CONTESTED):
        shelf, market = opinion.own.shelves[area], market_of(state, max(area, 1))
        shelf.on_offer = wants.shelves[area].on_offer
        for index in range(shelf.on_offer):
            found = opinion.appraisals[area * MARKET_ROOM + index]
            shelve(shelf, index, _in_style(style, area, market.cards[index], found))


@rule
def _in_style(style: Style, area: int, card: int, appraisal: Appraisal) -> float:
    if style.greedy:
        return appraisal.at_first_sight
    if area == Area.STOCK or area == Area.PIT:
        return appraisal.worth
    return appraisal.worth + style.cards[card] + style.same_suit * appraisal.second_of_suit


@rule
def _absorb_context(context: Units, network: Taking, sheet: Sheet) -> None:
    absorb(context, network.setting, sheet.setting)
    absorb(context, network.situation, sheet.situation)
    absorb(context, network.taker, sheet.taker)


@large_rule
def _appraise(
    state: State,
    rules: Rules,
    seat: int,
    area: int,
    card: int,
    knowledge: Knowledge,
    context: Units,
    notes: Notes,
    offer: Pick,
    appraisal: Appraisal,
) -> None:
    clear(offer)
    offer.area[area] = 1
    if area != Area.STOCK and area != Area.PIT:
        supply, plan = knowledge.supply, notes.plan
        read_card(state, rules, seat, card, supply, plan, notes.prospects, notes.trial, offer)
    hidden, network = Units(), knowledge.weights.taking
    copy_into(hidden, context)
    absorb(hidden, network.offer, offer)
    worth = offer.gain + offer.race - notes.sheet.situation.appeal_worth
    appraisal.worth = worth + output(hidden, network.outputs[0])
    if area == Area.SIDE and not _may_do_good(state, rules, seat, knowledge.supply, card):
        appraisal.worth = min(appraisal.worth, -0.01)  # whatever the network's error
    appraisal.at_first_sight = _at_first_sight(state.holdings[seat], area, offer)
    appraisal.second_of_suit = offer.second_of_suit > 0


@rule
def _at_first_sight(held: Holdings, area: int, offer: Pick) -> float:
    """A beginner would rather have a card than not, and sees only what it brings today."""
    if area == Area.STOCK:
        return 1.0 if held.food == held.pits else 0.0
    return max(offer.now, offer.points * (area == Area.SIDE)) + offer.at_once.quality + 0.5


@rule
def _may_do_good(state: State, rules: Rules, seat: int, supply: Supply, card: int) -> bool:
    side, held = rules.cards[card], state.holdings[seat]
    may = side.points > 0 or rules.ideas.growth_by_success or has(held.linked_sides, card)
    for index in range(side.combo_count):
        may |= side.combos[index].bonus > 0
    return may or sets_off_skills(rules, held, supply, card)
