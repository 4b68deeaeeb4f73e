"""Whole games of random moves, as fast as the rules can go."""

from asobiba.core.game import CHANCE
from asobiba.core.jit import compiled
from asobiba.core.moves import Moves, any_of
from asobiba.core.rng import Rng
from asobiba.core.structs import copy_into
from asobiba.games.bbqp.rules import apply, draw_chance, list_moves, next_mover
from asobiba.games.bbqp.state import Phase, Rules, State


@compiled
def play_out(start: State, rules: Rules, games: int, rng: Rng, state: State, legal: Moves) -> int:
    """Play `games` games from `start`, in `state`, and count their moves."""
    steps = 0
    for _ in range(games):
        copy_into(state, start)
        state.log.on = False
        while state.phase != Phase.OVER:
            mover = next_mover(state, rules)
            if mover == CHANCE:
                move = draw_chance(state, rules, rng)
            else:
                list_moves(state, rules, mover, legal)
                move = any_of(legal, rng)
            apply(state, rules, move)
            steps += 1
    return steps
