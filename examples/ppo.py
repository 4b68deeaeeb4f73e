"""Train an agent with sb3-contrib's MaskablePPO, and then play it as a bot.

pip install ".[rl]" sb3-contrib
python examples/ppo.py bbqp
asobiba simulate bbqp --games 400 --bots examples/ppo.py:Agent,easy,easy,easy
asobiba serve --open --bot examples/ppo.py:Agent

The agent is saved in the current folder. It knows only the standard game for four seats.
"""

import sys
from pathlib import Path

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv, VecMonitor, VecNormalize

import asobiba

STEPS = {"jack": 600_000, "bbqp": 245_000}

torch.set_num_threads(1)  # the network is too small to gain from more


class Games(VecEnv):
    """Stable-Baselines3 has a vector API of its own. This fits Gymnasium's to it."""

    def __init__(self, game):
        self.env = env = asobiba.gymnasium.vector_env(game, bots="easy", reward="score")
        numbers = env.single_observation_space["observation"]
        super().__init__(env.num_envs, numbers, env.single_action_space)

    def reset(self):
        return self.env.reset(seed=0)[0]["observation"]

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        seen, rewards, over, _truncated, _infos = self.env.step(self.actions)
        return seen["observation"], rewards, over, [{}] * self.num_envs

    def env_method(self, name, *args, **kwargs):
        return getattr(self.env, name)()

    def get_attr(self, name, indices=None):
        return [getattr(self.env, name)] * self.num_envs

    def env_is_wrapped(self, wrapper, indices=None):
        return [False] * self.num_envs

    def set_attr(self, name, value, indices=None):
        setattr(self.env, name, value)

    def close(self):
        self.env.close()


def train(game):
    games = VecNormalize(VecMonitor(Games(game)), norm_obs=False, gamma=1)  # it scales the rewards
    settings = {"n_steps": 32, "batch_size": 512, "n_epochs": 2, "learning_rate": 2e-3}
    model = MaskablePPO("MlpPolicy", games, gamma=1, gae_lambda=0.9, seed=0, verbose=1, **settings)
    model.learn(STEPS[game], log_interval=20).save(f"{game}-ppo.zip")


def report(game, count=1024):
    """Play `count` games against each level, with the seats taken in turn."""
    model = MaskablePPO.load(f"{game}-ppo.zip")
    for level in ("random", "easy", "normal"):
        env = asobiba.gymnasium.vector_env(game, num_envs=count, bots=level)
        (seen, _infos), wins = env.reset(seed=1), np.full(count, np.nan)
        while np.isnan(wins).any():
            masks = env.action_masks()
            actions, _ = model.predict(seen["observation"], action_masks=masks, deterministic=True)
            seen, rewards, over, _truncated, _infos = env.step(actions)
            wins = np.where(over & np.isnan(wins), rewards, wins)  # each row's first game
        margin = 1.96 * wins.std() / count**0.5
        print(f"Against three {level} bots: {wins.mean():.1%} ± {margin:.1%}. Even is 25%.")


class Agent:
    def __init__(self):
        """Loading can take longer than a move may, so it is done here."""
        self.trained = {
            game: (MaskablePPO.load(f"{game}-ppo.zip"), asobiba.pettingzoo.env(game))
            for game in STEPS
            if Path(f"{game}-ppo.zip").exists()
        }

    def choose(self, match, seat):
        if match.game not in self.trained:
            raise FileNotFoundError(f"Train it first: python examples/ppo.py {match.game}")
        model, env = self.trained[match.game]
        legal = match.legal_moves(seat)
        mask = np.array([f"{seat} {action}" in legal for action in env.actions])
        numbers = env.encode(match.view(seat))
        action, _state = model.predict(numbers, action_masks=mask, deterministic=True)
        return f"{seat} {env.actions[action]}"


if __name__ == "__main__":
    if sys.argv[1:] not in (["jack"], ["bbqp"]):
        sys.exit("Usage: python examples/ppo.py jack|bbqp")
    train(sys.argv[1])
    report(sys.argv[1])
