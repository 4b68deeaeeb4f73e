"""What the networks are told of the work areas, while a seat is placing."""

from typing import Annotated

from asobiba.core.jit import large_rule, rule
from asobiba.core.structs import Array, Struct, clear, copy_into
from asobiba.games.bbqp.bots.contest import CONTESTED, Spot, Wants, foresee
from asobiba.games.bbqp.bots.gains import Gains, add_changes, plain_worth
from asobiba.games.bbqp.bots.network import Feature
from asobiba.games.bbqp.cards.model import Area, Effect, Moment
from asobiba.games.bbqp.rules.facts import Rules
from asobiba.games.bbqp.rules.gains import quality_for
from asobiba.games.bbqp.rules.ideas import guts_of, is_guts
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.resolving import die_bonus, quality_untended
from asobiba.games.bbqp.rules.skills.run import fire, passive, times_left
from asobiba.games.bbqp.rules.state import UNPLACED, UNROLLED, Phase, State, first_die

SIZES = (4, 6, 8, 12)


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
    state: State, rules: Rules, turn: Turn, own: Wants, wants: Array[Wants], roll: Roll
) -> None:
    """`wants` is what each seat is supposed to want, and `own` what the seat in turn does."""
    clear(roll)
    seat, die = state.turn, state.dice[state.die]
    wins = wins_ties(state, rules, seat)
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
            spot, value = roll.spots[area], float(roll.shows + bonus)
            foresee(state, rules, area, value, wins, own.shelves[area], wants, spot)
            _allow_for_rules(rules, area, turn, quality, spot)
        else:
            roll.tending_gain = max(quality - turn.tending, 0.0) * turn.will_have_food


@rule
def _allow_for_rules(rules: Rules, area: int, turn: Turn, quality: float, spot: Spot) -> None:
    if area == Area.MAIN and turn.pits_to_spare <= 0:
        spot.spare, spot.takes, spot.expected, spot.again, spot.denied = -1, 0, 0, 0, 0
    elif area == Area.MAIN:
        spot.expected += max(rules.ideas.first_pick_good - spot.ahead - spot.threat, 0.0)
    if rules.ideas.quality_everywhere:
        spot.expected = max(spot.expected + quality * spot.takes, 0.0)
