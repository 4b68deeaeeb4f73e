"""The quick way to draw chance must agree with the listed one."""

import random
from collections import Counter

import pytest

from asobiba.core.moves import CHANCE
from asobiba.core.rng import Rng
from asobiba.games import GAME_IDS, game_class
from tests.games.setups import random_match


@pytest.mark.parametrize("game", GAME_IDS)
def test_drawn_chance_has_the_listed_odds(game):
    draw_chance = game_class(game).referee.draw_chance
    rng, checked = random.Random(3), 0
    match = random_match(game, rng)
    while not match.is_over and checked < 16:
        if listed := Counter(match._game.legal(CHANCE)):
            draws, luck = 60 * listed.total(), Rng(state=checked)
            drawn = Counter(
                draw_chance(match._game.state, match._game.rules, luck) for _ in range(draws)
            )
            assert drawn.keys() == listed.keys()
            assert all(0.4 < drawn[move] / (60 * weight) < 1.6 for move, weight in listed.items())
            checked += 1
        match.play(rng.choice(match.legal_moves()))
    assert checked == 16
