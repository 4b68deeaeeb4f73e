"""What the networks are told of the work areas, while a seat is placing."""

from typing import Annotated

from asobiba.core.jit import large_rule, rule
from asobiba.core.structs import Array, Struct, clear, copy_into, on_stack
from asobiba.games.bbqp.bots.gains import Gains, add_changes, plain_worth
from asobiba.games.bbqp.bots.network import Feature
from asobiba.games.bbqp.cards.model import Area, Effect, Moment
from asobiba.games.bbqp.rules.facts import MAX_SEATS, Rules
from asobiba.games.bbqp.rules.gains import quality_for
from asobiba.games.bbqp.rules.ideas import guts_of, is_guts
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.resolving import die_bonus, quality_untended
from asobiba.games.bbqp.rules.skills.run import fire, passive, times_left
from asobiba.games.bbqp.rules.state import UNPLACED, UNROLLED, Phase, State, first_die, place_of

SIZES = (4, 6, 8, 12)
CONTESTED = 4
"""The areas in which dice are ranked against other seats' come first."""
MARKET_ROOM = 8

_SHARE_OF_DICE = 0.2
"""The chance that a rival's unplaced die goes to a given area."""


class Shelf(Struct):
    """What an area's cards or pits are worth to a seat, best first, and then zeros."""

    count: int
    worths: Annotated[Array[float], MARKET_ROOM + 2]


class Turn(Struct):
    """A seat's dice, apart from the one in hand."""

    unplaced: Annotated[Array[Feature], len(SIZES)]
    last_worker: Feature
    rivals_unplaced: Annotated[Array[Feature], len(SIZES)]
    placed: Annotated[Array[Feature], len(Area)]
    crowd: Annotated[Array[Feature], CONTESTED]
    pits_to_spare: Feature
    will_have_food: Feature
    tending: Feature
    """What the Pit step would do to quality, as the dice lie."""
    tending_expected: Feature
    """What the largest unplaced worker can be expected to add to that."""
    guts: Feature
    uses: Feature


class Spot(Struct):
    """How the die in hand would fare in a contested area."""

    ahead: Feature
    threat: Feature
    """How many of the rivals' unplaced dice can be expected to roll higher."""
    spare: Feature
    """How many cards are left for it and those behind it."""
    best: Feature
    sure: Feature
    """What it would get if no other die came."""
    expected: Feature
    fallback: Feature
    """What a die placed last would get."""
    here: Feature


@on_stack
class Roll(Struct):
    """The die in hand."""

    size: Annotated[Array[Feature], len(SIZES)]
    shows: Feature
    luck: Feature
    """How far that is above its average."""
    is_guts: Feature
    tending_gain: Feature
    on_pit: Feature
    spots: Annotated[Array[Spot], CONTESTED]
    fired: Annotated[Array[Feature], len(Area)]
    """What the seat's skills would make of placing it in each area."""


@on_stack
class _Totals(Struct):
    seats: Annotated[Array[int], MAX_SEATS]


