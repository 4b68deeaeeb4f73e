"""`normal` knows what a card does only by running it, so it judges cards that it never saw."""

import pytest

from asobiba import bot
from asobiba.games.bbqp.game import Bbqp
from tests.games.bbqp.cookoff import Cookoff, chef, does, item, main, side, skill

REST = "appeal 1, appeal 1"
MAINS = [main(f"M{n}", "beef", 4, n) for n in range(1, 6)]


def picks(game):
    return bot("normal", seed=0).choose(game.match, game.due).partition(" ")[2]


@pytest.mark.parametrize(
    "clauses",
    [
        {"effect": "points", "amount": 9},
        {"effect": "points", "amount": 2, "per": "age"},
        {"effect": "gain_good", "amount": 2, "when": "round_end"},
        {"effect": "gain_good", "amount": 2, "when": "roll", "only_if": "value<=4"},
        {"effect": "gain_good", "amount": 3, "when": "rival_takes"},
        {"effect": "gain_good", "amount": -9, "target": "rivals"},
    ],
    ids=str,
)
def test_it_takes_a_side_that_pays_only_by_a_skill_and_leaves_one_that_costs_as_much(clauses):
    for sign, wanted in (1, "take S"), (-1, "take T"):
        row = skill("S", **clauses | {"amount": sign * clauses["amount"]})
        game = Cookoff(*MAINS, side("S"), row, side("T", points=4), rounds=5, workers=[12] * 4)
        game.place(", ".join(["side 3", *["appeal 1"] * 11]))
        assert picks(game) == wanted


def test_it_takes_the_card_that_its_pitmaster_rewards():
    cards = side("S", points=1) | {"tags": "hot"}, side("T", points=2)
    game = chef(does("gain_good", 4, when="take_other", only_if="taken:hot=1"), cards=cards)
    assert picks(game.place(f"side 3, {REST}")) == "take S"


def test_it_places_where_a_skill_pays():
    game = chef(
        does("gain_good", 9, when="place", only_if="placed:stock=1"), cards=[main("A", points=4)]
    )
    assert picks(game.play("0 roll d12, chance 9")) == "place stock"


@pytest.mark.parametrize(("amount", "uses"), [(3, True), (-3, False)])
def test_it_values_a_use_by_its_result(amount, uses):
    game = chef(does("gain_good", amount, when="use", limit="1/round"))
    assert (picks(game.play("0 roll d12, chance 5")) == "use P") == uses


@pytest.mark.parametrize(("face", "move"), [(1, "use P"), (6, "place main")])
def test_it_flips_a_die_only_when_the_other_face_would_win_it_a_main(face, move):
    mains = [main(f"A{n}", points=8 - 2 * n) for n in range(4)]
    game = chef(does("flip", limit="1/round"), cards=mains, workers=[6] * 4, main_market=4)
    game.place(f"appeal 1, main 5, main 4, appeal 1, main 4, main 3, appeal 1, {REST}")
    assert picks(game.play(f"0 roll d6, chance {face}")) == move


def test_a_cards_yield_is_what_its_skills_bring_in_the_rounds_left():
    cards = [*MAINS, item("I", "appeal_each_round", 2), item("J", "gain_appeal", 5)]
    game = Bbqp(4, {"item_market": 1}, cards)
    each_round, at_once = (game.knowledge.supply.yields.cards[game.ids.index(c)] for c in "IJ")
    assert [each_round.held[n].gains.appeal for n in range(2, 6)] == pytest.approx(
        [8, 6, 4, 2], abs=0.01
    )
    assert at_once.taken[1].count > 0
    assert at_once.taken[1].gains.appeal == 0
