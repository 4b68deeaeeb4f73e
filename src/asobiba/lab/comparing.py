"""The same playtest over several set-ups, each against the first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.lab.estimates import Estimate, Figure, Misjudgement, mean, rate
from asobiba.lab.games import adapted, control_for, fields_normal, lab_of
from asobiba.lab.paired import Paired, SideBySide, difference
from asobiba.lab.plan import MAX_VARIANTS, Plan, Setup
from asobiba.lab.running import Cancelled, Control, Job, part_of, perform
from asobiba.match.own_bots import OwnBot

FEWEST_GAMES = 20

Verdict = Literal["higher", "lower", "unclear", "withheld"]
"""`withheld`: the difference is clear, but it rests on something that the bots misjudge."""


@dataclass(frozen=True)
class Difference:
    """The intervals of a comparison's differences are wide enough to hold all at once.

    So set-ups that are the same show a clear difference, in any figure, in at most 1 run in 20.
    """

    estimate: Estimate | None
    verdict: Verdict


@dataclass(frozen=True)
class ComparedFigure:
    title: str
    """In the language in which the comparison was run."""
    is_rate: bool
    values: list[Estimate | None]
    """For each variant."""
    differences: list[Difference]
    """For each variant after the first, against the first."""


@dataclass(frozen=True)
class Verdicts:
    """Every figure of a comparison, as played by one line-up of bots."""

    bots: tuple[str, ...]
    games: int
    """Of each variant."""
    rows: dict[str, ComparedFigure]
    misjudged: list[list[Misjudgement] | None]
    """What the self-check found in each variant. None where it could not have found anything."""


@dataclass(frozen=True)
class Comparison:
    game: str
    variants: list[str]
    setups: list[Setup]
    """What each variant played."""
    seed: int
    cancelled: bool
    finding: Verdicts
    second: Verdicts | None
    """With the second bot, if one was asked for and it played enough."""
    practice: int = 0
    """The games in which `normal` adapted to each variant first."""

    def holds(self, key: str, variant: int) -> bool | None:
        """Whether the second bot, if it had a say, agreed about `differences[variant]`."""
        if self.second is None or key not in self.second.rows:
            return None
        ours, theirs = (each.rows[key].differences[variant] for each in (self.finding, self.second))
        if "withheld" in (ours.verdict, theirs.verdict):
            return None
        return ours.verdict == theirs.verdict


def compare(
    variants: Mapping[str, Setup],
    control: Control | None = None,
    *,
    bots: Sequence[str] = ("normal",),
    games: int = 5_000,
    seed: int = 0,
    second_bot: str | None = None,
    second_games: int | None = None,
    shared_seeds: bool = True,
    own: Mapping[str, OwnBot] | None = None,
) -> Comparison:
    """Compare named set-ups of one game. A cancelled run ends as in `playtest`."""
    if not 2 <= len(variants) <= MAX_VARIANTS:
        raise InvalidSetup(
            _(
                "A comparison needs 2 to {most} set-ups, not {count}.",
                most=MAX_VARIANTS,
                count=len(variants),
            )
        )
    plans = [Plan(setup, tuple(bots), games, seed, own=own or {}) for setup in variants.values()]
    if not shared_seeds:
        plans = [plan.reseeded(f"variant {number}") for number, plan in enumerate(plans)]
    again = games if second_games is None or second_bot is None else second_games
    lineups = [plans[0]]
    if second_bot is not None:
        lineups.append(replace(plans[0], bots=(second_bot,), games=again))
    if min(games, again) < FEWEST_GAMES:
        raise InvalidSetup(_("A comparison needs at least {games} games.", games=FEWEST_GAMES))
    control = control_for(plans[0], control or Control())
    if any(map(fields_normal, lineups)):
        plans, control = _adapted(plans, control)
    works = [SideBySide(tuple(plans))]
    if second_bot is not None:
        works.append(SideBySide(tuple(replace(p, bots=(second_bot,), games=again) for p in plans)))
    jobs = [Job(work) for work in works]
    checks = [list(map(_self_check, work.plans)) for work in works]
    every: list[Job[Any]] = [
        *jobs,
        *(job for by_plan in checks for each in by_plan for job in each),
    ]
    perform(every, control)
    first, *others = map(_verdicts, works, jobs, checks)
    if first is None:
        raise Cancelled
    cancelled = any(job.done < job.work.games for job in every)
    second = others[0] if others else None
    setups = list(variants.values())
    return Comparison(
        setups[0].game, list(variants), setups, seed, cancelled, first, second, plans[0].practice
    )


def _self_check(plan: Plan) -> list[Job[Any]]:
    """Trials of the built-in bots. A user's own is taken as it is."""
    if not plan.built_in:
        return []
    return list(map(Job, lab_of(plan.setup).self_check(replace(plan, bots=plan.built_in))))


def _adapted(plans: list[Plan], control: Control) -> tuple[list[Plan], Control]:
    """Each plan with bots adapted to its own set-up, and the control for the rest of the run."""
    practice = lab_of(plans[0].setup).practice_for(plans[0].games)
    each = practice / (practice + 2 * plans[0].games) / len(plans)
    plans = [
        adapted(plan, part_of(control, at * each, (at + 1) * each)) for at, plan in enumerate(plans)
    ]
    return plans, part_of(control, len(plans) * each, 1)


def _verdicts(work: SideBySide, job: Job[Paired], checks: list[list[Job[Any]]]) -> Verdicts | None:
    if job.total is None or len(job.total.blocks) < FEWEST_GAMES:
        return None
    by_plan = work.figures(job.total.sums)
    among = len(by_plan[0]) * (len(by_plan) - 1)
    misjudged = [
        lab_of(plan.setup).misjudgements(plan.setup, sums, [each.total for each in its_checks])
        for plan, (sums, _of_skill), its_checks in zip(
            work.plans, job.total.sums, checks, strict=True
        )
    ]
    doubted = [{key for each in found or () for key in each.withholds} for found in misjudged]
    rows = {}
    for index, (key, base) in enumerate(by_plan[0].items()):
        differences = []
        for plan, figures in enumerate(by_plan[1:], start=1):
            found = difference(job.total, plan, index, job.done, among)
            estimate = found and found.plus(figures[key].offset - base.offset)
            differences.append(_judged(estimate, key in doubted[0] | doubted[plan]))
        values = [_value(figures[key]) for figures in by_plan]
        rows[key] = ComparedFigure(base.title, base.is_rate, values, differences)
    return Verdicts(work.plans[0].bots, job.done, rows, misjudged)


def _value(figure: Figure) -> Estimate | None:
    estimate = rate(figure.ratio) if figure.is_rate else mean(figure.ratio)
    return estimate and estimate.plus(figure.offset)


def _judged(estimate: Estimate | None, is_doubted: bool) -> Difference:
    if estimate is None or estimate.low <= 0 <= estimate.high:
        return Difference(estimate, "unclear")
    if is_doubted:
        return Difference(estimate, "withheld")
    return Difference(estimate, "higher" if estimate.value > 0 else "lower")
