"""The plate that a seat would serve today, allowing for the clashes that rivals' mains threaten."""

import math
from typing import Annotated

from asobiba.core.jit import rule
from asobiba.core.rng import Rng, uniform
from asobiba.core.structs import Array, Struct, clear
from asobiba.games.bbqp.cards.model import MAX_SUITS
from asobiba.games.bbqp.scoring import (
    combo_points,
    is_on,
    item_points,
    mains_of,
    next_choice,
    one_of,
    room_for_sides,
)
from asobiba.games.bbqp.state import Phase, Pitmaster, Rules, State, place_of


class Plan(Struct):
    mains: int
    """As in a `Plate`."""
    tally: int
    main_points: int
    worth: float
    """The points of the whole plate, less the clashes to be expected."""
    ahead: float
    """How many rivals are likely to be judged later."""
    risk: Annotated[Array[float], MAX_SUITS]
    """What serving each suit is likely to cost in clashes."""
    spite: Annotated[Array[float], MAX_SUITS]
    """What it is likely to cost the average rival."""


@rule
def rounds_left(state: State, rules: Rules) -> int:
    """This one included."""
    return rules.rounds - state.round + (state.phase != Phase.PLATING)


@rule
def plan_plate(state: State, rules: Rules, seat: int, noise: float, rng: Rng, plan: Plan) -> None:
    """Find the best mains that include those already on the seat's plate."""
    clear(plan)
    _size_up_rivals(state, rules, seat, plan)
    pitmaster = state.pitmasters[seat]
    best = -math.inf
    mains = 0
    while mains < 1 << pitmaster.mains.count:
        if mains & pitmaster.plate.mains == pitmaster.plate.mains:
            tally = points = 0
            for index in range(pitmaster.mains.count):
                if is_on(mains, index):
                    card = rules.cards[pitmaster.mains.cards[index]]
                    tally += one_of(card.suit)
                    points += card.points
            worth = points + worth_around(rules, pitmaster, plan, tally)
            seeming = worth + noise * uniform(rng) if noise else worth
            if seeming >= best:
                best = seeming
                plan.mains, plan.tally, plan.main_points, plan.worth = mains, tally, points, worth
        mains = next_choice(mains, rules.plate_mains)


@rule
def _size_up_rivals(state: State, rules: Rules, seat: int, plan: Plan) -> None:
    own = state.pitmasters[seat]
    rounds = rounds_left(state, rules)
    doubt = 3 * rounds + rules.ideas.combo_appeal * rules.ideas.combo_appeal
    for other in range(rules.seats):
        if other == seat:
            continue
        rival = state.pitmasters[other]
        lead = 0.5 if place_of(state, rules, seat) < place_of(state, rules, other) else -0.5
        lead += own.appeal - rival.appeal
        lead += (own.appeal_each_round - rival.appeal_each_round) * rounds
        ahead = 0.5 + 0.5 * lead / math.sqrt(lead * lead + doubt)
        plan.ahead += ahead
        cost = rules.clash_penalty * rules.plate_mains / max(rival.mains.count, rules.plate_mains)
        seen = 0
        for index in range(rival.mains.count):
            suit = rules.cards[rival.mains.cards[index]].suit
            if not is_on(seen, suit):
                seen |= 1 << suit
                plan.risk[suit] += (1 - ahead) * cost
                plan.spite[suit] += ahead * cost / (rules.seats - 1)


@rule
def worth_around(rules: Rules, pitmaster: Pitmaster, plan: Plan, tally: int) -> float:
    """What the seat's best sides, its items and clashes add to mains of these suits."""
    worth = lost = 0.0
    for suit in range(rules.suit_count):
        mains = mains_of(tally, suit)
        if mains:
            lost += plan.risk[suit] * (mains if rules.clash_per_card else 1)
            worth += plan.spite[suit]
    worth -= max(lost - pitmaster.clash_shield, 0.0)
    for index in range(pitmaster.items.count):
        worth += item_points(rules, pitmaster.items.cards[index], tally)

    # Take the sides a level of points at a time, from the top, until the plate is full.
    room = room_for_sides(rules, pitmaster)
    ceiling = 1 << 30
    while room > 0 and ceiling > 0:
        level = count = total = paying = 0
        for index in range(pitmaster.sides.count):
            points = side_points(rules, pitmaster.sides.cards[index], tally)
            if 0 < points < ceiling:
                total += points
                paying += 1
                if points > level:
                    level, count = points, 0
                count += points == level
        if paying <= room:
            return worth + total
        worth += level * min(count, room)
        room -= count
        ceiling = level
    return worth


@rule
def side_points(rules: Rules, side: int, tally: int) -> int:
    return rules.cards[side].points + combo_points(rules, side, tally)
