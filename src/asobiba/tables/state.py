"""A table at one moment. A change makes a new snapshot, so a reader needs no lock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

from asobiba.core.game import Character
from asobiba.core.language import current_language
from asobiba.match import Match
from asobiba.match.record import Record
from asobiba.store.albums import NO_ALBUM, Album
from asobiba.tables.keys import Key, same
from asobiba.tables.names import shown_names
from asobiba.tables.settings import Settings

NoticeKind = Literal["stand_in", "link", "moved", "joined", "bot_failed"]
Actor = int | Literal["host"] | None
"""Who acted for a seat: another seat's player, a host with no seat, or else None."""


@dataclass(frozen=True)
class Notice:
    """A handover of a seat, which everyone at the table is told of."""

    kind: NoticeKind
    by: Actor
    at: float
    """Seconds since the epoch."""


@dataclass(frozen=True)
class Seal:
    """Hides a seat's secret choice from its holder, once the seat has changed devices."""

    public_moves: int
    """The length of the public record, which stays the same until the choice is revealed."""
    unseen: int
    """How many of the choice's moves nobody else knows to have been made."""


@dataclass(frozen=True)
class Seat:
    """Open, a bot's, or a person's. In a person's seat, a `bot` is a stand-in."""

    name: str = ""
    holder: Key | None = None
    bot: str | None = None
    """The level of the bot that plays the seat now, or the name of one of the host's own."""
    link: Key | None = None
    """The key of the seat's personal link."""
    link_by: Actor = "host"
    """Who made the link. Unless the seat's own player did, it works only while they are absent."""
    is_guest: bool = False
    """The seat carries no host rights, even while the host's device holds it."""
    seal: Seal | None = None
    notice: Notice | None = None
    came_from: int | None = None
    """In a rematch, the seat's number in the game before."""
    is_awaited: bool = False
    """In a rematch, the seat's person has not come to this table yet."""

    @property
    def is_open(self) -> bool:
        return self.holder is None and self.bot is None

    @property
    def is_person(self) -> bool:
        return self.holder is not None

    @property
    def is_ready(self) -> bool:
        """Whether there is someone to play the seat, so that the game can start."""
        return self.bot is not None or (self.is_person and not self.is_awaited)

    def taken_back(self) -> Self:
        is_outdated = self.notice is not None and self.notice.kind in ("stand_in", "bot_failed")
        return replace(self, bot=None, notice=None if is_outdated else self.notice)


@dataclass(frozen=True)
class Origin:
    """The version of a design that a table plays. Its designer is shown the game."""

    version: str
    """Its id, which players are never shown."""
    label: str
    """Its name when the table was opened."""
    link: str = ""
    """The secret of the playtest link that opened the table, if one did."""


@dataclass(frozen=True)
class SeatTiming:
    decisions: int = 0
    """Those that a person made, in `seconds` all told."""
    seconds: float = 0.0
    due_since: float | None = None
    had_a_bot: bool = False


