"""A plan's games, as work that can be shared out."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from asobiba.core.levels import Strength
from asobiba.lab.bench import Bench, Stop
from asobiba.lab.plan import Plan
from asobiba.lab.sitting import Oddity
from asobiba.lab.sums import added

FEWEST_BATCHES = 48
"""So that the threads finish together, even in a short run."""
_HASTY_HARD = "hard:8"
"""The least budget at which it has two moves to try, and so runs its search."""


class Odd(NamedTuple):
    oddness: int
    game: int
    moves: list[int]


class Tally(NamedTuple):
    sums: Any
    odd: dict[Oddity, Odd]


@dataclass(frozen=True)
class Games:
    """A plan's games, as work that can be shared out."""

    bench: type[Bench]
    plan: Plan
    measuring: bool = False

    @property
    def games(self) -> int:
        return self.plan.games

    @property
    def batch_size(self) -> int:
        best = max(level.strength for level in self.plan.levels)
        usual = self.bench.batch_size(self.plan.setup, best)
        return max(min(usual, self.games // FEWEST_BATCHES), 1)

    def warm(self) -> None:
        named = zip(self.plan.bots, self.plan.levels, strict=True)
        hasty = tuple(
            _HASTY_HARD if level.strength == Strength.HARD else name for name, level in named
        )
        Games(self.bench, replace(self.plan, bots=hasty)).play(range(1), lambda: False)

    def play(self, games: range, stop: Stop) -> Tally:
        bench = self.bench(self.plan, measuring=self.measuring, stop=stop)
        bench.play(games)
        odd = {
            oddity: Odd(each.oddness, each.game, bench.trails[oddity, : each.moves].tolist())
            for oddity, each in zip(Oddity, bench.sitting.oddest, strict=True)
            if each.moves
        }
        return Tally(bench.sums, odd)

    def merged(self, one: Tally, other: Tally) -> Tally:
        # The oddest comes last, and of equals the earliest game, whatever the batches' order.
        both = sorted(
            [*one.odd.items(), *other.odd.items()], key=lambda it: (it[1].oddness, -it[1].game)
        )
        return Tally(added(one.sums, other.sums), dict(both))
