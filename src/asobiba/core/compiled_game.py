"""The part of the `Game` protocol that is the same for any game with compiled rules."""

import copy
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from asobiba.core.game import CHANCE, Entry
from asobiba.core.log import Log, entries
from asobiba.core.moves import Moves


class _State(Protocol):
    log: Log

    def copy(self) -> Self: ...


class _Rules(Protocol):
    seats: int


S = TypeVar("S", bound=_State)
R = TypeVar("R", bound=_Rules)


class Referee(Protocol):
    """A game's `rules` module. Each function takes that game's `State` and `Rules`."""

    def start(self, state: Any, rules: Any) -> None: ...

    def next_mover(self, state: Any, rules: Any) -> int: ...

    def is_due(self, state: Any, rules: Any, seat: int) -> bool: ...

    def list_moves(self, state: Any, rules: Any, seat: int, legal: Moves) -> None: ...

    def list_chances(self, state: Any, rules: Any, legal: Moves) -> None: ...

    def apply(self, state: Any, rules: Any, move: int) -> None: ...


class CompiledGame(Generic[S, R]):
    referee: ClassVar[Referee]

    def __init__(self, blank: S, rules: R) -> None:
        self.state, self.rules = blank, rules
        self._seats = range(rules.seats)
        blank.log.on = True
        self.referee.start(blank, rules)

    def copy(self) -> Self:
        twin = copy.copy(self)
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
        self.referee.apply(self.state, self.rules, move)

    def logged(self) -> list[Entry]:
        return entries(self.state.log)
