"""Black Company Jack in the lab: its bench, and the figures on which set-ups are compared."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from math import isqrt
from typing import Any

from asobiba.core.language import _
from asobiba.core.levels import Strength
from asobiba.games.jack.bots.hard import HardBot
from asobiba.games.jack.game import Jack
from asobiba.games.jack.options import DUEL_ROUNDS
from asobiba.games.jack.rules.state import Rules
from asobiba.lab.batches import Bench, HardPlayer, Scale
from asobiba.lab.estimates import Figure
from asobiba.lab.jack.counting import Sums
from asobiba.lab.jack.loop import BOTS_LUCK, Workspace, play_on
from asobiba.lab.jack.measures import JackMeasures, measures
from asobiba.lab.plan import Plan, Setup
from asobiba.lab.running import Control, Stop, Work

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
        self._space = Workspace()
        self.sums = Sums()
        self._seat_bots(plan, self._space.batch, measuring, stop)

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
        return play_on(self._space, self._start, self.rules, self.sums, self.trails, move)

    def _player(self, budget: int | None) -> HardBot:
        return _this_thread.player(bytes(self.rules), budget)  # type: ignore[call-overload]

    def _hard_move(self, player: HardPlayer, seat: int) -> int:
        return player.choose(self._space.state, seat, self.batch.luck[BOTS_LUCK])


class JackLab:
    hard_rung = ("hard", 4_000)
    bench = JackBench

    def practice_for(self, games: int) -> int:
        """Jack has no cards to edit, and its bots work their odds out from the rules in play."""
        return 0

    def adapt(self, setup: Setup, games: int, control: Control) -> None:
        return None

    def counts(self, sums: Sums) -> dict[str, int]:
        return {"rounds": sums.rounds}

    def headlines(self, setup: Setup, sums: Sums) -> dict[str, Figure]:
        if setup.rules["mode"] == "chips":
            title = _("Employee's gain for each chip bet")
        else:
            title = _("Employee's wins less losses, for each round")
        return {"employee_gain": Figure(title, sums.employee_gain, is_rate=False)}

    def figures(self, setup: Setup, sums: Sums) -> dict[str, Figure]:
        employee, boss = sums.employee.overall, sums.boss.overall
        return self.headlines(setup, sums) | {
            "employee_won": Figure(_("Employee beats the boss"), employee.won, is_rate=True),
            "employee_bust": Figure(
                _("Employee misses the last train"), employee.bust, is_rate=True
            ),
            "boss_bust": Figure(_("Boss misses the last train"), boss.bust, is_rate=True),
            "overtime": Figure(_("Rounds in overtime"), sums.overtime, is_rate=True),
            "white_company": Figure(_("Employee has White Company"), employee.white, is_rate=True),
        }

    def experiments(self, plan: Plan, control: Control, *, deep: bool) -> Sequence[Work[Any]]:
        return []

    def measures(self, setup: Setup, sums: Sums, experiments: Sequence[Any]) -> JackMeasures:
        return measures(sums)

    def summary(self, measures: JackMeasures) -> dict[str, object]:
        return {}

    def self_check(self, plan: Plan) -> Sequence[Work[Any]]:
        return []

    def misjudgements(self, setup: Setup, sums: Sums, checks: Sequence[Any]) -> None:
        return None
