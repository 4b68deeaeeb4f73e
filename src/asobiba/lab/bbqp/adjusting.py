"""Making one card a step stronger or weaker, within the designer's bounds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from asobiba.games.bbqp.cards.model import Card, Effect, Kind, Skill
from asobiba.games.bbqp.cards.skills import term_of
from asobiba.games.bbqp.cards.vocabulary import MAX_AMOUNT, MAX_POINTS


@dataclass(frozen=True)
class Bounds:
    """The values that a number may be moved to. One that starts outside may only come nearer."""

    points: range = range(-MAX_POINTS, MAX_POINTS + 1)
    combo: range = range(-MAX_POINTS, MAX_POINTS + 1)
    amount: range = range(1, MAX_AMOUNT + 1)
    """Its size. It keeps its sign, so a cost stays a cost."""
    hints: bool = False
    """Keep each main's points at the rounds left, -1 to +2, as the game's designer suggests."""


def stepped(card: Card, step: int, bounds: Bounds, rounds: int) -> Card:
    """`card` a step stronger (1) or weaker (-1) in one cell. The same card if none may move."""
    changes = () if card.is_paper else _changes(card, step, bounds, rounds)
    return next((each for each in changes if each != card), card)


def best_payoff(side: Card) -> int:
    """What a side scores beside a main of its best suit."""
    return side.points + max((bonus for _suit, bonus in side.combo), default=0)


def _changes(card: Card, step: int, bounds: Bounds, rounds: int) -> Iterator[Card]:
    """The card with each of its numbers moved, the best to move first."""
    repriced = replace(card, points=_moved(card.points, step, bounds.points))
    if card.kind == Kind.MAIN:
        left = rounds - card.round + 1
        if not bounds.hints or _moved(card.points, step, range(left - 1, left + 3)) != card.points:
            yield repriced
    # Most sides have no points of their own, so a side's points move first only towards 0.
    if card.kind == Kind.SIDE and abs(repriced.points) < abs(card.points):
        yield repriced
    for at in sorted(range(len(card.combo)), key=lambda at: -card.combo[at][1]):
        suit, bonus = card.combo[at]
        moved = _moved(bonus, step, bounds.combo, skip_zero=True)
        yield replace(card, combo=(*card.combo[:at], (suit, moved), *card.combo[at + 1 :]))
    for at in sorted(range(len(card.skills)), key=lambda at: _is_cost(card.skills[at])):
        skill = card.skills[at]
        # A cost's condition often repeats its amount: pay 2 appeal, if you have 2.
        if not (_is_cost(skill) and skill.conditions):
            skill = _stepped_skill(skill, step, bounds.amount)
            yield replace(card, skills=(*card.skills[:at], skill, *card.skills[at + 1 :]))
    if card.kind == Kind.SIDE:
        yield repriced


def _stronger(skill: Skill) -> int:
    """The way to move its amount that helps the card's owner."""
    return term_of(skill).stronger * (-1 if skill.for_rivals else 1)


def _is_cost(skill: Skill) -> bool:
    return skill.amount * _stronger(skill) < 0


def _stepped_skill(skill: Skill, step: int, sizes: range) -> Skill:
    def moved(amount: int) -> int:
        sign = (amount > 0) - (amount < 0)
        return sign * _moved(abs(amount), step * _stronger(skill) * sign, sizes)

    if skill.effect == Effect.REROLL and skill.limit:
        return replace(skill, limit=replace(skill.limit, times=moved(skill.limit.times)))
    return replace(skill, amount=moved(skill.amount), ladder=tuple(map(moved, skill.ladder)))


def _moved(value: int, step: int, allowed: range, *, skip_zero: bool = False) -> int:
    moved = value + step if value + step or not skip_zero else step
    may_move = moved <= allowed[-1] if step > 0 else moved >= allowed[0]
    return moved if may_move else value
