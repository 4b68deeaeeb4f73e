"""Each bot level against the one below, and Jack's `hard` against the exact solution.

python -m benchmarks.strength [--games 10000] [--hard-games 400] [--rounds 1000000]
"""

import argparse
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from statistics import fmean, variance

from asobiba import Match
from asobiba.core.levels import LEVEL_NAMES
from asobiba.lab.estimates import around
from asobiba.lab.games import games_of
from asobiba.lab.plan import Plan, Setup
from asobiba.lab.playtest import playtest
from benchmarks.targets import report

BBQP_TARGETS = {"easy": 0.6, "normal": 0.4, "hard": 0.35}
ROUNDS_A_MATCH = 100


def shown(estimate, form):
    return f"{estimate.value:{form}} ({estimate.low:{form}} to {estimate.high:{form}})"


def one_among_three(game, rules, bot, below, games, seed):
    plan = Plan(Setup.of(Match(game, 4, rules)), (bot, below, below, below), games, seed)
    return playtest(plan).bots[bot]


def bbqp(sizes):
    for below, level in pairwise(LEVEL_NAMES):
        bot, games = (sizes.hard, sizes.hard_games) if level == "hard" else (level, sizes.games)
        wins = one_among_three("bbqp", {}, bot, below, games, sizes.seed).win_rate
        target = BBQP_TARGETS[level]
        name = f"BBQP: wins of {bot} among three {below}"
        yield name, games, shown(wins, ".1%"), f"{target:.0%}", wins.value >= target


def jack(sizes):
    rules = {"max_bet": 2, "chips": 0}
    for below, bot in pairwise(LEVEL_NAMES):
        chips = one_among_three("jack", rules, bot, below, sizes.jack_games, sizes.seed).mean_score
        name = f"Jack, max_bet = 2: chips a match of {bot} among three {below}"
        yield name, sizes.jack_games, shown(chips, "+.2f"), "all above 0", chips.low > 0


def paired(sizes):
    """`hard`'s edge at Jack is small beside the luck of the cards, so this takes the luck out.

    Each match is played again with `normal` in `hard`'s seat and the same cards. Over the seats,
    `normal` gains exactly 0 against itself, so the mean difference is `hard`'s own mean.
    """
    setup = Setup.of(Match("jack", 4, {"max_bet": 2, "chips": 0}))
    tables = [
        games_of(Plan(setup, (bot, "normal", "normal", "normal"), sizes.jack_games, sizes.seed))
        for bot in ("hard", "normal")
    ]

    def difference(game):
        sums = (table.play(range(game, game + 1), lambda: False).sums for table in tables)
        hard, normal = (each.outcomes.seats[-game % 4].score.top for each in sums)
        return hard - normal

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = list(pool.map(difference, range(sizes.jack_games)))
    chips = around(fmean(found), variance(found) / len(found), len(found))
    name = "Jack, max_bet = 2: chips a match of hard among three normal, on paired cards"
    yield name, sizes.jack_games, shown(chips, "+.2f"), "all above 0", chips.low > 0


def solved(sizes):
    command = [
        sys.executable,
        "-c",
        "from asobiba.cli import main; main()",
        "solve",
        "jack",
        "--json",
    ]
    exact = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)[
        "employee_value"
    ]
    setup = Setup.of(Match("jack", 2, {"max_bet": 2, "rounds": ROUNDS_A_MATCH}))
    result = playtest(Plan(setup, ("hard",), max(sizes.rounds // ROUNDS_A_MATCH, 2), sizes.seed))
    gain = result.headlines["employee_gain"].estimate
    name = f"Jack, two hard seats: employee's gain a chip over {result.counts['rounds']:,} rounds"
    yield (
        name,
        result.games,
        shown(gain, "+.4f"),
        f"holds {exact:+.6f}",
        gain.low <= exact <= gain.high,
    )


def main():
    parts = {part.__name__: part for part in (bbqp, jack, paired, solved)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=10_000, help="BBQP, easy and normal")
    parser.add_argument("--hard-games", type=int, default=400, help="BBQP, hard")
    parser.add_argument("--hard", default="hard", help="BBQP's hard bot, such as hard:500")
    parser.add_argument("--jack-games", type=int, default=50_000, help="Jack, each level")
    parser.add_argument("--rounds", type=int, default=1_000_000, help="Jack, against the solver")
    parser.add_argument("--only", choices=parts, action="append", help="it may be repeated")
    parser.add_argument("--seed", type=int, default=1)
    sizes = parser.parse_args()
    found = (row for part in sizes.only or parts for row in parts[part](sizes))
    rows = ((name, f"{games:,}", *rest) for name, games, *rest in found)
    report(["figure", "games", "measured (95% interval)", "target"], rows)


if __name__ == "__main__":
    main()
