"""A playtest: the plan's games, and for a report the ladder and the game's experiments too.

In its results, seats and places count from 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, Literal, TypeVar

from asobiba.core.moves import CHANCE, mover_of
from asobiba.core.wording import word_for
from asobiba.lab.batches import Odd, Scale, Tally
from asobiba.lab.estimates import Estimate, mean, rate
from asobiba.lab.games import adapted, control_for, fields_normal, games_of, lab_of
from asobiba.lab.loop import BINS, WHOLE_WIN, Oddity, Outcomes
from asobiba.lab.plan import Plan
from asobiba.lab.running import Cancelled, Control, Job, part_of, perform
from asobiba.lab.sums import Ratio
from asobiba.match.record import Record

T = TypeVar("T")

RUNGS = (("easy", "random"), ("normal", "random"), ("normal", "easy"))
RUNG_GAMES = 1_200
DEEP_RUNG_GAMES = 12_000
_GAMES_A_REPORTED_GAME = 3
"""Roughly, with the ladder and the experiments. It only sizes a step of the progress."""


@dataclass(frozen=True)
class Performance:
    """How a seat, or a bot in each seat that it played, did. A shared win is split."""

    win_rate: Estimate
    mean_score: Estimate


@dataclass(frozen=True)
class Headline:
    title: str
    """In the language in which the playtest was run."""
    estimate: Estimate


@dataclass(frozen=True)
class Bar:
    """How many values lay from `low` to `high`. The outermost bars also hold any beyond them."""

    low: int
    high: int
    count: int


@dataclass(frozen=True)
class Spread:
    score: Estimate
    winning_score: Estimate
    margin: Estimate
    """The best score less the second."""
    close_margin: int
    close: Estimate
    """Games with a margin of `close_margin` or less."""
    tied: Estimate
    """Games in which the best score was shared."""
    tie_wins: list[Estimate]
    """By seat, the games that it won, or shared, with the best score tied."""
    scores: list[Bar]
    margins: list[Bar]


@dataclass(frozen=True)
class Rung:
    """One `bot` at a table of `against`, with the seats rotated. Even is 1 / seats."""

    bot: str
    against: str
    standing: Performance


@dataclass(frozen=True)
class OddGame:
    kind: Literal["blow_out", "lowest_score", "highest_score"]
    value: int
    """The margin, or the score."""
    number: int
    record: Record
    """Its `names` are the bots."""


@dataclass(frozen=True)
class Details:
    """All that a report shows besides the wins and scores."""

    spread: Spread
    ladder: list[Rung]
    odd_games: list[OddGame]
    measures: Any
    """The game's own: `bbqp.measures.BbqpMeasures` or `jack.measures.JackMeasures`."""
    trials_share: float | None = None
    """How much of the game's experiments was done, if it has any: 1 unless it was cancelled."""


@dataclass(frozen=True)
class Playtest:
    plan: Plan
    """With the `adaptation` that the bots had."""
    games: int
    """Fewer than the plan's if the run was cancelled."""
    cancelled: bool
    steps: int
    seconds: float
    """Spent on these games: not on compiling, nor on a report's ladder and trials."""
    seats: list[Performance]
    bots: dict[str, Performance]
    counts: dict[str, int]
    """Jack has `rounds`."""
    headlines: dict[str, Headline]
    """Jack has `employee_gain`."""
    details: Details | None


def playtest(
    plan: Plan, control: Control | None = None, *, details: bool = False, deep: bool = False
) -> Playtest:
    """Play the plan. `details` measures all that a report shows, and `deep` what takes minutes.

    A cancelled run gives what was done, or raises `Cancelled` if that is nothing.
    """
    lab, setup = lab_of(plan.setup), plan.setup
    details, control = details or deep, control_for(plan, control or Control())
    if (details or fields_normal(plan)) and (practice := lab.practice_for(plan.games)):
        share = practice / (practice + plan.games * (_GAMES_A_REPORTED_GAME if details else 1))
        plan = adapted(plan, part_of(control, 0, share))
        control = part_of(control, share, 1)
    games = Job(games_of(plan, measuring=details))
    rungs = [(rung, Job(games_of(rung))) for rung in _ladder(plan, deep)] if details else []
    quietly = replace(control, progress=lambda _progress: None)
    trials = lab.experiments(plan.for_trials(), quietly, deep=deep) if details else []
    experiments = list(map(Job, trials))
    jobs: list[Job[Any]] = [games, *(job for _rung, job in rungs), *experiments]
    perform(jobs, control)
    if games.total is None:
        raise Cancelled
    sums, scale = games.total.sums, lab.bench.scale(setup)
    result = Playtest(
        plan=plan,
        games=games.done,
        cancelled=any(job.done < job.work.games for job in jobs),
        steps=sums.outcomes.steps,
        seconds=games.seconds,
        seats=[
            _performance(each.wins, each.score, scale)
            for each in sums.outcomes.seats[: setup.seats]
        ],
        bots=_bots(plan, sums.outcomes, scale),
        counts=lab.counts(sums),
        headlines={
            key: Headline(figure.title, _present(mean(figure.ratio)))
            for key, figure in lab.headlines(setup, sums).items()
        },
        details=None,
    )
    if not details:
        return result
    shares = [job.done / job.work.games for job in experiments if job.work.games]
    found = Details(
        spread=_spread(sums.outcomes, setup.seats, scale),
        ladder=[_rung(rung, job.total, scale) for rung, job in rungs if job.total],
        odd_games=[_odd_game(plan, *each, scale) for each in sorted(games.total.odd.items())],
        measures=lab.measures(setup, sums, [job.total for job in experiments]),
        trials_share=fmean(shares) if shares else None,
    )
    return replace(result, details=found)


