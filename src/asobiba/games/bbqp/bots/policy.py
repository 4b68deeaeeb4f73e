"""What each legal move is worth, in points, without looking ahead.

A move's worth is a plain estimate (what a card adds to the plate, what a die is likely to get)
plus a correction from a small network, which `benchmarks/bbqp_bots/tune.py` fits by self-play.
"""

from asobiba.core.jit import compiled, rule
from asobiba.core.moves import Moves, argument_of, verb_of
from asobiba.core.rng import Rng, uniform
from asobiba.core.structs import copy_into
from asobiba.games.bbqp.bots.board import (
    CONTESTED,
    read_roll,
    read_turn,
)
from asobiba.games.bbqp.bots.dice import size_index
from asobiba.games.bbqp.bots.layers import Guts, Picking, Placing, Trick, Weights
from asobiba.games.bbqp.bots.network import Row, absorb, output
from asobiba.games.bbqp.bots.notes import Notes, Opinion, Sheet, size_up
from asobiba.games.bbqp.bots.plates import Plan, plan_plate, side_points
from asobiba.games.bbqp.bots.setting import read_setting
from asobiba.games.bbqp.bots.shopping import form_opinion, weigh_takes
from asobiba.games.bbqp.cards.model import Area, Effect, Kind
from asobiba.games.bbqp.scoring import combo_points, is_on
from asobiba.games.bbqp.state import Due, Rules, State, Verb, index_of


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
        if state.due == Due.EFFECT:
            weigh_takes(state, rules, seat, legal, weights.taking, notes)
        else:
            if opinion.round != state.round:
                form_opinion(state, rules, seat, weights, notes)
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
