"""The best plate that a seat can make.

Most sides score the same whichever other sides come with them, so the best of those simply fill
the room that is left. Mains and `Holdings.linked_sides` do not, and every choice of them is tried.
"""

import math
from typing import Annotated

from asobiba.core.jit import compiled_when_ready, large_rule, rule
from asobiba.core.rng import Rng, uniform
from asobiba.core.structs import Array, Struct, copy_into
from asobiba.games.bbqp.cards.model import MAX_PLATE_MAINS, MAX_SUITS, Effect
from asobiba.games.bbqp.rules.facts import Rules, bit_count, has
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.scoring import dish_points, score_cards
from asobiba.games.bbqp.rules.skills.run import passive
from asobiba.games.bbqp.rules.state import (
    MAX_HELD,
    Cards,
    Plate,
    State,
    add,
    mains_of,
    put_on_or_off,
)

MOST_TRIED = 50_000
"""With more choices than this, the search changes a dish at a time for as long as that helps."""
_ANY_LOSS = 1 << 30


class Guess(Struct):
    """What a seat expects of the plates that it cannot see. All zeros ignores them."""

    risk: Annotated[Array[float], MAX_SUITS]
    """What serving each suit is likely to cost in clashes."""
    spite: Annotated[Array[float], MAX_SUITS]
    """What it is likely to cost the average rival."""
    doubt: float
    """Each choice of mains seems better than it is by a random amount, up to this."""
    rng: Rng


class _Spare(Struct):
    """The dishes that could still go on the plate."""

    mains: Cards
    linked: Cards
    others: Cards
    points: Annotated[Array[int], MAX_HELD]
    """Working space: what each of `others` would score."""
    room_for_mains: int
    room_for_sides: int


@rule
def room_for_mains(state: State, rules: Rules, seat: int) -> int:
    extra = passive(state, rules, seat, Effect.EXTRA_MAIN, 0)
    return min(rules.plate_mains + extra, MAX_PLATE_MAINS)


@rule
def room_for_sides(state: State, rules: Rules, seat: int) -> int:
    return rules.plate_sides + passive(state, rules, seat, Effect.EXTRA_SIDE, 0)


@large_rule
def complete_plate(
    state: State, rules: Rules, seat: int, guess: Guess, plate: Plate, add_mains: bool
) -> float:
    """Add the seat's best dishes to `plate`. Gives its cards' points, allowing for the guess."""
    held, spare = state.holdings[seat], _Spare()
    spare.room_for_mains = room_for_mains(state, rules, seat) if add_mains else plate.mains
    spare.room_for_sides = room_for_sides(state, rules, seat)
    for index in range(held.mains.count if add_mains else 0):
        if not has(plate.cards, held.mains.cards[index]):
            add(spare.mains, held.mains.cards[index])
    for index in range(held.sides.count):
        side = held.sides.cards[index]
        if not has(plate.cards, side):
            add(spare.linked if has(held.linked_sides, side) else spare.others, side)
    choices = _choices(spare.mains.count, spare.room_for_mains - plate.mains)
    choices *= _choices(spare.linked.count, spare.room_for_sides - plate.sides)
    if choices > MOST_TRIED:
        return _climb(state, rules, seat, guess, spare, plate)
    return _try_all(state, rules, seat, guess, spare, plate)


@rule
def _choices(dishes: int, room: int) -> float:
    """The ways to pick up to `room` of so many dishes."""
    ways = total = 1.0
    for picked in range(min(dishes, room)):
        ways *= (dishes - picked) / (picked + 1)
        total += ways
    return total


@rule
def _try_all(
    state: State, rules: Rules, seat: int, guess: Guess, spare: _Spare, plate: Plate
) -> float:
    start, trial = Plate(), Plate()
    copy_into(start, plate)
    best = best_seeming = -math.inf
    mains = 0
    while mains < 1 << spare.mains.count:
        error = guess.doubt * uniform(guess.rng) if guess.doubt else 0.0
        linked = 0
        while linked < 1 << spare.linked.count:
            copy_into(trial, start)
            put_chosen(rules, trial, spare.mains, mains)
            put_chosen(rules, trial, spare.linked, linked)
            worth = _fill_up(state, rules, seat, guess, spare, trial)
            # Among equals, a plate with more mains is preferred, but not one with more sides.
            if worth + error > best_seeming or (worth + error == best_seeming and not linked):
                best, best_seeming = worth, worth + error
                copy_into(plate, trial)
            linked = next_choice(linked, spare.room_for_sides - start.sides)
        mains = next_choice(mains, spare.room_for_mains - start.mains)
    return best


@rule
def _climb(
    state: State, rules: Rules, seat: int, guess: Guess, spare: _Spare, plate: Plate
) -> float:
    """Add, remove or exchange one dish at a time."""
    dishes = spare.mains
    for index in range(spare.linked.count):
        add(dishes, spare.linked.cards[index])
    chosen, changed, trial = Plate(), Plate(), Plate()
    copy_into(chosen, plate)
    best, before = _fill_up(state, rules, seat, guess, spare, plate), -math.inf
    while best > before:
        before = best
        for one in range(dishes.count):
            for other in range(one + 1):
                copy_into(changed, chosen)
                put_chosen(rules, changed, dishes, 1 << one | 1 << other)
                if changed.mains <= spare.room_for_mains and changed.sides <= spare.room_for_sides:
                    copy_into(trial, changed)
                    worth = _fill_up(state, rules, seat, guess, spare, trial)
                    if worth > best:
                        best = worth
                        copy_into(chosen, changed)
                        copy_into(plate, trial)
    return best


@large_rule
def _fill_up(
    state: State, rules: Rules, seat: int, guess: Guess, spare: _Spare, plate: Plate
) -> float:
    """Add the best of the sides that are not linked, and give the whole plate's worth."""
    food, combos, skills, shield = score_cards(state, rules, Log(), seat, plate, _ANY_LOSS)
    points = food + combos + skills
    for index in range(spare.others.count):
        spare.points[index] = dish_points(rules, spare.others.cards[index], plate.suits)
    for _ in range(min(spare.room_for_sides - plate.sides, spare.others.count)):
        best = 0
        for index in range(1, spare.others.count):
            if spare.points[index] > spare.points[best]:
                best = index
        if spare.points[best] <= 0:
            break
        points += spare.points[best]
        spare.points[best] = 0
        put_on_or_off(rules, plate, spare.others.cards[best])

    spite = lost = 0.0
    for suit in range(rules.suit_count):
        mains = mains_of(plate.suits, suit)
        if mains:
            lost += guess.risk[suit] * (mains if rules.clash_per_card else 1)
            spite += guess.spite[suit]
    return points + (spite - max(lost - shield, 0.0))


@rule
def next_choice(chosen: int, most: int) -> int:
    """The next set of bits after `chosen` with at most `most` members. Go through them from 0."""
    if most <= 0:
        return 1 << MAX_HELD
    chosen += 1
    while bit_count(chosen) > most:
        chosen += chosen & -chosen
    return chosen


@rule
def put_chosen(rules: Rules, plate: Plate, dishes: Cards, chosen: int) -> None:
    """Bit `n` of `chosen` stands for the `n`th of the dishes."""
    while chosen:
        put_on_or_off(rules, plate, dishes.cards[bit_count(~chosen & chosen - 1)])
        chosen &= chosen - 1


@compiled_when_ready
def best_plate(state: State, rules: Rules, seat: int, plate: Plate) -> int:
    """Fill an empty `plate` with the cards that score most, clashes aside. Gives their points."""
    return int(complete_plate(state, rules, seat, Guess(), plate, True))
