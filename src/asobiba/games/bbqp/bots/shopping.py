"""What the cards and pits on offer are worth to a seat that has been sized up."""

from asobiba.core.jit import rule
from asobiba.core.moves import Moves, argument_of
from asobiba.core.structs import clear, copy_into
from asobiba.games.bbqp.bots.board import (
    CONTESTED,
    MARKET_ROOM,
    Shelf,
)
from asobiba.games.bbqp.bots.layers import Taking, Weights
from asobiba.games.bbqp.bots.network import Row, absorb, output
from asobiba.games.bbqp.bots.notes import Notes, Sheet
from asobiba.games.bbqp.bots.offers import Offer, imagine_moment, read_card, read_moment
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.gains import quality_for
from asobiba.games.bbqp.ideas import first_pick_bonus
from asobiba.games.bbqp.state import Rules, State
from asobiba.games.bbqp.taking import market_of, may_take


@rule
def weigh_takes(
    state: State, rules: Rules, seat: int, legal: Moves, network: Taking, notes: Notes
) -> None:
    """Each thing that the die in play may do, against sending it to Appeal."""
    sheet, context = notes.sheet, Row()
    read_moment(state, rules, seat, sheet.moment)
    _absorb_context(context, network, sheet)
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


@rule
def form_opinion(state: State, rules: Rules, seat: int, weights: Weights, notes: Notes) -> None:
    """Weigh every market, before any die takes from it."""
    sheet, network, context = notes.sheet, weights.taking, Row()
    imagine_moment(state, rules, seat, sheet.moment)
    _absorb_context(context, network, sheet)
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
            _shelve(shelf, index, worth)


@rule
def _absorb_context(context: Row, network: Taking, sheet: Sheet) -> None:
    absorb(context, network.setting, sheet.setting)
    absorb(context, network.standing, sheet.standing)
    absorb(context, network.moment, sheet.moment)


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
