import pickle
from dataclasses import replace

import pytest

from asobiba import InvalidSetup, Match
from asobiba.lab.games import lab_of
from asobiba.lab.playtest import playtest
from asobiba.lab.running import Cancelled, Control
from tests.lab.plans import figures, plan

GAMES = ["jack", "bbqp"]


@pytest.mark.parametrize("game", GAMES)
def test_any_number_of_threads_gives_the_same_figures(game):
    asked = plan(game, "random,normal", games=60)
    one, three = (playtest(asked, Control(jobs=jobs), details=True) for jobs in (1, 3))
    assert figures(one) == figures(three)
    assert pickle.loads(pickle.dumps(one)) == one


@pytest.mark.parametrize("game", GAMES)
def test_measuring_changes_no_game(game):
    asked = plan(game, "normal,easy", games=30)
    measured = playtest(asked, details=True)
    assert figures(replace(measured, details=None)) == figures(playtest(asked))


@pytest.mark.parametrize("game", GAMES)
def test_another_seed_gives_other_games(game):
    assert playtest(plan(game, seed=1)).seats != playtest(plan(game, seed=-1)).seats


@pytest.mark.parametrize("game", GAMES)
def test_hard_plays_its_seats_and_repeats_with_its_seed(game):
    asked = plan(game, "hard:2,random,random,random", games=24, rounds=2)
    one, two = (playtest(asked, Control(jobs=jobs)) for jobs in (1, 2))
    assert figures(one) == figures(two)
    assert one.bots["hard:2"].mean_score.value > one.bots["random"].mean_score.value


def test_shared_wins_are_split():
    result = playtest(plan("jack", games=500, rounds=1, max_bet=2), details=True)
    assert result.details.spread.tied.value > 0.1
    assert sum(seat.win_rate.value for seat in result.seats) == pytest.approx(1)


def test_a_bots_rate_is_for_each_seat_that_it_played():
    bots = playtest(plan("bbqp", "normal,random", games=40)).bots
    assert bots["normal"].win_rate.value + bots["random"].win_rate.value == pytest.approx(0.5)
    assert 0.4 < bots["normal"].win_rate.low < bots["normal"].win_rate.high <= 0.5


def test_a_bot_in_every_seat_wins_exactly_its_share():
    wins = playtest(plan("bbqp")).bots["random"].win_rate
    assert (wins.low, wins.value, wins.high) == (0.25, 0.25, 0.25)


def test_a_list_of_bots_is_rotated_round_the_table():
    result = playtest(plan("bbqp", "normal,random,random,random", games=80))
    assert all(0.2 < seat.win_rate.value < 0.3 for seat in result.seats)


def test_a_seats_interval_holds_its_true_rate_19_times_in_20():
    truth = playtest(plan("jack", games=200_000, seed=0, rounds=1)).seats[0].win_rate.value
    runs = [playtest(plan("jack", games=47, seed=seed, rounds=1)) for seed in range(1, 101)]
    assert (
        sum(run.seats[0].win_rate.low <= truth <= run.seats[0].win_rate.high for run in runs) >= 89
    )


@pytest.mark.parametrize("game", GAMES)
def test_odd_games_replay_to_what_they_are_shown_for(game):
    details = playtest(plan(game, "easy,random", games=50), details=True).details
    odd = {each.kind: each for each in details.odd_games}
    scores = {kind: sorted(Match.from_record(each.record).scores) for kind, each in odd.items()}
    assert odd["blow_out"].value == scores["blow_out"][-1] - scores["blow_out"][-2]
    assert odd["lowest_score"].value == scores["lowest_score"][0]
    assert odd["highest_score"].value == scores["highest_score"][-1]
    for kind, bar in [
        ("blow_out", details.spread.margins[-1]),
        ("lowest_score", details.spread.scores[0]),
    ]:
        assert bar.low <= odd[kind].value <= bar.high


def test_cancelling_keeps_the_games_that_are_done():
    heard = []
    control = Control(
        progress=heard.append, cancelled=lambda: bool(heard) and heard[-1].fraction > 0
    )
    result = playtest(plan("jack", games=10**9), control)
    assert result.cancelled
    assert 0 < result.games < 10**9
    assert result.seats[0].win_rate.games == result.games
    assert heard[-1].seconds_left > 0


def test_cancelling_before_any_game_is_done_says_so():
    with pytest.raises(Cancelled):
        playtest(plan("jack"), Control(cancelled=lambda: True))


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"games": 0}, "number of games"),
        ({"bots": "norml"}, "normal"),
        ({"bots": "easy," * 4 + "easy"}, "5 bots"),
    ],
)
def test_a_bad_plan_is_refused_with_its_cause(asked, cause):
    with pytest.raises(InvalidSetup, match=cause):
        plan("bbqp", **asked)


def test_a_game_that_the_lab_does_not_know_is_not_taken_for_bbqp():
    with pytest.raises(KeyError, match="chess"):
        lab_of(replace(plan("bbqp").setup, game="chess"))
