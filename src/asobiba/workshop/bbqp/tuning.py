"""Tuning a card set, as a task."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from pydantic import BaseModel

from asobiba.games.bbqp.cards.rows import to_rows
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.lab.plan import Plan
from asobiba.render.bbqp.card_export import export_bytes
from asobiba.workshop.tasks import Facts, Outcome

if TYPE_CHECKING:
    from asobiba.lab.running import Control

SUGGESTIONS = "suggestions.json"


class Suggestions(BaseModel):
    """What the editor offers, a card at a time."""

    rows: list[dict[str, str]]
    """The whole tuned set."""
    reasons: dict[str, str]
    """By the id of each card that was changed, in the run's language."""


@dataclass(frozen=True)
class Tuning:
    plan: Plan
    sheet: Sheet
    hints: bool

    def perform(self, control: "Control", viewer: str, facts: Facts) -> Outcome:
        from asobiba.lab.bbqp.adjusting import Bounds
        from asobiba.lab.bbqp.tuning import tune
        from asobiba.lab.report.bbqp.tuning import tuning_report

        tuned = tune(self.plan, control, locked=self.sheet.locked, bounds=Bounds(hints=self.hints))
        outcome = Outcome.of(tuning_report(self.plan, tuned), viewer, facts)
        sheet = replace(self.sheet, cards=tuned.cards)
        files = {f"tuned.{kind}": export_bytes(sheet, kind) for kind in ("xlsx", "csv")}
        reasons = {change.card.id: change.reason for change in tuned.changes}
        suggestions = Suggestions(rows=to_rows(tuned.cards), reasons=reasons)
        files[SUGGESTIONS] = suggestions.model_dump_json().encode()
        return replace(outcome, files={**outcome.files, **files})


def tuning(plan: Plan, sheet: Sheet, locked: Iterable[str], *, hints: bool) -> Tuning:
    return Tuning(plan, replace(sheet, locked=sheet.locked.union(locked)), hints)
