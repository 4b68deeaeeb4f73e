import pickle

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import asobiba
from asobiba import IllegalMove, InvalidSetup
from asobiba.gymnasium import vector_env
from asobiba.learning.rows import GROUP

COOKOFF = {"rounds": 3, "pitmasters": True, "guts_die": 8, "roll": "after"}
TABLES = [
    ("jack", 4, {}, None),
    ("jack", 2, {"mode": "duel"}, None),
    ("jack", 3, {"mode": "wins", "target_wins": 2}, None),
    ("bbqp", 4, {"rounds": 2}, None),
    ("bbqp", 3, COOKOFF, asobiba.load_cards("cookoff")),
]


def any_legal(seen, rng):
    return (rng.random(seen["action_mask"].shape) + seen["action_mask"]).argmax(axis=1)


def as_a_match(env, row):
    """One of the batch's games, with all its secrets, and the agent's seat in it."""
    match = env._problem.start.copy()
    match._game.state = env._groups[row - row % GROUP].space.states[row % GROUP].copy()
    return match, int(env._rows.seats[row])


@pytest.mark.parametrize("table", TABLES)
def test_it_shows_what_pettingzoo_makes_of_the_seats_view_and_so_no_secret(table):
    env, single = vector_env(*table, num_envs=GROUP + 2), asobiba.pettingzoo.env(*table)
    assert env.single_observation_space == single.observation_space("player_0")
    assert env.single_action_space == single.action_space("player_0")
    (seen, _), rng, beside_a_secret = env.reset(seed=1), np.random.default_rng(1), 0
    for _step in range(70):
        assert seen in env.observation_space
        for row in (0, 1, GROUP + 1):
            match, seat = as_a_match(env, row)
            assert np.array_equal(seen["observation"][row], single.encode(match.view(seat)))
            legal = [f"{seat} {env.actions[n]}" for n in np.flatnonzero(seen["action_mask"][row])]
            assert sorted(legal) == sorted(match.legal_moves(seat)) != []
            beside_a_secret += bytes(match._game.known_to(seat).state) != bytes(match._game.state)
        seen, *_ = env.step(any_legal(seen, rng))
    assert beside_a_secret


def endings(env, steps, seed=1):
    """The reward and the score of each game that a random agent finishes."""
    (seen, _), rng, found = env.reset(seed=seed), np.random.default_rng(1), []
    for _step in range(steps):
        seen, rewards, over, truncated, infos = env.step(any_legal(seen, rng))
        assert not rewards[~over].any()
        assert not truncated.any()
        for row in np.flatnonzero(over):
            assert not infos["final_obs"][row]["action_mask"].any()
            found.append((rewards[row], infos["final_info"]["score"][row]))
    return np.array(found)


@pytest.mark.parametrize("game", ["jack", "bbqp"])
def test_a_random_agent_wins_its_share_among_random_bots_and_less_among_better(game):
    even, less = (endings(vector_env(game, bots=bots), 130)[:, 0] for bots in ("random", "easy"))
    assert even.mean() == pytest.approx(1 / 4, abs=0.05)
    assert less.mean() < 0.18


def test_the_score_reward_is_the_lead_over_the_others():
    rewards, scores = endings(vector_env("jack", 2, num_envs=8, reward="score"), 40).T
    assert rewards.any()
    assert np.array_equal(rewards, scores - (200 - scores))


@pytest.mark.parametrize("game", ["jack", "bbqp"])
def test_a_seed_gives_the_same_games_again_and_in_a_pickled_copy(game):
    env = vector_env(game, rules={"rounds": 1}, num_envs=8, reward="score")
    first = endings(env, 40)
    assert np.array_equal(first, endings(pickle.loads(pickle.dumps(env)), 40))
    assert not np.array_equal(first, endings(env, 40, seed=2))


@pytest.mark.parametrize(("seat", "starts"), [(None, [1, 0, 0, 1]), (1, [0, 0, 0, 0])])
def test_a_bbqp_agent_takes_each_seat_in_turn_unless_it_is_given_one(seat, starts):
    env = vector_env("bbqp", 3, num_envs=4, seat=seat)
    numbers = env.reset(seed=1)[0]["observation"]
    assert numbers[:, env.observation_names.index("me.start_player")].tolist() == starts


def test_gymnasiums_wrappers_take_it():
    env = RecordEpisodeStatistics(vector_env("jack", 2, num_envs=4, reward="score"))
    assert list(endings(env, 30)[:, 0]) == list(env.return_queue)


def test_a_wrong_action_changes_no_game():
    env = vector_env("jack", 2, num_envs=2, seat=1)
    with pytest.raises(ResetNeeded):
        env.step([2, 2])
    env.reset(seed=1)
    with pytest.raises(IllegalMove, match=r"hit, is not allowed in game 1. Allowed now: bet 2"):
        env.step([2, 0])
    with pytest.raises(IllegalMove, match="Give 2 whole numbers"):
        env.step([2])
    assert env.action_masks()[:, 2].all()


@pytest.mark.parametrize(
    ("given", "fault"),
    [
        ({"bots": "hard"}, "random, easy or normal"),
        ({"num_envs": 0}, "num_envs"),
        ({"seat": 4}, "no seat 4"),
        ({"seat": 0, "rules": {"boss": "fixed", "boss_chooses": False}}, "never has a move"),
    ],
)
def test_a_bad_set_up_is_refused(given, fault):
    with pytest.raises(InvalidSetup, match=fault):
        vector_env("jack", **{"num_envs": 1, **given}).reset()


def test_a_reset_mask_begins_only_those_games_anew():
    env = vector_env("jack", num_envs=8)
    before = env.reset(seed=1)[0]["observation"]
    after = env.reset(options={"reset_mask": np.arange(8) < 4})[0]["observation"]
    assert np.array_equal(before[4:], after[4:])
    assert not np.array_equal(before[:4], after[:4])
    with pytest.raises(InvalidSetup, match="8 booleans"):
        env.reset(options={"reset_mask": [0, 1]})
