"""Whether a simple change of habit beats the bots.

One seat leans towards something, or away from it, and the others play as ever. A trial plays one
game with each seat as the one, so that the luck of the seats cancels.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal, get_args

from asobiba.core.levels import Strength
from asobiba.core.structs import copy_into
from asobiba.games.bbqp.bots.policy import BEGINNER, Style
from asobiba.games.bbqp.cards.model import Area, CardSet, Kind
from asobiba.games.bbqp.shown.events import AreaWord
from asobiba.lab.bbqp.staging import Stage
from asobiba.lab.plan import Plan
from asobiba.lab.running import Stop
from asobiba.lab.sifting import Sample, Sifting

PLACING_LEAN = 0.25
TAKING_LEAN = 0.5
"""The points by which a habit shifts a bot's opinion of a move. Areas are often a close call, so
more would overshoot all but a gross mistake."""
BOLD_LEAN = 2.0
"""For an area that the bots rate so low that a small lean never sends a die there."""
BETTER_BY = 0.25
"""The points over its rivals that a habit must clearly gain. Any bot can be beaten by a hair."""
MOST_TRIALS = 500
FEWEST_FOR_HABITS = 300
"""The games of a run. In a shorter one, trying every habit would take longer than the run."""

Subject = Literal[AreaWord, "mains", "sides", "items", "same_suit"]
"""Placing dice in an area, taking cards of a kind, or taking a second main of a suit."""
KINDS = {"mains": Kind.MAIN, "sides": Kind.SIDE, "items": Kind.ITEM}


@dataclass(frozen=True)
class HabitChange:
    about: Subject
    more: bool
    bold: bool = False

    def apply(self, style: Style, cards: CardSet) -> None:
        sign = 1 if self.more else -1
        if self.about == "same_suit":
            style.same_suit += sign * TAKING_LEAN
        elif self.about in KINDS:
            for number, card in enumerate(cards.cards):
                style.cards[number] += sign * TAKING_LEAN * (card.kind == KINDS[self.about])
        else:
            style.areas[Area[self.about.upper()]] += sign * (
                BOLD_LEAN if self.bold else PLACING_LEAN
            )

    def favours(self, kind: Kind) -> bool:
        """Whether it leads to taking more cards of this kind."""
        return self.more and (self.about == kind.name.lower() or KINDS.get(self.about) == kind)


HABITS = (
    *(HabitChange(about, more) for about in get_args(Subject) for more in (True, False)),
    *(HabitChange(area, more=True, bold=True) for area in get_args(AreaWord)),
)


class HabitTrials(Sifting[HabitChange]):
    line = BETTER_BY
    trials_a_look = 24

    def _samples(self, suspect: HabitChange, stop: Stop) -> Iterator[Sample]:
        # Only `normal` has a style for each seat, and `easy` is `normal` in a beginner's style.
        stage = Stage(replace(self.plan, bots=("normal",)), stop)
        usual = BEGINNER if self.plan.bots == ("easy",) else stage.styles[0].copy()
        changed, seats = usual.copy(), stage.rules.seats
        suspect.apply(changed, self.plan.setup.cards)
        for game in count():
            margin = wins = 0
            for one in range(seats):
                for seat, style in enumerate(stage.styles):
                    copy_into(style, changed if seat == one else usual)
                stage.play(range(game, game + 1))
                margin, wins = margin + stage.ending(one).margin, wins + stage.batch.won[one]
            yield Sample((margin, seats * stage.rivals), (wins, seats))


def habit_trials(plan: Plan, times: int = 1) -> HabitTrials:
    """For the plan's best bot. `random` has no habits to change, and `hard` searches instead."""
    best = max(level.strength for level in plan.levels)
    trials = times * min(plan.games // 4, MOST_TRIALS)
    if best not in (Strength.EASY, Strength.NORMAL) or plan.games < FEWEST_FOR_HABITS:
        return HabitTrials(plan, ())
    its_plan = replace(plan.reseeded("habits"), bots=(best.name.lower(),), games=trials)
    return HabitTrials(its_plan, HABITS)
