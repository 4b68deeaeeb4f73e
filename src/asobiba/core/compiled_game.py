"""The part of the `Game` protocol that is the same for any game with compiled rules."""

import time
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from asobiba.core.game import Character, Logged
from asobiba.core.jit import is_being_compiled
from asobiba.core.language import N_
from asobiba.core.log import lines_of, with_room
from asobiba.core.moves import CHANCE, Moves
from asobiba.core.slices import Progress, aside, pause
from asobiba.core.structs import Struct

_GETTING_READY = N_("The coach is getting ready. This happens once, and takes a minute or two…")


class _Rules(Protocol):
    seats: int


S = TypeVar("S", bound=Struct)
R = TypeVar("R", bound=_Rules)


class Referee(Protocol):
    """A game's `rules` module. Each function takes that game's `State`, `Rules` and `Log`."""

    def start(self, state: Any, rules: Any, log: Any) -> None: ...

    def next_mover(self, state: Any, rules: Any) -> int: ...

    def is_due(self, state: Any, rules: Any, seat: int) -> bool: ...

    def list_moves(self, state: Any, rules: Any, seat: int, legal: Moves) -> None: ...

    def list_chances(self, state: Any, rules: Any, legal: Moves) -> None: ...

    def apply(self, state: Any, rules: Any, log: Any, move: int) -> None: ...


class CompiledGame(Generic[S, R]):
    referee: ClassVar[Referee]
    log_type: ClassVar[Any]
    chance: ClassVar[int] = CHANCE

    def __init__(self, blank: S, rules: R, log_room: int) -> None:
        """`log_room` is the most events that one move can cause."""
        self.state, self.rules = blank, rules
        self._seats = range(rules.seats)
        self._log_room = log_room
        log = self.new_log()
        self.referee.start(blank, rules, log)
        self._logged = self._by_event(lines_of(log))

    @property
    def characters(self) -> Mapping[int, Character]:
        return {}

    def new_log(self) -> Any:
        return with_room(self.log_type, self._log_room)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.state = self.state.copy()
        return twin

    def movers(self) -> list[int]:
        state, rules, is_due = self.state, self.rules, self.referee.is_due
        if self.referee.next_mover(state, rules) == CHANCE:
            return [CHANCE]
        return [seat for seat in self._seats if is_due(state, rules, seat)]

    def legal(self, mover: int) -> list[int]:
        if mover not in self.movers():
            return []
        legal = Moves()
        if mover == CHANCE:
            self.referee.list_chances(self.state, self.rules, legal)
        else:
            self.referee.list_moves(self.state, self.rules, mover, legal)
        return legal.moves[: legal.count]

    def apply(self, move: int) -> None:
        log = self.new_log()
        self.referee.apply(self.state, self.rules, log, move)
        self._logged = self._by_event(lines_of(log))

    def _by_event(self, lines: list[Any]) -> list[Logged]:
        return [bytes(line) for line in lines]

    def logged(self) -> list[Logged]:
        return self._logged


def wait_for_the_coach(*entry_points: Callable[..., Any]) -> None:
    """Calling them would wait too, but it would not tell the asker why, or stop when they go."""
    while any(map(is_being_compiled, entry_points)):
        pause(Progress(_GETTING_READY, 0.0))
        with aside():
            time.sleep(0.2)