def _ladder(plan: Plan, deep: bool) -> list[Plan]:
    games = min(plan.games, DEEP_RUNG_GAMES if deep else RUNG_GAMES)
    rungs = [plan.one_against_the_rest(bot, against, games) for bot, against in RUNGS]
    if deep:
        hard, most = lab_of(plan.setup).hard_rung
        rungs.append(plan.one_against_the_rest(hard, "normal", min(plan.games, most)))
    return rungs


def _rung(plan: Plan, tally: Tally, scale: Scale) -> Rung:
    bot, against = plan.names
    return Rung(bot, against, _bots(plan, tally.sums.outcomes, scale)[bot])


def _performance(wins: Ratio, score: Ratio, scale: Scale) -> Performance:
    # However many seats of a game a bot holds, there is only one win among them.
    win_rate = _present(rate(wins, ceiling=WHOLE_WIN * wins.games / wins.bottom))
    return Performance(win_rate, _present(mean(score)).plus(scale.start))


def _bots(plan: Plan, outcomes: Outcomes, scale: Scale) -> dict[str, Performance]:
    bots = {
        name: _performance(each.wins, each.score, scale)
        for name, each in zip(plan.names, outcomes.bots, strict=False)
    }
    if len(bots) > 1:
        return bots
    even = 1 / plan.setup.seats  # a bot that holds every seat wins exactly this
    certain = Estimate(even, even, even, outcomes.games)
    return {name: replace(standing, win_rate=certain) for name, standing in bots.items()}


def _spread(outcomes: Outcomes, seats: int, scale: Scale) -> Spread:
    return Spread(
        score=_present(mean(outcomes.score)).plus(scale.start),
        winning_score=_present(mean(outcomes.winning_score)).plus(scale.start),
        margin=_present(mean(outcomes.margin)),
        close_margin=scale.close_margin,
        close=_present(rate(outcomes.close)),
        tied=_present(rate(outcomes.tied)),
        tie_wins=[_present(rate(each)) for each in outcomes.tie_wins[:seats]],
        scores=_bars(outcomes.score_bins[:], scale.start, scale.bin_width),
        margins=_bars(outcomes.margin_bins[:], 0, scale.bin_width),
    )


def _bars(bins: Sequence[int], zero: int, width: int) -> list[Bar]:
    filled = [index for index, count in enumerate(bins) if count]
    lows = {index: zero + (index - BINS // 2) * width for index in range(filled[0], filled[-1] + 1)}
    return [Bar(low, low + width - 1, bins[index]) for index, low in lows.items()]


def _odd_game(plan: Plan, oddity: Oddity, odd: Odd, scale: Scale) -> OddGame:
    setup = plan.setup
    notation = setup.opening.notation
    record = setup.new_match().record()
    record["names"] = [plan.bots[(seat + odd.game) % len(plan.bots)] for seat in range(setup.seats)]
    record["moves"] = [
        f"{'chance' if mover_of(move) == CHANCE else mover_of(move)} {notation(move)}"
        for move in odd.moves
    ]
    values = {
        Oddity.BLOW_OUT: odd.oddness,
        Oddity.LOWEST_SCORE: scale.start - odd.oddness,
        Oddity.HIGHEST_SCORE: scale.start + odd.oddness,
    }
    return OddGame(word_for(Oddity, oddity), values[oddity], odd.game, record)


def _present(value: T | None) -> T:
    """For a figure that every game counts, and so is never None."""
    assert value is not None
    return value
