"""Stored figures as a question reads them, and the arithmetic between them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import hypot

from asobiba.lab.estimates import Estimate, around
from asobiba.lab.findings.store import PERFECT, Experiment, Store


@dataclass(frozen=True)
class Evidence:
    """One bot's figures. One that was never measured is None."""

    store: Store
    bot: str
    read: dict[str, Experiment] = field(default_factory=dict)
    """The experiments that have been drawn on, which are those that a repeat must run."""
    instead: Mapping[str, str] = field(default_factory=dict)
    """Set-ups to read in place of those that a question names."""

    def __call__(self, setup: str, key: str) -> Estimate | None:
        return self._where(setup, key).get("")

    def series(self, setup: str, key: str) -> dict[str, Estimate]:
        """The figures `key.1`, `key.2` and so on, by what follows the dot."""
        return self._where(setup, f"{key}.")

    @property
    def solved(self) -> "Evidence":
        return Evidence(self.store, PERFECT, self.read)

    def _where(self, setup: str, start: str) -> dict[str, Estimate]:
        found, setup = {}, self.instead.get(setup, setup)
        for experiment, figures in self.store.results.values():
            if (experiment.setup, experiment.bot) != (setup, self.bot):
                continue
            for key, estimate in figures.items():
                if key == start or (start.endswith(".") and key.startswith(start)):
                    found[key.removeprefix(start)] = estimate
                    self.read[experiment.id] = experiment
        return found


def less(one: Estimate | None, other: Estimate | None) -> Estimate | None:
    """The difference between two figures that share no games."""
    if one is None or other is None:
        return None
    value = one.value - other.value
    # Newcombe's interval, which keeps the lopsidedness of a rate that is near 0 or 1.
    below = hypot(one.value - one.low, other.high - other.value)
    above = hypot(one.high - one.value, other.value - other.low)
    games = min(one.games or other.games, other.games or one.games)
    return Estimate(value, value - below, value + above, games)


def lead(one: Estimate | None, other: Estimate | None) -> Estimate | None:
    """The difference between two seats' wins in the same games.

    Where a game can have two winners, the interval is a little wider than it need be.
    """
    if one is None or other is None:
        return None
    value = one.value - other.value
    return around(value, (one.value + other.value - value**2) / one.games, one.games)


def size(estimate: Estimate | None) -> Estimate | None:
    """The figure with its sign dropped."""
    if estimate is None or estimate.value >= 0:
        return estimate
    return Estimate(-estimate.value, -estimate.high, -estimate.low, estimate.games)
