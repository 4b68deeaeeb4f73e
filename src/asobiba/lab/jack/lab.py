"""Black Company Jack behind the `GameLab` protocol."""

from collections.abc import Sequence
from math import isqrt
from typing import Any

from asobiba.core.language import _
from asobiba.core.levels import Strength
from asobiba.games.jack.options import DUEL_ROUNDS
from asobiba.lab.bench import Scale, Stop
from asobiba.lab.games import Figure
from asobiba.lab.jack.bench import JackBench
from asobiba.lab.jack.counting import Sums
from asobiba.lab.jack.measures import JackMeasures, measures
from asobiba.lab.plan import Plan, Setup
from asobiba.lab.running import Work

_HANDS_A_BATCH = {
    Strength.RANDOM: 400_000,
    Strength.EASY: 200_000,
    Strength.NORMAL: 100_000,
    Strength.HARD: 400,
}


class JackLab:
    hard_rung = ("hard", 4_000)

    def bench(self, plan: Plan, *, measuring: bool, stop: Stop) -> JackBench:
        return JackBench(plan, self.scale(plan.setup), measuring=measuring, stop=stop)

    def batch_size(self, setup: Setup, strength: Strength) -> int:
        rules = setup.rules
        rounds = {"chips": rules["rounds"], "wins": 2 * rules["target_wins"], "duel": DUEL_ROUNDS}
        return int(_HANDS_A_BATCH[strength] // (setup.seats * rounds[rules["mode"]]))

    def scale(self, setup: Setup) -> Scale:
        rules = setup.rules
        if rules["mode"] != "chips":
            return Scale(start=0, close_margin=1, bin_width=1)
        swing = rules["max_bet"] * isqrt(rules["rounds"] * setup.seats)
        return Scale(rules["chips"], close_margin=rules["max_bet"], bin_width=2 * (swing // 24 + 1))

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

    def experiments(self, plan: Plan, *, deep: bool) -> Sequence[Work[Any]]:
        return []

    def measures(self, setup: Setup, sums: Sums, experiments: Sequence[Any]) -> JackMeasures:
        return measures(sums)
