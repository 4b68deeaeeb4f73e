"""The table of games, for their parts of a report."""

from collections.abc import Callable, Mapping
from typing import Any

from asobiba.lab.plan import Setup
from asobiba.lab.report import jack
from asobiba.lab.report.bbqp import chapters as bbqp
from asobiba.lab.report.document import Chapters

CHAPTERS: Mapping[str, Callable[[Setup, Any], Chapters]] = {
    "jack": jack.chapters,
    "bbqp": bbqp.chapters,
}
