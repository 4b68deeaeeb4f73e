"""Agent steps in a second of CPU time: PettingZoo's, the batched one's, and Gymnasium's blackjack.

One agent plays at random, at a table of four. Choosing its action is not timed.
"""

import argparse
import time

import gymnasium
import numpy as np

import asobiba

rng = np.random.default_rng(1)


def any_legal(mask):
    return (rng.random(mask.shape) + mask).argmax(axis=-1)


def single(game, bots):
    env = asobiba.pettingzoo.env(game, bots=dict.fromkeys((0, 2, 3), bots))
    env.reset(seed=1)

    def step(action):
        env.step(action)
        if env.terminations["player_1"]:
            env.reset()
        return env.last()[0]["action_mask"], 1

    return step, env.last()[0]["action_mask"]


def batched(game, bots):
    env = asobiba.gymnasium.vector_env(game, bots=bots)

    def step(actions):
        return env.step(actions)[0]["action_mask"], env.num_envs

    return step, env.reset(seed=1)[0]["action_mask"]


def blackjack():
    env, mask = gymnasium.make_vec("Blackjack-v1", num_envs=256), np.ones((256, 2))
    env.reset(seed=1)
    over = np.zeros(256, bool)

    def step(actions):
        nonlocal over
        moved = ~over  # a game that has ended spends this step on its reset
        over = env.step(actions)[2]
        return mask, moved.sum()

    return step, mask


def rate(step, mask, seconds):
    """`step` gives the next mask, and how many moves the agent made."""
    steps, spent = 0, 0.0
    while spent < seconds:
        actions, started = any_legal(mask), time.process_time()
        mask, made = step(actions)
        spent += time.process_time() - started
        steps += made
    return steps / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=1.5, help="for each figure")
    seconds = parser.parse_args().seconds
    print(f"{'':14}{'PettingZoo':>12}{'batched':>12}{'times':>8}")
    for game in ("jack", "bbqp"):
        for bots in ("random", "easy", "normal"):
            rate(*single(game, bots), 0.05)  # loads the compiled bots
            one, many = (rate(*make(game, bots), seconds) for make in (single, batched))
            print(f"{game:6}{bots:8}{one:12,.0f}{many:12,.0f}{many / one:8.0f}")
    print(f"{'Blackjack-v1':26}{rate(*blackjack(), seconds):12,.0f}")


if __name__ == "__main__":
    main()
