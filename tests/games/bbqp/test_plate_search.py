import random
from itertools import combinations

import pytest

from asobiba.games.bbqp.game import Bbqp
from asobiba.games.bbqp.rules.facts import has, toggle
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.plate_search import best_plate, room_for_mains, room_for_sides
from asobiba.games.bbqp.rules.scoring import score_cards
from asobiba.games.bbqp.rules.skills.run import give
from asobiba.games.bbqp.rules.state import Plate, put_on_or_off
from tests.games.bbqp.cookoff import holding, main, side
from tests.games.setups import random_match


def test_the_best_plate_weighs_mains_by_their_combos_and_leaves_off_what_subtracts():
    mains = [main("A", "beef", 5), main("B", "beef", 4), main("C", "pork", 2)]
    match = holding([*mains, side("S", "pork+3"), side("T", "beef-1")]).match
    best = match.previews(None)["seats"][0]
    assert (best["plate"], best["points"]) == (["A", "C", "S"], 10)


def holding_at_random(seed, most):
    """A game in which seat 0 has been handed some of a random set's cards."""
    rng = random.Random(seed)
    game = random_match("bbqp", rng)._game
    for card in rng.sample(range(len(game.ids)), min(most, len(game.ids))):
        give(game.state, game.rules, 0, card)
    return game


def points_of(game, dishes):
    plate = Plate()
    for dish in dishes:
        put_on_or_off(game.rules, plate, dish)
    return sum(score_cards(game.state, game.rules, Log(), 0, plate, 0)[:3])


def choices(cards, room):
    held = cards.cards[: cards.count]
    return [choice for size in range(room + 1) for choice in combinations(held, size)]


@pytest.mark.parametrize("all_linked", [False, True])
@pytest.mark.parametrize("seed", range(20))
def test_no_plate_beats_the_best(seed, all_linked):
    game, plate = holding_at_random(seed, most=11), Plate()
    held, rules = game.state.holdings[0], game.rules
    for card in held.sides.cards[: held.sides.count * all_linked]:
        if not has(held.linked_sides, card):
            toggle(held.linked_sides, card)
    most = max(
        points_of(game, mains + sides)
        for mains in choices(held.mains, room_for_mains(game.state, rules, 0))
        for sides in choices(held.sides, room_for_sides(game.state, rules, 0))
    )
    assert best_plate(game.state, rules, 0, plate) == most
    assert (
        points_of(game, [card for card in range(len(game.ids)) if has(plate.cards, card)]) == most
    )


def test_with_too_many_plates_to_try_the_search_still_finds_the_best_of_plain_cards():
    mains = [main(f"M{n}", "beef", n % 7) for n in range(20)]
    sides = [side(f"S{n}", points=n - 10) for n in range(25)]
    game = Bbqp(3, {"rounds": 1, "plate_mains": 4, "plate_sides": 6}, mains + sides)
    rules, held = game.rules, game.state.holdings[0]
    for card in range(45):
        give(game.state, rules, 0, card)
        toggle(held.linked_sides, card)
    assert best_plate(game.state, rules, 0, Plate()) == 6 + 6 + 5 + 5 + sum(range(9, 15))
