"""What both games' experiments share."""

from collections.abc import Mapping
from hashlib import sha256
from typing import TypeVar

from asobiba.lab.estimates import Estimate
from asobiba.lab.findings.store import Experiment, Figures
from asobiba.lab.plan import Plan, Setup
from asobiba.lab.running import Cancelled, Control, Job, Work, perform
from asobiba.match import Match

T = TypeVar("T")


def plan_for(game: str, experiment: Experiment, seed: int) -> Plan:
    """Each experiment has luck of its own, so any two figures of different ones are independent."""
    setup = Setup.of(Match(game, experiment.seats, experiment.rules))
    return Plan(setup, (experiment.bot,), experiment.games, seed).reseeded(experiment.id)


def played(work: Work[T], control: Control) -> T:
    """The result of all the work. Part of an experiment is never kept."""
    job = Job(work)
    perform([job], control)
    if job.total is None or job.done < work.games:
        raise Cancelled
    return job.total


def counted(figures: Mapping[str, Estimate | None]) -> Figures:
    return {key: estimate for key, estimate in figures.items() if estimate}


def digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:16]
