"""What the lab needs of a game, and the table of games."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from asobiba.core.levels import Strength
from asobiba.lab.bench import Bench, Scale, Stop
from asobiba.lab.plan import Plan, Setup
from asobiba.lab.running import Work
from asobiba.lab.sums import Ratio


class Figure(NamedTuple):
    """Something to compare or to print."""

    title: str
    """In the current language."""
    ratio: Ratio
    is_rate: bool
    offset: float = 0.0


class GameLab(Protocol):
    @property
    def hard_rung(self) -> tuple[str, int]:
        """The `hard` that a deep ladder fields, and the most games that it plays."""

    def bench(self, plan: Plan, *, measuring: bool, stop: Stop) -> Bench: ...

    def batch_size(self, setup: Setup, strength: Strength) -> int:
        """About a twentieth of a second's games, when the best bot has this strength."""

    def scale(self, setup: Setup) -> Scale: ...

    def counts(self, sums: Any) -> dict[str, int]:
        """The game's own totals, which even a run that is not measuring has."""

    def headlines(self, setup: Setup, sums: Any) -> dict[str, Figure]:
        """The game's own figures, which even a run that is not measuring has."""

    def figures(self, setup: Setup, sums: Any) -> dict[str, Figure]:
        """The game's own figures for a comparison."""

    def experiments(self, plan: Plan, *, deep: bool) -> Sequence[Work[Any]]:
        """What a report needs besides the plan's games."""

    def measures(self, setup: Setup, sums: Any, experiments: Sequence[Any]) -> Any:
        """The game's part of a report. An experiment that was never begun gives None."""


def lab_of(setup: Setup) -> GameLab:
    if setup.game == "jack":
        from asobiba.lab.jack.lab import JackLab

        return JackLab()
    from asobiba.lab.bbqp.lab import BbqpLab

    return BbqpLab()
