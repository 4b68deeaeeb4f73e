"""Making one card a step stronger or weaker, within the designer's bounds."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from asobiba.games.bbqp.cards.model import Card, Effect, Kind, Limit, Moment, Skill, Whose
from asobiba.games.bbqp.cards.skills import term_of
from asobiba.games.bbqp.cards.vocabulary import MAX_AMOUNT, MAX_DIVISOR, MAX_POINTS, MAX_TIMES

_UNLIMITED = (Moment.TAKE, Moment.JUDGING, Moment.ALWAYS)
"""The moments at which a limit is refused, or would change nothing."""


@dataclass(frozen=True)
class Bounds:
    """The values that a number may be moved to. One that starts outside may only come nearer."""

    points: range = range(-MAX_POINTS, MAX_POINTS + 1)
    combo: range = range(-MAX_POINTS, MAX_POINTS + 1)
    amount: range = range(1, MAX_AMOUNT + 1)
    """Its size. It keeps its sign, so a cost stays a cost."""
    hints: bool = False
    """Keep each main's points at the rounds left, -1 to +2, as the game's designer suggests."""


@dataclass(frozen=True)
class Part:
    """A card's points, one of its combos, or one of its skills."""

    of: Literal["points", "combo", "skills"]
    at: int = 0


POINTS = Part("points")


def stepped(
    card: Card, step: int, bounds: Bounds, rounds: int, parts: Collection[Part] | None = None
) -> Card:
    """`card` a step stronger (1) or weaker (-1) in one of `parts`. The same if none may move."""
    changes = () if card.is_paper else _changes(card, step, bounds, rounds)
    allowed = (each for part, each in changes if parts is None or part in parts)
    return next((each for each in allowed if each != card), card)


def parts_of(card: Card) -> dict[Part, int]:
    """With the size of each one's largest number."""
    return {
        POINTS: abs(card.points),
        **{Part("combo", at): abs(bonus) for at, (_suit, bonus) in enumerate(card.combo)},
        **{Part("skills", at): size_of(skill) for at, skill in enumerate(card.skills)},
    }


def size_of(skill: Skill) -> int:
    return max(map(abs, (skill.amount, *skill.ladder)))


def best_payoff(side: Card) -> int:
    """What a side scores beside a main of its best suit."""
    return side.points + max((bonus for _suit, bonus in side.combo), default=0)


def _changes(card: Card, step: int, bounds: Bounds, rounds: int) -> Iterator[tuple[Part, Card]]:
    """The card with each of its numbers moved, the best to move first.

    Numbers that the step makes smaller come first: the cause is most likely a large one.
    """
    repriced = POINTS, replace(card, points=_moved(card.points, step, bounds.points))
    left = rounds - card.round + 1
    usual = range(left - 1, left + 3) if card.kind == Kind.MAIN else range(1)
    if card.kind == Kind.MAIN and bounds.hints and _moved(card.points, step, usual) == card.points:
        repriced = POINTS, card
    # Points that are out of the usual range, on the side that is to be mended.
    if (card.points > usual[-1]) if step < 0 else (card.points < usual[0]):
        yield repriced
    by_size = sorted(enumerate(card.skills), key=lambda each: -size_of(each[1]))
    shrinking = [(at, skill) for at, skill in by_size if is_cost(skill) == (step > 0)]
    growing = [each for each in by_size if each not in shrinking]
    for at, skill in shrinking:
        yield _with_skill(card, at, _resized(skill, step, bounds.amount))
    for at in sorted(range(len(card.combo)), key=lambda at: -card.combo[at][1]):
        suit, bonus = card.combo[at]
        combo = suit, _moved(bonus, step, bounds.combo, skip_zero=True)
        yield (
            Part("combo", at),
            replace(card, combo=(*card.combo[:at], combo, *card.combo[at + 1 :])),
        )
    if card.kind == Kind.MAIN and step > 0:
        yield repriced
    for at, skill in growing:
        yield _with_skill(card, at, _resized(skill, step, bounds.amount))
    for at, skill in by_size:
        if (oftener := _how_often_moved(card, at, step, rounds)) != skill:
            yield _with_skill(card, at, oftener)
    if card.kind in (Kind.MAIN, Kind.SIDE):
        yield repriced


def _with_skill(card: Card, at: int, skill: Skill) -> tuple[Part, Card]:
    skills = (*card.skills[:at], skill, *card.skills[at + 1 :])
    return Part("skills", at), replace(card, skills=skills)


def _stronger(skill: Skill) -> int:
    """The way to move its amount that helps the card's owner."""
    return term_of(skill).stronger * (-1 if skill.for_rivals else 1)


def is_cost(skill: Skill) -> bool:
    return (skill.amount + sum(skill.ladder)) * _stronger(skill) < 0


def _resized(skill: Skill, step: int, sizes: range) -> Skill:
    def moved(amount: int) -> int:
        sign = (amount > 0) - (amount < 0)
        return sign * _moved(abs(amount), step * _stronger(skill) * sign, sizes)

    if skill.effect == Effect.REROLL and skill.limit:
        return replace(skill, limit=replace(skill.limit, times=moved(skill.limit.times)))
    amount = moved(skill.amount)
    # A cost's condition often repeats its amount: pay 2 appeal, if you have 2.
    conditions = tuple(
        replace(each, number=-amount)
        if (each.comparison, each.number, each.count.whose) == (">=", -skill.amount, Whose.OWN)
        and each.number > 0
        and each.count.measure in term_of(skill).moves
        else each
        for each in skill.conditions
    )
    return replace(
        skill, amount=amount, ladder=tuple(map(moved, skill.ladder)), conditions=conditions
    )


def _how_often_moved(card: Card, at: int, step: int, rounds: int) -> Skill:
    """For when its amount can go no further: its count's divisor, or else its limit."""
    skill = card.skills[at]
    uses = [each for each in card.skills if each.when == Moment.USE]
    # The first use's limit is that of the whole move, which is only made when it pays.
    more = step if skill.when == Moment.USE or not is_cost(skill) else -step
    if skill.per and not skill.per.cards and 1 <= skill.divisor - more <= MAX_DIVISOR:
        return replace(skill, divisor=skill.divisor - more)
    if skill.effect == Effect.REROLL and skill.limit != Limit(1, "round"):
        return skill  # its uses are its amount, and keep to that bound
    if skill.when in _UNLIMITED or (skill.when == Moment.USE and skill is not uses[0]):
        return skill
    return replace(skill, limit=_moved_limit(skill, more, rounds))


def _moved_limit(skill: Skill, more: int, rounds: int) -> Limit | None:
    """Downwards it goes: none, 2/round, 1/round, 4/game (in 5 rounds), and on to 1/game."""
    limit, in_all = skill.limit, Limit(max(rounds - 1, 1), "game")
    if limit is None:
        first = in_all if skill.when in (Moment.TEND, Moment.ROUND_END) else Limit(2, "round")
        return first if more < 0 else None
    if more < 0 and limit == Limit(1, "round"):
        return in_all
    return replace(limit, times=_moved(limit.times, more, range(1, MAX_TIMES + 1)))


def _moved(value: int, step: int, allowed: range, *, skip_zero: bool = False) -> int:
    moved = value + step if value + step or not skip_zero else step
    may_move = moved <= allowed[-1] if step > 0 else moved >= allowed[0]
    return moved if may_move else value
