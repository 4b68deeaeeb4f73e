"""Skills in play: `fire` at a moment, `use` as a move, and `passive` wherever a rule reads one.

The skills of the judging are scored in `scoring.py`.
"""

from asobiba.core.jit import large_rule, rule
from asobiba.core.log import line_at
from asobiba.core.moves import Moves, offer
from asobiba.games.bbqp.cards.model import Effect, Kind, Moment
from asobiba.games.bbqp.rules.facts import MAX_WORKERS, NO_SKILL, Rules, toggle
from asobiba.games.bbqp.rules.gains import gain_appeal, gain_quality, grow
from asobiba.games.bbqp.rules.log import Happening, Log, note
from asobiba.games.bbqp.rules.skills.counts import amount_of, holds
from asobiba.games.bbqp.rules.state import UNROLLED, Cause, State, Verb, add, first_die, seat_at

_MOST_GROWTH = 3 * MAX_WORKERS
"""After this many steps every worker is a d12."""


@rule
def give(state: State, rules: Rules, seat: int, card: int) -> None:
    """Make a card the seat's, with its skills. None of them happens yet."""
    held, facts = state.holdings[seat], rules.cards[card]
    if facts.kind == Kind.PITMASTER:
        held.pitmaster = card
    elif facts.kind == Kind.ITEM:
        add(held.items, card)
    else:
        add(held.mains if facts.kind == Kind.MAIN else held.sides, card)
    toggle(held.cards, card)
    held.food += facts.pits
    state.taken, state.taken_in[card] = card, max(state.round, 1)
    if facts.use != NO_SKILL:
        add(held.usable, card)
    for number in range(facts.first_skill, facts.first_skill + facts.skill_count):
        held.moments |= 1 << rules.skills[number].when
        held.effects |= 1 << rules.skills[number].effect
        place = held.skill_count
        while place > 0 and held.skills[place - 1] > number:
            held.skills[place] = held.skills[place - 1]
            place -= 1
        held.skills[place] = number
        held.skill_count += 1
    for word in range(len(facts.links.words) if facts.skill_count else 0):
        held.linked_sides.words[word] |= facts.links.words[word]


@rule
def receive(state: State, rules: Rules, log: Log, seat: int, card: int) -> None:
    """Give a seat a card, with all that taking it sets off."""
    give(state, rules, seat, card)
    if rules.cards[card].skill_count:
        fire(state, rules, log, seat, Moment.TAKE)
    if rules.cards[card].kind == Kind.PITMASTER:
        return
    fire(state, rules, log, seat, Moment.TAKE_OTHER)
    for place in range(rules.seats if rules.moments >> Moment.RIVAL_TAKES.value & 1 else 0):
        if seat_at(state, rules, place) != seat:
            fire(state, rules, log, seat_at(state, rules, place), Moment.RIVAL_TAKES)


@rule
def fire(state: State, rules: Rules, log: Log, seat: int, moment: Moment) -> None:
    """The moment comes for the seat's skills, one at a time."""
    if state.holdings[seat].moments >> moment.value & 1:
        _fire(state, rules, log, seat, moment)


@large_rule
def _fire(state: State, rules: Rules, log: Log, seat: int, moment: Moment) -> None:
    held = state.holdings[seat]
    for index in range(held.skill_count):
        number = held.skills[index]
        skill = rules.skills[number]
        if skill.when != moment:
            continue
        is_the_card_taken = skill.card == state.taken
        if moment == (Moment.TAKE_OTHER if is_the_card_taken else Moment.TAKE):
            continue
        if is_ready(state, rules, seat, number):
            state.spent[number] += skill.limit > 0
            _happen(state, rules, log, seat, number)


@rule
def is_ready(state: State, rules: Rules, seat: int, number: int) -> bool:
    """Whether a skill has some of its limit left, and its conditions hold."""
    skill = rules.skills[number]
    if skill.limit and state.spent[number] >= skill.limit:
        return False
    return holds(state, rules, seat, state.holdings[seat].plate, skill)


@rule
def times_left(state: State, rules: Rules, number: int) -> int:
    return rules.skills[number].limit - state.spent[number]


@rule
def renew_limits(state: State, rules: Rules) -> None:
    for seat in range(rules.seats):
        held = state.holdings[seat]
        for index in range(held.skill_count):
            if rules.skills[held.skills[index]].limit_each_round:
                state.spent[held.skills[index]] = 0