@dataclass(frozen=True)
class Timing:
    """Kept by `timing.py`. A moment is in seconds since the epoch."""

    seconds: float = 0.0
    changed: float | None = None
    seats: tuple[SeatTiming, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Arrangement:
    """Everything about a table but its match. The store keeps it as JSON, under these names.

    It leaves out whatever has its default, here and in each part, so a default must never change.
    """

    seats: tuple[Seat, ...]
    hosts: tuple[Key, ...]
    settings: Settings
    started: bool = False
    starts_when_full: bool = False
    rematch: str | None = None
    """The id of the table where these players went on."""
    last_game: str | None = None
    """The id of the table that they came from."""
    is_from_position: bool = False
    """Play began part of the way through another game."""
    removed: tuple[Key, ...] = ()
    """The last few devices whose seats the host has freed, so that they can be told."""
    origin: Origin | None = None
    timing: Timing = Timing()

    def is_host(self, key: Key | None) -> bool:
        return any(same(key, host) for host in self.hosts)

    def seats_of(self, key: Key | None) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if same(key, seat.holder)]

    def was_removed(self, key: Key | None) -> bool:
        return not self.seats_of(key) and any(same(key, each) for each in self.removed)

    def seats_played_by(self, key: Key | None) -> list[int]:
        """At a table with an origin, those of `key`'s seats in which a person has made a move."""
        timed = dict(enumerate(self.timing.seats))
        return [seat for seat in self.seats_of(key) if seat in timed and timed[seat].decisions]

    @property
    def members(self) -> set[Key]:
        """The keys that host the table or hold a seat."""
        return {*self.hosts, *(seat.holder for seat in self.seats if seat.holder)}

    @property
    def host_seat(self) -> int | None:
        """The seat that host rights go with. A host who only watches has none."""
        for number, seat in enumerate(self.seats):
            if not seat.is_guest and self.is_host(seat.holder):
                return number
        return None

    def names(self) -> Sequence[str]:
        """What to call each seat, in the current language if nobody has named it."""
        return self.names_as({})

    def names_as(self, characters: Mapping[int, Character]) -> Sequence[str]:
        given = tuple((seat.name, bool(seat.bot and not seat.is_person)) for seat in self.seats)
        return shown_names(given, characters)

    def name_of(self, seat: int) -> str:
        return self.names()[seat]

    def with_seat(self, number: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))


@dataclass(frozen=True, kw_only=True)
class Snapshot(Arrangement):
    match: Match
    """Holds every secret, so show it through `view` and `events`. Play only on a copy."""
    album: Album = NO_ALBUM
    """The pictures of the match's cards, which its record does not hold."""
    is_unplayed: bool = False
    """It is known that no person has made a move. One that was forced on them does not count."""

    @cached_property
    def characters(self) -> Mapping[int, Character]:
        return self.match.characters

    def names(self) -> Sequence[str]:
        language = current_language()
        if language not in self._names:
            self._names[language] = self.names_as(self.characters)
        return self._names[language]

    @cached_property
    def _names(self) -> dict[str, Sequence[str]]:
        return {}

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

    @property
    def can_expire(self) -> bool:
        """A finished game stays, whoever played it, as it has a replay and a place in a history."""
        return self.is_unplayed and not self.is_over

    @cached_property
    def scores(self) -> list[int]:
        return self.match.scores

    def next_at(self, key: Key | None) -> int | None:
        """Which of a device's seats it plays now. Those that are due together take turns."""
        due = (seat for seat in self.due if not self.seats[seat].bot)
        return next((seat for seat in due if same(key, self.seats[seat].holder)), None)

    def is_sealed(self, seat: int) -> bool:
        """Whether `seat` has changed devices since its secret choice, which it may not see."""
        seal = self.seats[seat].seal
        return seal is not None and seal.public_moves == self.match.public_moves

    def events(self, seat: int | None, since: int) -> list[Mapping[str, Any]]:
        """As `match.events`. A sealed choice stays out for good, so that `since` never shifts."""
        return self.match.events(None if seat is None or self.seats[seat].seal else seat, since)

    def view(self, seat: int | None) -> Mapping[str, Any]:
        """What `seat` is shown. All seats share the work of one view."""
        if seat is None:
            return self._public_view
        if self.is_sealed(seat):
            return {**self._public_view, "seat": seat}
        return self.match.seen_from(seat, self._public_view)

    def legal(self, seat: int | None) -> list[str]:
        return self.match.legal_moves(seat) if seat in self.due else []

    def turn(self, seat: int) -> str:
        """Changes exactly when `seat` moves. It counts secret moves, so show it to no other."""
        seal = self.seats[seat].seal
        return str(self.match.moves_by(seat) - (seal.unseen if seal else 0))

    def record(self) -> Record:
        """The record that anyone may have: it stops before the first move that is still secret."""
        record = self.match.record(public=True)
        record["names"] = list(self.names())
        return record

    @cached_property
    def _public_view(self) -> Mapping[str, Any]:
        return self.match.view(None)
