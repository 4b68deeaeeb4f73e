"""BBQP behind the `GameLab` protocol."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from asobiba.core.language import _
from asobiba.core.levels import Strength
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.rules.state import Source
from asobiba.lab.bbqp import adapting
from asobiba.lab.bbqp.balance import balance, balance_trials, self_check
from asobiba.lab.bbqp.bench import BbqpBench
from asobiba.lab.bbqp.counting import Sums
from asobiba.lab.bbqp.measures import BbqpMeasures, measures
from asobiba.lab.bbqp.misjudging import misjudgements
from asobiba.lab.bbqp.strategies import RestrictedPlay, strategies_of
from asobiba.lab.bbqp.tension import FreePlay
from asobiba.lab.bbqp.trials import AreaTrials, Worths
from asobiba.lab.estimates import Figure, Misjudgement
from asobiba.lab.plan import Adaptation, Plan, Setup
from asobiba.lab.running import Control, Work

CARD_TRIALS = 4_500
AREA_TRIALS = 960
GAMES_A_STRATEGY = 400
COMMITTED_GAMES = 5_000
WATCHED_GAMES = 720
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

    def experiments(self, plan: Plan, control: Control, *, deep: bool) -> Sequence[Work[Any]]:
        times = 10 if deep else 1
        committed = min(GAMES_A_STRATEGY * len(strategies_of(plan.setup)), COMMITTED_GAMES)
        restricted = replace(plan, games=times * min(plan.games // 2 + 1, committed))
        return [
            RestrictedPlay.rehearsed(restricted, control),
            FreePlay(replace(plan, games=times * min(plan.games // 4 + 1, WATCHED_GAMES))),
            AreaTrials(replace(plan, games=times * min(plan.games, AREA_TRIALS))),
            *balance_trials(plan, min(2 * plan.games, CARD_TRIALS), times),
        ]

    def measures(self, setup: Setup, sums: Sums, experiments: Sequence[Any]) -> BbqpMeasures:
        committed, watched, of_areas, of_cards, *of_balance = experiments
        worths = of_cards or Worths(), of_areas or Worths()
        return measures(setup, sums, *worths, of_balance, committed, watched)

    def summary(self, measures: BbqpMeasures) -> dict[str, object]:
        strategies = [
            {
                "name": each.name,
                "win_rate": each.win_rate.value,
                "low": each.win_rate.low,
                "high": each.win_rate.high,
                "share": each.share and each.share.value,
            }
            for each in measures.strategies
            if each.win_rate
        ]
        return {
            "flags": measures.flags,
            "pitmasters": measures.pitmasters,
            "strategies": strategies,
        }

    def self_check(self, plan: Plan) -> Sequence[Work[Any]]:
        if all(level.strength == Strength.RANDOM for level in plan.levels):
            return []
        return self_check(plan, min(plan.games // 2, CARD_TRIALS))

    def misjudgements(
        self, setup: Setup, sums: Sums, checks: Sequence[Any]
    ) -> list[Misjudgement] | None:
        found = balance(setup, sums, checks)
        return misjudgements(found) if found.is_checked else None
