"""What a run can be asked to do. The server makes a task, and only the worker performs it.

So the lab's compiled code is imported inside `perform`, and the server never loads it.
"""

import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, Self

from markupsafe import Markup

from asobiba.lab.plan import Plan, Setup
from asobiba.match.record import Record

if TYPE_CHECKING:
    from asobiba.lab.report.document import Report
    from asobiba.lab.running import Control


@dataclass(frozen=True)
class Outcome:
    article: Markup
    files: Mapping[str, bytes]
    games: Mapping[str, Record]
    cancelled: bool
    sheet: Any = None
    """The card set that a tuning made."""

    @classmethod
    def of(cls, report: "Report", viewer: str) -> Self:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, table in report.tables().items():
                archive.writestr(name, table)
        files = {"report.html": report.page().encode(), "tables.zip": packed.getvalue()}
        games = {game.name: game.record for game in report.games}
        return cls(report.article(viewer), files, games, report.cancelled)


class Task(Protocol):
    def perform(self, control: "Control", viewer: str) -> Outcome:
        """`viewer` is the path under which the report's odd games will open."""


@dataclass(frozen=True)
class Playtesting:
    plan: Plan
    deep: bool

    def perform(self, control: "Control", viewer: str) -> Outcome:
        from asobiba.lab.playtest import playtest
        from asobiba.lab.report import report_of

        result = playtest(self.plan, control, details=True, deep=self.deep)
        return Outcome.of(report_of(result), viewer)


@dataclass(frozen=True)
class Comparing:
    plan: Plan
    variants: Mapping[str, Setup]
    second_bot: str | None

    def perform(self, control: "Control", viewer: str) -> Outcome:
        from asobiba.lab.comparing import compare
        from asobiba.lab.report import report_of

        result = compare(
            self.variants,
            control,
            bots=self.plan.bots,
            games=self.plan.games,
            seed=self.plan.seed,
            second_bot=self.second_bot,
        )
        return Outcome.of(report_of(result), viewer)
