"""How a seat fares that never places a die on one area.

If it wins more than its share, the area is a trap. If it hardly wins at all, the area is a must.
"""

from dataclasses import dataclass, replace

from asobiba.core.levels import Strength
from asobiba.core.moves import move_of
from asobiba.games.bbqp.bots.search import Searcher
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.rules.state import Verb
from asobiba.lab.batches import Games
from asobiba.lab.bbqp.bench import BbqpBench
from asobiba.lab.bbqp.counting import ByArea
from asobiba.lab.bench import HardPlayer, Stop
from asobiba.lab.plan import Plan
from asobiba.lab.sums import added, count_if

_GAMES_A_BATCH = 2
_NORMAL_IN_PYTHON = "hard:1"
"""With no rollouts to spend `hard` plays as `normal`, but the loop hands its moves to the bench."""


@dataclass(frozen=True)
class Shunning:
    """Each of the plan's games, once for each area. Its one bot is `normal` or `hard`."""

    plan: Plan

    @property
    def games(self) -> int:
        return self.plan.games

    @property
    def batch_size(self) -> int:
        return _GAMES_A_BATCH

    def warm(self) -> None:
        Games(BbqpBench, replace(self.plan, bots=(_NORMAL_IN_PYTHON,))).warm()

    def play(self, games: range, stop: Stop) -> ByArea:
        plan, wins = self.plan, ByArea()
        if plan.levels[0].strength != Strength.HARD:
            plan = plan.one_against_the_rest(_NORMAL_IN_PYTHON, plan.bots[0], plan.games)
        bench = _Bench(plan, measuring=False, stop=stop)
        for game in games:
            seat = -game % plan.setup.seats  # where the plan's first bot sits
            for area in Area:
                bench.shunned = move_of(seat, Verb.PLACE, area)
                bench.play(range(game, game + 1))
                count_if(wins.areas[area], game, bool(bench.sitting.won[seat]))
        return wins

    def merged(self, one: ByArea, other: ByArea) -> ByArea:
        return added(one, other)


class _Bench(BbqpBench):
    shunned: int
    """The move that is never made. The one that `normal` thinks next best is made for it."""

    def _hard_move(self, player: HardPlayer, seat: int) -> int:
        move = super()._hard_move(player, seat)
        if move != self.shunned:
            return move
        assert isinstance(player, Searcher)
        ranked = player.first_impressions(self._table.state, seat)
        return next((other for other in ranked if other != move), move)
