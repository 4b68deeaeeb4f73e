"""Many matches of Black Company Jack, compiled."""

from asobiba.core.game import CHANCE
from asobiba.core.jit import compiled
from asobiba.core.levels import Strength
from asobiba.core.moves import Moves, any_of
from asobiba.core.structs import Struct, copy_into
from asobiba.games.jack.bots.quick import choose
from asobiba.games.jack.rules.log import Log
from asobiba.games.jack.rules.referee import apply, draw_chance, has_won, list_moves, next_mover
from asobiba.games.jack.rules.state import Phase, Rules, State
from asobiba.lab.jack.counting import Sums, count_round, measure_round
from asobiba.lab.sitting import (
    DONE,
    NO_MOVE,
    Sitting,
    Trails,
    begin_game,
    begin_round,
    end_game,
    keep_move,
    measure_spread,
)

CARDS_LUCK, BOTS_LUCK, STREAMS = range(3)


class Table(Struct):
    """All that a move writes to, in one piece, so that no two threads share a cache line."""

    state: State
    sitting: Sitting
    legal: Moves


@compiled
def play_on(table: Table, start: State, rules: Rules, sums: Sums, trails: Trails, move: int) -> int:
    """Play `move`, if there is one, and go on until the sitting is done or `hard` is due."""
    state, sitting, legal = table.state, table.sitting, table.legal
    while sitting.game < sitting.end:
        if not sitting.under_way:
            copy_into(state, start)
            begin_game(sitting)
            begin_round(sitting, state.round.number, STREAMS)
        while state.phase != Phase.OVER:
            if move == NO_MOVE:
                mover = next_mover(state, rules)
                if mover == CHANCE:
                    move = draw_chance(state, rules, sitting.luck[CARDS_LUCK])
                elif sitting.strengths[mover] == Strength.RANDOM:
                    list_moves(state, rules, mover, legal)
                    move = any_of(legal, sitting.luck[BOTS_LUCK])
                elif sitting.strengths[mover] == Strength.HARD:
                    return mover
                else:
                    strength = sitting.strengths[mover]
                    move = choose(state, rules, mover, strength, sitting.luck[BOTS_LUCK], legal)
            apply(state, rules, Log(), move)
            if sitting.measuring:
                keep_move(sitting, trails, move)
            sitting.moves += 1
            move = NO_MOVE
            if state.previous.number == sitting.round:
                count_round(sums, sitting.game, state.previous, rules.seats)
                if sitting.measuring:
                    measure_round(sums, sitting.game, state.previous, rules.seats)
                begin_round(sitting, sitting.round + 1, STREAMS)
        for seat in range(rules.seats):
            sitting.scores[seat] = state.scores[seat] - start.scores[seat]
            sitting.won[seat] = has_won(state, rules, seat)
        if sitting.measuring:
            measure_spread(sitting, sums.outcomes, trails)
        end_game(sitting, sums.outcomes)
    return DONE
