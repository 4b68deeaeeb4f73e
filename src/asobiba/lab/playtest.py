"""A playtest: the plan's games, and for a report the ladder and the game's experiments too."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from asobiba.core.game import CHANCE
from asobiba.core.moves import mover_of
from asobiba.core.wording import word_for
from asobiba.lab.batches import Games, Odd, Tally
from asobiba.lab.bench import Scale
from asobiba.lab.estimates import Estimate, mean, rate
from asobiba.lab.games import lab_of
from asobiba.lab.plan import Plan
from asobiba.lab.results import Bar, Details, Headline, OddGame, Playtest, Rung, Spread, Standing
from asobiba.lab.running import Cancelled, Control, Job, perform
from asobiba.lab.sitting import BINS, WHOLE_WIN, Oddity, Outcomes
from asobiba.lab.sums import Ratio

T = TypeVar("T")

RUNGS = (("easy", "random"), ("normal", "random"), ("normal", "easy"))
RUNG_GAMES = 1_200
DEEP_RUNG_GAMES = 12_000


def playtest(
    plan: Plan, control: Control | None = None, *, details: bool = False, deep: bool = False
) -> Playtest:
    """Play the plan. `details` measures all that a report shows, and `deep` what takes minutes.

    A cancelled run gives what was done, or raises `Cancelled` if that is nothing.
    """
    lab, setup = lab_of(plan.setup), plan.setup
    details = details or deep
    games = Job(Games(plan, measuring=details))
    rungs = [(rung, Job(Games(rung))) for rung in _ladder(plan, deep)] if details else []
    experiments = [Job(work) for work in lab.experiments(plan, deep=deep)] if details else []
    jobs: list[Job[Any]] = [games, *(job for _rung, job in rungs), *experiments]
    perform(jobs, control or Control())
    if games.total is None:
        raise Cancelled
    sums, scale = games.total.sums, lab.scale(setup)
    result = Playtest(
        plan=plan,
        games=games.done,
        cancelled=any(job.done < job.work.games for job in jobs),
        steps=sums.outcomes.steps,
        seconds=games.seconds,
        seats=[
            _standing(each.wins, each.score, scale) for each in sums.outcomes.seats[: setup.seats]
        ],
        bots=_bots(plan, sums.outcomes, scale),
        counts=lab.counts(sums),
        headlines={
            key: Headline(figure.title, _sure(mean(figure.ratio)))
            for key, figure in lab.headlines(setup, sums).items()
        },
        details=None,
    )
    if not details:
        return result
    found = Details(
        spread=_spread(sums.outcomes, setup.seats, scale),
        ladder=[_rung(rung, job.total, scale) for rung, job in rungs if job.total],
        odd_games=[_odd_game(plan, *each, scale) for each in sorted(games.total.odd.items())],
        measures=lab.measures(setup, sums, [job.total for job in experiments]),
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


def _standing(wins: Ratio, score: Ratio, scale: Scale) -> Standing:
    # However many seats of a game a bot holds, there is only one win among them.
    win_rate = _sure(rate(wins, ceiling=WHOLE_WIN * wins.games / wins.bottom))
    return Standing(win_rate, _sure(mean(score)).plus(scale.start))


def _bots(plan: Plan, outcomes: Outcomes, scale: Scale) -> dict[str, Standing]:
    bots = {
        name: _standing(each.wins, each.score, scale)
        for name, each in zip(plan.names, outcomes.bots, strict=False)
    }
    if len(bots) > 1:
        return bots
    even = 1 / plan.setup.seats  # a bot that holds every seat wins exactly this
    certain = Estimate(even, even, even, outcomes.games)
    return {name: replace(standing, win_rate=certain) for name, standing in bots.items()}


def _spread(outcomes: Outcomes, seats: int, scale: Scale) -> Spread:
    return Spread(
        score=_sure(mean(outcomes.score)).plus(scale.start),
        winning_score=_sure(mean(outcomes.winning_score)).plus(scale.start),
        margin=_sure(mean(outcomes.margin)),
        close_margin=scale.close_margin,
        close=_sure(rate(outcomes.close)),
        tied=_sure(rate(outcomes.tied)),
        tie_wins=[_sure(rate(each)) for each in outcomes.tie_wins[:seats]],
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


def _sure(value: T | None) -> T:
    """What every game counts is never missing."""
    assert value is not None
    return value
