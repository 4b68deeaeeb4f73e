"""Counting, for a skill's conditions and for its amount alike.

`plate` is the seat's own, or one that it is thinking of. Rivals' plates count as empty until the
judging shows them, so nothing that is worked out before then can give one away.
"""

from asobiba.core.jit import large_rule, rule
from asobiba.games.bbqp.cards.model import MAX_PRODUCT, Measure, Whose
from asobiba.games.bbqp.rules.facts import CountFacts, Rules, SkillFacts, has, in_both
from asobiba.games.bbqp.rules.state import (
    DICE_A_SEAT,
    NO_DIE,
    Phase,
    Plate,
    State,
    first_die,
    judging_place,
    mains_of,
)


@rule
def holds(state: State, rules: Rules, seat: int, plate: Plate, skill: SkillFacts) -> bool:
    for index in range(skill.condition_count):
        condition = skill.conditions[index]
        found = count(state, rules, seat, plate, skill.card, condition.count)
        if found < condition.low or found > condition.high:
            return False
    return True


@rule
def amount_of(state: State, rules: Rules, seat: int, plate: Plate, skill: SkillFacts) -> int:
    if not skill.divisor:
        return skill.amount
    return amount_for(skill, count(state, rules, seat, plate, skill.card, skill.per))


@rule
def amount_for(skill: SkillFacts, counted: int) -> int:
    """What a skill with a `per` comes to, when that count is this."""
    times = max(counted, 0) // skill.divisor
    if skill.ladder_steps:
        return skill.ladder[min(times, skill.ladder_steps) - 1] if times else 0
    return min(max(skill.amount * times, -MAX_PRODUCT), MAX_PRODUCT)


@large_rule
def count(state: State, rules: Rules, seat: int, plate: Plate, card: int, what: CountFacts) -> int:
    """`card` is the one whose skill is counting."""
    if what.whose == Whose.OWN:
        return _count_for(state, rules, seat, plate, card, what)
    total, highest, empty = 0, -(1 << 62), Plate()
    for rival in range(rules.seats):
        if rival != seat:
            shown = state.holdings[rival].plate if state.phase == Phase.OVER else empty
            theirs = _count_for(state, rules, rival, shown, card, what)
            total, highest = total + theirs, max(highest, theirs)
    if what.whose == Whose.RIVALS:
        return total
    return _count_for(state, rules, seat, plate, card, what) - highest


@large_rule
def _count_for(
    state: State, rules: Rules, seat: int, plate: Plate, card: int, what: CountFacts
) -> int:
    held, measure = state.holdings[seat], what.measure
    if measure == Measure.PLATE:
        return in_both(plate.cards, what.cards)
    if measure == Measure.SUITS or measure == Measure.SAME_SUIT:
        suits = most = 0
        for suit in range(rules.suit_count):
            suits += mains_of(plate.suits, suit) > 0
            most = max(most, mains_of(plate.suits, suit))
        return suits if measure == Measure.SUITS else most
    if measure == Measure.JUDGED:
        return judging_place(state, rules, seat) + 1
    if measure == Measure.ROUND:
        return state.round
    if measure == Measure.AGE:
        return age_of(state, card)
    if measure == Measure.QUALITY:
        return held.quality
    if measure == Measure.APPEAL:
        return held.appeal
    if measure == Measure.PITS:
        return held.pits
    if measure == Measure.EMPTY_PITS:
        return held.pits - held.food
    if measure == Measure.HELD:
        return in_both(held.cards, what.cards)
    if measure == Measure.TAKEN:
        return int(has(what.cards, state.taken))
    if measure == Measure.DICE:
        dice = 0
        for number in range(first_die(seat), first_die(seat) + DICE_A_SEAT):
            dice += state.dice[number].area == what.area
        return dice
    if state.die == NO_DIE:  # a pitmaster is being dealt
        return 0
    die = state.dice[state.die]
    if measure == Measure.VALUE:
        return die.value if state.phase == Phase.RESOLVING else die.shows
    return die.sides if measure == Measure.SIDES else int(die.area == what.area)


@rule
def age_of(state: State, card: int) -> int:
    """The rounds in which the card has been held, this one included."""
    return state.round - state.taken_in[card] + 1
