"""From a card set's skills to the flat ones that compiled code reads."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from asobiba.games.bbqp.cards.model import Card, CardSet, Count, Group, Kind, Measure, Moment, Skill
from asobiba.games.bbqp.rules.facts import (
    NO_SKILL,
    CardBits,
    ConditionFacts,
    CountFacts,
    Rules,
    SkillFacts,
    toggle,
)

_UNBOUNDED = 1 << 62


def compile_skills(rules: Rules, cards: CardSet) -> None:
    """Fill in `rules.skills`, and what each of `rules.cards` says of its own."""
    bits_of = cache(lambda group: _bits(n for n, card in enumerate(cards.cards) if card in group))
    originals: dict[tuple[str, int], int] = {}
    for number, card in enumerate(cards.cards):
        facts = rules.cards[number]
        facts.first_skill, facts.skill_count = rules.skill_count, len(card.skills)
        facts.use = NO_SKILL
        for nth, skill in enumerate(card.skills):
            flat = rules.skills[rules.skill_count]
            flat.card, flat.on_a_dish = number, card.kind in (Kind.MAIN, Kind.SIDE)
            flat.original = originals.setdefault((card.row_id, nth), rules.skill_count)
            _fill_skill(flat, skill, bits_of)
            if skill.when == Moment.USE and facts.use == NO_SKILL:
                facts.use = rules.skill_count
            rules.moments |= 1 << skill.when
            rules.skill_count += 1
        facts.links = _bits(_linked_sides(card, cards))


def _fill_skill(flat: SkillFacts, skill: Skill, bits_of: Callable[[Group], CardBits]) -> None:
    def count_facts(count: Count) -> CountFacts:
        cards = bits_of(count.cards) if count.cards else CardBits()
        return CountFacts(
            measure=count.measure, whose=count.whose, area=count.area or 0, cards=cards
        )

    flat.when, flat.effect, flat.amount = skill.when, skill.effect, skill.amount
    flat.area, flat.for_rivals, flat.once = skill.area or 0, skill.for_rivals, skill.once
    if skill.limit:
        flat.limit, flat.limit_each_round = skill.limit.times, skill.limit.each == "round"
    if skill.per:
        flat.per, flat.divisor = count_facts(skill.per), skill.divisor
    flat.condition_count, flat.ladder_steps = len(skill.conditions), len(skill.ladder)
    for index, each in enumerate(skill.conditions):
        flat.conditions[index] = ConditionFacts(
            count=count_facts(each.count),
            low=-_UNBOUNDED if each.comparison == "<=" else each.number,
            high=_UNBOUNDED if each.comparison == ">=" else each.number,
        )
    for index, step in enumerate(skill.ladder):
        flat.ladder[index] = step


def _linked_sides(card: Card, cards: CardSet) -> Iterator[int]:
    judging = [skill for skill in card.skills if skill.when == Moment.JUDGING]
    counts = (count for skill in judging for count in skill.counts)
    groups = [count.cards for count in counts if count.measure == Measure.PLATE and count.cards]
    for number, side in enumerate(cards.cards if judging else ()):
        if side.kind == Kind.SIDE and (side is card or any(side in group for group in groups)):
            yield number


def _bits(cards: Iterable[int]) -> CardBits:
    bits = CardBits()
    for card in cards:
        toggle(bits, card)
    return bits
