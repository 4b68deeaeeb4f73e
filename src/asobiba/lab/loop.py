"""What both games' compiled loops share: who sits where, each game's luck, and its outcome."""

from enum import IntEnum
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from asobiba.core.jit import rule
from asobiba.core.rng import Rng, reseed
from asobiba.core.structs import Array, Struct
from asobiba.lab.sums import Ratio, count, count_if

MAX_SEATS = 6
STREAMS = 16
WHOLE_WIN = 60
"""Up to six seats can split it evenly."""
BINS = 256

NO_MOVE = -1
DONE = -1
PAUSED = -2
"""A loop returns one of these two, or else the `hard` seat whose move it needs."""

Trails = NDArray[np.int64]
"""The moves of each `Oddity`'s game, a row each, and in the last row those of the game in play."""


class Oddity(IntEnum):
    BLOW_OUT = 0
    LOWEST_SCORE = 1
    HIGHEST_SCORE = 2


ODDITIES = len(Oddity)


class Oddest(Struct):
    oddness: int
    game: int
    moves: int


class Batch(Struct):
    """The games from number `game` up to `end`, and who plays the one under way."""

    seed: int
    game: int
    end: int
    measuring: bool
    """Whether to count more than the wins and scores."""
    seats: int
    lineup_count: int
    lineup: Annotated[Array[int], MAX_SEATS]
    """Bots, by their place in `Plan.names`."""
    bot_strengths: Annotated[Array[int], MAX_SEATS]
    close_margin: int
    bin_width: int
    under_way: bool
    moves: int
    round: int
    bots: Annotated[Array[int], MAX_SEATS]
    """By seat, as are the next three."""
    strengths: Annotated[Array[int], MAX_SEATS]
    scores: Annotated[Array[int], MAX_SEATS]
    """Less what each seat started with."""
    won: Annotated[Array[bool], MAX_SEATS]
    luck: Annotated[Array[Rng], STREAMS]
    oddest: Annotated[Array[Oddest], ODDITIES]


class WinSums(Struct):
    wins: Ratio
    score: Ratio


class Outcomes(Struct):
    games: int
    steps: int
    seats: Annotated[Array[WinSums], MAX_SEATS]
    bots: Annotated[Array[WinSums], MAX_SEATS]
    score: Ratio
    winning_score: Ratio
    margin: Ratio
    close: Ratio
    tied: Ratio
    tie_wins: Annotated[Array[Ratio], MAX_SEATS]
    score_bins: Annotated[Array[int], BINS]
    """Bin `BINS // 2` begins at 0."""
    margin_bins: Annotated[Array[int], BINS]


@rule
def begin_game(batch: Batch) -> None:
    batch.under_way = True
    batch.moves = batch.round = 0
    place = batch.game % batch.lineup_count
    for seat in range(batch.seats):
        batch.bots[seat] = batch.lineup[place]
        batch.strengths[seat] = batch.bot_strengths[batch.lineup[place]]
        place = place + 1 if place + 1 < batch.lineup_count else 0


@rule
def begin_round(batch: Batch, number: int, streams: int) -> None:
    """Luck starts afresh each round, so that games that have parted ways still share it."""
    batch.round = number
    for stream in range(streams):
        reseed(batch.luck[stream], batch.seed, (batch.game * 256 + number) * STREAMS + stream)


@rule
def end_game(batch: Batch, outcomes: Outcomes) -> None:
    """Count the `scores` and who `won`."""
    winners = 0
    for seat in range(batch.seats):
        winners += batch.won[seat]
    for seat in range(batch.seats):
        share = WHOLE_WIN // winners if batch.won[seat] else 0
        for sums in (outcomes.seats[seat], outcomes.bots[batch.bots[seat]]):
            count(sums.wins, batch.game, share, WHOLE_WIN)
            count(sums.score, batch.game, batch.scores[seat], 1)
    outcomes.games += 1
    outcomes.steps += batch.moves
    batch.under_way = False
    batch.game += 1


@rule
def keep_move(batch: Batch, trails: Trails, move: int) -> None:
    if batch.moves < trails.shape[1]:
        trails[ODDITIES, batch.moves] = move


@rule
def measure_spread(batch: Batch, outcomes: Outcomes, trails: Trails) -> None:
    game = batch.game
    best = worst = batch.scores[0]
    second = -(1 << 62)
    for seat in range(1, batch.seats):
        score = batch.scores[seat]
        best, second, worst = max(best, score), max(second, min(best, score)), min(worst, score)
    margin = best - second
    for seat in range(batch.seats):
        count(outcomes.score, game, batch.scores[seat], 1)
        count_if(outcomes.tie_wins[seat], game, margin == 0 and batch.won[seat] != 0)
        outcomes.score_bins[_bin_of(batch, batch.scores[seat])] += 1
    outcomes.margin_bins[_bin_of(batch, margin)] += 1
    count(outcomes.winning_score, game, best, 1)
    count(outcomes.margin, game, margin, 1)
    count_if(outcomes.close, game, margin <= batch.close_margin)
    count_if(outcomes.tied, game, margin == 0)
    for oddity, oddness in enumerate((margin, -worst, best)):
        _keep_if_odder(batch, trails, oddity, oddness)


@rule
def _bin_of(batch: Batch, value: int) -> int:
    return min(max(value // batch.bin_width + BINS // 2, 0), BINS - 1)


@rule
def _keep_if_odder(batch: Batch, trails: Trails, oddity: int, oddness: int) -> None:
    oddest = batch.oddest[oddity]
    if (oddest.moves == 0 or oddness > oddest.oddness) and batch.moves <= trails.shape[1]:
        oddest.oddness, oddest.game, oddest.moves = oddness, batch.game, batch.moves
        for index in range(batch.moves):
            trails[oddity, index] = trails[ODDITIES, index]
