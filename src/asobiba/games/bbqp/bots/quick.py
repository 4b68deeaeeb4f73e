"""The levels that do not search: `random`, `easy` and `normal`."""

from asobiba.core.jit import rule
from asobiba.core.levels import Strength
from asobiba.core.moves import Moves, any_of
from asobiba.core.rng import Rng
from asobiba.games.bbqp.bots.notes import Notes
from asobiba.games.bbqp.bots.policy import best_move
from asobiba.games.bbqp.bots.weights import tuned
from asobiba.games.bbqp.rules import list_moves
from asobiba.games.bbqp.state import Rules, State

_BEGINNERS_ERROR = 2.0
"""The most points by which `easy` misjudges a move: it sees what is plain, and guesses the rest."""


@rule
def choose(state: State, rules: Rules, seat: int, strength: int, rng: Rng, legal: Moves) -> int:
    """From Python this runs as it is, so that a table waits only for `best_move` to compile."""
    list_moves(state, rules, seat, legal)
    if strength == Strength.RANDOM or legal.count == 1:
        return any_of(legal, rng)
    noise = _BEGINNERS_ERROR if strength == Strength.EASY else 0.0
    return best_move(state, rules, seat, legal, tuned(), noise, rng, Notes())
