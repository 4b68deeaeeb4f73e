"""How a seat's plate may yet turn out, from what it holds and what the decks hold."""

from typing import Annotated

from asobiba.core.jit import rule
from asobiba.core.structs import Array, Struct, clear
from asobiba.games.bbqp.bots.plates import Plan
from asobiba.games.bbqp.cards.model import MAX_ROUNDS, MAX_SUITS, Area, Effect, Kind
from asobiba.games.bbqp.scoring import how_many, mains_of, room_for_sides
from asobiba.games.bbqp.state import (
    MAX_HELD,
    SIDE_DECK,
    Phase,
    Pitmaster,
    Rules,
    State,
)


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


class Hopes(Struct):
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
def side_hoped(rules: Rules, hopes: Hopes, side: int) -> float:
    card = rules.cards[side]
    worth = float(card.points)
    for index in range(card.combo_count):
        worth += card.combos[index].bonus * hopes.lean[card.combos[index].suit]
    return worth


@rule
def read_hopes(
    state: State, rules: Rules, seat: int, supply: Supply, plan: Plan, hopes: Hopes
) -> None:
    clear(hopes)
    pitmaster = state.pitmasters[seat]
    _read_pull(rules, pitmaster, plan, hopes)
    _read_leanings(state, rules, supply, plan, hopes)
    for index in range(pitmaster.sides.count):
        worth = max(side_hoped(rules, hopes, pitmaster.sides.cards[index]), 0.0)
        place = index
        while place > 0 and hopes.sides[place - 1] < worth:
            hopes.sides[place] = hopes.sides[place - 1]
            place -= 1
        hopes.sides[place] = worth
    room = min(room_for_sides(rules, pitmaster), MAX_HELD - 1)
    hopes.bar = hopes.sides[room - 1] if room else 1e3


@rule
def _read_pull(rules: Rules, pitmaster: Pitmaster, plan: Plan, hopes: Hopes) -> None:
    for index in range(pitmaster.sides.count):
        card = rules.cards[pitmaster.sides.cards[index]]
        for each in range(card.combo_count):
            combo = card.combos[each]
            if rules.combo_per_main or not mains_of(plan.tally, combo.suit):
                hopes.pull[combo.suit] += combo.bonus
    for index in range(pitmaster.items.count):
        card = rules.cards[pitmaster.items.cards[index]]
        if card.effect == Effect.SUIT_BONUS:
            hopes.pull[card.target] += card.amount


@rule
def _read_leanings(state: State, rules: Rules, supply: Supply, plan: Plan, hopes: Hopes) -> None:
    """A seat goes for the suits that are on offer, and the more so the more its cards pull."""
    later = rules.rounds - state.round + (state.phase == Phase.MARKETS)
    market = state.markets[Kind.MAIN]
    if state.phase == Phase.PLACING or state.step <= Area.MAIN:
        for index in range(market.count):
            hopes.coming[rules.cards[market.cards[index]].suit] += 1 / market.count
    total = 1e-9
    for suit in range(rules.suit_count):
        hopes.coming[suit] += later * supply.share[suit]
        hopes.coming[suit] *= 1 + max(hopes.pull[suit], 0.0) / 2
        total += hopes.coming[suit]
    open_mains = rules.plate_mains - how_many(plan.mains)
    scale = (0.8 * open_mains + 0.1) * (rules.market_sizes[Kind.MAIN] > 0) / total
    for suit in range(rules.suit_count):
        hopes.coming[suit] *= scale
        held = mains_of(plan.tally, suit)
        if rules.combo_per_main:
            hopes.lean[suit] = held + hopes.coming[suit]
        else:
            hopes.lean[suit] = 1.0 if held else min(hopes.coming[suit], 0.9)
