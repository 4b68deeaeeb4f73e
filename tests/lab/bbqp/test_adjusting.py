from dataclasses import replace

import pytest

from asobiba.games.bbqp.cards.model import Card, ItemEffect, Kind
from asobiba.lab.bbqp.adjusting import Bounds, stepped

MAIN = Card("M", Kind.MAIN, round=5, suit="beef", points=3)
SIDE = Card("S", Kind.SIDE, combo=(("beef", -2), ("pork", -1)))
ITEM = Card("I", Kind.ITEM, effect=ItemEffect.REROLL, amount=1)


@pytest.mark.parametrize(
    ("card", "step", "bounds", "change"),
    [
        (MAIN, 1, Bounds(), {"points": 4}),
        (MAIN, 1, Bounds(hints=True), {}),
        (MAIN, -1, Bounds(hints=True), {"points": 2}),
        (MAIN, 1, Bounds(points=range(2)), {}),
        (MAIN, -1, Bounds(points=range(2)), {"points": 2}),
        (SIDE, 1, Bounds(), {"combo": (("beef", -2), ("pork", 1))}),
        (SIDE, 1, Bounds(combo=range(-2, 0)), {"combo": (("beef", -1), ("pork", -1))}),
        (replace(SIDE, points=-2), 1, Bounds(), {"points": -1}),
        (replace(SIDE, combo=()), 1, Bounds(), {"points": 1}),
        (ITEM, 1, Bounds(), {"amount": 2}),
        (ITEM, -1, Bounds(), {}),
    ],
)
def test_a_step_moves_one_number_within_its_bounds(card, step, bounds, change):
    assert stepped(card, step, bounds, rounds=5) == replace(card, **change)
