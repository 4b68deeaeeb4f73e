"""Skills as the networks know them: each is taken for the nearest of a few plain perks."""

from enum import IntEnum

from asobiba.core.jit import rule
from asobiba.games.bbqp.cards.model import Effect, Measure, Moment
from asobiba.games.bbqp.rules.facts import NO_CARD, Rules, SkillFacts, next_card
from asobiba.games.bbqp.rules.skills.run import times_left
from asobiba.games.bbqp.rules.state import State


class Perk(IntEnum):
    """The networks' inputs for an item, in the order of their weights."""

    DIE_BONUS = 0
    AUTO_TEND = 1
    APPEAL_EACH_ROUND = 2
    APPEAL = 3
    QUALITY = 4
    PITS = 5
    GROWTH = 6
    REROLL = 7
    NUDGE = 8
    ROOM = 9
    SUIT_POINTS = 10
    VARIETY_POINTS = 11
    MATCHING_POINTS = 12
    SHIELD = 13


_PERKS = {
    Effect.GAIN_APPEAL: Perk.APPEAL,
    Effect.GAIN_GOOD: Perk.QUALITY,
    Effect.GAIN_PIT: Perk.PITS,
    Effect.UPGRADE_DIE: Perk.GROWTH,
    Effect.REROLL: Perk.REROLL,
    Effect.DIE_BONUS: Perk.DIE_BONUS,
    Effect.AUTO_TEND: Perk.AUTO_TEND,
    Effect.EXTRA_SIDE: Perk.ROOM,
    Effect.EXTRA_MAIN: Perk.ROOM,
    Effect.POINTS: Perk.VARIETY_POINTS,
    Effect.CLASH_SHIELD: Perk.SHIELD,
}
_BY_EFFECT = tuple(int(_PERKS.get(effect, Perk.NUDGE)) for effect in Effect)


@rule
def perk_of(skill: SkillFacts) -> int:
    if skill.effect == Effect.GAIN_APPEAL and skill.when != Moment.TAKE:
        return Perk.APPEAL_EACH_ROUND.value
    if skill.effect == Effect.POINTS and skill.divisor:
        return Perk.SUIT_POINTS.value
    if skill.effect == Effect.POINTS and skill.conditions[0].count.measure == Measure.SAME_SUIT:
        return Perk.MATCHING_POINTS.value
    return _BY_EFFECT[skill.effect]


@rule
def own_amount(skill: SkillFacts) -> int:
    """What the rivals gain, the seat as good as loses."""
    return -skill.amount if skill.for_rivals else skill.amount


@rule
def perk_total(state: State, rules: Rules, seat: int, perk: Perk) -> int:
    held, total = state.holdings[seat], 0
    for index in range(held.skill_count):
        skill = rules.skills[held.skills[index]]
        if perk_of(skill) == perk:
            total += own_amount(skill)
    return total


@rule
def suit_counted(rules: Rules, skill: SkillFacts) -> int:
    """The suit of the first main that a skill pays for on the plate, or -1."""
    if skill.effect != Effect.POINTS or not skill.divisor or skill.per.measure != Measure.PLATE:
        return -1
    card = next_card(skill.per.cards, NO_CARD)
    return -1 if card == NO_CARD else rules.cards[card].suit


@rule
def rerolls_when_used(rules: Rules, card: int) -> bool:
    facts = rules.cards[card]
    for number in range(facts.use, facts.first_skill + facts.skill_count):
        if rules.skills[number].effect == Effect.REROLL:
            return True
    return False


@rule
def uses_left(state: State, rules: Rules, seat: int) -> int:
    usable, left = state.holdings[seat].usable, 0
    for index in range(usable.count):
        left += times_left(state, rules, rules.cards[usable.cards[index]].use)
    return left
