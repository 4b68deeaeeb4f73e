"""Finding which of many suspects are clearly past a line, with few games for those that are not.

A suspect's trials stop as soon as it has little hope of passing, and only one that is tried to the
end can pass. Stopping early can only clear a suspect, so it adds no false alarm.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt
from typing import ClassVar, Generic, NamedTuple, TypeVar

from asobiba.lab.estimates import FEWEST_GAMES, Estimate, mean, rate, t_quantile, variance
from asobiba.lab.plan import Plan
from asobiba.lab.running import Stop, Stopped
from asobiba.lab.sums import Ratio, count

T = TypeVar("T")

_BENEFIT_OF_THE_DOUBT = 1.5
"""In standard errors."""


class Sample(NamedTuple):
    """One trial's points and wins, each as a top and a bottom."""

    points: tuple[int, int]
    wins: tuple[int, int]


@dataclass(frozen=True)
class Sifted(Generic[T]):
    suspect: T
    points: Estimate
    """Its interval is wide enough to hold for all the suspects at once."""
    won: Estimate
    is_past: bool


def best_first(total: dict[int, Sifted[T]] | None) -> list[Sifted[T]]:
    return sorted((total or {}).values(), key=lambda each: (not each.is_past, -each.points.value))


@dataclass(frozen=True)
class Sifting(ABC, Generic[T]):
    """As `Work`, each suspect is one "game". It gets at most `plan.games` trials."""

    plan: Plan
    suspects: tuple[T, ...]

    line: ClassVar[float]
    trials_a_look: ClassVar[int]
    """How often it is asked whether a suspect is worth going on with."""
    batch_size: ClassVar[int] = 1

    @property
    def games(self) -> int:
        return len(self.suspects)

    def warm(self) -> None:
        for suspect in self.suspects[:1]:
            next(self._samples(suspect, lambda: False))

    def play(self, games: range, stop: Stop) -> dict[int, Sifted[T]]:
        return {number: self._sift(self.suspects[number], stop) for number in games}

    def merged(
        self, one: dict[int, Sifted[T]], other: dict[int, Sifted[T]]
    ) -> dict[int, Sifted[T]]:
        return dict(sorted((one | other).items()))

    @abstractmethod
    def _samples(self, suspect: T, stop: Stop) -> Iterator[Sample]:
        """Independent trials, without end."""

    def _sift(self, suspect: T, stop: Stop) -> Sifted[T]:
        points, wins = Ratio(), Ratio()
        for trial, sample in zip(
            range(self.plan.games), self._samples(suspect, stop), strict=False
        ):
            count(points, trial, *sample.points)
            count(wins, trial, *sample.wins)
            if stop():
                raise Stopped
            if points.games % self.trials_a_look == 0 and self._is_hopeless(points):
                break
        found, won = mean(points, among=self.games), rate(wins)
        assert found is not None
        assert won is not None
        is_complete = points.games == self.plan.games >= FEWEST_GAMES
        return Sifted(suspect, found, won, is_complete and found.low > self.line)

    def _is_hopeless(self, points: Ratio) -> bool:
        error, most = sqrt(variance(points)), self.plan.games
        needed = self.line + t_quantile(most, self.games) * error * sqrt(points.games / most)
        return points.top / points.bottom + _BENEFIT_OF_THE_DOUBT * error < needed
