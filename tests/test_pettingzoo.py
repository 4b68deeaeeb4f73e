import json
import os
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import asobiba
from asobiba import IllegalMove, InvalidSetup
from tests.games.setups import keen_move
from tests.tables.setups import jack_deal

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


def test_a_seed_gives_the_same_game_whatever_the_hash_seed(capsys):
    code = """
import asobiba
env = asobiba.pettingzoo.env("bbqp", 3, {"rounds": 2}, bots={1: "normal"})
env.reset(seed=5)
for agent in env.agent_iter():
    seen, reward, over, _, info = env.last()
    print(seen["observation"].tolist(), info)
    env.step(None if over else seen["action_mask"].nonzero()[0][-1])
"""
    exec(code, {})
    other_seed = os.environ | {"PYTHONHASHSEED": "random"}
    there = subprocess.check_output([sys.executable, "-c", code], env=other_seed, text=True)
    assert "score" in there
    assert capsys.readouterr().out == there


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


def test_the_score_reward_is_a_seats_score_less_the_mean_of_the_others():
    env = started("jack", 3, {"rounds": 3}, reward="score")
    while not env.last()[2]:
        assert not any(env.rewards.values())
        play(env, legal(env)[-1])
    a, b, c = (env.infos[agent]["score"] for agent in env.agents)
    assert len({a, b, c}) > 1
    assert list(env.rewards.values()) == [a - (b + c) / 2, b - (a + c) / 2, c - (a + b) / 2]
    with pytest.raises(InvalidSetup, match="win or score"):
        started("jack", 3, {}, reward="chips")


@pytest.mark.parametrize("action", [np.array(3), np.array([3]), np.array([[3]], np.uint8), [3]])
def test_a_one_element_array_is_an_action(action):
    env = started("jack", 2, {})
    env.step(action)
    assert env.unwrapped._match.moves[0] == "1 bet 4"


@pytest.mark.parametrize(
    "action", [None, -1, 12, 2**70, 3.0, True, "bet 4", [], np.array([3, 4]), [[3], 4], {}]
)
def test_any_other_wrong_action_is_an_illegal_move(action):
    with pytest.raises(IllegalMove, match="whole number from 0 to 11"):
        started("jack", 2, {}).step(action)


def test_an_object_can_hold_a_seat_and_is_named_when_it_fails():
    class Bold:
        def choose(self, match, seat):
            return f"{seat} bet 20"

    env = started("jack", 3, {}, bots={1: Bold()})
    assert named(env, env.last()[0]["observation"])["next2.bet"] == 1
    with pytest.raises(IllegalMove, match=r"Bold failed in seat 1.*'1 bet 20'.*1 hit, 1 stand"):
        play(env, "bet 2")
    with pytest.raises(InvalidSetup, match="Bold is not a bot"):
        started("jack", 3, {}, bots={1: Bold})


def named(env, numbers):
    """The numbers that are not 0."""
    pairs = zip(env.observation_names, numbers.tolist(), strict=True)
    return {name: number for name, number in pairs if number}


def test_jacks_numbers_are_what_their_names_say():
    match = asobiba.Match.from_record(jack_deal())
    env = asobiba.pettingzoo.env("jack", 2)
    assert named(env, env.encode(match.view(1))) == pytest.approx(
        {"phase.choosing": 1, "round": 1 / 4, "face_down": 1}
        | {"me.bet": 10 / 20, "me.total": 17 / 23, "me.status.working": 1}
        | {"me.cards.7": 1 / 4, "me.cards.10": 1 / 4}
        | {"next1.boss": 1, "next1.total": 8 / 23, "next1.status.working": 1}
        | {"next1.cards.8": 1 / 4}
    )


def test_bbqps_numbers_are_what_their_names_say():
    setup = "bbqp", 3, {"rounds": 3, "pitmasters": True}, asobiba.load_cards("cookoff")
    env, match, rng = asobiba.pettingzoo.env(*setup), asobiba.Match(*setup), random.Random(1)
    while not match.is_over:
        match.play(keen_move(match, rng))
        view = json.loads(json.dumps(match.view(2)))  # as the HTTP API sends it
        held = view["pitmasters"][0]
        expected = {
            "round": view["round"] / 3,
            "stock": view["stock"] / 16,
            f"due.{view['due']}": 1,
            f"step.{view['step']}": 1,
            **{f"market.{card}": 1 for cards in view["markets"].values() for card in cards},
            **{f"plate.{card}": 1 for card in view["plate"]},
            "next1.start_player": view["start_player"] == 0,
            "next1.pits": held["pits"] / 8,
            "next1.food": (held["pits"] - held["empty_pits"]) / 8,
            "next1.quality": held["quality"] / 10,
            "next1.appeal": held["appeal"] / 20,
            **{f"next1.holds.{card}": 1 for card in held["ages"]},
            **{f"next1.uses.{card}": n / 4 for card, n in held["uses"].items()},
            **{f"next1.age.{card}": n / 8 for card, n in held["ages"].items()},
            **{f"next1.growth_due.{card}": n / 4 for card, n in held["growth_due"].items()},
        }
        for card, limits in held["limits"].items():
            expected |= {f"next1.limit.{card}.{n}": (it or 0) / 4 for n, it in enumerate(limits)}
        for n, die in enumerate(held["workers"]):
            facts = {key: (die[key] or 0) / 12 for key in ("sides", "shows", "value")}
            facts |= {"in_play": die["die"] == view["die"], f"area.{die['area']}": 1}
            if die["area"]:
                facts["place"] = (view["areas"][die["area"]].index(die["die"]) + 1) / 8
            expected |= {f"next1.die{n}.{key}": value for key, value in facts.items()}
        found = named(env, env.encode(view))
        names = set(env.observation_names)
        assert {k: v for k, v in found.items() if not k.startswith(("me.", "next2."))} == (
            pytest.approx({k: float(v) for k, v in expected.items() if v and k in names})
        )


@pytest.mark.parametrize("view", [{}, None, {"game": "jack", "scores": [0, 0]}, "three seats"])
def test_only_a_view_of_the_same_table_can_be_encoded(view):
    view = asobiba.Match("jack", 3).view(0) if view == "three seats" else view
    with pytest.raises(InvalidSetup, match="not a view of this game of jack for 2 seats"):
        asobiba.pettingzoo.env("jack", 2).encode(view)
