"""Our searches beside OpenSpiel's C++ MCTS, in one run, on one core.

    pip install -e '.[benchmark]'
    python -m benchmarks.searches

An iteration is one simulation of MCTS, or one unit of `hard`'s budget. Theirs is a random play-out
and ours an informed one, so this shows what a budget costs, not who plays better.
"""

import random
import time

import pyspiel

from asobiba import Match, bot
from benchmarks.playouts import first_decision


def ours(game: str, rules: dict, level: str, games: int) -> float:
    """Seconds a decision, for one seat among three `normal`. Forced moves are not counted."""
    seconds = decisions = 0
    for seed in range(games + 1):
        match, rng = Match(game, 4, rules), random.Random(seed)
        searcher, others = bot(level, seed), bot("normal", seed)
        match.play_chance(rng)
        while due := match.to_move:
            searching = due[0] == seed % 4 and len(match.legal_moves(due[0])) > 1
            started = time.thread_time()
            move = (searcher if searching else others).choose(match, due[0])
            if searching and seed:  # the first game loads the code
                seconds += time.thread_time() - started
                decisions += 1
            match.play(move)
            match.play_chance(rng)
    return seconds / decisions


def open_spiel(name: str, simulations: int, searches: int) -> float:
    game = pyspiel.load_game(name)
    evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    searcher = pyspiel.MCTSBot(game, evaluator, 2.0, simulations, 1000, False, 1, False)
    started = time.thread_time()
    for _ in range(searches):
        searcher.mcts_search(first_decision(game))
    return (time.thread_time() - started) / searches


def main() -> None:
    rows = [
        ("OpenSpiel MCTS, pig with 4 players", 3000, open_spiel("pig(players=4)", 3000, 5)),
        ("OpenSpiel MCTS, blackjack", 1000, open_spiel("blackjack", 1000, 100)),
        ("hard, BBQP with 4 seats", 3000, ours("bbqp", {}, "hard:3000", 2)),
        ("hard, Jack with 4 seats", 1000, ours("jack", {}, "hard:1000", 20)),
    ]
    for name, budget, seconds in rows:
        print(f"{name:36} {budget} iterations  {1000 * seconds:6.1f} ms a decision")


if __name__ == "__main__":
    main()
