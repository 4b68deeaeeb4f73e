"""The Python side of a game's compiled loop: it lays the table, and moves for `hard`."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import numpy as np

from asobiba.core.levels import Strength, parse_level
from asobiba.core.rng import Rng
from asobiba.lab.plan import Plan, Setup
from asobiba.lab.sitting import NO_MOVE, ODDITIES, PAUSED, Sitting
from asobiba.match.record import MAX_MOVES

Stop = Callable[[], bool]


class Stopped(Exception):
    """A batch was given up part-way."""


class Scale(NamedTuple):
    """How large a set-up's scores are."""

    start: int
    close_margin: int
    """The largest margin that makes a close finish."""
    bin_width: int


class HardPlayer(Protocol):
    def choose(self, state: Any, seat: int, rng: Rng) -> int: ...


class Bench(ABC):
    """One thread's table for one batch."""

    sums: Any
    """The game's own struct of sums. It has an `Outcomes` named `outcomes`."""

    @abstractmethod
    def __init__(self, plan: Plan, *, measuring: bool, stop: Stop) -> None:
        """Make the game's structs, and then call `_seat_bots`."""

    def _seat_bots(self, plan: Plan, sitting: Sitting, measuring: bool, stop: Stop) -> None:
        names, scale = plan.names, self.scale(plan.setup)
        self.sitting = sitting
        self.trails = np.empty((ODDITIES + 1, MAX_MOVES if measuring else 0), np.int64)
        levels = [parse_level(name) for name in names]
        self._players = {
            bot: self._player(level.budget)
            for bot, level in enumerate(levels)
            if level.strength == Strength.HARD
        }
        self._stop = stop
        sitting.seed = plan.seed % 2**63
        sitting.measuring = measuring
        sitting.seats = plan.setup.seats
        sitting.close_margin, sitting.bin_width = scale.close_margin, scale.bin_width
        sitting.lineup_count = len(plan.bots)
        for place, name in enumerate(plan.bots):
            sitting.lineup[place] = names.index(name)
        for bot, level in enumerate(levels):
            sitting.bot_strengths[bot] = level.strength

    @staticmethod
    @abstractmethod
    def batch_size(setup: Setup, strength: Strength) -> int:
        """About a twentieth of a second's games, when the best bot has this strength."""

    @staticmethod
    @abstractmethod
    def scale(setup: Setup) -> Scale: ...

    def play(self, games: range) -> bool:
        """Play these games, and say whether they paused before their end."""
        self.sitting.game, self.sitting.end = games.start, games.stop
        self.sitting.under_way = False
        return self.carry_on()

    def carry_on(self, move: int = NO_MOVE) -> bool:
        """As `play`, from where the table stands, and beginning with `move` if there is one."""
        while (seat := self._play_on(move)) >= 0:
            if self._stop():
                raise Stopped
            move = self._hard_move(self._players[self.sitting.bots[seat]], seat)
        return seat == PAUSED

    @abstractmethod
    def _play_on(self, move: int) -> int: ...

    @abstractmethod
    def _player(self, budget: int | None) -> HardPlayer: ...

    @abstractmethod
    def _hard_move(self, player: HardPlayer, seat: int) -> int: ...
