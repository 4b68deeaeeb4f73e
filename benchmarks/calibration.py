"""The coach's chances against what then happens, in each tenth.

    python -m benchmarks.calibration [--write]

Positions come from games between `normal` and `easy` bots. In each, the coach gives its chance for
the move that was made, and `normal` bots then play the game to its end several times. BBQP's
calibration is fitted on some games and checked on others. `--write` saves it for the coach, which
is due whenever the weights or the built-in sets change. Jack's chances need no fitting.
"""

import argparse
import json
import random
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from asobiba.core.levels import parse_level
from asobiba.core.moves import CHANCE, verb_of
from asobiba.core.rng import Rng
from asobiba.games.bbqp.bots import coach
from asobiba.games.bbqp.bots.reasons import Decision, Sequel
from asobiba.games.bbqp.bots.search import Searcher
from asobiba.games.bbqp.cards.built_in import BUILT_IN_SETS
from asobiba.games.bbqp.game import Bbqp
from asobiba.games.bbqp.rules.state import Verb
from asobiba.games.jack.bots.forecast import _finish_round
from asobiba.games.jack.game import Jack
from asobiba.games.jack.rules.cards import DECK, NO_CARD, holds
from asobiba.games.jack.rules.state import Phase

ROLLOUTS = 120
ENDINGS = 16
JACK_SHARE, BBQP_SHARE = 0.1, 0.12
"""Of a game's decisions, those that are looked at."""
GLANCE, UNCOMMON, COMMON_KEPT = 10, (0.45, 0.98), 0.12
"""A few rollouts find BBQP's positions with uncommon chances. Of the rest, only some are kept."""
ROUNDS_TO_COME = 4
TARGET = 0.05


class Sample(NamedTuple):
    game: int
    seats: int
    rounds_to_come: int
    said: float
    won: float


def decisions(game: Bbqp | Jack, rng: random.Random, share: float) -> Iterator[tuple[int, int]]:
    """Play the game through, and stop at a `share` of its decisions with the seat and its move."""
    levels = [parse_level(rng.choice(["normal", "normal", "easy"])) for _ in range(CHANCE)]
    while movers := game.movers():
        mover = rng.choice(movers)
        legal = game.legal(mover)
        if mover == CHANCE or len(legal) == 1:
            move = rng.choice(legal)
        else:
            move = game.bot_move(levels[mover], mover, rng.getrandbits(63))
            if rng.random() < share:
                yield mover, move
        game.apply(move)


def bbqp_samples(name: str, seeds: range) -> Iterator[Sample]:
    """With the chances as the rollouts give them, before any calibration."""
    for seed in seeds:
        seats, rng = 3 if seed % 3 == 0 else 4, random.Random(seed)
        game = Bbqp(seats, dict(BUILT_IN_SETS[name].rules), BUILT_IN_SETS[name].cards)
        state, rules, knowledge = game.state, game.rules, game.knowledge
        searcher = Searcher(rules, knowledge)
        for seat, move in decisions(game, rng, BBQP_SHARE):
            if verb_of(move) == Verb.PLATE:  # the coach weighs whole plates
                continue
            searcher.first_impressions(state, seat)
            appraise = partial(coach.appraise, searcher, state, rules, seat, (move,))
            glance = appraise(rng.getrandbits(60), GLANCE).value
            if UNCOMMON[0] < glance < UNCOMMON[1] or rng.random() < COMMON_KEPT:
                said = appraise(rng.getrandbits(60), ROLLOUTS).value
                decision = Decision(state, rules, knowledge, game.ids, seat, rng.getrandbits(60))
                won = Sequel(decision, [move], ENDINGS).wins
                yield Sample(seed, seats, decision.rounds_to_come, said, won)


def jack_samples(seeds: range) -> Iterator[Sample]:
    for seed in seeds:
        seats, rng = 2 + seed % 5, random.Random(seed)
        game = Jack(seats, {"mode": "wins" if seed % 3 == 0 else "chips"})
        for seat, move in decisions(game, rng, JACK_SHARE):
            advice = game.advise(seat, rng.getrandbits(60), quick=True).in_chances()
            said = next(each.value for each in advice.appraisals if each.move == move)
            won = np.mean([jack_ending(game.copy(), seat, move, rng) for _ in range(ENDINGS)])
            yield Sample(seed, seats, 0, said, float(won))


