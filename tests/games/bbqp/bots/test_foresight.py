"""What the bots expect of the rest of a round, and of the rest of the game."""

import numpy as np
import pytest

from asobiba.games.bbqp.bots.contest import Spot, Wants, foresee, shelve
from asobiba.games.bbqp.bots.notes import Notes, size_up
from asobiba.games.bbqp.bots.race import appeal_worth
from asobiba.games.bbqp.bots.rollouts import Scratch, forecast
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.game import Bbqp
from asobiba.games.bbqp.rules.state import first_die, put
from tests.games.bbqp.bots.playing import holding, positions


def wanting(worths, appetite=0.0):
    wants = Wants()
    shelf = wants.shelves[Area.SIDE]
    shelf.on_offer, shelf.appetite = len(worths), appetite
    for place, worth in enumerate(worths):
        shelve(shelf, place, worth)
    return wants


def spot_for(shows, rival_shows, rival, seat=0):
    """A seat that rates two sides at 3 and 1 has a die. Seat 1 has one there, or to come."""
    game = Bbqp(3, {"workers": [6]}, None)
    state, spot, own = game.state, Spot(), wanting([3, 1])
    state.turn, state.die = seat, first_die(seat)
    state.dice[state.die].shows = shows
    if rival_shows:
        state.dice[first_die(1)].shows = rival_shows
        put(state, first_die(1), Area.SIDE)
    wants = [wanting([]), rival, wanting([])]
    foresee(state, game.rules, Area.SIDE, shows, False, own.shelves[Area.SIDE], wants, spot)
    return spot


@pytest.mark.parametrize(
    ("seat", "shows", "theirs", "expected", "denied"),
    [
        (0, 5, [4, 2], 3, 1),
        (0, 3, [4, 2], 1, 0),
        (0, 3, [2, 4], 3, 0),
        (0, 3, [-1, -1], 3, 0),
        (0, 4, [4, 2], 3, 1),
        (2, 4, [4, 2], 1, 0),
    ],
)
def test_a_die_gets_what_the_higher_dice_do_not_want(seat, shows, theirs, expected, denied):
    spot = spot_for(shows, 4, wanting(theirs), seat)
    assert (spot.expected, spot.denied) == pytest.approx((expected, denied))


@pytest.mark.parametrize(("seat", "faces_that_beat_it"), [(0, 2), (2, 3)])
def test_an_unplaced_die_threatens_by_its_chance_of_coming_higher(seat, faces_that_beat_it):
    spot, threat = spot_for(4, None, wanting([4, 2], appetite=0.5), seat), faces_that_beat_it / 12
    assert (spot.threat, spot.expected) == pytest.approx((threat, 3 - 2 * threat))


@pytest.mark.parametrize(
    ("rivals_main", "behind", "worth"), [("beef5", 1, 4 / 3), ("beef5", 2, 0), ("pork5", 1, 0)]
)
def test_appeal_is_worth_the_clash_that_it_moves_to_a_rival(rivals_main, behind, worth):
    game, notes = holding([["beef6"], [rivals_main]], appeal=(0, behind, 0, 0)), Notes()
    size_up(game.state, game.rules, 0, game.knowledge.supply, Scratch().rng, notes)
    assert appeal_worth(game.rules, notes.plan.race, 1) == pytest.approx(worth, abs=0.01)


def test_the_forecast_stays_near_real_scores_and_its_leads_come_true():
    forecasts, results, scratch = [], [], Scratch()
    for seed in range(40):
        game, openings = Bbqp(4, None, None), 1
        for _ in positions(game, ["normal"] * 4, seed):
            if game.state.round > openings:
                openings += 1
                forecast(game.state, game.rules, game.knowledge, scratch)
                forecasts.append(scratch.forecast.scores[:4])
        results += [[each.score.total for each in game.state.holdings[:4]]] * (openings - 1)
    assert np.mean(forecasts) == pytest.approx(np.mean(results), abs=5)
    leads, real = (each - np.mean(each, 1, keepdims=True) for each in (forecasts, results))
    assert (leads * real).sum() / (leads * leads).sum() == pytest.approx(1, abs=0.25)
