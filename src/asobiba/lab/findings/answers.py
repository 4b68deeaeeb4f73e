"""What an answer is made of. Its sentence is chosen by its figures, so it cannot outlive them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from markupsafe import Markup

from asobiba.core.language import _, pgettext
from asobiba.lab.estimates import Estimate
from asobiba.lab.findings.evidence import Evidence
from asobiba.lab.report.judging import FEWEST_GAMES, side_of
from asobiba.render.charts import Line, Reading, Table, Unit, bars
from asobiba.render.charts.units import NOTHING

Verdict = Literal["higher", "lower", "unclear", "too_few"]

POINTS = Unit(digits=2, signed=True)
CHANGE = Unit(percent=True, signed=True)
"""Of a rate, in percentage points."""

_VERDICTS: Mapping[int, Verdict] = {1: "higher", -1: "lower", 0: "unclear"}


def verdict_of(estimate: Estimate | None, line: float = 0.0, among: int = 1) -> Verdict:
    """Which side of `line` a figure is clearly on, when it is one of `among` being judged."""
    if estimate is None or 0 < estimate.games < FEWEST_GAMES:
        return "too_few"
    if estimate.games == 0:
        return _VERDICTS[(estimate.value > line) - (estimate.value < line)]
    return _VERDICTS[side_of(estimate, line, among)]


@dataclass(frozen=True)
class Claim:
    """A figure that an answer rests on. It is what a second bot checks, and a repeat compares."""

    title: str
    estimate: Estimate | None
    unit: Unit
    line: float | None = 0.0
    """What it is judged against, if anything."""
    among: int = 1

    @property
    def verdict(self) -> Verdict:
        if self.line is None:
            return "too_few" if verdict_of(self.estimate) == "too_few" else "unclear"
        return verdict_of(self.estimate, self.line, self.among)

    @property
    def reading(self) -> Reading | None:
        return reading(self.estimate, self.unit)

    @property
    def text(self) -> str:
        return text(self.estimate, self.unit)

    def says(self, *, higher: str, lower: str, unclear: str, **values: object) -> str:
        """The sentence for this verdict. They are marked with `N_`, and may quote `{figure}`."""
        if self.verdict == "too_few":
            return too_few()
        sentence = {"higher": higher, "lower": lower, "unclear": unclear}[self.verdict]
        return _(sentence, figure=self.text, **values)


class Chart(NamedTuple):
    table: Table
    draw: Callable[[Table], Markup] = bars


@dataclass(frozen=True)
class Answer:
    sentence: str
    claims: Sequence[Claim]
    """The same ones, in the same order, whatever the figures are."""
    charts: Sequence[Chart]
    details: Sequence[str] = ()
    method: str = ""


class Question(NamedTuple):
    id: str
    title: str
    """Marked with `N_`."""
    answer: Callable[[Evidence], Answer]
    is_checked: bool = True
    """By the second bot."""


class _Exact(Reading):
    @property
    def interval(self) -> str:
        return pgettext("a figure with no interval", "exact")


def reading(estimate: Estimate | None, unit: Unit) -> Reading | None:
    if estimate and estimate.games == 0:
        return _Exact(estimate.value, estimate.low, estimate.high, unit)
    return unit.of(estimate)


def text(estimate: Estimate | None, unit: Unit) -> str:
    return NOTHING if estimate is None else unit.text(estimate.value)


def too_few() -> str:
    return _("Too few games were played to tell anything.")


def chart(
    title: str, figures: Mapping[str, Estimate | None], unit: Unit, line: Line | None = None
) -> Chart:
    cells = {label: reading(estimate, unit) for label, estimate in figures.items()}
    return Chart(Table.listing(title, "", cells), partial(bars, line=line))
