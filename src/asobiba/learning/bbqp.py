"""Games of BBQP between an agent and bots, compiled."""

from typing import Annotated, Any

from asobiba.core.jit import compiled
from asobiba.core.levels import Strength
from asobiba.core.moves import CHANCE, NOBODY, Moves, any_of
from asobiba.core.rng import Rng, reseed
from asobiba.core.structs import Array, Struct, copy_into
from asobiba.games.bbqp.bots.notes import Notes, forget
from asobiba.games.bbqp.bots.policy import Knowledge, Style, best_move, style_of
from asobiba.games.bbqp.rules.facts import Rules
from asobiba.games.bbqp.rules.judging import winner
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.referee import apply, draw_chance, list_moves, next_mover
from asobiba.games.bbqp.rules.state import State
from asobiba.games.bbqp.shown.encoding import BbqpEncoding, Gauges, encode
from asobiba.learning.rows import GROUP, NEW_GAME, WAIT, Rows, write_mask


class Workspace(Struct):
    start: State
    strength: int
    style: Style
    legal: Moves
    states: Annotated[Array[State], GROUP]
    luck: Annotated[Array[Rng], GROUP]
    notes: Annotated[Array[Notes], GROUP]


class BbqpGroup:
    def __init__(self, opening: Any, encoding: BbqpEncoding, strength: Strength) -> None:
        self.space = Workspace(start=opening.state, strength=strength, style=style_of(strength))
        self._rules, self._knowledge = opening.rules, opening.knowledge
        self._gauges = encoding.gauges

    def play_on(self, rows: Rows, first: int) -> None:
        _play_on(self.space, self._rules, self._knowledge, self._gauges, rows, first)


@compiled
def _play_on(
    space: Workspace, rules: Rules, knowledge: Knowledge, gauges: Gauges, rows: Rows, first: int
) -> None:
    legal = space.legal
    for row in range(first, min(first + GROUP, len(rows.orders))):
        game, agent, move = row - first, rows.seats[row], rows.orders[row]
        state, luck, notes = space.states[game], space.luck[game], space.notes[game]
        if move == WAIT:
            continue
        if move == NEW_GAME:
            copy_into(state, space.start)
            reseed(luck, rows.seeds[row], 0)
            forget(notes)
        while True:
            if move != NEW_GAME:
                apply(state, rules, Log(), move)
            mover, legal.count = next_mover(state, rules), 0
            if mover == NOBODY:
                break
            if mover == CHANCE:
                move = draw_chance(state, rules, luck)
                continue
            list_moves(state, rules, mover, legal)
            if mover == agent:
                break
            if space.strength == Strength.RANDOM or legal.count == 1:
                move = any_of(legal, luck)
            else:
                move = best_move(state, rules, mover, legal, knowledge, space.style, luck, notes)
        write_mask(legal, agent, rows.action_of, rows.masks[row])
        encode(state, rules, agent, gauges, rows.observations[row])
        best = winner(state, rules) if mover == NOBODY else NOBODY
        for seat in range(rules.seats):
            rows.scores[row, seat] = state.holdings[seat].score.total
            rows.won[row, seat] = seat == best
