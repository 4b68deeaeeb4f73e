"""Train the weights: `python -m asobiba.games.bbqp.bots.training`.

Each generation plays games with the weights so far, and fits them to its last few generations.
What plays, and what is saved, is an average of the fits.
"""

import argparse
import random
from collections import deque
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from asobiba.core.rng import Rng
from asobiba.core.structs import array_of
from asobiba.games.bbqp.bots.policy import Style, study
from asobiba.games.bbqp.bots.rollouts import Scratch
from asobiba.games.bbqp.bots.training import fitting
from asobiba.games.bbqp.bots.training.selfplay import (
    GAMES_A_SETUP,
    Gathered,
    Progress,
    play,
)
from asobiba.games.bbqp.bots.training.setups import FEATURE_OF, random_setup, setup_with
from asobiba.games.bbqp.bots.weights import FILE, Weights, load, row_names, rows_of, save
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.referee import start
from asobiba.games.bbqp.rules.setup import rules_for
from asobiba.games.bbqp.rules.state import Due, State

GRADIENTS = {
    "picking": fitting.choice_gradient,
    "placing": fitting.choice_gradient,
    "using": fitting.taking_gradient,
    "taking": fitting.taking_gradient,
    "forecasting": fitting.forecasting_gradient,
}
_NOISES = (0.0, 0.3, 0.5, 0.7, 1.5)
"""So that it meets other players' positions."""
_USUAL_VARIANCE = 5.0
"""Of the scores within a game."""
_PASSES = 6
"""How many times, in all, a lesson is learned from."""
_GENERATIONS_AVERAGED = 4
"""One fit's weights are noisy. Their running average plays much better than any of them."""
_SETTING = [
    name.rpartition("setting.")[2] for name in row_names() if name.startswith("taking.setting.")
]
"""Every network's first rows."""

Generation = dict[str, fitting.Lessons]


def gather(weights: Weights, seed: int, options_only: list[str]) -> Generation:
    """The lessons of one random set-up, which has one of `options_only` if any are named."""
    luck = random.Random(seed)
    if options_only:
        seats, options, cards = setup_with(luck, luck.choice(options_only))
    else:
        seats, options, cards = random_setup(luck, luck.choice((0, 0, 0, 0.07, 0.15, 0.25)))
    rules, state = rules_for(seats, options, cards), State()
    start(state, rules, Log())
    knowledge = study(state, rules, cards, weights)
    gathered, progress, scratch, rng = Gathered(), Progress(), Scratch(), Rng(state=seed)
    for game in range(GAMES_A_SETUP):
        style = Style(noise=_NOISES[game % len(_NOISES)])
        play(state, rules, knowledge, style, rng, progress, scratch, gathered)
    decisions = array_of(gathered.decisions)[: progress.decisions]
    openings = array_of(gathered.openings)[: progress.openings]
    generation = {
        "picking": fitting.choice_lessons(
            decisions, [Due.WORKER, Due.GUTS], ["setting", "turn"], len(weights.picking.outputs)
        ),
        "placing": fitting.choice_lessons(
            decisions,
            [Due.AREA],
            ["setting", "situation", "turn", "roll"],
            len(weights.placing.outputs),
        ),
        "using": fitting.using_lessons(decisions),
        "taking": fitting.taking_lessons(decisions),
        "forecasting": fitting.forecasting_lessons(openings),
    }
    variance = openings["results"][:, :seats].var(1).mean() if len(openings) else _USUAL_VARIANCE
    for lessons in generation.values():  # or the wildest set-ups would drown out all the others
        lessons.present[:] *= 2 * _USUAL_VARIANCE / (_USUAL_VARIANCE + variance)
    return generation


def joined(parts: Iterable[fitting.Lessons]) -> fitting.Lessons:
    return fitting.Lessons(*map(np.concatenate, zip(*parts, strict=True)))


def drawn(
    memory: Sequence[fitting.Lessons], count: int, rng: np.random.Generator
) -> fitting.Lessons:
    """About so many lessons, in equal shares from each generation's."""
    parts = []
    for lessons in memory:
        rows = np.resize(rng.permutation(len(lessons.shared)), count // len(memory))
        parts.append(fitting.Lessons(*(column[rows] for column in lessons)))
    return joined(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--games", type=int, default=10_000, help="in each generation")
    parser.add_argument("--memory", type=int, default=12, help="the generations that a fit uses")
    parser.add_argument("--rate", type=float, default=0.002, help="the first learning rate")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--resume", type=Path, help="weights to start from, and not from nothing")
    parser.add_argument("--out", type=Path, default=FILE)
    parser.add_argument(
        "--only", nargs="+", choices=FEATURE_OF, default=[], help="learn these options afresh"
    )
    args = parser.parse_args()

    weights, luck = load(args.resume) if args.resume else Weights(), random.Random(args.seed)
    only = [_SETTING.index(FEATURE_OF[option]) for option in args.only]
    for name in GRADIENTS:
        rows_of(getattr(weights, name))[only] = 0
    average, memory = weights.copy(), deque[Generation]()

    def improve(name: str, rate: float, seed: int) -> None:
        its_own = [generation[name] for generation in memory]
        if not len(its_own[-1].shared):
            return
        network, rng = rows_of(getattr(weights, name)), np.random.default_rng(seed)
        lessons = drawn(its_own, _PASSES * len(its_own[-1].shared), rng)
        fitting.fit(network, lessons, GRADIENTS[name], rate, rng, only)

    with ThreadPoolExecutor(args.jobs) as pool:
        for generation in range(args.generations):
            seeds = [luck.getrandbits(63) for _ in range(args.games // GAMES_A_SETUP)]
            parts = list(pool.map(lambda seed: gather(average, seed, args.only), seeds))
            memory.append({name: joined(part[name] for part in parts) for name in GRADIENTS})
            if len(memory) > min(1 + generation // (1 if args.resume else 2), args.memory):
                memory.popleft()
            rate = args.rate * (1 - 0.8 * generation / args.generations)
            list(pool.map(improve, GRADIENTS, [rate] * len(GRADIENTS), seeds))
            share = 1 / min(1 + generation / 3, _GENERATIONS_AVERAGED)
            rows_of(average)[:] += share * (rows_of(weights) - rows_of(average))
            save(average, args.out)
            print(f"generation {generation + 1} of {args.generations}", flush=True)


if __name__ == "__main__":
    main()
