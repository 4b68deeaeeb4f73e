"""Games of `normal` against itself, stopping now and then to try every move on shared luck."""

from typing import Annotated

from asobiba.core.jit import compiled, rule
from asobiba.core.moves import CHANCE, Moves, verb_of
from asobiba.core.rng import Rng, below, uniform
from asobiba.core.structs import Array, Struct, clear, copy_into
from asobiba.games.bbqp.bots.notes import Sheet, forget
from asobiba.games.bbqp.bots.policy import Knowledge, Style, best_move
from asobiba.games.bbqp.bots.rollouts import Forecast, Scratch, Trial, forecast, try_move
from asobiba.games.bbqp.cards.model import MAX_ROUNDS, Area
from asobiba.games.bbqp.rules.facts import MAX_SEATS, Rules
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.referee import apply, draw_chance, list_moves, next_mover
from asobiba.games.bbqp.rules.state import Due, Phase, State, Verb

GAMES_A_SETUP = 80
MOST_MOVES = 12
_MOST_DECISIONS_A_GAME = 100
_TRUST = 0.7
"""How much of a forecast's target is the next round's forecast, and not the result."""


class Decision(Struct):
    due: Due
    count: int
    margins: Annotated[Array[float], MOST_MOVES]
    sheet: Sheet


class Opening(Struct):
    """The start of a round."""

    seats: int
    forecast: Forecast
    targets: Annotated[Array[float], MAX_SEATS]
    results: Annotated[Array[float], MAX_SEATS]


class Gathered(Struct):
    decisions: Annotated[Array[Decision], _MOST_DECISIONS_A_GAME * GAMES_A_SETUP]
    openings: Annotated[Array[Opening], MAX_ROUNDS * GAMES_A_SETUP]


class Progress(Struct):
    state: State
    legal: Moves
    trial: Trial
    decisions: int
    openings: int


@rule
def _share_tried(state: State, legal: Moves) -> float:
    """Each move gets one rollout, as a fit gains most from seeing many positions."""
    if state.due == Due.PLATES:
        return 0.0
    if state.due == Due.WORKER:
        return 0.03
    if verb_of(legal.moves[legal.count - 1]) == Verb.USE:
        return 0.15
    return 0.02 if state.due == Due.EFFECT and state.step == Area.PIT else 0.12


@compiled
def play(
    start: State,
    rules: Rules,
    knowledge: Knowledge,
    style: Style,
    rng: Rng,
    progress: Progress,
    scratch: Scratch,
    gathered: Gathered,
) -> None:
    """Play one game, and add what there is to learn from it to `gathered`."""
    state, legal = progress.state, progress.legal
    decisions, openings = gathered.decisions, gathered.openings
    copy_into(state, start)
    forget(scratch.notes)
    first, this_round = progress.openings, 1
    while state.phase != Phase.OVER:
        if state.round > this_round:
            this_round = state.round
            forecast(state, rules, knowledge, scratch)
            copy_into(openings[progress.openings].forecast, scratch.forecast)
            progress.openings += 1
        seat = next_mover(state, rules)
        if seat == CHANCE:
            move = draw_chance(state, rules, rng)
        else:
            list_moves(state, rules, seat, legal)
            move = best_move(state, rules, seat, legal, knowledge, style, rng, scratch.notes)
            if 1 < legal.count <= MOST_MOVES and uniform(rng) < _share_tried(state, legal):
                decision = decisions[progress.decisions]
                progress.decisions += 1
                decision.due, decision.count = state.due, legal.count
                copy_into(decision.sheet, scratch.notes.sheet)
                seed = below(rng, 1 << 30)
                for index in range(legal.count):
                    clear(progress.trial)
                    progress.trial.move = legal.moves[index]
                    try_move(state, rules, seat, knowledge, seed, 1, progress.trial, scratch)
                    decision.margins[index] = progress.trial.margin
        apply(state, rules, Log(), move)

    for seat in range(rules.seats):
        result = state.holdings[seat].score.total
        target = float(result)
        for index in range(progress.openings - 1, first - 1, -1):
            opening = openings[index]
            opening.seats = rules.seats
            opening.targets[seat], opening.results[seat] = target, result
            target += _TRUST * (opening.forecast.scores[seat] - target)
