"""Games of Black Company Jack between an agent and bots, compiled."""

from typing import Annotated, Any

from asobiba.core.jit import compiled
from asobiba.core.levels import Strength
from asobiba.core.moves import CHANCE, NOBODY, Moves
from asobiba.core.rng import Rng, reseed
from asobiba.core.structs import Array, Struct, copy_into
from asobiba.games.jack.bots.quick import choose
from asobiba.games.jack.rules.log import Log
from asobiba.games.jack.rules.referee import apply, draw_chance, has_won, list_moves, next_mover
from asobiba.games.jack.rules.state import Rules, State
from asobiba.games.jack.shown.encoding import encode
from asobiba.learning.rows import GROUP, NEW_GAME, WAIT, Rows, write_mask


class Workspace(Struct):
    start: State
    strength: int
    legal: Moves
    states: Annotated[Array[State], GROUP]
    luck: Annotated[Array[Rng], GROUP]


class JackGroup:
    def __init__(self, opening: Any, encoding: object, strength: Strength) -> None:
        self.space = Workspace(start=opening.state, strength=strength)
        self._rules = opening.rules

    def play_on(self, rows: Rows, first: int) -> None:
        _play_on(self.space, self._rules, rows, first)


@compiled
def _play_on(space: Workspace, rules: Rules, rows: Rows, first: int) -> None:
    legal = space.legal
    for row in range(first, min(first + GROUP, len(rows.orders))):
        state, luck = space.states[row - first], space.luck[row - first]
        agent, move = rows.seats[row], rows.orders[row]
        if move == WAIT:
            continue
        if move == NEW_GAME:
            copy_into(state, space.start)
            reseed(luck, rows.seeds[row], 0)
        while True:
            if move != NEW_GAME:
                apply(state, rules, Log(), move)
            mover = next_mover(state, rules)
            if mover in (agent, NOBODY):
                break
            if mover == CHANCE:
                move = draw_chance(state, rules, luck)
            else:
                move = choose(state, rules, mover, space.strength, luck, legal)
        legal.count = 0
        if mover == agent:
            list_moves(state, rules, agent, legal)
        write_mask(legal, agent, rows.action_of, rows.masks[row])
        encode(state, rules, agent, rows.observations[row])
        for seat in range(rules.seats):
            rows.scores[row, seat] = state.scores[seat]
            rows.won[row, seat] = has_won(state, rules, seat)
