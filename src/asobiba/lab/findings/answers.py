"""What an answer is made of. Its sentence is chosen by its figures, so it cannot outlive them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Literal, NamedTuple

from markupsafe import Markup

from asobiba.core.language import _, pgettext
from asobiba.lab.estimates import FEWEST_GAMES, Estimate, side_of
from asobiba.lab.findings.evidence import Evidence, less, size
from asobiba.render.charts import NOTHING, Dataset, Reading, ReferenceLine, Unit, bars

Verdict = Literal["higher", "lower", "unclear", "too_few"]

POINTS = Unit(digits=2, signed=True)
CHANGE = Unit(percent=True, signed=True)
"""Of a rate, in percentage points."""

_VERDICTS: Mapping[int, Verdict] = {1: "higher", -1: "lower", 0: "unclear"}

Opinion = Literal["agrees", "same_way", "other_size", "disagrees", "too_few"]

NEAR_RATE = 0.05
"""Two rates that are surely no further apart than this tell a reader the same thing."""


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
    checked_within: float | None = None
    """How near the second bot's figure must be to agree. None where that bot is not asked."""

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

    @property
    def amount(self) -> str:
        """Without its sign, for a sentence whose verb gives the direction."""
        return text(size(self.estimate), replace(self.unit, signed=False))

    def says(self, *, higher: str, lower: str, unclear: str, **values: object) -> str:
        """The sentence for this verdict. They are marked with `N_`, and may quote `{amount}`."""
        if self.verdict == "too_few":
            return too_few()
        sentence = {"higher": higher, "lower": lower, "unclear": unclear}[self.verdict]
        return _(sentence, amount=self.amount, **values)


class Chart(NamedTuple):
    table: Dataset
    draw: Callable[[Dataset], Markup] = bars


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


def paragraph(*sentences: str) -> str:
    return reduce(
        lambda first, second: _("{first} {second}", first=first, second=second), sentences
    )


def chart(
    title: str,
    figures: Mapping[str, Estimate | None],
    unit: Unit,
    line: ReferenceLine | None = None,
) -> Chart:
    cells = {label: reading(estimate, unit) for label, estimate in figures.items()}
    return Chart(Dataset.listing(title, "", cells), partial(bars, line=line))


class Check(NamedTuple):
    """A claim set against the same claim from other games: a second bot's, or new seeds'."""

    first: Claim
    second: Claim
    among: int

    @property
    def is_inside(self) -> bool:
        """Whether the second figure lies within the first one's interval."""
        first, second = self.first.estimate, self.second.estimate
        return bool(first and second and first.low <= second.value <= first.high)

    @property
    def differs(self) -> bool:
        """Whether the two are further apart than the luck of both can explain."""
        return verdict_of(self._change, among=self.among) in ("higher", "lower")

    @property
    def opinion(self) -> Opinion:
        """Of these two figures alone, so that they get one label in whichever answer they are.

        To find no difference with few games is not to agree: the difference must be surely small.
        """
        ours, theirs, change = self.first.verdict, self.second.verdict, self._change
        if change is None or "too_few" in (ours, theirs):
            return "too_few"
        if verdict_of(change) != "unclear":
            return "other_size" if ours == theirs else "disagrees"
        if ours != theirs:
            return "too_few"
        if max(-change.low, change.high) <= (self.first.checked_within or 0):
            return "agrees"
        return "too_few" if ours == "unclear" else "same_way"

    @property
    def _change(self) -> Estimate | None:
        return less(self.second.estimate, self.first.estimate)


def checks(first: Answer, second: Answer) -> Sequence[Check]:
    pairs = zip(first.claims, second.claims, strict=True)
    return [Check(ours, theirs, among=len(first.claims)) for ours, theirs in pairs]