@rule
def size_index(sides: int) -> int:
    return min(sides // 2 - 2, 3)


@rule
def quality_expected(rules: Rules, sides: int, bonus: int) -> float:
    """The average of `quality_for` over a die's faces."""
    good = min(max(sides + bonus + 1 - rules.good_from, 0), sides)
    bad = min(max(rules.bad_up_to - bonus, 0), sides)
    return (good - bad) / sides


@rule
def read_turn(state: State, rules: Rules, seat: int, turn: Turn) -> None:
    clear(turn)
    held = state.holdings[seat]
    bonus = die_bonus(state, rules, seat, Area.PIT)
    turn.tending = quality_untended(state, rules, seat)
    largest = 0
    for other in range(rules.seats):
        for number in range(first_die(other), first_die(other) + rules.worker_count):
            die = state.dice[number]
            if number == state.die:
                continue
            if other != seat:
                turn.rivals_unplaced[size_index(die.sides)] += die.area == UNPLACED
            elif die.area == UNPLACED:
                turn.unplaced[size_index(die.sides)] += 1
                largest = max(largest, die.sides)
            else:
                turn.placed[die.area] += 1
                if die.area == Area.PIT:
                    turn.tending = max(turn.tending, quality_for(rules, die.shows + bonus))
    for area in range(CONTESTED):
        turn.crowd[area] = state.areas[area].count
    turn.last_worker = largest == 0
    if largest:
        turn.tending_expected = max(quality_expected(rules, largest, bonus) - turn.tending, 0.0)
    pits = held.pits + min(turn.placed[Area.STOCK], state.stock)
    turn.pits_to_spare = min(pits - held.food - turn.placed[Area.MAIN], 3)
    turn.will_have_food = held.food + turn.placed[Area.MAIN] > 0
    turn.guts = state.dice[guts_of(seat)].sides
    turn.uses = min(uses_left(state, rules, seat), 6)


@rule
def uses_left(state: State, rules: Rules, seat: int) -> int:
    usable, left = state.holdings[seat].usable, 0
    for index in range(usable.count):
        left += times_left(state, rules, rules.cards[usable.cards[index]].use)
    return left


@rule
def wins_ties(state: State, rules: Rules, seat: int) -> bool:
    return passive(state, rules, seat, Effect.WIN_TIES, 0) > 0


@large_rule
def try_areas(state: State, rules: Rules, trial: State, roll: Roll) -> None:
    """Fill in `roll.fired`, for a seat with skills that can depend on where its dice go."""
    seat, gains = state.turn, Gains()
    for area in range(len(roll.fired)):
        copy_into(trial, state)
        die = trial.dice[state.die]
        die.area = area
        if die.shows == UNROLLED and area != Area.APPEAL:
            die.shows = die.sides // 2 + 1
        fire(trial, rules, Log(), seat, Moment.PLACE)
        trial.phase, die.value = Phase.RESOLVING, die.shows + die_bonus(state, rules, seat, area)
        if area == Area.PIT and state.holdings[seat].food:
            fire(trial, rules, Log(), seat, Moment.TEND)
        fire(trial, rules, Log(), seat, Moment.ROUND_END)
        clear(gains)
        add_changes(gains, state, trial, rules, seat)
        roll.fired[area] = plain_worth(state, rules, gains)
    on_appeal = roll.fired[Area.APPEAL]
    for area in range(len(roll.fired)):
        roll.fired[area] -= on_appeal


@rule
def plain_estimate(roll: Roll, area: int) -> float:
    if area < CONTESTED:
        return roll.fired[area] + roll.spots[area].expected
    return roll.fired[area] + roll.tending_gain * (area == Area.PIT)


@large_rule
def read_roll(
    state: State, rules: Rules, seat: int, turn: Turn, shelves: Array[Shelf], roll: Roll
) -> None:
    clear(roll)
    die = state.dice[state.die]
    average = (die.sides + 1) / 2
    roll.size[size_index(die.sides)] = 1
    roll.shows = average if die.shows == UNROLLED else min(die.shows, 14)
    roll.luck = roll.shows - average
    roll.is_guts = is_guts(state.die)
    roll.on_pit = die.area == Area.PIT
    for area in range(CONTESTED + 1):
        bonus = die_bonus(state, rules, seat, area)
        if rules.ideas.roll_after:
            bonus += int(turn.placed[area])
        quality = float(quality_for(rules, die.shows + bonus))
        if die.shows == UNROLLED:
            quality = quality_expected(rules, die.sides, bonus)
        if area < CONTESTED:
            spot = roll.spots[area]
            _rank(state, rules, seat, area, turn, roll.shows + bonus, spot)
            _foresee_take(rules, area, turn, shelves[area], quality, spot)
        else:
            roll.tending_gain = max(quality - turn.tending, 0.0) * turn.will_have_food


@rule
def _rank(
    state: State, rules: Rules, seat: int, area: int, turn: Turn, value: float, spot: Spot
) -> None:
    there = state.areas[area]
    in_hand = state.dice[state.die]
    spot.here = in_hand.area == area
    totals = _Totals()
    for index in range(there.count if rules.ideas.priority_by_total else 0):
        if there.dice[index] != state.die:
            die = state.dice[there.dice[index]]
            totals.seats[die.seat] += die.shows + die_bonus(state, rules, die.seat, area)
    value += totals.seats[seat]
    blur = in_hand.sides if in_hand.shows == UNROLLED else 1
    place = 0 if wins_ties(state, rules, seat) else place_of(state, rules, seat)
    for index in range(there.count):
        die = state.dice[there.dice[index]]
        if die.seat == seat:  # whichever of the two goes first, the seat gains the later card
            spot.ahead += there.dice[index] != state.die
        else:
            theirs = max(
                die.shows + die_bonus(state, rules, die.seat, area), totals.seats[die.seat]
            )
            lead = theirs - value + (0.5 if place_of(state, rules, die.seat) < place else -0.5)
            spot.ahead += min(max(0.5 + lead / blur, 0.0), 1.0)
    beaten = value - place / (rules.seats - 1)
    for index in range(len(SIZES)):
        spot.threat += turn.rivals_unplaced[index] * max(1 - beaten / SIZES[index], 0.0)


@rule
def _foresee_take(
    rules: Rules, area: int, turn: Turn, shelf: Shelf, quality: float, spot: Spot
) -> None:
    room = min(shelf.count, rules.ideas.slots[area] or MARKET_ROOM)
    spot.spare = min(max(room - spot.ahead, -1.0), 4.0)
    if area == Area.MAIN and turn.pits_to_spare <= 0:
        spot.spare = -1
        return
    rank = spot.ahead + _SHARE_OF_DICE * spot.threat
    spot.best = shelf.worths[0]
    spot.sure = shelf.worths[min(int(spot.ahead + 0.5), MARKET_ROOM)]
    spot.fallback = shelf.worths[min(int(turn.crowd[area]) + 1, MARKET_ROOM)]
    if rank < room:
        whole = int(rank)
        worth = shelf.worths[whole]
        worth += (rank - whole) * (shelf.worths[whole + 1] - worth)
        if rules.ideas.quality_everywhere:
            worth += quality * min(room - rank, 1.0)
        if area == Area.MAIN:
            worth += max(rules.ideas.first_pick_good - rank, 0.0)
        spot.expected = max(worth, 0.0)
