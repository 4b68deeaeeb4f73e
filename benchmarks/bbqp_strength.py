"""One BBQP bot against a table of another, seats rotated, with its speed in thread CPU time.

python benchmarks/bbqp_strength.py hard:300 normal --games 400
"""

import argparse
import math
import random
import statistics
import time

import numba

from asobiba.core.levels import Level, Strength, parse_level
from asobiba.core.moves import CHANCE, NOBODY, Moves
from asobiba.core.rng import Rng
from asobiba.games.bbqp.bots.policy import choose
from asobiba.games.bbqp.bots.search import Searcher
from asobiba.games.bbqp.bots.training.setups import random_rules
from asobiba.games.bbqp.game import Bbqp
from asobiba.games.bbqp.rules.facts import Rules
from asobiba.games.bbqp.rules.judging import winner
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.referee import apply, draw_chance, next_mover, start
from asobiba.games.bbqp.rules.state import State

_HARD = int(Strength.HARD)


@numba.njit
def _advance(state, rules, seat, strength, others, rng, legal):
    """Play on until a `hard` seat is due, or nobody, and say which."""
    while True:
        mover = next_mover(state, rules)
        level = strength if mover == seat else others
        if mover == CHANCE:
            move = draw_chance(state, rules, rng)
        elif mover == NOBODY or level == _HARD:
            return mover
        else:
            move = choose(state, rules, mover, level, rng, legal)
        apply(state, rules, Log(), move)


def play(rules: Rules, seat: int, one: Level, others: Level, seed: int) -> tuple[State, int]:
    """The end of a game, and how many moves `hard` made in it."""
    state, rng, legal, searches = State(), Rng(state=seed), Moves(), 0
    start(state, rules, Log())
    while (
        mover := _advance(state, rules, seat, +one.strength, +others.strength, rng, legal)
    ) != NOBODY:
        player = Searcher(rules, (one if mover == seat else others).budget)
        apply(state, rules, Log(), player.choose(state, mover, rng))
        searches += 1
    return state, searches


def _interval(values: list[float], style: str) -> str:
    error = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.fmean(values):{style}} ± {error:{style}}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("one", type=parse_level)
    parser.add_argument("others", type=parse_level)
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--varied", action="store_true", help="random options and card sets")
    args = parser.parse_args()

    luck, rules = random.Random(args.seed), Bbqp(4).rules
    play(rules, 0, Level(args.one.strength, 8), Level(args.others.strength, 8), 0)  # compiles
    wins, margins, even, seconds, searches = [], [], 0.0, 0.0, 0
    for game in range(args.games):
        if args.varied and game % 12 == 0:
            rules = random_rules(luck, change=0.15)
        seat = game % rules.seats
        began = time.thread_time()
        state, moves = play(rules, seat, args.one, args.others, luck.getrandbits(63))
        seconds += time.thread_time() - began
        searches += moves
        scores = [each.score.total for each in state.holdings[: rules.seats]]
        wins.append(winner(state, rules) == seat)
        margins.append(scores.pop(seat) - statistics.fmean(scores))
        even += 1 / rules.seats
    print(f"wins {_interval(wins, '.1%')} of {args.games} games (even is {even / args.games:.1%})")
    print(f"points over the average rival {_interval(margins, '.2f')}")
    if searches:
        print(f"{1000 * seconds / searches:.1f} ms for each move of hard")
    else:
        print(f"{args.games / seconds:.0f} games a second")


if __name__ == "__main__":
    main()
