"""Playing a batch of games: the Python side of a game's compiled loop, which moves for `hard`.

It also moves for a user's own bot, on a `Match` that follows the game from the loop's trail.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol

import numpy as np

from asobiba.core.language import _
from asobiba.core.levels import Strength
from asobiba.core.moves import mover_of
from asobiba.core.rng import Rng
from asobiba.lab.loop import NO_MOVE, ODDITIES, PAUSED, Batch, Oddity
from asobiba.lab.plan import Plan, Setup
from asobiba.lab.running import Stop, Stopped
from asobiba.lab.sums import added
from asobiba.match import Match
from asobiba.match.own_bots import BotFailure, OwnBot
from asobiba.match.record import MAX_MOVES

FEWEST_BATCHES = 48
"""So that the threads finish together, even in a short run."""
_HASTY_HARD = "hard:8"
"""The least budget at which it has two moves to try, and so runs its search."""


class Scale(NamedTuple):
    """How large a set-up's scores are."""

    start: int
    close_margin: int
    """The largest margin that makes a close finish."""
    bin_width: int


class HardPlayer(Protocol):
    def choose(self, state: Any, seat: int, rng: Rng) -> int: ...


class Bench(ABC):
    """What one thread needs to play one batch."""

    sums: Any
    """The game's own struct of sums. It has an `Outcomes` named `outcomes`."""

    @abstractmethod
    def __init__(self, plan: Plan, *, measuring: bool, stop: Stop) -> None:
        """Make the game's structs, and then call `_seat_bots`."""

    def _seat_bots(self, plan: Plan, batch: Batch, measuring: bool, stop: Stop) -> None:
        names, scale = plan.names, self.scale(plan.setup)
        self.batch = batch
        self.trails = np.empty((ODDITIES + 1, MAX_MOVES if measuring else 0), np.int64)
        levels = [plan.level_of(name) for name in names]
        self._own = {bot: plan.own[name] for bot, name in enumerate(names) if name in plan.own}
        self._plan = plan
        self._followed: tuple[int, Match] | None = None
        self._players = {
            bot: self._player(level.budget)
            for bot, level in enumerate(levels)
            if level.strength == Strength.HARD and bot not in self._own
        }
        self._stop = stop
        batch.seed = plan.seed % 2**63
        batch.measuring = measuring
        batch.seats = plan.setup.seats
        batch.close_margin, batch.bin_width = scale.close_margin, scale.bin_width
        batch.lineup_count = len(plan.bots)
        for place, name in enumerate(plan.bots):
            batch.lineup[place] = names.index(name)
        for bot, level in enumerate(levels):
            batch.bot_strengths[bot] = level.strength

    @staticmethod
    @abstractmethod
    def batch_size(setup: Setup, strength: Strength) -> int:
        """About a twentieth of a second's games, when the best bot has this strength."""

    @staticmethod
    @abstractmethod
    def scale(setup: Setup) -> Scale: ...

    def play(self, games: range) -> bool:
        """Play these games, and say whether they paused before their end."""
        self.batch.game, self.batch.end = games.start, games.stop
        self.batch.under_way = False
        return self.carry_on()

    def carry_on(self, move: int = NO_MOVE) -> bool:
        """As `play`, from where the batch stopped, and beginning with `move` if there is one."""
        while (seat := self._play_on(move)) >= 0:
            if self._stop():
                raise Stopped
            bot = self.batch.bots[seat]
            if bot in self._own:
                move = self._own_move(self._own[bot], seat)
            else:
                move = self._hard_move(self._players[bot], seat)
        return seat == PAUSED

    def _own_move(self, bot: OwnBot, seat: int) -> int:
        game = self.batch.game
        if self._followed is None or self._followed[0] != game:
            self._followed = game, self._plan.setup.unplayed.copy()
        match = self._followed[1]
        for move in self.trails[ODDITIES, len(match.moves) : self.batch.moves].tolist():
            match._apply(mover_of(move), move)
        try:
            return match._legal(seat)[bot.choose(match, seat)]
        except BotFailure as failure:
            where = _("Game {number} of seed {seed}: ", number=game + 1, seed=self._plan.seed)
            raise BotFailure(where + str(failure)) from failure.__cause__

    @abstractmethod
    def _play_on(self, move: int) -> int: ...

    @abstractmethod
    def _player(self, budget: int | None) -> HardPlayer: ...

    @abstractmethod
    def _hard_move(self, player: HardPlayer, seat: int) -> int: ...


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
        named = zip(self.plan.for_trials().bots, self.plan.for_trials().levels, strict=True)
        hasty = tuple(
            _HASTY_HARD if level.strength == Strength.HARD else name for name, level in named
        )
        Games(self.bench, replace(self.plan, bots=hasty)).play(range(1), lambda: False)

    def play(self, games: range, stop: Stop) -> Tally:
        keeps_trail = self.measuring or self.plan.fields_own_bot
        bench = self.bench(self.plan, measuring=keeps_trail, stop=stop)
        bench.play(games)
        odd = {
            oddity: Odd(each.oddness, each.game, bench.trails[oddity, : each.moves].tolist())
            for oddity, each in zip(Oddity, bench.batch.oddest, strict=True)
            if each.moves
        }
        return Tally(bench.sums, odd)

    def merged(self, one: Tally, other: Tally) -> Tally:
        # The oddest comes last, and of equals the earliest game, whatever the batches' order.
        both = sorted(
            [*one.odd.items(), *other.odd.items()], key=lambda it: (it[1].oddness, -it[1].game)
        )
        return Tally(added(one.sums, other.sums), dict(both))
