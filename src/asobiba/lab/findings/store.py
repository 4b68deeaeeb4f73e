"""Experiments, and the file that keeps their figures."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, astuple, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

from asobiba.core.files import write_file
from asobiba.lab.estimates import Estimate

PERFECT = "perfect"
"""In place of a bot, for what the solver works out."""

_DIGITS = 6
_LIST_OF_NUMBERS = re.compile(r"\[[-+.,\de\s]+\]")

Figures = dict[str, Estimate]


def exact(value: float) -> Estimate:
    """A figure that rests on no games, because it was worked out."""
    return Estimate(value, value, value, games=0)


def is_figures(data: bytes) -> bool:
    """Whether a file is one that `Store.save` wrote."""
    return re.match(rb'{\s*"measured_on":', data) is not None


@dataclass(frozen=True)
class Experiment:
    setup: str
    """The name of these seats and rules. Every question that needs them reads the same games."""
    kind: str
    bot: str
    seats: int
    rules: Mapping[str, Any]
    games: int
    cards: str = ""
    """A digest of its cards, where they are not the default ones."""

    @property
    def id(self) -> str:
        return f"{self.setup} {self.kind} {self.bot}"


class Result(NamedTuple):
    experiment: Experiment
    figures: Figures


@dataclass
class Store:
    measured_on: str
    """A digest of what the figures depend on besides the rules: the cards and the bots."""
    results: dict[str, Result] = field(default_factory=dict)

    @classmethod
    def load(cls, file: Path) -> Self:
        document = json.loads(file.read_text(encoding="utf-8"))
        store = cls(document["measured_on"])
        for each in document["results"]:
            figures = {key: Estimate(*numbers) for key, numbers in each.pop("figures").items()}
            store.add(Experiment(**each), figures)
        return store

    def add(self, experiment: Experiment, figures: Figures) -> None:
        rounded = {
            key: Estimate(*(round(number, _DIGITS) for number in astuple(estimate)))
            for key, estimate in figures.items()
        }
        self.results[experiment.id] = Result(experiment, rounded)

    def has(self, experiment: Experiment) -> bool:
        kept = self.results.get(experiment.id)
        return kept is not None and kept.experiment == experiment

    def save(self, file: Path) -> None:
        """A figure is a line, `[value, low, high, games]`, so that a diff shows what moved."""
        results = [
            asdict(experiment) | {"figures": {key: astuple(each) for key, each in figures.items()}}
            for _id, (experiment, figures) in sorted(self.results.items())
        ]
        text = json.dumps({"measured_on": self.measured_on, "results": results}, indent=1)
        text = _LIST_OF_NUMBERS.sub(lambda found: json.dumps(json.loads(found[0])), text)
        write_file(file, f"{text}\n".encode())
