"""Designs, and their numbered versions, which never change."""

import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import NamedTuple, Self

from asobiba.core.language import _
from asobiba.store import Database, contents
from asobiba.store.albums import Albums
from asobiba.tables import Conflict, TooMany
from asobiba.workshop.blueprints import Blueprint, WrittenCards
from asobiba.workshop.errors import NotKept
from asobiba.workshop.names import LONGEST_NAME, checked_name, checked_note

MOST_DESIGNS = 200
MOST_VERSIONS = 1000
"""Of one design."""
UNDO_LASTS = timedelta(days=30)

VERSION_COLUMNS = (
    "designs.id, designs.game, designs.name, "
    "versions.id, versions.number, versions.note, versions.created"
)
"""What a query selects for `Version.from_columns`."""
_AROUND = 20
_UNFINISHED = -1
"""In place of the time of its deletion, for a design that is being assembled."""
_VERSIONS = "versions JOIN designs ON designs.id = design_id"
_IS_LATEST = "number = (SELECT max(number) FROM versions WHERE design_id = designs.id)"


@dataclass(frozen=True)
class Design:
    id: str
    game: str
    name: str
    """No other design has it, but for deleted ones."""

    @property
    def path(self) -> str:
        return f"/lab/designs/{self.id}"


@dataclass(frozen=True)
class Version:
    """What lists show of a version. `Designs.blueprint` gives what it holds."""

    design: Design
    id: str
    number: int
    note: str
    created: datetime

    @classmethod
    def from_columns(
        cls,
        design_id: str,
        game: str,
        name: str,
        own_id: str,
        number: int,
        note: str,
        created: float,
    ) -> Self:
        when = datetime.fromtimestamp(created, UTC)
        return cls(Design(design_id, game, name), own_id, number, note, when)

    @property
    def game(self) -> str:
        return self.design.game

    @property
    def label(self) -> str:
        """How a run, a table, a print or a file names it."""
        return f"{self.design.name} v{self.number}"

    @property
    def path(self) -> str:
        return f"/lab/versions/{self.id}"


class NewVersion(NamedTuple):
    blueprint: Blueprint
    note: str
    created: datetime


class DeletedDesign(NamedTuple):
    design: Design
    lapses: datetime
    """Until then it can be brought back."""


class Assembly:
    """A design that nobody can see yet."""

    def __init__(self, database: Database) -> None:
        self.design_id = secrets.token_hex(16)
        self._database, self._numbers = database, count(1)

    def add(self, version: NewVersion, stored_cards: str | None = None) -> str | None:
        """Return the hash of its cards. A later version may give that in place of its own."""
        with self._database.transaction() as db:
            return _insert(db, self.design_id, next(self._numbers), version, stored_cards)


