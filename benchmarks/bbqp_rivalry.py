"""One of our BBQP bots against three `normal` bots of another version of asobiba.

    python benchmarks/bbqp_rivalry.py OTHER/.venv/bin/python normal --games 2000

The other version runs this same file in its own environment, and follows the game move by move.
"""

import argparse
import json
import math
import random
import subprocess
import sys

import asobiba


def answer():
    """Each line brings the moves made since the last, and asks for a seat's move."""
    player = asobiba.bot("normal", seed=1)
    for line in sys.stdin:
        is_new, moves, seat = json.loads(line)
        if is_new:
            match = asobiba.Match("bbqp")
        for move in moves:
            match.play(move)
        print(player.choose(match, seat), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the interpreter that has the other version")
    parser.add_argument("level")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng, ours = random.Random(args.seed), asobiba.bot(args.level, seed=args.seed)
    wins = lead = 0
    command, pipe = [args.python, __file__, "answer"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as other:
        for game in range(args.games):
            match, told = asobiba.Match("bbqp"), 0
            match.play_chance(rng)
            while due := match.to_move:
                if due[0] == game % 4:
                    match.play(ours.choose(match, due[0]))
                else:
                    asked = [told == 0, match.moves[told:], due[0]]
                    print(json.dumps(asked), file=other.stdin, flush=True)
                    told = len(match.moves)
                    match.play(other.stdout.readline())
                match.play_chance(rng)
            wins += match.winners == [game % 4]
            lead += (4 * match.scores[game % 4] - sum(match.scores)) / 3
    rate = wins / args.games
    error = 1.96 * math.sqrt(rate * (1 - rate) / args.games)
    print(f"{args.level} wins {rate:.1%} ± {error:.1%} of {args.games} games; even is 25%")
    print(f"It ends {lead / args.games:+.2f} points from the average rival")


if __name__ == "__main__":
    answer() if sys.argv[1:] == ["answer"] else main()
