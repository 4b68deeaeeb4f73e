"""The strongest level."""

from asobiba.core.levels import Skill
from asobiba.core.moves import Moves
from asobiba.core.rng import Rng
from asobiba.games.jack.bots.quick import choose
from asobiba.games.jack.state import Rules, State


class Player:
    """Plays any seat of any match under `rules`. Each thread needs its own."""

    def __init__(self, rules: Rules, budget: int | None = None) -> None:
        self._rules = rules
        self._legal = Moves()

    def choose(self, state: State, seat: int, rng: Rng) -> int:
        return choose(state, self._rules, seat, int(Skill.NORMAL), rng, self._legal)
