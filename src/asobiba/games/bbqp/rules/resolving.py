"""Resolving: area by area, dice are ranked, and then take, tend or go to Appeal."""

from asobiba.core.jit import rule
from asobiba.core.moves import Moves, offer
from asobiba.games.bbqp.cards.model import Area, Effect, Moment
from asobiba.games.bbqp.rules import ideas
from asobiba.games.bbqp.rules.facts import MAX_SEATS, NO_SKILL, Market, Rules
from asobiba.games.bbqp.rules.gains import (
    gain_appeal,
    gain_quality,
    grow,
    quality_for,
    send_to_appeal,
)
from asobiba.games.bbqp.rules.log import Happening, Log, note
from asobiba.games.bbqp.rules.skills.run import best_auto_tend, fire, grow_workers, passive, receive
from asobiba.games.bbqp.rules.state import (
    Cards,
    Cause,
    Detour,
    Due,
    Holdings,
    Phase,
    State,
    Verb,
    WorkArea,
    place_of,
    remove,
    seat_at,
)

_BEFORE_STOCK = -1


@rule
def begin(state: State) -> None:
    state.phase = Phase.RESOLVING
    state.due = Due.EFFECT
    state.step = _BEFORE_STOCK
    state.pit_turns = 0


@rule
def carry_on(state: State, rules: Rules, log: Log) -> bool:
    """Resolve up to the next choice. False when the Appeal step is done."""
    while not _find_choice(state, rules, log):
        state.step += 1
        state.cursor = 0
        if state.step == Area.APPEAL:
            _appeal_step(state, rules, log)
            return False
        rank(state, rules, log, state.step)
    return True


@rule
def _find_choice(state: State, rules: Rules, log: Log) -> bool:
    if state.step == Area.PIT:
        return _find_tender(state, rules, log)
    return state.step != _BEFORE_STOCK and _find_taker(state, rules, log)


@rule
def offer_effects(state: State, rules: Rules, legal: Moves) -> None:
    if state.step == Area.PIT:
        offer(legal, state.turn, Verb.TEND, 0)
    else:
        _offer_takes(state, rules, legal)
    offer(legal, state.turn, Verb.APPEAL, 0)


@rule
def _appeal_step(state: State, rules: Rules, log: Log) -> None:
    there = state.areas[Area.APPEAL]
    for index in range(there.count):
        die = there.dice[index]
        gain_appeal(state, log, state.dice[die].seat, 1, Cause.DICE)
        if ideas.grows_on_appeal(rules, die):
            grow(state, log, die, Cause.DICE)
    for place in range(rules.seats):
        seat = seat_at(state, rules, place)
        fire(state, rules, log, seat, Moment.ROUND_END)
        grow_workers(state, rules, log, seat)


@rule
def rank(state: State, rules: Rules, log: Log, area: int) -> None:
    """Fix the order in which an area's dice act."""
    there = state.areas[area]
    for index in range(there.count):
        die = state.dice[there.dice[index]]
        die.value = die.shows + die_bonus(state, rules, die.seat, area)
        die.wins_ties = area != Area.PIT and passive(state, rules, die.seat, Effect.WIN_TIES, 0) > 0
        die.priority = 0 if area == Area.PIT else die.value
    ideas.revalue(state, rules, area)
    _sort(state, rules, there)
    if log.room:
        for index in range(there.count):
            die = state.dice[there.dice[index]]
            note(
                log,
                Happening.RANKED,
                die.seat,
                die=there.dice[index],
                sides=die.sides,
                value=die.value,
                area=area,
            )


@rule
def die_bonus(state: State, rules: Rules, seat: int, area: int) -> int:
    return passive(state, rules, seat, Effect.DIE_BONUS, area)


@rule
def _sort(state: State, rules: Rules, there: WorkArea) -> None:
    """Each die stands for a while as its precedence, so that sorting takes no branches."""
    for placed in range(there.count):
        sinking = _precedence(state, rules, there.dice[placed], placed)
        for index in range(placed):
            ahead = there.dice[index]
            there.dice[index], sinking = max(ahead, sinking), min(ahead, sinking)
        there.dice[placed] = sinking
    for index in range(there.count):
        there.dice[index] &= 255


@rule
def _precedence(state: State, rules: Rules, number: int, placed: int) -> int:
    """The greater acts first. Its lowest byte is the die's number.

    Dice go by priority, then by who wins ties, then in seat order, and a seat's own by value and
    then as they were placed. In the Pit only the last three differ.
    """
    die = state.dice[number]
    among_seats = (die.priority * 2 + die.wins_ties) * MAX_SEATS - place_of(state, rules, die.seat)
    return (among_seats << 40) + (die.value << 16) - (placed << 8) + number


