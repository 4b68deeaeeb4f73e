"""The `hard` level."""

from asobiba.core.levels import Skill
from asobiba.core.moves import Moves
from asobiba.core.rng import Rng
from asobiba.games.bbqp.bots import quick
from asobiba.games.bbqp.state import Rules, State


class Player:
    """Keeps its working memory between moves, so each thread needs its own."""

    def __init__(self, rules: Rules, budget: int | None = None) -> None:
        self._rules = rules
        self._legal = Moves()

    def choose(self, state: State, seat: int, rng: Rng) -> int:
        return quick.choose(state, self._rules, seat, int(Skill.NORMAL), rng, self._legal)
