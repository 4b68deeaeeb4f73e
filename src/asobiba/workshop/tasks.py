"""What a run can be asked to do. The server makes a task, and only the worker performs it.

So the lab's compiled code is imported inside `perform`, and the server never loads it.
"""

import io
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol, Self

from asobiba.lab.plan import Plan, Setup
from asobiba.match.record import record_bytes
from asobiba.workshop.measures import Measures

if TYPE_CHECKING:
    from asobiba.lab.report.document import Report
    from asobiba.lab.running import Control

ARTICLE = "article.html"
MEASURES = "measures.json"

Facts = Sequence[tuple[str, str]]
"""Titles and texts for the head of a report that is downloaded, such as its version."""


def game_file(name: str) -> str:
    return f"game-{name}.json"


@dataclass(frozen=True)
class Outcome:
    files: Mapping[str, bytes]
    """The report as `ARTICLE` and as downloads, and each odd game as `game_file` names it."""
    cancelled: bool
    games: int | None = None
    """How many were played, if that can be fewer than were asked for."""

    @classmethod
    def of(cls, report: "Report", viewer: str, facts: Facts) -> Self:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, table in report.tables().items():
                archive.writestr(name, table)
        files = {
            ARTICLE: report.article(viewer).encode(),
            "report.html": replace(report, facts=[*facts, *report.facts]).page().encode(),
            "tables.zip": packed.getvalue(),
            **{game_file(game.name): record_bytes(game.record) for game in report.games},
        }
        return cls(files, report.cancelled)


class Task(Protocol):
    def perform(self, control: "Control", viewer: str, facts: Facts) -> Outcome:
        """`viewer` is the path under which the report's odd games will open."""


@dataclass(frozen=True)
class Playtesting:
    plan: Plan
    deep: bool

    def perform(self, control: "Control", viewer: str, facts: Facts) -> Outcome:
        from asobiba.lab.playtest import playtest
        from asobiba.lab.report import report_of

        result = playtest(self.plan, control, details=True, deep=self.deep)
        outcome = Outcome.of(report_of(result), viewer, facts)
        measures = {MEASURES: Measures.of(result).model_dump_json().encode()}
        return replace(outcome, files={**outcome.files, **measures}, games=result.games)


@dataclass(frozen=True)
class Comparing:
    plan: Plan
    variants: Mapping[str, Setup]
    second_bot: str | None

    def perform(self, control: "Control", viewer: str, facts: Facts) -> Outcome:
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
        return replace(Outcome.of(report_of(result), viewer, facts), games=result.finding.games)
