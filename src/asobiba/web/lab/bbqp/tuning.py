"""Tuning a card set, as a task."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from asobiba.lab.plan import Plan
from asobiba.render.bbqp.card_export import export_bytes
from asobiba.web.lab.tasks import Outcome

if TYPE_CHECKING:
    from asobiba.lab.running import Control


@dataclass(frozen=True)
class Tuning:
    plan: Plan
    locked: frozenset[str]
    hints: bool

    def perform(self, control: "Control", viewer: str) -> Outcome:
        from asobiba.lab.bbqp.adjusting import Bounds
        from asobiba.lab.bbqp.tuning import tune
        from asobiba.lab.report.bbqp.tuning import tuning_report

        tuned = tune(self.plan, control, locked=self.locked, bounds=Bounds(hints=self.hints))
        outcome = Outcome.of(tuning_report(self.plan, tuned), viewer)
        sheets = {
            f"tuned.{kind}": export_bytes(tuned.cards, kind, self.locked)
            for kind in ("xlsx", "csv")
        }
        files = {**outcome.files, **sheets}
        return replace(outcome, files=files, cards=tuned.cards, locked=self.locked)
