from dataclasses import replace

import pytest

from asobiba.games.bbqp.cards.model import Card, Kind
from asobiba.games.bbqp.cards.rows import from_rows, revised, to_rows
from asobiba.lab.bbqp.adjusting import Bounds, stepped
from tests.games.bbqp.cards.samples import with_skills

MAIN = Card("M", Kind.MAIN, round=5, suit="beef", points=3)
SIDE = Card("S", Kind.SIDE, combo=(("beef", -2), ("pork", -1)))
COST = {"effect": "gain_appeal", "amount": "-2", "skill_when": "use", "skill_if": "appeal>=2"}
GAIN = {"effect": "gain_good", "amount": "1", "skill_when": "use"}
LADDER = {"effect": "points", "amount": "0 1 4", "skill_per": "age"}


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
        (replace(SIDE, text_en="Sing."), 1, Bounds(), {}),
    ],
)
def test_a_step_moves_one_number_within_its_bounds(card, step, bounds, change):
    assert stepped(card, step, bounds, rounds=5) == replace(card, **change)


@pytest.mark.parametrize(
    ("skills", "step", "change"),
    [
        ([GAIN], 1, {"amount": "2"}),
        ([GAIN], -1, {}),
        ([GAIN | {"target": "rivals", "amount": "-1"}], 1, {"amount": "-2"}),
        ([GAIN | {"target": "rivals", "amount": "2"}], 1, {"amount": "1"}),
        ([GAIN, {"effect": "gain_appeal", "amount": "-2"}], 1, {"amount": "-1"}),
        ([{"effect": "gain_good", "amount": "2"}, GAIN | {"amount": "5"}], -1, {"amount": "4"}),
        ([COST], 1, {"amount": "-1", "skill_if": "appeal>=1"}),
        ([COST], -1, {"amount": "-3", "skill_if": "appeal>=3"}),
        ([GAIN | {"skill_when": "roll"}], -1, {"skill_limit": "2/round"}),
        ([GAIN | {"skill_limit": "1/round"}], -1, {"skill_limit": "4/game"}),
        ([GAIN | {"skill_when": "roll", "amount": "-12"}], -1, {}),
        ([{"effect": "flip", "skill_limit": "1/round"}], 1, {"skill_limit": "2/round"}),
        ([LADDER | {"amount": "1", "skill_per": "appeal"}], -1, {"skill_per": "appeal/2"}),
        ([LADDER | {"amount": "-6 -3 2"}], 1, {"amount": "-5 -2 3"}),
        ([LADDER | {"kind": "main", "round": "5", "suit": "beef"}], -1, {"amount": "0 1 3"}),
        ([{"effect": "flip"}, GAIN | {"amount": "-1"}], -1, {"amount": "-2"}),
        ([LADDER | {"kind": "side", "copies": "3"}], 1, {"amount": "0 2 5"}),
        ([LADDER | {"kind": "pitmaster"}], -1, {"amount": "0 1 3"}),
        ([{"effect": "variety_bonus", "amount": "2"}], 1, {"amount": "3"}),
        ([{"effect": "reroll", "amount": "1"}], 1, {"amount": "2"}),
        ([{"effect": "reroll", "skill_limit": "2/round"}], -1, {"skill_limit": "1/round"}),
        ([{"effect": "win_ties"}], 1, {}),
    ],
)
def test_a_skill_steps_in_its_owners_favour_and_the_other_cells_stay(skills, step, change):
    *rows, last = with_skills(*skills)
    cards = from_rows([*rows, last])
    new = revised(cards, [stepped(cards.by_id["I9"], step, Bounds(), rounds=5)])
    assert to_rows(new) == [*rows, last | change]
