"""What the lab needs of a game, and the table of games."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.levels import Strength, parse_level
from asobiba.lab.batches import Bench, Games
from asobiba.lab.bbqp.lab import BbqpLab
from asobiba.lab.estimates import Figure, Misjudgement
from asobiba.lab.jack.lab import JackLab
from asobiba.lab.plan import Adaptation, Plan, Setup
from asobiba.lab.running import Control, Work


class GameLab(Protocol):
    @property
    def hard_rung(self) -> tuple[str, int]:
        """The `hard` that a deep ladder fields, and the most games that it plays."""

    @property
    def bench(self) -> type[Bench]: ...

    def practice_for(self, games: int) -> int:
        """The games in which `normal` adapts before so many are measured. It may be none."""

    def adapt(self, setup: Setup, games: int, control: Control) -> Adaptation | None:
        """What `normal` learns in so many games against itself."""

    def counts(self, sums: Any) -> dict[str, int]:
        """The game's own totals, which even a run that is not measuring has."""

    def headlines(self, setup: Setup, sums: Any) -> dict[str, Figure]:
        """The game's own figures, which even a run that is not measuring has."""

    def figures(self, setup: Setup, sums: Any) -> dict[str, Figure]:
        """The game's own figures for a comparison."""

    def experiments(self, plan: Plan, control: Control, *, deep: bool) -> Sequence[Work[Any]]:
        """What a report needs besides the plan's games. Sizing it up may take a few games."""

    def measures(self, setup: Setup, sums: Any, experiments: Sequence[Any]) -> Any:
        """The game's part of a report. An experiment that was never begun gives None."""

    def summary(self, measures: Any) -> dict[str, object]:
        """The keys that the game's measures add to the top of a playtest's `--json`."""

    def self_check(self, plan: Plan) -> Sequence[Work[Any]]:
        """Trials of whether the plan's bots understand its set-up, for a comparison."""

    def misjudgements(
        self, setup: Setup, sums: Any, checks: Sequence[Any]
    ) -> list[Misjudgement] | None:
        """What those trials found, or None if they were too few to find anything."""


_LABS: Mapping[str, GameLab] = {"jack": JackLab(), "bbqp": BbqpLab()}


def lab_of(setup: Setup) -> GameLab:
    return _LABS[setup.game]


def adapted(plan: Plan, control: Control, practice: int | None = None) -> Plan:
    """The plan, with a `normal` that has practised on its set-up. Cancelling raises `Cancelled`."""
    lab = lab_of(plan.setup)
    practice = lab.practice_for(plan.games) if practice is None else practice
    return replace(plan, adaptation=lab.adapt(plan.setup, practice, control) if practice else None)


def fields_normal(plan: Plan) -> bool:
    """Whether any of the plan's bots gains by `adapted`."""
    return any(parse_level(name).strength >= Strength.NORMAL for name in plan.built_in)


def control_for(plan: Plan, control: Control) -> Control:
    """A user's bot is one object, so its games are played here, in order, one at a time."""
    if plan.own and control.cluster is not None:
        raise InvalidSetup(_("Your own bot plays only on this machine. Leave --cluster out."))
    return replace(control, jobs=1) if plan.own else control


def games_of(plan: Plan, *, measuring: bool = False) -> Games:
    return Games(lab_of(plan.setup).bench, plan, measuring)
