"""A claim set against the same claim from other games: a second bot's, or new seeds'."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from asobiba.lab.findings.answers import Answer, Claim, verdict_of
from asobiba.lab.findings.evidence import less

Opinion = Literal["agrees", "other_size", "disagrees", "too_few"]

_NARROW_RATE = 0.10
_NARROW_POINTS = 1.0
"""An interval this narrow says something, even where there is no side of a line to confirm."""


class Check(NamedTuple):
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
        change = less(self.second.estimate, self.first.estimate)
        return verdict_of(change, among=self.among) in ("higher", "lower")

    @property
    def opinion(self) -> Opinion:
        """To find no difference with few games is not to agree."""
        ours, theirs, estimate = self.first.verdict, self.second.verdict, self.second.estimate
        if estimate is None or "too_few" in (ours, theirs):
            return "too_few"
        if self.differs:
            return "other_size" if ours == theirs else "disagrees"
        if ours != "unclear":
            return "agrees" if ours == theirs else "too_few"
        narrow = _NARROW_RATE if self.second.unit.percent else _NARROW_POINTS
        return "agrees" if estimate.high - estimate.low <= narrow else "too_few"


def checks(first: Answer, second: Answer) -> Sequence[Check]:
    pairs = zip(first.claims, second.claims, strict=True)
    return [Check(ours, theirs, among=len(first.claims)) for ours, theirs in pairs]
