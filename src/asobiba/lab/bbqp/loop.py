"""Many games of BBQP, compiled."""

from asobiba.core.game import CHANCE
from asobiba.core.jit import compiled, rule
from asobiba.core.levels import Strength
from asobiba.core.moves import Moves, any_of
from asobiba.core.structs import Struct, clear, copy_into
from asobiba.games.bbqp.bots.policy import choose
from asobiba.games.bbqp.rules.facts import MAX_SEATS, Market, Rules
from asobiba.games.bbqp.rules.judging import winner
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.referee import apply, draw_chance, list_moves, next_mover
from asobiba.games.bbqp.rules.state import Due, Phase, State
from asobiba.lab.bbqp.counting import (
    CardEffects,
    Notes,
    Sums,
    measure_game,
    measure_move,
    measure_what_decided,
)
from asobiba.lab.sitting import (
    DONE,
    NO_MOVE,
    PAUSED,
    Sitting,
    Trails,
    begin_game,
    begin_round,
    end_game,
    keep_move,
    measure_spread,
)

DICE_LUCK = len(Market)
BOTS_LUCK = DICE_LUCK + MAX_SEATS
STREAMS = BOTS_LUCK + MAX_SEATS
"""A stream for each market, then for each seat's dice, then for each seat's bot."""


class Pause(Struct):
    """The decision before which to pause. There is no round 0, so a new one never comes."""

    round: int
    due: Due
    at: int
    """For `Due.EFFECT` the area being resolved, and otherwise the turns taken this round."""
    passed_over: int
    """The seats that never pause, a bit each."""


class Table(Struct):
    """All that a move writes to, in one piece, so that no two threads share a cache line."""

    state: State
    sitting: Sitting
    pause: Pause
    legal: Moves
    notes: Notes
    effects: CardEffects
    spare: State


@compiled
def play_on(
    table: Table, start: State, rules: Rules, log: Log, sums: Sums, trails: Trails, move: int
) -> int:
    """Play `move`, if there is one, and go on to the sitting's end, its pause, or `hard`'s turn."""
    state, sitting, legal = table.state, table.sitting, table.legal
    while sitting.game < sitting.end:
        if not sitting.under_way:
            _begin(table, start)
        while state.phase != Phase.OVER:
            if state.round != sitting.round:
                begin_round(sitting, state.round, STREAMS)
            if move == NO_MOVE:
                mover = next_mover(state, rules)
                if mover == CHANCE:
                    stream = state.filling if state.due == Due.CARD else DICE_LUCK + state.turn
                    move = draw_chance(state, rules, sitting.luck[stream])
                elif _has_come(table.pause, state):
                    return PAUSED
                elif sitting.strengths[mover] == Strength.RANDOM:
                    list_moves(state, rules, mover, legal)
                    move = any_of(legal, sitting.luck[BOTS_LUCK + mover])
                elif sitting.strengths[mover] == Strength.HARD:
                    return mover
                else:
                    luck = sitting.luck[BOTS_LUCK + mover]
                    move = choose(state, rules, mover, sitting.strengths[mover], luck, legal)
            log.count = 0
            apply(state, rules, log, move)
            if sitting.measuring:
                keep_move(sitting, trails, move)
                measure_move(sums, table.notes, log, rules, sitting.game, sitting.round)
            sitting.moves += 1
            move = NO_MOVE
        _end(table, rules, sums, trails)
    return DONE


@rule
def _begin(table: Table, start: State) -> None:
    copy_into(table.state, start)
    begin_game(table.sitting)
    begin_round(table.sitting, start.round, STREAMS)
    if table.sitting.measuring:
        clear(table.notes)


@rule
def _has_come(pause: Pause, state: State) -> bool:
    if state.round != pause.round or state.due != pause.due or pause.passed_over >> state.turn & 1:
        return False
    return pause.at == (state.step if state.due == Due.EFFECT else state.turns_taken)


@rule
def _end(table: Table, rules: Rules, sums: Sums, trails: Trails) -> None:
    state, sitting = table.state, table.sitting
    first = winner(state, rules)
    for seat in range(rules.seats):
        sitting.scores[seat] = state.holdings[seat].score.total
        sitting.won[seat] = seat == first
    if sitting.measuring:
        measure_game(sums, table.notes, table.effects, state, rules, sitting.game)
        measure_what_decided(sums, state, table.spare, rules, sitting.game)
        measure_spread(sitting, sums.outcomes, trails)
    end_game(sitting, sums.outcomes)
