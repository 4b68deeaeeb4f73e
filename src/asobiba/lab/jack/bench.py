"""A table of Black Company Jack, and the `hard` players that sit at it."""

import threading
from functools import lru_cache
from math import isqrt

from asobiba.core.levels import Strength
from asobiba.games.jack.bots.hard import HardBot
from asobiba.games.jack.game import Jack
from asobiba.games.jack.options import DUEL_ROUNDS
from asobiba.games.jack.rules.state import Rules
from asobiba.lab.bench import Bench, HardPlayer, Scale, Stop
from asobiba.lab.jack.counting import Sums
from asobiba.lab.jack.loop import BOTS_LUCK, Table, play_on
from asobiba.lab.plan import Plan, Setup

_HANDS_A_BATCH = {
    Strength.RANDOM: 400_000,
    Strength.EASY: 200_000,
    Strength.NORMAL: 100_000,
    Strength.HARD: 400,
}


class _ThisThread(threading.local):
    """A player remembers the positions that it has solved, so it must outlast a batch."""

    def __init__(self) -> None:
        self.player = lru_cache(maxsize=4)(_new_player)


def _new_player(rules: bytes, budget: int | None) -> HardBot:
    return HardBot(Rules.from_buffer_copy(rules), budget)


_this_thread = _ThisThread()


class JackBench(Bench):
    def __init__(self, plan: Plan, *, measuring: bool, stop: Stop) -> None:
        game: Jack = plan.setup.opening
        self.rules, self._start = game.rules, game.state
        self._table = Table()
        self.sums = Sums()
        self._seat_bots(plan, self._table.sitting, measuring, stop)

    @staticmethod
    def batch_size(setup: Setup, strength: Strength) -> int:
        rules = setup.rules
        rounds = {"chips": rules["rounds"], "wins": 2 * rules["target_wins"], "duel": DUEL_ROUNDS}
        return int(_HANDS_A_BATCH[strength] // (setup.seats * rounds[rules["mode"]]))

    @staticmethod
    def scale(setup: Setup) -> Scale:
        rules = setup.rules
        if rules["mode"] != "chips":
            return Scale(start=0, close_margin=1, bin_width=1)
        swing = rules["max_bet"] * isqrt(rules["rounds"] * setup.seats)
        return Scale(rules["chips"], close_margin=rules["max_bet"], bin_width=2 * (swing // 24 + 1))

    def _play_on(self, move: int) -> int:
        return play_on(self._table, self._start, self.rules, self.sums, self.trails, move)

    def _player(self, budget: int | None) -> HardBot:
        return _this_thread.player(bytes(self.rules), budget)  # type: ignore[call-overload]

    def _hard_move(self, player: HardPlayer, seat: int) -> int:
        return player.choose(self._table.state, seat, self.sitting.luck[BOTS_LUCK])
