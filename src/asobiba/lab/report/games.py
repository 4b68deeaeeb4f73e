"""The table of games, for their parts of a report."""

from collections.abc import Mapping
from typing import Any, Protocol

from asobiba.lab.plan import Setup
from asobiba.lab.report import jack
from asobiba.lab.report.bbqp import chapters as bbqp
from asobiba.lab.report.document import Chapters


class Reporter(Protocol):
    def facts(self, setup: Setup) -> list[tuple[str, str]]:
        """What was played with, besides the seats and rule options."""

    def unit(self, setup: Setup) -> str:
        """What a score counts: `points`."""

    def amount(self, setup: Setup, figure: str) -> str:
        """A score or a margin, with its unit: `4.5 points`."""

    def chapters(self, setup: Setup, measures: Any) -> Chapters: ...


REPORTERS: Mapping[str, Reporter] = {"jack": jack, "bbqp": bbqp}
