"""Black Company Jack behind the `GameLab` protocol."""

from collections.abc import Sequence
from typing import Any

from asobiba.core.language import _
from asobiba.lab.estimates import Figure
from asobiba.lab.jack.bench import JackBench
from asobiba.lab.jack.counting import Sums
from asobiba.lab.jack.measures import JackMeasures, measures
from asobiba.lab.plan import Plan, Setup
from asobiba.lab.running import Work


class JackLab:
    hard_rung = ("hard", 4_000)
    bench = JackBench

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