def jack_ending(game: Jack, seat: int, move: int, rng: random.Random) -> float:
    """The seat's share of the win. The card that lies face down is dealt afresh."""
    state, luck = game.state, Rng(state=rng.getrandbits(63))
    if state.face_down != NO_CARD:
        state.face_down = rng.choice([card for card in range(DECK) if holds(state.unseen, card)])
    game.apply(move)
    while state.phase != Phase.OVER:
        _finish_round(state, game.rules, luck)
    return (seat in game.winners) / len(game.winners)


def fit(samples: list[Sample]) -> list[float]:
    """The slope and the shift of `coach.calibrated`: logistic regression, by Newton's method."""
    _game, seats, _rounds, said, won = np.array(samples).T
    even, said = -np.log(seats - 1), np.clip(said, 1e-6, 1 - 1e-6)
    inputs = np.stack([np.log(said / (1 - said)) - even, np.ones(len(said))], axis=1)
    pair = np.array([1.0, 0.0])
    for _ in range(20):
        chances = 1 / (1 + np.exp(-even - inputs @ pair))
        curvature = inputs.T @ (inputs * (chances * (1 - chances))[:, None])
        pair += np.linalg.solve(curvature, inputs.T @ (won - chances))
    return pair.round(3).tolist()


def tenths(samples: list[Sample]) -> list[tuple[float, float, float]]:
    """The mean chance given, the share won, and the 95% interval of their gap, game by game."""
    game, _seats, _rounds, said, won = np.array(samples).T
    found = []
    for tenth in range(10):
        inside = np.minimum(said * 10 // 1, 9) == tenth
        gaps = (won - said)[inside]
        by_game = np.bincount(game[inside].astype(int), gaps - gaps.mean())
        found.append(
            (said[inside].mean(), won[inside].mean(), 1.96 * np.linalg.norm(by_game) / len(gaps))
        )
    return found


def worst(samples: list[Sample]) -> float:
    return max(abs(said - won) for said, won, _error in tenths(samples))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=360, help="checked, for each column")
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    checked, fitted = range(arguments.games), range(arguments.games, arguments.games * 3 // 2)

    pool = [sample for name in BUILT_IN_SETS for sample in bbqp_samples(name, fitted)]
    calibration = [
        fit([sample for sample in pool if sample.rounds_to_come == rounds])
        for rounds in range(1, ROUNDS_TO_COME + 1)
    ]
    print(f"Slope and shift, for 1 to {ROUNDS_TO_COME} rounds to come: {calibration}\n")
    if arguments.write:
        coach.CALIBRATION.write_text(json.dumps(calibration) + "\n", encoding="utf-8")

    raw = {f"BBQP, `{name}`": list(bbqp_samples(name, checked)) for name in BUILT_IN_SETS}
    columns = {
        name: [
            each._replace(
                said=coach.calibrated(each.said, each.seats, each.rounds_to_come, calibration)
            )
            for each in samples
        ]
        for name, samples in raw.items()
    }
    columns["Jack"] = list(jack_samples(checked))
    rows = [["chance given", *columns], ["---"] * (1 + len(columns))]
    for tenth, cells in enumerate(zip(*map(tenths, columns.values()), strict=True)):
        texts = [
            f"{100 * said:.1f} → {100 * won:.1f} ±{100 * error:.1f}" for said, won, error in cells
        ]
        rows.append([f"{10 * tenth} to {10 * tenth + 10}%", *texts])
    gaps = map(worst, columns.values())
    rows.append(
        [
            "**widest gap**",
            *(f"**{100 * gap:.1f}**" + " (missed)" * int(gap > TARGET) for gap in gaps),
        ]
    )
    rows.append(
        ["the same, uncalibrated", *(f"{100 * worst(each):.1f}" for each in raw.values()), ""]
    )
    rows.append(["positions", *(f"{len(each):,}" for each in columns.values())])
    print(*(f"| {' | '.join(row)} |" for row in rows), sep="\n")


if __name__ == "__main__":
    main()
