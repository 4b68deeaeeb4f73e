"""Skills that are written correctly, but that no game with the set could ever fire."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from asobiba.core.language import _, current_language
from asobiba.games.bbqp.cards.clauses import conditions_text, count_text
from asobiba.games.bbqp.cards.model import (
    MAX_PLATE_MAINS,
    Area,
    Card,
    CardSet,
    Condition,
    Count,
    Kind,
    Measure,
    Moment,
    Skill,
    Whose,
)
from asobiba.games.bbqp.cards.skills import term_of

_MOST_SEATS = 4
_DIE_SIDES = (4, 6, 8, 12)


def idle_skill_notes(cards: CardSet) -> Iterator[str]:
    """A note for each skill that is sure to do nothing, whatever the rule options."""
    for card in cards.cards:
        for number, skill in enumerate(card.skills if card.id == card.row_id else (), start=1):
            if reason := _why_idle(skill, card, cards):
                yield _(
                    "Note: skill {number} of {card} never does anything: {reason}",
                    number=number,
                    card=card.id,
                    reason=reason,
                )


def _why_idle(skill: Skill, card: Card, cards: CardSet) -> str:
    language = current_language()
    for condition in skill.conditions:
        group = [each for each in skill.conditions if _are_tied(each.count, condition.count)]
        for suspects in ([condition], group):
            if not _can_hold(suspects, skill, card, cards):
                return _(
                    "{conditions} cannot hold.", conditions=conditions_text(suspects, language)
                )
    if skill.per and _bounds(skill.per, skill, card, cards)[1] < skill.divisor:
        count = count_text(skill.per, language)
        return _("{count} never reaches {number}.", count=count, number=skill.divisor)
    if not skill.amount and not any(skill.ladder) and 0 in (term_of(skill).amounts or ()):
        return _("its amount is 0.")
    return ""


def _are_tied(one: Count, other: Count) -> bool:
    """Whether both read one fact: the same count, where a die went, or what was taken."""
    return one == other or (one.measure == other.measure in (Measure.PLACED, Measure.TAKEN))


def _can_hold(conditions: list[Condition], skill: Skill, card: Card, cards: CardSet) -> bool:
    count = conditions[0].count
    if count.measure == Measure.TAKEN:
        return any(
            all(_meets(taken in (it.count.cards or ()), it) for it in conditions)
            for taken in _takeable(card, cards)
        )
    if count.measure == Measure.PLACED:
        return any(all(_meets(it.count.area == area, it) for it in conditions) for area in Area)
    if count.measure == Measure.SIDES:
        return any(all(_meets(sides, it) for it in conditions) for sides in _DIE_SIDES)
    low, high = _bounds(count, skill, card, cards)
    lows = (each.number for each in conditions if each.comparison != "<=")
    highs = (each.number for each in conditions if each.comparison != ">=")
    return max([low, *lows]) <= min([high, *highs])


def _meets(value: int, condition: Condition) -> bool:
    number = condition.number
    return {">=": value >= number, "<=": value <= number, "=": value == number}[
        condition.comparison
    ]


def _takeable(card: Card, cards: CardSet) -> list[Card]:
    """A pitmaster is dealt, which sets off no other card."""
    return [each for each in cards.cards if each.kind != Kind.PITMASTER and each is not card]


def _bounds(count: Count, skill: Skill, card: Card, cards: CardSet) -> tuple[float, float]:
    """No game gives less or more than these, though it may not reach them."""
    if count.whose != Whose.OWN:
        most = _bounds(replace(count, whose=Whose.OWN), skill, card, cards)[1]
        if count.whose == Whose.LEAD:
            return -inf if count.measure == Measure.QUALITY else -most, most
        low = -inf if count.measure == Measure.QUALITY else 0
        return low, most if count.cards else most * (_MOST_SEATS - 1)
    last_round = max(each.round for each in cards.cards)
    first_round = 0 if card.kind == Kind.PITMASTER else max(card.round, 1)
    is_dealt = card.kind == Kind.PITMASTER and skill.when == Moment.TAKE
    named = [each for each in cards.cards if each in (count.cards or ())]
    match count.measure:
        case Measure.ROUND | Measure.AGE | Measure.VALUE if is_dealt:
            return 0, 0
        case Measure.ROUND:
            return first_round, last_round
        case Measure.AGE if skill.when == Moment.TAKE:
            return 1, 1
        case Measure.AGE:
            return min(first_round, 1), last_round - max(first_round, 1) + 1
        case Measure.QUALITY:
            return -inf, inf
        case Measure.HELD:
            return card in named, len(named)
        case Measure.PLATE:
            return 0, sum(each.kind in (Kind.MAIN, Kind.SIDE) for each in named)
        case Measure.TAKEN:
            return 0, any(each in named for each in _takeable(card, cards))
        case Measure.PLACED:
            return 0, 1
        case Measure.SIDES:
            return _DIE_SIDES[0], _DIE_SIDES[-1]
        case Measure.VALUE if skill.when in (Moment.ROLL, Moment.USE):
            return 1, _DIE_SIDES[-1] if skill.when == Moment.ROLL else inf
        case Measure.SUITS:
            return 0, min(MAX_PLATE_MAINS, len(cards.suits))
        case Measure.SAME_SUIT:
            return 0, MAX_PLATE_MAINS
        case Measure.JUDGED:
            return 1, _MOST_SEATS
    return 0, inf
