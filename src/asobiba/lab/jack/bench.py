"""A table of Black Company Jack, and the `hard` players that sit at it."""

import threading
from functools import lru_cache

from asobiba.games.jack.bots.hard import HardBot
from asobiba.games.jack.game import Jack
from asobiba.games.jack.rules.state import Rules
from asobiba.lab.bench import Bench, HardPlayer, Scale, Stop
from asobiba.lab.jack.counting import Sums
from asobiba.lab.jack.loop import BOTS_LUCK, Table, play_on
from asobiba.lab.plan import Plan


class _ThisThread(threading.local):
    """A player remembers the positions that it has solved, so it must outlast a batch."""

    def __init__(self) -> None:
        self.player = lru_cache(maxsize=4)(_new_player)


def _new_player(rules: bytes, budget: int | None) -> HardBot:
    return HardBot(Rules.from_buffer_copy(rules), budget)


_this_thread = _ThisThread()


class JackBench(Bench):
    def __init__(self, plan: Plan, scale: Scale, *, measuring: bool, stop: Stop) -> None:
        game: Jack = plan.setup.opening
        self.rules, self._start = game.rules, game.state
        self._table = Table()
        self.sums = Sums()
        super().__init__(plan, self._table.sitting, scale, measuring=measuring, stop=stop)

    def _play_on(self, move: int) -> int:
        return play_on(self._table, self._start, self.rules, self.sums, self.trails, move)

    def _player(self, budget: int | None) -> HardBot:
        return _this_thread.player(bytes(self.rules), budget)  # type: ignore[call-overload]

    def _hard_move(self, player: HardPlayer, seat: int) -> int:
        return player.choose(self._table.state, seat, self.sitting.luck[BOTS_LUCK])
