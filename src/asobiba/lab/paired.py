"""Several plans played side by side, in blocks of the same game numbers.

The spread of a difference from block to block gives its interval. So any figure that a game counts
can be compared, with the benefit of shared luck, and no game's own figures need be kept.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from asobiba.core.language import _
from asobiba.lab.estimates import Estimate, Figure, t_quantile
from asobiba.lab.games import games_of, lab_of
from asobiba.lab.plan import Plan, skill_plan
from asobiba.lab.running import Stop
from asobiba.lab.sums import added
from asobiba.render.setup_text import bot_name

BLOCKS = 128


class Paired(NamedTuple):
    sums: list[tuple[Any, Any]]
    """For each plan, the sums of its games and of its `skill_plan`'s."""
    blocks: dict[int, NDArray[np.int64]]
    """Each block's top and bottom, by plan and then by figure."""


@dataclass(frozen=True)
class SideBySide:
    plans: tuple[Plan, ...]

    @property
    def games(self) -> int:
        return self.plans[0].games

    @property
    def batch_size(self) -> int:
        usual = min(games_of(plan).batch_size for plan in self.plans)
        return max(min(usual, self.games // BLOCKS), 1)

    def warm(self) -> None:
        for plan in self.plans:
            games_of(plan).warm()

    def play(self, games: range, stop: Stop) -> Paired:
        sums = [
            (
                games_of(plan, measuring=True).play(games, stop).sums,
                games_of(skill_plan(plan)).play(games, stop).sums,
            )
            for plan in self.plans
        ]
        block = [
            [(figure.ratio.top, figure.ratio.bottom) for figure in figures.values()]
            for figures in self.figures(sums)
        ]
        return Paired(sums, {games.start // self.batch_size % BLOCKS: np.array(block, np.int64)})

    def merged(self, one: Paired, other: Paired) -> Paired:
        sums = [
            (added(ours[0], theirs[0]), added(ours[1], theirs[1]))
            for ours, theirs in zip(one.sums, other.sums, strict=True)
        ]
        more = {key: block + one.blocks.get(key, 0) for key, block in other.blocks.items()}
        return Paired(sums, one.blocks | more)

    def figures(self, sums: list[tuple[Any, Any]]) -> list[dict[str, Figure]]:
        same_seats = len({plan.setup.seats for plan in self.plans}) == 1
        return [
            _figures_of(plan, *each, same_seats=same_seats)
            for plan, each in zip(self.plans, sums, strict=True)
        ]


def difference(paired: Paired, plan: int, figure: int, games: int, among: int) -> Estimate | None:
    """A plan's figure less the first plan's, or None if either counted nothing."""
    blocks = np.array([paired.blocks[key][[0, plan], figure] for key in sorted(paired.blocks)])
    tops, bottoms = blocks[:, :, 0], blocks[:, :, 1]
    totals = bottoms.sum(axis=0)
    if not totals.all():
        return None
    values = tops.sum(axis=0) / totals
    pulls = (tops - values * bottoms) / totals
    count = len(blocks)
    variance = np.square(pulls[:, 1] - pulls[:, 0]).sum() * count / (count - 1)
    value, reach = (
        float(values[1] - values[0]),
        t_quantile(count - 1, among) * float(variance) ** 0.5,
    )
    return Estimate(value, value - reach, value + reach, games)


def _figures_of(plan: Plan, sums: Any, of_skill: Any, *, same_seats: bool) -> dict[str, Figure]:
    """Between tables of different sizes, win rates are compared by how far they are from even."""
    lab, outcomes = lab_of(plan.setup), sums.outcomes
    start = lab.bench.scale(plan.setup).start
    one, rest = map(bot_name, skill_plan(plan).names)
    skill = of_skill.outcomes.bots[0].wins
    seats = [each.wins for each in outcomes.seats[: plan.setup.seats]]
    if same_seats:
        wins = {
            f"seat_{seat}": (_("Wins of seat {seat}", seat=seat + 1), ratio)
            for seat, ratio in enumerate(seats)
        }
        wins["skill"] = (
            _("Wins of one “{bot}” bot among “{others}” bots", bot=one, others=rest),
            skill,
        )
        if len(plan.names) > 1:
            for name, bot in zip(plan.names, outcomes.bots, strict=False):
                wins[f"bot_{name}"] = _("Wins of “{bot}” bots", bot=bot_name(name)), bot.wins
    else:
        wins = {
            "first_seat": (_("First seat's wins above even"), seats[0]),
            "last_seat": (_("Last seat's wins above even"), seats[-1]),
            "skill": (
                _("Wins above even of one “{bot}” bot among “{others}” bots", bot=one, others=rest),
                skill,
            ),
        }
    even = 0 if same_seats else 1 / plan.setup.seats
    return {
        **{key: Figure(*each, is_rate=True, offset=-even) for key, each in wins.items()},
        "score": Figure(_("Mean score"), outcomes.score, is_rate=False, offset=start),
        "margin": Figure(_("Winning margin"), outcomes.margin, is_rate=False),
        "close": Figure(_("Close finishes"), outcomes.close, is_rate=True),
        "tied": Figure(_("Ties for the best score"), outcomes.tied, is_rate=True),
        **lab.figures(plan.setup, sums),
    }
