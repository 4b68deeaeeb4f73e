"""The levels that need no search: random, easy and normal."""

from asobiba.core.jit import compiled
from asobiba.core.levels import Strength
from asobiba.core.moves import Moves, any_of
from asobiba.core.rng import Rng
from asobiba.games.jack.bots.easy import easy_move
from asobiba.games.jack.bots.normal import TUNED, normal_move
from asobiba.games.jack.rules import list_moves
from asobiba.games.jack.state import Phase, Rules, State


@compiled
def choose(state: State, rules: Rules, seat: int, strength: int, rng: Rng, legal: Moves) -> int:
    """The move for a seat that is due. In a duel, a random pick is also the best one."""
    if strength == Strength.RANDOM or state.phase == Phase.PICKING:
        list_moves(state, rules, seat, legal)
        return any_of(legal, rng)
    if strength == Strength.EASY:
        return easy_move(state, rules, seat, rng)
    return normal_move(state, rules, seat, TUNED)
