"""One BBQP bot against a table of another, seats rotated, with its speed in thread CPU time.

    python benchmarks/bbqp_strength.py hard:300 normal --games 400
    python benchmarks/bbqp_strength.py normal normal --weights new.npz --varied
    python benchmarks/bbqp_strength.py normal normal --untold

With `--untold`, each option in turn is changed, and the one bot plays as if it were not.
"""

import argparse
import math
import random
import statistics
import time
from pathlib import Path
from typing import NamedTuple

from asobiba import load_cards
from asobiba.core.jit import uncached
from asobiba.core.levels import Level, Strength, parse_level
from asobiba.core.moves import CHANCE, NOBODY, Moves, any_of
from asobiba.core.rng import Rng
from asobiba.games.bbqp.bots.notes import Notes
from asobiba.games.bbqp.bots.policy import Knowledge, best_move, study, style_of
from asobiba.games.bbqp.bots.search import Searcher
from asobiba.games.bbqp.bots.training.setups import random_setup
from asobiba.games.bbqp.bots.weights import load, shipped
from asobiba.games.bbqp.game import Bbqp
from asobiba.games.bbqp.rules.facts import Rules
from asobiba.games.bbqp.rules.judging import winner
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.referee import apply, draw_chance, list_moves, next_mover

UNTOLD = [
    *({"hot_bonus": n} for n in (1, 4)),
    *({"combo_appeal": n} for n in (1, 3)),
    *({"first_pick_good": n} for n in (1, 3)),
    *({"clash_penalty": n} for n in (0, 2, 5)),
    *({"untended_penalty": n} for n in (0, 1, 5)),
    *({"bad_up_to": n} for n in (1, 5)),
    *({"good_from": n} for n in (4, 9)),
    *({"slots": n} for n in ([2, 3, 4, 3], [1, 2, 2, 2])),
    *({"quality_everywhere": True}, {"growth": "success"}, {"priority": "total"}),
    *({"roll": "after"}, {"clash": "card"}, {"combo": "per_main"}, {"start_player": "rotate"}),
]
"""The rest, such as the number of workers, are plain from the position itself."""

_RANDOM, _HARD = int(Strength.RANDOM), int(Strength.HARD)


class Contestant(NamedTuple):
    level: Level
    rules: Rules
    """Those that it believes to be in play."""
    knowledge: Knowledge


@uncached
def _advance(state, rules, seat, one, others, rng, legal):
    """Play on until a `hard` seat is due, or nobody, and say which."""
    while True:
        mover = next_mover(state, rules)
        strength, believed, knowledge, style, notes = one if mover == seat else others
        if mover == CHANCE:
            move = draw_chance(state, rules, rng)
        elif mover == NOBODY or strength == _HARD:
            return mover
        else:
            list_moves(state, rules, mover, legal)
            if strength == _RANDOM or legal.count == 1:
                move = any_of(legal, rng)
            else:
                move = best_move(state, believed, mover, legal, knowledge, style, rng, notes)
        apply(state, rules, Log(), move)


def play(game, seat, one, others, seed):
    """The end of a game, and how many moves `hard` made in it."""
    state, rng, legal, searches = game.state.copy(), Rng(state=seed), Moves(), 0
    quick = [
        (+each.level.strength, each.rules, each.knowledge, style_of(each.level.strength), Notes())
        for each in (one, others)
    ]
    while (mover := _advance(state, game.rules, seat, *quick, rng, legal)) != NOBODY:
        level, rules, knowledge = one if mover == seat else others
        move = Searcher(rules, knowledge, level.budget).choose(state, mover, rng)
        apply(state, game.rules, Log(), move)
        searches += 1
    return state, searches


def _interval(values, style):
    error = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.fmean(values):{style}} ± {error:{style}}"


def measure(args, rules):
    luck, weights = random.Random(args.seed), load(args.weights) if args.weights else shipped()
    wins, margins, even, seconds, searches = [], [], 0.0, 0.0, 0
    for number in range(-1, args.games):  # the first only compiles
        if number == -1 or (args.varied and number % 48 == 0):
            seats, cards = 4, args.cards
            if args.varied:
                seats, options, cards = random_setup(luck, change=0.15)
                rules = options.model_dump(mode="json")
            game = Bbqp(seats, rules, cards)
            told = Bbqp(seats, None, cards) if args.untold else game
            one = Contestant(
                args.one, told.rules, study(told.state, told.rules, told.cards, weights)
            )
            others = Contestant(args.others, game.rules, game.knowledge)
        seat, began = number % seats, time.thread_time()
        state, moves = play(game, seat, one, others, luck.getrandbits(63))
        if number >= 0:
            seconds, searches = seconds + time.thread_time() - began, searches + moves
            scores = [each.score.total for each in state.holdings[:seats]]
            wins.append(winner(state, game.rules) == seat)
            margins.append(scores.pop(seat) - statistics.fmean(scores))
            even += 1 / seats
    speed = (
        f"{1000 * seconds / searches:.1f} ms a move of hard"
        if searches
        else f"{args.games / seconds:.0f} games a second"
    )
    return (
        f"wins {_interval(wins, '.1%')} (even is {even / args.games:.1%}), "
        f"{_interval(margins, '.2f')} points over the average rival, {speed}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("one", type=parse_level)
    parser.add_argument("others", type=parse_level)
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cards", type=load_cards)
    parser.add_argument("--weights", type=Path, help="for the one bot")
    parser.add_argument("--varied", action="store_true", help="random options and card sets")
    parser.add_argument("--untold", action="store_true")
    args = parser.parse_args()
    for rules in UNTOLD if args.untold else [{}]:
        print(
            *(f"{key}={value}:" for key, value in rules.items()), measure(args, rules), flush=True
        )


if __name__ == "__main__":
    main()
