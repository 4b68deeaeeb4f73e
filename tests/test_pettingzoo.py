import os
import pickle
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import asobiba
from asobiba import IllegalMove, InvalidSetup

IDEAS = {"rounds": 2, "guts_die": 8, "roll": "after"}
TABLES = [
    ("jack", 2, {}),
    ("jack", 2, {"mode": "duel"}),
    ("jack", 6, {"mode": "wins", "target_wins": 2}),
    ("bbqp", 3, IDEAS),
    ("bbqp", 4, {}),
]


# PettingZoo warns of every environment with an action mask that is not on its own list.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
@pytest.mark.parametrize(("game", "seats", "rules"), TABLES)
def test_pettingzoos_own_tests_pass(game, seats, rules):
    api_test(asobiba.pettingzoo.env(game, seats=seats, rules=rules), num_cycles=100)
    seed_test(lambda: asobiba.pettingzoo.env(game, seats=seats, rules=rules), num_cycles=30)


def started(game, seats, rules, **more):
    env = asobiba.pettingzoo.env(game, seats, rules, **more)
    env.reset(seed=1)
    return env


def legal(env):
    return [env.actions[n] for n in np.flatnonzero(env.last()[0]["action_mask"])]


def play(env, *moves):
    for move in moves:
        env.step(env.actions.index(move))
    return env


def test_a_duel_pick_is_hidden_from_the_seat_that_picks_next():
    envs = [play(started("jack", 2, {"mode": "duel"}), f"start {hour}") for hour in (6, 8)]
    for agent, same in (("player_0", False), ("player_1", True)):
        assert np.array_equal(*(env.observe(agent)["observation"] for env in envs)) == same


def test_a_plate_is_hidden_from_the_seats_that_serve_later():
    full, empty = (started("bbqp", 3, {"rounds": 1}) for _ in range(2))
    for env in (full, empty):
        while "serve" not in (moves := legal(env)):
            shops = env.agent_selection == "player_0" and "place side" in moves
            play(env, "place side" if shops else moves[-1])
    play(full, legal(full)[-1], "serve")
    play(empty, "serve")
    for agent, same in (("player_0", False), ("player_1", True)):
        assert np.array_equal(*(e.observe(agent)["observation"] for e in (full, empty))) == same


def test_bots_seats_are_not_agents_and_an_illegal_action_changes_nothing():
    env = started("jack", 3, {}, bots={0: "normal", 2: "easy"}, render_mode="ansi")
    assert env.agents == ["player_1"]
    with pytest.raises(IllegalMove, match="A bet is due"):
        play(env, "hit")
    assert "Player 2 bets 4 chips" in play(env, "bet 4").render()
    with pytest.raises(InvalidSetup, match="not all"):
        asobiba.pettingzoo.env("jack", 2, bots={0: "easy", 1: "easy"})


def test_a_seed_gives_the_same_game_whatever_the_hash_seed():
    code = """
import asobiba
env = asobiba.pettingzoo.env("bbqp", 3, {"rounds": 2}, bots={1: "normal"})
env.reset(seed=5)
for agent in env.agent_iter():
    seen, reward, over, _, info = env.last()
    print(seen["observation"].tolist(), info)
    env.step(None if over else seen["action_mask"].nonzero()[0][-1])
"""
    one, two = (
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    )
    assert b"score" in one
    assert one == two


@pytest.mark.parametrize("game", ["jack", "bbqp"])
def test_an_environment_can_be_sent_to_another_process_in_mid_game(game):
    def the_rest(env):
        while not env.last()[2]:
            play(env, legal(env)[0])
        return env.last()[0]["observation"].tolist(), env.infos

    env = started(game, 4, {}, bots={1: "normal"})
    play(env, legal(env)[0])
    assert the_rest(pickle.loads(pickle.dumps(env))) == the_rest(env)


def test_rendering_with_no_mode_says_why_nothing_shows():
    with pytest.warns(UserWarning, match="render_mode"):
        assert started("jack", 2, {}).render() is None
