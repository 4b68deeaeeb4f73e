"""Tune the weights of Jack's `normal` bot by self-play, and print them for `bots/normal.py`.

One seat tries a changed weight against the present weights, over a spread of rule options. Every
trial meets the same cards. A change is kept if it gains: chips for card play, matches for bets.

    python benchmarks/tune_jack.py [--rounds 20000] [--passes 4]
"""

import argparse

from asobiba.core.jit import rule, uncached
from asobiba.core.moves import CHANCE
from asobiba.core.rng import Rng, reseed
from asobiba.core.structs import clear
from asobiba.games.jack.bots.normal import TUNED, normal_move
from asobiba.games.jack.options import JackOptions, rules_for
from asobiba.games.jack.rules.log import Log
from asobiba.games.jack.rules.referee import apply, draw_chance, has_won, next_mover, start
from asobiba.games.jack.rules.state import Phase, State

TABLES = [
    (2, {}),
    (3, {}),
    (4, {}),
    (4, {}),
    (6, {}),
    (2, {"boss_chooses": False}),
    (4, {"boss_chooses": False, "kings": True}),
    (3, {"boss_min": 13}),
    (4, {"boss_min": 18}),
    (5, {"kings": True, "start_five": True, "start_nine": True}),
]
RACES = [(2, {"mode": "wins"}), (4, {"mode": "wins"})]


@rule
def _result(state, rules, seat):
    """After a single round, the gain on the others in bets or wins; after a match, the win."""
    others = winners = 0
    for each in range(rules.seats):
        others += state.scores[each] * (each != seat)
        winners += has_won(state, rules, each)
    if rules.rounds > 1:
        return has_won(state, rules, seat) / winners
    return (state.scores[seat] - others / (rules.seats - 1)) / 2


@uncached
def _trial(rules, trying, present, matches, seed, state, rng):
    result = 0.0
    for match in range(matches):
        reseed(rng, seed, match)
        clear(state)
        start(state, rules, Log())
        seat = match % rules.seats
        while state.phase != Phase.OVER:
            mover = next_mover(state, rules)
            if mover == CHANCE:
                move = draw_chance(state, rules, rng)
            else:
                move = normal_move(state, rules, mover, trying if mover == seat else present)
            apply(state, rules, Log(), move)
        result += _result(state, rules, seat)
    return result / matches


def climb(weights, steps, tables, rounds, seed):
    """One pass over the weights, moving each by its step for as long as that gains."""
    present = weights

    def score(trying):
        return sum(
            _trial(rules, trying, present, rounds // rules.rounds, seed + index, State(), Rng())
            for index, rules in enumerate(tables)
        )

    best = score(weights)
    for name, size in steps.items():
        for step in (size, -size):
            before = weights
            while True:
                trying = weights._replace(**{name: round(getattr(weights, name) + step, 3)})
                if (result := score(trying)) <= best:
                    break
                weights, best = trying, result
            if weights != before:
                break
    return weights


def step_for(name):
    if name in ("boss_hard", "boss_soft"):
        return 0.1
    return 0.4 if name.startswith(("per_", "bet")) else 1.0


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=20_000, help="for each table and trial")
    parser.add_argument("--passes", type=int, default=4)
    arguments = parser.parse_args()

    def tables(setups):
        return [rules_for(seats, JackOptions.parse(rules, seats)) for seats, rules in setups]

    single_rounds = tables(TABLES + RACES)
    for rules in single_rounds:
        rules.rounds, rules.max_bet = 1, 2
    weights = TUNED
    for number in range(arguments.passes):
        steps = {name: step_for(name) / (1 + number % 2) for name in weights._fields}
        bets = {name: steps.pop(name) for name in weights._fields if name.startswith("bet")}
        weights = climb(weights, steps, single_rounds, arguments.rounds, 100 * number)
        weights = climb(weights, bets, tables(TABLES), 2 * arguments.rounds, 100 * number)
        print(weights, flush=True)


if __name__ == "__main__":
    main()
