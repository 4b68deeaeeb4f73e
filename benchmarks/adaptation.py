"""What practice does for BBQP's `normal`: two that have adapted play two that have not.

    python benchmarks/adaptation.py
    python benchmarks/adaptation.py --cards my.csv --rules '{"hot_bonus": 1}'
    python benchmarks/adaptation.py --varied 6

`--varied` takes that many of the trainer's random set-ups, which have skills and odd options.
"""

import argparse
import json
import random
import statistics
import time

import numpy as np

from asobiba import Match, load_cards
from asobiba.games.bbqp.bots.training.setups import random_setup
from asobiba.lab.bbqp.adapting import FULL_PRACTICE, adapt
from asobiba.lab.bbqp.bench import BbqpBench
from asobiba.lab.plan import Plan, Setup
from asobiba.lab.running import Control


def duel(setup: Setup, practice: int, games: int) -> str:
    """Every game is played twice, on a seed that practice did not use, with the sides swapped."""
    bench = BbqpBench(Plan(setup, seed=991), measuring=False, stop=lambda: False)
    bench.play(range(1))
    started = time.process_time()
    leanings = np.array(adapt(setup, practice, Control()).leanings)
    seconds = time.process_time() - started
    wins, leads = [], []
    for game in range(games // 2):
        won = lead = 0.0
        for adapted in np.array([[1, 0, 1, 0], [0, 1, 0, 1]]):
            bench.lean(slice(4), np.outer(adapted, leanings))
            bench.play(range(game, game + 1))
            won += adapted @ bench.batch.won[:4] / 4
            lead += (2 * adapted - 1) @ bench.batch.scores[:4] / 4
        wins.append(100 * won)
        leads.append(lead)
    return (
        f"an adapted seat wins {said(wins, 1)}% and leads by {said(leads, 2)} points; "
        f"practice took {seconds:.1f} s of CPU (0 if it was cached)"
    )


def said(values: list[float], digits: int) -> str:
    reach = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.fmean(values):.{digits}f} ± {reach:.{digits}f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=load_cards)
    parser.add_argument("--rules", type=json.loads, default={})
    parser.add_argument("--varied", type=int, default=0)
    parser.add_argument("--practice", type=int, default=FULL_PRACTICE)
    parser.add_argument("--games", type=int, default=4_000)
    args = parser.parse_args()
    if not args.varied:
        print(duel(Setup.of(Match("bbqp", 4, args.rules, args.cards)), args.practice, args.games))
    luck = random.Random(1)
    for number in range(args.varied):
        seats = 0
        while seats != 4:
            seats, options, cards = random_setup(luck, change=0.15)
        setup = Setup("bbqp", seats, options.model_dump(mode="json"), cards)
        print(f"set-up {number + 1}:", duel(setup, args.practice, args.games), flush=True)


if __name__ == "__main__":
    main()
