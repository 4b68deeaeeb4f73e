"""Many games of BBQP, compiled."""

from typing import Annotated

from asobiba.core.jit import compiled, rule
from asobiba.core.levels import Strength
from asobiba.core.moves import CHANCE, Moves, any_of
from asobiba.core.structs import Array, Struct, clear, copy_into
from asobiba.games.bbqp.bots.notes import Notes as BotsNotes
from asobiba.games.bbqp.bots.notes import forget
from asobiba.games.bbqp.bots.policy import Knowledge, Style, best_move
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
from asobiba.lab.loop import (
    DONE,
    NO_MOVE,
    PAUSED,
    Batch,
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


class Workspace(Struct):
    """All that a move writes to, in one piece, so that no two threads share a cache line."""

    state: State
    batch: Batch
    pause: Pause
    legal: Moves
    notes: Notes
    effects: CardEffects
    spare: State
    bots_notes: BotsNotes
    styles: Annotated[Array[Style], MAX_SEATS]
    """By seat, for those that play as `normal`."""
    beginner: Style


@compiled
def play_on(
    space: Workspace,
    start: State,
    rules: Rules,
    knowledge: Knowledge,
    log: Log,
    sums: Sums,
    trails: Trails,
    move: int,
) -> int:
    """Play `move`, if there is one, and go on to the batch's end, its pause, or `hard`'s turn."""
    state, batch = space.state, space.batch
    while batch.game < batch.end:
        if not batch.under_way:
            _begin(space, start)
        while state.phase != Phase.OVER:
            if state.round != batch.round:
                begin_round(batch, state.round, STREAMS)
            if move == NO_MOVE:
                mover = next_mover(state, rules)
                if mover == CHANCE:
                    stream = state.filling if state.due == Due.CARD else DICE_LUCK + state.turn
                    move = draw_chance(state, rules, batch.luck[stream])
                elif _has_come(space.pause, state):
                    return PAUSED
                elif batch.strengths[mover] == Strength.HARD:
                    return mover
                else:
                    move = _quick_move(space, rules, knowledge, mover)
            log.count = 0
            apply(state, rules, log, move)
            if batch.measuring:
                keep_move(batch, trails, move)
                measure_move(sums, space.notes, log, rules, batch.game, batch.round)
            batch.moves += 1
            move = NO_MOVE
        _end(space, rules, sums, trails)
    return DONE


@rule
def _quick_move(space: Workspace, rules: Rules, knowledge: Knowledge, seat: int) -> int:
    state, legal, strength = space.state, space.legal, space.batch.strengths[seat]
    luck = space.batch.luck[BOTS_LUCK + seat]
    list_moves(state, rules, seat, legal)
    if strength == Strength.RANDOM or legal.count == 1:
        return any_of(legal, luck)
    style = space.beginner if strength == Strength.EASY else space.styles[seat]
    return best_move(state, rules, seat, legal, knowledge, style, luck, space.bots_notes)


@rule
def _begin(space: Workspace, start: State) -> None:
    copy_into(space.state, start)
    forget(space.bots_notes)
    begin_game(space.batch)
    begin_round(space.batch, start.round, STREAMS)
    if space.batch.measuring:
        clear(space.notes)


@rule
def _has_come(pause: Pause, state: State) -> bool:
    if state.round != pause.round or state.due != pause.due or pause.passed_over >> state.turn & 1:
        return False
    return pause.at == (state.step if state.due == Due.EFFECT else state.turns_taken)


@rule
def _end(space: Workspace, rules: Rules, sums: Sums, trails: Trails) -> None:
    state, batch = space.state, space.batch
    first = winner(state, rules)
    for seat in range(rules.seats):
        batch.scores[seat] = state.holdings[seat].score.total
        batch.won[seat] = seat == first
    if batch.measuring:
        measure_game(sums, space.notes, space.effects, state, rules, batch.game)
        measure_what_decided(sums, state, space.spare, rules, batch.game)
        measure_spread(batch, sums.outcomes, trails)
    end_game(batch, sums.outcomes)
