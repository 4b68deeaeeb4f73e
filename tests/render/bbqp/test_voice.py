"""BBQP's table in a terminal."""

import pytest
from rich.console import Console

from asobiba.core.language import speaking
from asobiba.render.bbqp import voice
from tests.games.bbqp.cookoff import holding, item, main, skill
from tests.web.bbqp.positions import chef, does, random_positions
from tests.web.screens import NAMES


def drawn(match, seat=0):
    console = Console(width=200)
    with console.capture() as capture:
        console.print(voice.draw(match, seat, NAMES[: match.seats]))
    return " ".join(capture.get().replace("│", "").split())


def test_a_pitmaster_is_listed_with_its_limit_and_its_use_is_previewed():
    table = drawn(chef(does("flip", limit="2/round")).play("0 roll d12, chance 3").match)
    assert "Chef [Pitmaster · Flip a die" in table
    assert "2 left this round" in table
    assert "Use Chef The die goes from 3 to 10. 2 uses left this round." in table


def test_a_card_fills_as_many_pits_as_it_says():
    game = chef(cards=[main("M") | {"pits": "2"}]).place("main 6, stock 1, side 1")
    game.play("1 take pit")
    assert "M [0 pt · Beef · pits: 2]" in drawn(game.match)
    assert "pits 2/2" in drawn(game.play("0 take M").match)


def test_the_plate_is_itemised_as_it_is_made():
    dish = main("M", points=3) | skill("M", "points", 2, kind="main")
    table = drawn(holding([dish, item("X", "extra_main", 1)]).play("0 plate M").match)
    assert "M +3 M [+2 pts] +2 Before clashes 5" in table
    assert "mains up to 3" in table


@pytest.mark.parametrize(("seed", "language"), [(1, "en"), (2, "ja")])
def test_every_usable_card_is_previewed_under_random_skills(seed, language):
    uses = 0
    with speaking(language):
        for match, _move in random_positions(seed):
            for seat in match.to_move[:1]:
                usable = [move for move in match.legal_moves(seat) if " use " in move]
                if usable or match.view()["due"] != "worker":
                    table = drawn(match, seat)
                    assert all(voice.move_text(match, move) in table for move in usable)
                uses += len(usable)
    assert uses