@large_rule
def _happen(state: State, rules: Rules, log: Log, seat: int, number: int) -> None:
    """A new effect is a branch here, or a `passive` in the rule that it changes."""
    skill = rules.skills[number]
    amount = amount_of(state, rules, seat, state.holdings[seat].plate, skill)
    if skill.effect == Effect.GAIN_APPEAL or skill.effect == Effect.GAIN_GOOD:
        _gain(state, rules, log, seat, number, amount)
    elif skill.effect == Effect.GAIN_PIT:
        pits = min(amount, state.stock)
        state.stock -= pits
        state.holdings[seat].pits += pits
        note(log, Happening.PITS, seat, amount=pits, cause=Cause.ITEM, skill=number)
    elif skill.effect == Effect.UPGRADE_DIE:
        state.growth_due[number] = min(state.growth_due[number] + amount, _MOST_GROWTH)
    elif skill.effect == Effect.NUDGE:
        state.dice[state.die].shows = max(state.dice[state.die].shows + amount, 1)
    elif skill.effect == Effect.FLIP:
        die = state.dice[state.die]
        die.shows = max(die.sides + 1 - die.shows, 1)
    elif skill.effect == Effect.SET_DIE:
        state.dice[state.die].shows = amount


@rule
def _gain(state: State, rules: Rules, log: Log, seat: int, number: int, amount: int) -> None:
    skill = rules.skills[number]
    for place in range(rules.seats):
        gainer = seat_at(state, rules, place)
        if (gainer != seat) == skill.for_rivals:
            if skill.effect == Effect.GAIN_GOOD:
                gain_quality(state, log, gainer, amount, Cause.ITEM, number)
            else:
                change = max(amount, -state.holdings[gainer].appeal)
                gain_appeal(state, log, gainer, change, Cause.ITEM, number)


@rule
def grow_workers(state: State, rules: Rules, log: Log, seat: int) -> None:
    """For each step that `upgrade_die` skills have earned, the seat's smallest worker grows."""
    held = state.holdings[seat]
    for index in range(held.skill_count if held.effects >> Effect.UPGRADE_DIE.value & 1 else 0):
        number = held.skills[index]
        while state.growth_due[number]:
            state.growth_due[number] -= 1
            smallest = first_die(seat)
            for die in range(smallest + 1, smallest + rules.worker_count):
                if state.dice[die].sides < state.dice[smallest].sides:
                    smallest = die
            grow(state, log, smallest, Cause.ITEM, number)


@rule
def may_use(state: State, rules: Rules, card: int) -> bool:
    """Whether the seat that is due may use this card of its own on the die in play."""
    is_rolled = state.dice[state.die].shows != UNROLLED
    return is_rolled and is_ready(state, rules, state.turn, rules.cards[card].use)


@rule
def offer_uses(state: State, rules: Rules, legal: Moves) -> None:
    usable = state.holdings[state.turn].usable
    for index in range(usable.count):
        if may_use(state, rules, usable.cards[index]):
            offer(legal, state.turn, Verb.USE, usable.cards[index])


@rule
def may_use_any(state: State, rules: Rules) -> bool:
    usable = state.holdings[state.turn].usable
    for index in range(usable.count):
        if may_use(state, rules, usable.cards[index]):
            return True
    return False


@large_rule
def use(state: State, rules: Rules, log: Log, card: int) -> None:
    """All of a card's `use` skills, in order. A reroll waits until the last has happened."""
    facts, die, first_line = rules.cards[card], state.dice[state.die], log.count
    note(log, Happening.USED, state.turn, die=state.die, sides=die.sides, card=card)
    state.spent[facts.use] += 1
    rerolls = False
    for number in range(facts.use, facts.first_skill + facts.skill_count):
        if rules.skills[number].when == Moment.USE:
            rerolls |= rules.skills[number].effect == Effect.REROLL
            _happen(state, rules, log, state.turn, number)
    if rerolls:
        die.shows = UNROLLED
    if log.room:
        line_at(log, first_line).value = die.shows


@rule
def passive(state: State, rules: Rules, seat: int, effect: Effect, area: int) -> int:
    """What the seat's `always` skills with this effect add up to. `area` is for `die_bonus`."""
    if not state.holdings[seat].effects >> effect.value & 1:
        return 0
    return _passive(state, rules, seat, effect, area)


@large_rule
def _passive(state: State, rules: Rules, seat: int, effect: Effect, area: int) -> int:
    held, total = state.holdings[seat], 0
    for index in range(held.skill_count):
        skill = rules.skills[held.skills[index]]
        is_the_one = skill.effect == effect and skill.area == area
        if is_the_one and holds(state, rules, seat, held.plate, skill):
            total += (
                1 if effect == Effect.WIN_TIES else amount_of(state, rules, seat, held.plate, skill)
            )
    return total


@rule
def best_auto_tend(state: State, rules: Rules, seat: int) -> int:
    """The skill that would tend for the seat, or `NO_SKILL`. These do not add up."""
    held, best, highest = state.holdings[seat], NO_SKILL, 0
    for index in range(held.skill_count if held.effects >> Effect.AUTO_TEND.value & 1 else 0):
        skill = rules.skills[held.skills[index]]
        is_higher = skill.effect == Effect.AUTO_TEND and skill.amount > highest
        if is_higher and holds(state, rules, seat, held.plate, skill):
            best, highest = held.skills[index], skill.amount
    return best
