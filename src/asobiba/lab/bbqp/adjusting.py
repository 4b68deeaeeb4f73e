"""Making one card a step stronger or weaker, within the designer's bounds."""

from dataclasses import dataclass, replace

from asobiba.games.bbqp.cards.model import Card, Kind
from asobiba.games.bbqp.cards.vocabulary import MAX_AMOUNT, MAX_POINTS


@dataclass(frozen=True)
class Bounds:
    """The values that a number may be moved to. One that starts outside may only come nearer."""

    points: range = range(-MAX_POINTS, MAX_POINTS + 1)
    combo: range = range(-MAX_POINTS, MAX_POINTS + 1)
    amount: range = range(1, MAX_AMOUNT + 1)
    hints: bool = False
    """Keep each main's points at the rounds left, -1 to +2, as the game's designer suggests."""


def stepped(card: Card, step: int, bounds: Bounds, rounds: int) -> Card:
    """`card` with one number moved by `step`, which is 1 or -1. The same card if none may move."""
    if card.kind == Kind.ITEM:
        return replace(card, amount=_moved(card.amount, step, bounds.amount))
    points = _moved(card.points, step, bounds.points)
    if card.kind == Kind.MAIN and bounds.hints:
        left = rounds - card.round + 1
        if _moved(card.points, step, range(left - 1, left + 3)) == card.points:
            return card
    # Most sides have no points of their own, so a side's points move first only towards 0.
    if card.kind == Kind.SIDE and abs(points) >= abs(card.points):
        for place in sorted(range(len(card.combo)), key=lambda at: -card.combo[at][1]):
            suit, bonus = card.combo[place]
            if (moved := _moved(bonus, step, bounds.combo, skip_zero=True)) != bonus:
                combo = (*card.combo[:place], (suit, moved), *card.combo[place + 1 :])
                return replace(card, combo=combo)
    return replace(card, points=points)


def best_payoff(side: Card) -> int:
    """What a side scores beside a main of its best suit."""
    return side.points + max((bonus for _suit, bonus in side.combo), default=0)


def _moved(value: int, step: int, allowed: range, *, skip_zero: bool = False) -> int:
    moved = value + step if value + step or not skip_zero else step
    may_move = moved <= allowed[-1] if step > 0 else moved >= allowed[0]
    return moved if may_move else value