# Pit stock, Main, Side and Item: a die takes something.


@rule
def market_of(state: State, area: int) -> Cards:
    return state.markets[area - Area.MAIN + Market.MAIN]


@rule
def may_take(rules: Rules, held: Holdings, card: int) -> bool:
    return rules.cards[card].pits <= held.pits - held.food


@rule
def _find_taker(state: State, rules: Rules, log: Log) -> bool:
    """Go down the ranking to a die with something to take. Those with nothing go to Appeal."""
    there = state.areas[state.step]
    while state.cursor < there.count:
        state.die = there.dice[state.cursor]
        state.turn = state.dice[state.die].seat
        state.cursor += 1
        left = state.stock if state.step == Area.STOCK else market_of(state, state.step).count
        if left == 0:
            send_to_appeal(state, log, state.die, Detour.NOTHING_LEFT)
        elif state.step == Area.STOCK or _may_take_a_card(state, rules):
            return True
        else:
            send_to_appeal(state, log, state.die, Detour.NO_EMPTY_PIT)
    return False


@rule
def _may_take_a_card(state: State, rules: Rules) -> bool:
    market = market_of(state, state.step)
    for index in range(market.count):
        if may_take(rules, state.holdings[state.turn], market.cards[index]):
            return True
    return False


@rule
def _offer_takes(state: State, rules: Rules, legal: Moves) -> None:
    if state.step == Area.STOCK:
        offer(legal, state.turn, Verb.TAKE_PIT, 0)
        return
    market = market_of(state, state.step)
    for index in range(market.count):
        card = market.cards[index]
        offer(legal, state.turn, Verb.TAKE, card, may_take(rules, state.holdings[state.turn], card))


@rule
def take_pit(state: State, rules: Rules, log: Log) -> None:
    die = state.dice[state.die]
    state.stock -= 1
    state.holdings[state.turn].pits += 1
    note(log, Happening.TOOK_PIT, state.turn, die=state.die, sides=die.sides, value=die.value)
    ideas.reward_taking(state, rules, log)


@rule
def take(state: State, rules: Rules, log: Log, card: int) -> None:
    die = state.dice[state.die]
    note(
        log, Happening.TOOK, state.turn, die=state.die, sides=die.sides, value=die.value, card=card
    )
    ideas.reward_taking(state, rules, log)
    remove(market_of(state, state.step), card)
    receive(state, rules, log, state.turn, card)


# The Pit: seat by seat, one die tends all of a seat's food, or the food suffers.


@rule
def _find_tender(state: State, rules: Rules, log: Log) -> bool:
    """Go on to a die that may tend. False when every seat has been through."""
    pit = state.areas[Area.PIT]
    while state.pit_turns < rules.seats:
        state.turn = seat_at(state, rules, state.pit_turns)
        held = state.holdings[state.turn]
        while state.cursor < pit.count and state.dice[pit.dice[state.cursor]].seat == state.turn:
            state.die = pit.dice[state.cursor]
            state.cursor += 1
            if held.food == 0:
                send_to_appeal(state, log, state.die, Detour.NO_FOOD)
            elif state.tended:
                send_to_appeal(state, log, state.die, Detour.ALREADY_TENDED)
            else:
                return True
        if held.food > 0 and not state.tended:
            skill = best_auto_tend(state, rules, state.turn)
            cause = Cause.UNTENDED if skill == NO_SKILL else Cause.AUTO_TEND
            gain_quality(state, log, state.turn, _quality_by(rules, skill), cause, skill)
        state.tended = False
        state.pit_turns += 1
    return False


@rule
def tend(state: State, rules: Rules, log: Log) -> None:
    die = state.dice[state.die]
    state.tended = True
    note(log, Happening.TENDED, state.turn, die=state.die, sides=die.sides, value=die.value)
    gain_quality(state, log, state.turn, quality_for(rules, die.value), Cause.TENDING)
    ideas.reward_tending(state, rules, log)
    fire(state, rules, log, state.turn, Moment.TEND)


@rule
def quality_untended(state: State, rules: Rules, seat: int) -> int:
    """What a round with food and no tending die does to a seat's quality."""
    return _quality_by(rules, best_auto_tend(state, rules, seat))


@rule
def _quality_by(rules: Rules, auto_tend: int) -> int:
    if auto_tend == NO_SKILL:
        return -rules.untended_penalty
    return quality_for(rules, rules.skills[auto_tend].amount)
