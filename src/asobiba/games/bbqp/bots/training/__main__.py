"""Train the weights: `python -m asobiba.games.bbqp.bots.training`.

Each generation plays games with the weights so far, and fits them to its last few generations.
"""

import argparse
import hashlib
import random
import re
from collections import deque
from pathlib import Path
from typing import Any

import numpy as np

from asobiba.core.rng import Rng
from asobiba.core.structs import dtype_of
from asobiba.games.bbqp import bots
from asobiba.games.bbqp.bots.network import WIDTH
from asobiba.games.bbqp.bots.rollouts import Scratch
from asobiba.games.bbqp.bots.training import fitting
from asobiba.games.bbqp.bots.training.selfplay import Decision, Opening, Progress, play
from asobiba.games.bbqp.bots.training.setups import random_rules
from asobiba.games.bbqp.bots.weights import Weights
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.referee import start
from asobiba.games.bbqp.rules.state import Due, State

SHIPPED = Path(bots.__file__).with_name("weights.npy")
GAMES_A_SETUP = 20
GRADIENTS = {
    "picking": fitting.choice_gradient,
    "placing": fitting.choice_gradient,
    "taking": fitting.taking_gradient,
    "forecasting": fitting.forecasting_gradient,
}


def rows_of(network: Any) -> np.ndarray:
    return np.frombuffer(network, np.float32).reshape(-1, WIDTH)


def gather(weights: Weights, games: int, luck: random.Random) -> dict[str, fitting.Lessons]:
    decisions = np.zeros(12 * games + 1000, dtype_of(Decision))
    openings = np.zeros(7 * (games + GAMES_A_SETUP), dtype_of(Opening))
    progress, scratch, rng = Progress(), Scratch(), Rng(state=luck.getrandbits(63))
    for _ in range(0, games, GAMES_A_SETUP):
        rules = random_rules(luck, change=luck.choice((0, 0, 0.05, 0.1, 0.25)))
        state = State()
        start(state, rules, Log())
        for game in range(GAMES_A_SETUP):
            noise = (0.0, 0.3, 0.5, 0.7, 1.5)[game % 5]  # so that it meets other players' positions
            play(state, rules, weights, noise, rng, progress, scratch, decisions, openings)
    decisions = decisions[: progress.decisions]
    return {
        "picking": fitting.choice_lessons(
            decisions, [Due.WORKER, Due.GUTS], ["setting", "turn"], len(weights.picking.outputs)
        ),
        "placing": fitting.choice_lessons(
            decisions,
            [Due.AREA, Due.KEEP],
            ["setting", "situation", "turn", "roll"],
            len(weights.placing.outputs),
        ),
        "taking": fitting.taking_lessons(decisions),
        "forecasting": fitting.forecasting_lessons(openings[: progress.openings]),
    }


def improve(
    weights: Weights,
    memory: deque[dict[str, fitting.Lessons]],
    rate: float,
    rng: np.random.Generator,
) -> None:
    for name, gradient in GRADIENTS.items():
        parts = zip(*(generation[name] for generation in memory), strict=True)
        lessons = fitting.Lessons(*map(np.concatenate, parts))
        steps = 200 + 8 * len(memory[-1][name].shared) // fitting.BATCH
        fitting.fit(rows_of(getattr(weights, name)), lessons, gradient, steps, rate, rng)


def save(weights: Weights, path: Path) -> None:
    np.save(path, rows_of(weights))
    if path == SHIPPED:
        source = path.with_suffix(".py")
        line = f'DIGEST = "{hashlib.sha256(path.read_bytes()).hexdigest()}"'
        text = re.sub(r'DIGEST = ".*"', line, source.read_text(encoding="utf-8"))
        source.write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=24)
    parser.add_argument("--games", type=int, default=10_000, help="in each generation")
    parser.add_argument("--memory", type=int, default=6, help="the generations that a fit uses")
    parser.add_argument("--rate", type=float, default=0.004, help="the first learning rate")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--resume", type=Path, help="weights to start from, and not from nothing")
    parser.add_argument("--out", type=Path, default=SHIPPED)
    args = parser.parse_args()

    weights = Weights.from_buffer_copy(np.load(args.resume)) if args.resume else Weights()
    luck, rng = random.Random(args.seed), np.random.default_rng(args.seed)
    memory: deque[dict[str, fitting.Lessons]] = deque()
    for generation in range(args.generations):
        memory.append(gather(weights, args.games, luck))
        if len(memory) > min(1 + generation // (1 if args.resume else 2), args.memory):
            memory.popleft()
        improve(weights, memory, args.rate * (1 - 0.75 * generation / args.generations), rng)
        save(weights, args.out)
        print(f"generation {generation + 1} of {args.generations}", flush=True)


if __name__ == "__main__":
    main()
