"""Random play-outs beside OpenSpiel's C++ ones, in one run, on one core.

    pip install -e '.[benchmark]'
    python -m benchmarks.playouts

A step is one move of the record, chance's too. Contestants take turns, and each figure is the
median of its turns.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from functools import cache

import pyspiel

from asobiba.core.jit import uncached
from asobiba.core.moves import CHANCE, NOBODY, Moves, any_of
from asobiba.core.rng import Rng
from asobiba.core.structs import copy_into
from asobiba.games import game_class
from asobiba.games.bbqp.cards.built_in import COOKOFF, STARTER, BuiltInSet
from benchmarks.targets import report

Contestant = Callable[[], float]
"""Plays a batch of games, and returns their steps."""

YARDSTICK = "OpenSpiel pig, 4 players"
TARGETS = {"Jack": 3, "starter": 3, "cookoff": 1.5}
"""In times the yardstick's speed."""


def ours(name: str, seats: int, games: int, cards: BuiltInSet | None = None) -> Contestant:
    game = game_class(name)(seats, *((cards.rules, cards.cards) if cards else (None, None)))
    play_out = loop_for(game.referee)
    rng, scratch, legal = Rng(state=1), game.state.copy(), Moves()
    return lambda: play_out(game.state, game.rules, games, rng, scratch, legal)


@cache
def loop_for(referee):
    apply, draw_chance, log_type = referee.apply, referee.draw_chance, referee.Log
    list_moves, next_mover = referee.list_moves, referee.next_mover

    @uncached
    def play_out(start, rules, games, rng, state, legal):
        steps, log = 0, log_type()
        for _ in range(games):
            copy_into(state, start)
            while True:
                mover = next_mover(state, rules)
                if mover == CHANCE:
                    move = draw_chance(state, rules, rng)
                elif mover == NOBODY:
                    break
                else:
                    list_moves(state, rules, mover, legal)
                    move = any_of(legal, rng)
                apply(state, rules, log, move)
                steps += 1
        return steps

    return play_out


def open_spiel(name: str, games: int) -> Contestant:
    """One simulation of MCTS is one call of its evaluator, so the whole loop stays in C++."""
    game = pyspiel.load_game(name)
    root = first_decision(game)
    length = statistics.fmean(steps_to_end(game) for _ in range(4000))
    evaluator = pyspiel.RandomRolloutEvaluator(games, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 100, False, 1, False)

    def play() -> float:
        bot.mcts_search(root)
        return games * length

    return play


def first_decision(game: pyspiel.Game) -> pyspiel.State:
    """Where the play-outs start: MCTS cannot start from a chance node."""
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[5])
    return state


def steps_to_end(game: pyspiel.Game) -> int:
    """OpenSpiel does not count its steps, so we sample the length of its random games."""
    state = first_decision(game)
    before = len(state.history())
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))  # their chances are all uniform
    return len(state.history()) - before


def steps_a_second(contestant: Contestant) -> float:
    started = time.thread_time()
    return contestant() / (time.thread_time() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--turns", type=int, default=9)
    turns = parser.parse_args().turns
    random.seed(1)
    contestants = {
        YARDSTICK: open_spiel("pig(players=4)", 4_000),
        "OpenSpiel blackjack": open_spiel("blackjack", 100_000),
        "Jack, 2 seats": ours("jack", 2, 200_000),
        "Jack, 4 seats": ours("jack", 4, 50_000),
        "starter, 3 seats": ours("bbqp", 3, 20_000, STARTER),
        "starter, 4 seats": ours("bbqp", 4, 20_000, STARTER),
        "cookoff, 3 seats": ours("bbqp", 3, 10_000, COOKOFF),
        "cookoff, 4 seats": ours("bbqp", 4, 10_000, COOKOFF),
    }
    for contestant in contestants.values():
        contestant()  # compiles
    runs = [
        {name: steps_a_second(each) for name, each in contestants.items()} for _ in range(turns)
    ]

    def rows():
        for name in contestants:
            speed = statistics.median(run[name] for run in runs)
            ratio = statistics.median(run[name] / run[YARDSTICK] for run in runs)
            target = TARGETS.get(name.partition(",")[0], 0)
            yield name, f"{speed / 1e6:.1f}", target or "", f"{ratio:.2f}", ratio >= target

    report(["game", "million steps a second", "target", "times pig"], rows())


if __name__ == "__main__":
    main()
