"""BBQP behind the `GameLab` protocol."""

from collections.abc import Sequence
from dataclasses import replace

from asobiba.core.language import _
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.rules.state import Source
from asobiba.lab.bbqp import adapting
from asobiba.lab.bbqp.bench import BbqpBench
from asobiba.lab.bbqp.counting import Sums
from asobiba.lab.bbqp.measures import BbqpMeasures, measures
from asobiba.lab.bbqp.trials import AreaTrials, CardTrials, Trials, Worths
from asobiba.lab.estimates import Figure
from asobiba.lab.plan import Adaptation, Plan, Setup
from asobiba.lab.running import Control

CARD_TRIALS = 4_500
AREA_TRIALS = 960
"""The most for a report, which is what its time allows. A deep one has ten times as many."""


class BbqpLab:
    hard_rung = ("hard:200", 240)
    bench = BbqpBench

    def practice_for(self, games: int) -> int:
        return adapting.practice_for(games)

    def adapt(self, setup: Setup, games: int, control: Control) -> Adaptation:
        return adapting.adapt(setup, games, control)

    def counts(self, sums: Sums) -> dict[str, int]:
        return {}

    def headlines(self, setup: Setup, sums: Sums) -> dict[str, Figure]:
        return {}

    def figures(self, setup: Setup, sums: Sums) -> dict[str, Figure]:
        rates = {
            "no_main": (_("Plates without a main"), sums.no_main),
            "clashed": (_("Plates with a clash"), sums.clashed),
            "clashes_decide": (_("Clashes change the winner"), sums.source_decides[Source.CLASHES]),
            "appeal_decides": (_("Appeal changes the winner"), sums.appeal_decides),
            "shut_out": (_("Dice crowded out"), sums.shut_out_anywhere),
            "took_pit": (_("Seats that take a pit"), sums.took_pit),
            "appeal_use": (_("Dice placed on Appeal"), sums.use.areas[Area.APPEAL]),
        }
        means = {
            "growths": (_("Growths for each seat"), sums.growths),
            "quality": (_("Quality at the end"), sums.sources[Source.QUALITY]),
            "pip_worth": (_("Points for one more pip"), sums.pip_worth),
        }
        return {key: Figure(*each, is_rate=key in rates) for key, each in (rates | means).items()}

    def experiments(self, plan: Plan, *, deep: bool) -> Sequence[Trials]:
        times = 10 if deep else 1
        return [
            CardTrials(replace(plan, games=times * min(2 * plan.games, CARD_TRIALS))),
            AreaTrials(replace(plan, games=times * min(plan.games, AREA_TRIALS))),
        ]

    def measures(
        self, setup: Setup, sums: Sums, experiments: Sequence[Worths | None]
    ) -> BbqpMeasures:
        of_cards, of_areas = (each or Worths() for each in experiments)
        return measures(setup, sums, of_cards, of_areas)
