import random
import statistics

import pytest

from asobiba.games.bbqp.bots.coach import advise, calibrated
from asobiba.games.bbqp.game import Bbqp
from asobiba.games.bbqp.rules.state import Due
from tests.games.bbqp.bots.playing import at_plating, holding, play, played_until, positions


def placing_in(number, seed):
    return played_until(lambda g: g.state.round == number and g.state.due == Due.AREA, seed)


def plates(game):
    return {
        ", ".join(map(game.notation, (each.move, *each.then))): each
        for each in game.advise(0, 0, quick=True).appraisals
    }


def test_every_legal_move_is_appraised_best_first_and_the_game_is_left_alone():
    game = Bbqp(3, {"rounds": 2, "guts_die": 8, "roll": "after"})
    for seat, _ in positions(game, ["easy"] * 3, 1):
        before = bytes(game.state)
        advice = advise(game.state, game.rules, game.knowledge, seat, 0, rollouts=5)
        assert (advice.unit, advice.exact) == ("win_chance", False)
        if game.state.due != Due.PLATES:
            assert sorted(each.move for each in advice.appraisals) == sorted(game.legal(seat))
        shortfalls = [each.shortfall for each in advice.appraisals[1:] if each.shortfall]
        assert [0, *shortfalls] == [advice.appraisals[0].shortfall, *sorted(shortfalls)]
        assert all(0 <= each.value <= 1 and each.error > 0 for each in advice.appraisals)
        assert bytes(game.state) == before


def test_a_move_that_wins_for_certain_is_told_from_one_that_loses():
    game = holding([["beef6", "pork4"], ["pork5"], [], []], rules={"plate_mains": 1})
    assert {text: each.value for text, each in plates(game).items()} == {
        "plate beef6-0, serve": 1,
        "plate pork4-0, serve": 0,
        "serve": 0,
    }


def test_a_plate_that_scores_less_falls_short_even_in_a_lost_game():
    game = holding([["beef6", "pork4", "slaw"], ["beef5"], [], []])
    game.state.holdings[1].quality = 50
    best, *others = plates(game).items()
    assert best[0] == "plate beef6-0, plate pork4-0, plate slaw-0, serve"
    assert all(each.value == 0 < each.shortfall for _text, each in others)


def test_plates_that_score_alike_are_as_good():
    game = holding([["beef5", "pork5"], [], [], []], rules={"plate_mains": 1})
    assert [bool(each.shortfall) for each in plates(game).values()] == [False, False, True]


def test_a_plate_that_is_begun_is_finished():
    game = holding([["beef6", "pork4", "slaw"], [], [], []], rules={"plate_mains": 1})
    play(game, 0, "plate beef6-0")
    assert list(plates(game)) == ["serve"]


def test_calibration_keeps_the_order_of_chances_and_leaves_certainty_alone():
    chances = [calibrated(n / 10, 4, 1, [(1.4, -0.2)]) for n in range(11)]
    assert (chances[0], chances[-1], chances) == (0, 1, sorted(set(chances)))
    by_rounds = [calibrated(0.5, 4, rounds, [(1, 0), (2, 0)]) for rounds in range(4)]
    assert by_rounds == pytest.approx([0.5, 0.5, 0.75, 0.75])


def test_a_lead_in_points_is_a_better_chance():
    game = placing_in(2, seed=3)
    seat, chances = game.state.turn, []
    for _ in range(3):
        chances.append(game.advise(seat, 0, quick=True).appraisals[0].value)
        game.state.holdings[seat].quality += 10
    assert chances[0] + 0.2 < chances[1] < chances[2]


@pytest.mark.parametrize("number", [2, 5])
def test_the_interval_is_as_wide_as_the_spread_between_seeds(number):
    game = placing_in(number, seed=2)
    seat = game.state.turn
    move = game.legal(seat)[0]
    runs = [
        next(each for each in game.advise(seat, seed, quick=True).appraisals if each.move == move)
        for seed in range(40)
    ]
    mean = statistics.fmean(each.value for each in runs)
    assert sum(abs(each.value - mean) <= each.error for each in runs) >= 35
    assert runs[0].error < 0.05 + 4 * statistics.stdev(each.value for each in runs)


def test_advice_is_not_swayed_by_the_other_seats_plates():
    start = at_plating(1, {"clash_penalty": 4})
    game, rng = start.copy(), random.Random(0)
    for seat in (1, 2, 3, 1, 2):
        if moves := game.legal(seat):
            game.apply(rng.choice(moves))
    assert game.advise(0, 7, quick=True) == start.advise(0, 7, quick=True)
