"""A table at one moment. A change makes a new state, so a reader needs no lock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from asobiba.core.language import _
from asobiba.match import Match
from asobiba.match.record import Record
from asobiba.tables.games import GAMES
from asobiba.tables.keys import Key, same
from asobiba.tables.settings import Settings


@dataclass(frozen=True)
class Seat:
    """Open, a bot's, or a person's. A person's seat with a `bot` has been handed over."""

    name: str = ""
    holder: Key | None = None
    bot: str | None = None
    """The level of the bot that plays the seat now."""
    link: Key | None = None
    """The key of the seat's personal link."""

    @property
    def is_open(self) -> bool:
        return self.holder is None and self.bot is None

    @property
    def is_person(self) -> bool:
        return self.holder is not None


@dataclass(frozen=True, kw_only=True)
class Arrangement:
    """Everything about a table but its match. The store keeps it as JSON, under these names."""

    seats: tuple[Seat, ...]
    hosts: tuple[Key, ...]
    settings: Settings
    started: bool = False
    starts_when_full: bool = False
    rematch: str | None = None
    """The id of the table where these players went on."""

    def is_host(self, key: Key | None) -> bool:
        return any(same(key, host) for host in self.hosts)

    def seats_of(self, key: Key | None) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if same(key, seat.holder)]

    def name_of(self, seat: int) -> str:
        """What to call a seat, in the current language if nobody has named it."""
        if self.seats[seat].name:
            return self.seats[seat].name
        if self.seats[seat].bot and not self.seats[seat].is_person:
            return _("Bot {number}", number=seat + 1)
        return _("Player {number}", number=seat + 1)

    def with_seat(self, number: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))


@dataclass(frozen=True, kw_only=True)
class State(Arrangement):
    match: Match
    """Knows every secret, and is shared: read it for one seat, and play only on a copy."""

    @property
    def moves(self) -> Sequence[str]:
        return self.match.moves

    @cached_property
    def due(self) -> list[int]:
        """The seats that the table is waiting for."""
        return self.match.to_move if self.started else []

    @cached_property
    def is_over(self) -> bool:
        return not self.due and self.match.is_over

    @cached_property
    def scores(self) -> list[int]:
        return self.match.scores

    def view(self, seat: int | None) -> Mapping[str, Any]:
        """As `match.view(seat)`. Most of the time, all seats share the work of one view."""
        if seat is None:
            return self._public_view
        return GAMES[self.match.game].seen_from(seat, self._public_view) or self.match.view(seat)

    def legal(self, seat: int | None) -> list[str]:
        return [] if seat is None else self._legal.get(seat, [])

    def turn(self, seat: int) -> str:
        """A value that changes exactly when `seat` moves. It counts secret moves: show no other."""
        return str(self.match.moves_by(seat))

    def record(self) -> Record:
        """The record that anyone may have: it stops before the first move that is still secret."""
        record = self.match.record(public=True)
        record["names"] = [self.name_of(seat) for seat in range(len(self.seats))]
        return record

    @cached_property
    def _public_view(self) -> Mapping[str, Any]:
        return self.match.view(None)

    @cached_property
    def _legal(self) -> dict[int, list[str]]:
        return {seat: self.match.legal_moves(seat) for seat in self.due}
