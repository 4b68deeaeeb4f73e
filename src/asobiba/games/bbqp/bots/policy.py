"""`easy` and `normal`: what each legal move is worth, in points, without looking ahead.

A move's worth is a plain estimate (what a card adds to the plate, what a die is likely to get)
plus a correction from a small network, which `training/` fits by self-play.
"""

from asobiba.core.jit import compiled, rule
from asobiba.core.levels import Strength
from asobiba.core.moves import Moves, any_of, argument_of, verb_of
from asobiba.core.rng import Rng, uniform
from asobiba.core.structs import clear, copy_into
from asobiba.games.bbqp.bots.board import (
    CONTESTED,
    MARKET_ROOM,
    Shelf,
    read_roll,
    read_turn,
    size_index,
)
from asobiba.games.bbqp.bots.network import Units, absorb, output
from asobiba.games.bbqp.bots.notes import Notes, Opinion, Sheet, size_up
from asobiba.games.bbqp.bots.offers import Pick, imagine_taker, read_card, read_taker
from asobiba.games.bbqp.bots.perks import rerolls_when_used
from asobiba.games.bbqp.bots.prospects import Plan, plan_plate
from asobiba.games.bbqp.bots.situation import read_setting
from asobiba.games.bbqp.bots.weights import Guts, Picking, Placing, Taking, Trick, Weights, tuned
from asobiba.games.bbqp.cards.model import Area, Kind
from asobiba.games.bbqp.rules.facts import Rules, has
from asobiba.games.bbqp.rules.gains import quality_for
from asobiba.games.bbqp.rules.ideas import first_pick_bonus
from asobiba.games.bbqp.rules.referee import list_moves
from asobiba.games.bbqp.rules.resolving import market_of, may_take
from asobiba.games.bbqp.rules.scoring import combo_points, dish_points
from asobiba.games.bbqp.rules.state import Due, Holdings, State, Verb

_BEGINNERS_ERROR = 2.0
"""The most points by which `easy` misjudges a move: it sees what is plain, and guesses the rest."""


@rule
def choose(state: State, rules: Rules, seat: int, strength: int, rng: Rng, legal: Moves) -> int:
    """From Python this runs as it is, so that a table waits only for `best_move` to compile."""
    list_moves(state, rules, seat, legal)
    if strength == Strength.RANDOM or legal.count == 1:
        return any_of(legal, rng)
    noise = _BEGINNERS_ERROR if strength == Strength.EASY else 0.0
    return best_move(state, rules, seat, legal, tuned(), noise, rng, Notes())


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
        _weigh_plating(rules, state.holdings[seat], legal, notes.plan, sheet)
    elif state.due == Due.WORKER or state.due == Due.GUTS:
        read_turn(state, rules, seat, sheet.turn)
        _weigh_workers(legal, weights.picking, sheet)
    else:
        opinion = notes.opinions[seat]
        if state.due == Due.EFFECT or opinion.round != state.round:
            size_up(state, rules, seat, rng, notes)
        if state.due == Due.EFFECT:
            _weigh_takes(state, rules, seat, legal, weights.taking, notes)
        else:
            if opinion.round != state.round:
                _form_opinion(state, rules, seat, weights, notes)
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
    state: State, rules: Rules, legal: Moves, network: Placing, opinion: Opinion, sheet: Sheet
) -> None:
    copy_into(sheet.situation, opinion.situation)
    hidden = Units()
    copy_into(hidden, opinion.hidden)
    absorb(hidden, network.turn, sheet.turn)
    absorb(hidden, network.roll, sheet.roll)
    for index in range(legal.count):
        verb, choice = verb_of(legal.moves[index]), argument_of(legal.moves[index])
        if verb == Verb.KEEP:
            choice = state.dice[state.die].area
        elif verb == Verb.USE:
            choice = Trick.REROLL.value + (not rerolls_when_used(rules, choice))
        estimate = 0.0
        if choice < CONTESTED:
            estimate = sheet.roll.spots[choice].expected
        elif choice == Area.PIT:
            estimate = sheet.roll.tending_gain
        sheet.outputs[index] = choice
        sheet.estimates[index] = estimate
        sheet.worths[index] = estimate + output(hidden, network.outputs[choice])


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
    state: State, rules: Rules, seat: int, legal: Moves, network: Taking, notes: Notes
) -> None:
    """Each thing that the die in play may do, against sending it to Appeal."""
    sheet, context = notes.sheet, Units()
    read_taker(state, rules, seat, sheet.taker)
    _absorb_context(context, network, sheet)
    quality = quality_for(rules, state.dice[state.die].value)
    extra = float(quality * rules.ideas.quality_everywhere)
    if state.step == Area.PIT:
        extra = quality - sheet.taker.tending
    elif state.step == Area.MAIN:
        extra += first_pick_bonus(state, rules)
    takes = legal.count - 1  # the last move gives up
    for index in range(takes):
        card, offer = argument_of(legal.moves[index]), sheet.offers[index]
        worth = _worth(state, rules, seat, state.step, card, network, context, notes, offer)
        sheet.estimates[index] = extra + offer.gain
        sheet.worths[index] = extra + worth
    sheet.estimates[takes] = sheet.worths[takes] = 0


@rule
def _form_opinion(state: State, rules: Rules, seat: int, weights: Weights, notes: Notes) -> None:
    """Weigh every market, before any die takes from it."""
    sheet, network, context = notes.sheet, weights.taking, Units()
    imagine_taker(state, rules, seat, sheet.taker)
    _absorb_context(context, network, sheet)
    opinion = notes.opinions[seat]
    clear(opinion)
    opinion.round = state.round
    copy_into(opinion.situation, sheet.situation)
    absorb(opinion.hidden, weights.placing.setting, sheet.setting)
    absorb(opinion.hidden, weights.placing.situation, sheet.situation)
    for area in range(CONTESTED):
        shelf = opinion.shelves[area]
        market = market_of(state, max(area, 1))
        shelf.count = min(state.stock, MARKET_ROOM) if area == Area.STOCK else market.count
        worth = 0.0
        for index in range(shelf.count):
            card, offer = market.cards[index], sheet.offers[0]
            if area == Area.SIDE and not may_take(rules, state.holdings[seat], card):
                continue
            if area != Area.STOCK or index == 0:
                worth = _worth(state, rules, seat, area, card, network, context, notes, offer)
            _shelve(shelf, index, worth)


@rule
def _absorb_context(context: Units, network: Taking, sheet: Sheet) -> None:
    absorb(context, network.setting, sheet.setting)
    absorb(context, network.situation, sheet.situation)
    absorb(context, network.taker, sheet.taker)


@rule
def _shelve(shelf: Shelf, place: int, worth: float) -> None:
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
    context: Units,
    notes: Notes,
    offer: Pick,
) -> float:
    clear(offer)
    offer.area[area] = 1
    if area != Area.STOCK and area != Area.PIT:
        read_card(state, rules, seat, card, notes.supply, notes.plan, notes.prospects, offer)
    hidden = Units()
    copy_into(hidden, context)
    absorb(hidden, network.offer, offer)
    worth = offer.gain + output(hidden, network.outputs[0])
    if area == Area.SIDE and not rules.ideas.growth_by_success:
        side = rules.cards[card]
        may_score = side.points > 0 or side.skill_count > 0
        for index in range(side.combo_count):
            may_score |= side.combos[index].bonus > 0
        if not may_score:  # Appeal is sure to be no worse, whatever the network's error
            return min(worth, -0.01)
    return worth