class Designs:
    """A deleted design and its versions are `NotKept`, though their rows stay for a while."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, design_id: str) -> Design:
        query = "SELECT id, game, name FROM designs WHERE id = ? AND deleted IS NULL"
        for row in self._database.read(query, design_id):
            return Design(*row)
        raise _not_kept()

    def version(self, version_id: str) -> Version:
        return self._one("versions.id = ?", version_id)

    def numbered(self, design: Design, number: int) -> Version:
        return self._one("design_id = ? AND number = ?", design.id, number)

    def latest(self, design: Design) -> Version:
        return self._one("design_id = ? ORDER BY number DESC LIMIT 1", design.id)

    def latest_of_each(self) -> list[Version]:
        """The design that was saved last comes first."""
        query = f"""
            SELECT {VERSION_COLUMNS} FROM designs CROSS JOIN versions ON design_id = designs.id
            WHERE deleted IS NULL AND {_IS_LATEST} ORDER BY created DESC
        """
        return [Version.from_columns(*row) for row in self._database.read(query)]

    def versions(
        self, design: Design, most: int = MOST_VERSIONS, up_to: int = MOST_VERSIONS
    ) -> list[Version]:
        """Newest first."""
        condition = "design_id = ? AND number <= ? ORDER BY number DESC LIMIT ?"
        return self._where(condition, design.id, up_to, most)

    def around(self, version: Version) -> list[Version]:
        """To set it against: its neighbours, the first, and the latest of its game's designs."""
        near = self.versions(version.design, _AROUND, version.number + _AROUND // 4)
        latest = (each for each in self.latest_of_each() if each.game == version.game)
        offered = dict.fromkeys([*near, self.numbered(version.design, 1), *latest])
        return [each for each in offered if each != version]

    def blueprint(self, version: Version) -> Blueprint:
        query = """
            SELECT blueprint, album, data FROM versions LEFT JOIN contents ON hash = cards
            WHERE id = ?
        """
        for rest, album, sheet in self._database.read(query, version.id):
            cards = sheet and WrittenCards.model_validate_json(sheet)
            return Blueprint.model_validate_json(rest).but(album=album, cards=cards)
        raise _not_kept()

    def create(self, game: str, name: str, blueprint: Blueprint, note: str = "") -> Version:
        """Begin a design, and give its first version. A name that is taken gets a number."""
        design_id, name = secrets.token_hex(16), checked_name(name)
        with self._database.transaction() as db:
            _check_room(db)
            row = (design_id, game, _free_name(db, name))
            db.execute("INSERT INTO designs VALUES (?, ?, ?, NULL)", row)
            _insert(db, design_id, 1, NewVersion(blueprint, note, datetime.now(UTC)))
        return self.latest(self.get(design_id))

    @contextmanager
    def assembling(self, game: str, name: str) -> Iterator[Assembly]:
        """A design that appears when the block ends, with all the versions that it added, or never.

        They are written one by one, as a single transaction would hold every table up.
        """
        assembly, name = Assembly(self._database), checked_name(name)
        with self._database.transaction() as db:
            _check_room(db)
            row = (assembly.design_id, game, name, _UNFINISHED)
            db.execute("INSERT INTO designs VALUES (?, ?, ?, ?)", row)
        try:
            yield assembly
            with self._database.transaction() as db:
                _reveal(db, assembly.design_id, name)
        finally:
            self.purge(assembly.design_id)  # which leaves one that has appeared

    def save(self, design: Design, blueprint: Blueprint, note: str = "") -> Version:
        """Make the design's next version. If the latest is just like it, give that one instead."""
        with self._database.transaction() as db:
            latest = self.latest(design)
            if self.blueprint(latest).is_like(blueprint):
                return latest
            new = NewVersion(blueprint, note, datetime.now(UTC))
            _insert(db, design.id, latest.number + 1, new)
        return self.numbered(design, latest.number + 1)

    def rename(self, design: Design, name: str) -> None:
        name = checked_name(name)
        with self._database.transaction() as db:
            if name != self.get(design.id).name and name != _free_name(db, name):
                raise Conflict(_("Another design is already called “{name}”.", name=name))
            db.execute("UPDATE designs SET name = ? WHERE id = ?", (name, design.id))

    def delete(self, design: Design) -> None:
        with self._database.transaction() as db:
            db.execute("UPDATE designs SET deleted = ? WHERE id = ?", (time.time(), design.id))
        self._purge_lapsed()

    def deleted(self) -> list[DeletedDesign]:
        """The last to be deleted comes first."""
        query = (
            "SELECT id, game, name, deleted FROM designs WHERE deleted > ? ORDER BY deleted DESC"
        )
        return [
            DeletedDesign(Design(*row), datetime.fromtimestamp(deleted, UTC) + UNDO_LASTS)
            for *row, deleted in self._database.read(query, _undo_reaches())
        ]

    def bring_back(self, design_id: str) -> Design:
        with self._database.transaction() as db:
            query = "SELECT name FROM designs WHERE id = ? AND deleted > ?"
            for (name,) in db.execute(query, (design_id, _undo_reaches())).fetchall():
                _reveal(db, design_id, name)
        return self.get(design_id)

    def purge(self, design_id: str) -> None:
        """Delete for good a design that has been deleted, with all that belongs to it."""
        with self._database.transaction() as db:  # so that nothing brings a part of it back
            lapse = "UPDATE designs SET deleted = 0 WHERE id = ? AND deleted IS NOT NULL"
            db.execute(lapse, (design_id,))
        self._purge_lapsed()

    def tidy(self) -> None:
        """For a server that is starting. The last one may have died half-way through an import."""
        query = "SELECT id FROM designs WHERE deleted = ?"
        for (design_id,) in self._database.read(query, _UNFINISHED):
            self.purge(design_id)
        self._purge_lapsed()

    def _purge_lapsed(self) -> None:
        """It goes a few versions at a time, as their reports would hold every table up."""
        lapsed, since = "SELECT id FROM designs WHERE deleted BETWEEN 0 AND ?", _undo_reaches()
        if self._database.read(lapsed, since):
            some = f"SELECT id FROM versions WHERE design_id IN ({lapsed}) LIMIT 10"
            self._database.repeat(f"DELETE FROM versions WHERE id IN ({some})", since)
            self._database.repeat(f"DELETE FROM designs WHERE id IN ({lapsed})", since)
            Albums(self._database).sweep()

    def _one(self, condition: str, *values: object) -> Version:
        for version in self._where(condition, *values):
            return version
        raise _not_kept()

    def _where(self, condition: str, *values: object) -> list[Version]:
        query = f"SELECT {VERSION_COLUMNS} FROM {_VERSIONS} WHERE deleted IS NULL AND {condition}"
        return [Version.from_columns(*row) for row in self._database.read(query, *values)]


def _insert(
    db: sqlite3.Connection,
    design_id: str,
    number: int,
    version: NewVersion,
    cards: str | None = None,
) -> str | None:
    if number > MOST_VERSIONS:
        raise TooMany(
            _(
                "A design holds up to {limit} versions. Begin a new design from the latest one.",
                limit=f"{MOST_VERSIONS:,}",
            )
        )
    blueprint, note, created = version
    if blueprint.cards:
        cards = contents.keep(db, blueprint.cards.model_dump_json().encode())
    rest = blueprint.model_dump_json(exclude={"cards", "album"})
    row = (design_id, number, checked_note(note), rest, cards, blueprint.album, created.timestamp())
    db.execute(
        "INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (secrets.token_hex(16), *row)
    )
    return cards


def _reveal(db: sqlite3.Connection, design_id: str, name: str) -> None:
    _check_room(db)
    show = "UPDATE designs SET deleted = NULL, name = ? WHERE id = ?"
    db.execute(show, (_free_name(db, name), design_id))


def _check_room(db: sqlite3.Connection) -> None:
    (designs,) = db.execute("SELECT count(*) FROM designs WHERE deleted IS NULL").fetchone()
    if designs >= MOST_DESIGNS:
        raise TooMany(
            _(
                "The Lab holds its limit of {limit} designs. Delete one to make room.",
                limit=MOST_DESIGNS,
            )
        )


def _free_name(db: sqlite3.Connection, wish: str) -> str:
    taken = {name for (name,) in db.execute("SELECT name FROM designs WHERE deleted IS NULL")}
    endings = (f" ({number})" if number > 1 else "" for number in count(1))
    names = (wish[: LONGEST_NAME - len(ending)] + ending for ending in endings)
    return next(name for name in names if name not in taken)


def _undo_reaches() -> float:
    return time.time() - UNDO_LASTS.total_seconds()


def _not_kept() -> NotKept:
    return NotKept(_("The Lab has no such design or version. It may have been deleted."))
