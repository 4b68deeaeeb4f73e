"""`hard` and the coach, when they must share the processor."""

import random

import pytest

from asobiba import Match, bot
from asobiba.games.bbqp.bots import coach as bbqp_coach
from asobiba.games.bbqp.bots import search
from asobiba.games.jack.bots import forecast
from asobiba.match import coach
from tests.games.jack.office import office
from tests.jobs import WatchedJob, doing


def placing():
    match = Match("bbqp", 3, {"rounds": 1})
    match.play_chance(random.Random(1))
    match.play(match.legal_moves()[0])
    match.play_chance(random.Random(1))
    return match


def betting():
    return office(seats=4, rounds=40)


def choosing_exactly():
    return office("1 bet 2, 6S 6C AS 2S")


@pytest.mark.parametrize("position", [placing, betting, choosing_exactly])
def test_a_pressed_bot_stops_thinking_and_still_moves(position):
    match = position()
    seat = match.to_move[0]
    with doing(WatchedJob(patience=2)) as job:
        move = bot("hard:1000000", seed=1).choose(match, seat)
    assert (move in match.legal_moves(seat), len(job.pauses)) == (True, 2)


def test_with_no_time_at_all_bbqp_s_hard_plays_as_normal_does():
    match = placing()
    seat = match.to_move[0]
    with doing(WatchedJob(patience=0)):
        assert bot("hard", seed=1).choose(match, seat) == bot("normal", seed=1).choose(match, seat)


@pytest.mark.parametrize("position", [placing, betting])
def test_the_size_of_a_slice_changes_no_figure_and_no_move(position, monkeypatch):
    match = position()
    seat = match.to_move[0]

    def thought():
        with doing(WatchedJob()) as job:
            advice = coach.weigh(match, seat, quick=True).advice
            return advice, bot("hard:200", seed=5).choose(match, seat), len(job.pauses)

    *usual, pauses = thought()
    monkeypatch.setattr(search, "ROLLOUTS_A_SLICE", 7)
    monkeypatch.setattr(bbqp_coach, "ROLLOUTS_A_SLICE", 7)
    monkeypatch.setattr(forecast, "_HANDS_A_SLICE", 20_000)
    *sliced, more_pauses = thought()
    assert (sliced, more_pauses > pauses) == (usual, True)
