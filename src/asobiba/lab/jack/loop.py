"""Many matches of Black Company Jack, compiled."""

from asobiba.core.jit import compiled
from asobiba.core.levels import Strength
from asobiba.core.moves import CHANCE, Moves, any_of
from asobiba.core.structs import Struct, copy_into
from asobiba.games.jack.bots.quick import choose
from asobiba.games.jack.rules.log import Log
from asobiba.games.jack.rules.referee import apply, draw_chance, has_won, list_moves, next_mover
from asobiba.games.jack.rules.state import Phase, Rules, State
from asobiba.lab.jack.counting import Sums, count_round, measure_round
from asobiba.lab.loop import (
    DONE,
    NO_MOVE,
    Batch,
    Trails,
    begin_game,
    begin_round,
    end_game,
    keep_move,
    measure_spread,
)

CARDS_LUCK, BOTS_LUCK, STREAMS = range(3)


class Workspace(Struct):
    """All that a move writes to, in one piece, so that no two threads share a cache line."""

    state: State
    batch: Batch
    legal: Moves


@compiled
def play_on(
    space: Workspace, start: State, rules: Rules, sums: Sums, trails: Trails, move: int
) -> int:
    """Play `move`, if there is one, and go on until the batch is done or `hard` is due."""
    state, batch, legal = space.state, space.batch, space.legal
    while batch.game < batch.end:
        if not batch.under_way:
            copy_into(state, start)
            begin_game(batch)
            begin_round(batch, state.round.number, STREAMS)
        while state.phase != Phase.OVER:
            if move == NO_MOVE:
                mover = next_mover(state, rules)
                if mover == CHANCE:
                    move = draw_chance(state, rules, batch.luck[CARDS_LUCK])
                elif batch.strengths[mover] == Strength.RANDOM:
                    list_moves(state, rules, mover, legal)
                    move = any_of(legal, batch.luck[BOTS_LUCK])
                elif batch.strengths[mover] == Strength.HARD:
                    return mover
                else:
                    strength = batch.strengths[mover]
                    move = choose(state, rules, mover, strength, batch.luck[BOTS_LUCK], legal)
            apply(state, rules, Log(), move)
            if batch.measuring:
                keep_move(batch, trails, move)
            batch.moves += 1
            move = NO_MOVE
            if state.previous.number == batch.round:
                count_round(sums, batch.game, state.previous, rules.seats)
                if batch.measuring:
                    measure_round(sums, batch.game, state.previous, rules.seats)
                begin_round(batch, batch.round + 1, STREAMS)
        for seat in range(rules.seats):
            batch.scores[seat] = state.scores[seat] - start.scores[seat]
            batch.won[seat] = has_won(state, rules, seat)
        if batch.measuring:
            measure_spread(batch, sums.outcomes, trails)
        end_game(batch, sums.outcomes)
    return DONE
