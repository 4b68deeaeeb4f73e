"""The plate that a seat would serve today, and how it may yet turn out."""

import math
from typing import Annotated

from asobiba.core.jit import rule
from asobiba.core.rng import Rng
from asobiba.core.structs import Array, Struct, clear, copy_into
from asobiba.games.bbqp.bots.perks import Perk, perk_total, suit_counted
from asobiba.games.bbqp.cards.model import MAX_ROUNDS, MAX_SUITS, Area
from asobiba.games.bbqp.rules.facts import SIDE_DECK, Market, Rules
from asobiba.games.bbqp.rules.plate_search import (
    Guess,
    complete_plate,
    room_for_mains,
    room_for_sides,
)
from asobiba.games.bbqp.rules.state import (
    MAX_HELD,
    Holdings,
    Phase,
    Plate,
    State,
    mains_of,
    place_of,
)


class Plan(Struct):
    plate: Plate
    worth: float
    """The plate's points, less the clashes to be expected."""
    ahead: float
    """How many rivals are likely to be judged later."""
    guess: Guess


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


class Prospects(Struct):
    """How a seat's plate may yet turn out."""

    pull: Annotated[Array[float], MAX_SUITS]
    """What its sides and items would pay for one more main of each suit."""
    coming: Annotated[Array[float], MAX_SUITS]
    """How many more mains of each suit it can be expected to serve."""
    lean: Annotated[Array[float], MAX_SUITS]
    """How many times a combo with each suit can be expected to pay."""
    bar: float
    """What a new side must beat."""
    sides: Annotated[Array[float], MAX_HELD]
    """What each side can be expected to score, highest first."""


@rule
def rounds_left(state: State, rules: Rules) -> int:
    """This one included."""
    return rules.rounds - state.round + (state.phase != Phase.PLATING)


@rule
def plan_plate(state: State, rules: Rules, seat: int, noise: float, rng: Rng, plan: Plan) -> None:
    """Find the best plate that includes what is already on the seat's."""
    clear(plan)
    _size_up_rivals(state, rules, seat, plan)
    copy_into(plan.plate, state.holdings[seat].plate)
    plan.guess.doubt, plan.guess.rng.state = noise, rng.state
    plan.worth = complete_plate(state, rules, seat, plan.guess, plan.plate, True)
    rng.state = plan.guess.rng.state


@rule
def _size_up_rivals(state: State, rules: Rules, seat: int, plan: Plan) -> None:
    own = state.holdings[seat]
    rounds = rounds_left(state, rules)
    earning = perk_total(state, rules, seat, Perk.APPEAL_EACH_ROUND)
    doubt = 3 * rounds + rules.ideas.combo_appeal * rules.ideas.combo_appeal
    for other in range(rules.seats):
        if other == seat:
            continue
        rival = state.holdings[other]
        lead = 0.5 if place_of(state, rules, seat) < place_of(state, rules, other) else -0.5
        lead += own.appeal - rival.appeal
        lead += (earning - perk_total(state, rules, other, Perk.APPEAL_EACH_ROUND)) * rounds
        ahead = 0.5 + 0.5 * lead / math.sqrt(lead * lead + doubt)
        plan.ahead += ahead
        cost = rules.clash_penalty * rules.plate_mains / max(rival.mains.count, rules.plate_mains)
        seen = 0
        for index in range(rival.mains.count):
            suit = rules.cards[rival.mains.cards[index]].suit
            if not seen >> suit & 1:
                seen |= 1 << suit
                plan.guess.risk[suit] += (1 - ahead) * cost
                plan.guess.spite[suit] += ahead * cost / (rules.seats - 1)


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
def side_expected(rules: Rules, prospects: Prospects, side: int) -> float:
    card = rules.cards[side]
    worth = float(card.points)
    for index in range(card.combo_count):
        worth += card.combos[index].bonus * prospects.lean[card.combos[index].suit]
    return worth


@rule
def read_prospects(
    state: State, rules: Rules, seat: int, supply: Supply, plan: Plan, prospects: Prospects
) -> None:
    clear(prospects)
    held = state.holdings[seat]
    _read_pull(rules, held, plan, prospects)
    _read_leanings(state, rules, seat, supply, plan, prospects)
    for index in range(held.sides.count):
        worth = max(side_expected(rules, prospects, held.sides.cards[index]), 0.0)
        place = index
        while place > 0 and prospects.sides[place - 1] < worth:
            prospects.sides[place] = prospects.sides[place - 1]
            place -= 1
        prospects.sides[place] = worth
    room = min(room_for_sides(state, rules, seat), MAX_HELD - 1)
    prospects.bar = prospects.sides[room - 1] if room else 1e3


@rule
def _read_pull(rules: Rules, held: Holdings, plan: Plan, prospects: Prospects) -> None:
    for index in range(held.sides.count):
        card = rules.cards[held.sides.cards[index]]
        for each in range(card.combo_count):
            combo = card.combos[each]
            if rules.combo_per_main or not mains_of(plan.plate.suits, combo.suit):
                prospects.pull[combo.suit] += combo.bonus
    for index in range(held.skill_count):
        skill = rules.skills[held.skills[index]]
        if suit_counted(rules, skill) >= 0:
            prospects.pull[suit_counted(rules, skill)] += skill.amount


@rule
def _read_leanings(
    state: State, rules: Rules, seat: int, supply: Supply, plan: Plan, prospects: Prospects
) -> None:
    """A seat goes for the suits that are on offer, and the more so the more its cards pull."""
    later = rules.rounds - state.round + (state.phase == Phase.MARKETS)
    market = state.markets[Market.MAIN]
    if state.phase == Phase.PLACING or state.step <= Area.MAIN:
        for index in range(market.count):
            prospects.coming[rules.cards[market.cards[index]].suit] += 1 / market.count
    total = 1e-9
    for suit in range(rules.suit_count):
        prospects.coming[suit] += later * supply.share[suit]
        prospects.coming[suit] *= 1 + max(prospects.pull[suit], 0.0) / 2
        total += prospects.coming[suit]
    open_mains = room_for_mains(state, rules, seat) - plan.plate.mains
    scale = (0.8 * open_mains + 0.1) * (rules.market_sizes[Market.MAIN] > 0) / total
    for suit in range(rules.suit_count):
        prospects.coming[suit] *= scale
        held = mains_of(plan.plate.suits, suit)
        if rules.combo_per_main:
            prospects.lean[suit] = held + prospects.coming[suit]
        else:
            prospects.lean[suit] = 1.0 if held else min(prospects.coming[suit], 0.9)
