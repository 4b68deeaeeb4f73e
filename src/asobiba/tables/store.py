"""Tables on disk: a set-up, an arrangement and a list of moves each."""

import asyncio
import json
import sqlite3
import time
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass, fields
from datetime import UTC, datetime, timedelta
from operator import attrgetter
from typing import Protocol

from pydantic import TypeAdapter, ValidationError

from asobiba.core.language import _
from asobiba.core.slices import pause
from asobiba.match import Match
from asobiba.store import Database
from asobiba.store.albums import Album, Albums
from asobiba.store.records import SplitRecord
from asobiba.store.writer import Write
from asobiba.tables import expiry
from asobiba.tables.errors import Damaged, NoSuchTable, TooMany
from asobiba.tables.history import FinishedGame, Outcome
from asobiba.tables.keys import Key
from asobiba.tables.playing import next_automatic
from asobiba.tables.scheduler import Scheduler
from asobiba.tables.state import Arrangement, Origin, Snapshot

MAX_TABLES = 50_000
COUNT_TABLES = "SELECT count(*) FROM setups"
_MAX_LISTED = 50
_ARRANGEMENT = TypeAdapter(Arrangement)
_OUTCOME = TypeAdapter(Outcome)
_ARRANGED = [field.name for field in fields(Arrangement)]
_arranged = attrgetter(*_ARRANGED)
_INSERT_TABLE = """
    INSERT INTO tables (id, game, arrangement, is_over, has_chore, created, updated)
    VALUES (?, ?, '', ?, ?, ?, ?)
"""
_INSERT_ALBUM = "INSERT INTO table_albums SELECT ?, album FROM pictures WHERE album = ? LIMIT 1"


@dataclass(frozen=True)
class TableSummary:
    """Enough of a table to list it, without replaying its match."""

    id: str
    game: str
    arrangement: Arrangement
    updated: datetime


class Recorder(Protocol):
    """Keeps the games of the tables that have an origin."""

    def admit(self, origin: Origin) -> None:
        """Refuse, if no more tables may be opened on it. This waits for the disk."""

    def keeping(self, table_id: str, state: Snapshot) -> Write:
        """What to write with a game's last move."""


class TableStore:
    def __init__(self, database: Database, scheduler: Scheduler, in_memory: Container[str]) -> None:
        """The tables that are `in_memory` never make way for a new one."""
        self.recorder: Recorder | None = None
        self._in_memory = in_memory
        self._database = database
        self._scheduler = scheduler
        self._read = database.read

    async def add(self, table_id: str, state: Snapshot) -> None:
        if self.recorder and state.origin:
            await asyncio.to_thread(self.recorder.admit, state.origin)
        setup, now = _setup_of(state), time.time()
        outcome = _outcome_of(state)
        row = (table_id, state.match.game, *_flags(state), now, now)

        def write(db: sqlite3.Connection) -> None:
            is_full = db.execute(COUNT_TABLES).fetchone()[0] >= MAX_TABLES
            if is_full and not expiry.make_way(db, self._in_memory):
                raise _Full(expiry.seconds_until_one_makes_way(db))
            db.execute(_INSERT_TABLE, row)
            insert = "INSERT INTO setups VALUES (?, ?, ?)"
            db.execute(insert, (table_id, setup.rest, setup.keep_cards(db)))
            if state.can_expire:
                expiry.begin(db, table_id)
            db.execute(_INSERT_ALBUM, (table_id, state.album.id))
            _write_arrangement(db, table_id, state)
            _write_moves(db, table_id, state, since=0)
            _write_outcome(db, table_id, outcome)

        await self._commit(write)

    async def save(self, table_id: str, before: Snapshot, after: Snapshot) -> None:
        row = (*_flags(after), time.time(), table_id)
        outcome = _outcome_of(after)
        rearranged = _arranged(before) != _arranged(after)
        setup = _setup_of(after) if len(after.seats) != len(before.seats) else None
        is_kept_from_now = before.can_expire and not after.can_expire
        keep = None
        if self.recorder and after.origin and after.is_over and not before.is_over:
            keep = self.recorder.keeping(table_id, after)

        def write(db: sqlite3.Connection) -> None:
            touch = "UPDATE tables SET is_over = ?, has_chore = ?, updated = ? WHERE id = ?"
            if not db.execute(touch, row).rowcount:
                raise _Pruned
            if setup:  # only the seats and the rules change, and never the cards
                update = "UPDATE setups SET record = ? WHERE table_id = ?"
                db.execute(update, (setup.rest, table_id))
            if is_kept_from_now:
                expiry.cancel(db, table_id)
            if rearranged:
                _write_arrangement(db, table_id, after)
            _write_moves(db, table_id, after, since=len(before.moves))
            _write_outcome(db, table_id, outcome)
            if keep:
                keep(db)

        await self._commit(write)

    async def delete(self, table_id: str) -> None:
        def write(db: sqlite3.Connection) -> None:
            db.execute("DELETE FROM tables WHERE id = ?", (table_id,))

        await self._commit(write)

    async def sweep_albums(self) -> None:
        await asyncio.to_thread(Albums(self._database).sweep)

    async def load(self, table_id: str) -> Snapshot:
        """It plays the whole game again, so it takes turns with other long work."""
        return await self._scheduler.run(lambda: self._load(table_id), table_id)

    async def album_of(self, table_id: str) -> Album:
        return await asyncio.to_thread(self._album_of, table_id)

    async def with_chores(self) -> list[str]:
        query = "SELECT id FROM tables WHERE has_chore ORDER BY updated DESC"
        return [table_id for (table_id,) in await asyncio.to_thread(self._read, query)]

    async def unfinished(self, key: Key) -> list[TableSummary]:
        query = """
            SELECT id, game, arrangement, updated FROM members JOIN tables ON id = table_id
            WHERE key = ? AND NOT is_over ORDER BY updated DESC LIMIT ?
        """
        rows = await asyncio.to_thread(self._read, query, key, _MAX_LISTED)
        found = []
        for table_id, game, arranged, updated in rows:
            with suppress(ValidationError):  # a damaged table says so when it is opened
                when = datetime.fromtimestamp(updated, UTC)
                found.append(
                    TableSummary(table_id, game, _ARRANGEMENT.validate_json(arranged), when)
                )
        return found

    async def has_finished(self, key: Key) -> bool:
        query = "SELECT 1 FROM members JOIN tables ON id = table_id WHERE key = ? AND is_over"
        return bool(await asyncio.to_thread(self._read, f"{query} LIMIT 1", key))

    async def finished(self, key: Key) -> list[FinishedGame]:
        return await asyncio.to_thread(self._finished, key)

    async def lacking_outcomes(self, key: Key) -> list[str]:
        """The id of each table of `key`'s that ended under version 1 of the database."""
        query = """
            SELECT id FROM members JOIN tables ON id = table_id
            WHERE key = ? AND is_over AND id NOT IN (SELECT table_id FROM outcomes)
        """
        return [table_id for (table_id,) in await asyncio.to_thread(self._read, query, key)]

    async def add_outcome(self, table_id: str) -> None:
        outcome = _outcome_of(await self.load(table_id))
        await self._commit(lambda db: _write_outcome(db, table_id, outcome))

    def _finished(self, key: Key) -> list[FinishedGame]:
        query = """
            SELECT id, game, arrangement, outcome, ended
            FROM members JOIN outcomes USING (table_id) JOIN tables ON id = table_id
            WHERE key = ? ORDER BY ended DESC
        """
        found = []
        for table_id, game, arranged, outcome, ended in self._read(query, key):
            with suppress(ValidationError):
                table = _ARRANGEMENT.validate_json(arranged)
                ending, when = _OUTCOME.validate_json(outcome), datetime.fromtimestamp(ended, UTC)
                found.append(FinishedGame(table_id, game, table, ending, when, table.seats_of(key)))
        return found

    def _load(self, table_id: str) -> Snapshot:
        query = "SELECT number, move FROM moves WHERE table_id = ? ORDER BY number"
        moves = dict(self._read(query, table_id))
        query = """
            SELECT arrangement, record, data, id IN (SELECT table_id FROM unplayed_tables)
            FROM tables LEFT JOIN setups ON table_id = id LEFT JOIN contents ON hash = cards
            WHERE id = ?
        """
        rows = self._read(query, table_id)
        if not rows:
            raise NoSuchTable(has_expired=expiry.has_expired(self._database, table_id))
        [(arranged, setup, cards, is_unplayed)] = rows
        try:
            arrangement = _ARRANGEMENT.validate_json(arranged)
            match = Match.from_record(SplitRecord(setup, cards).whole())
            for number in range(len(moves)):
                match.play(moves[number])
                pause()
            if len(arrangement.seats) != match.seats:
                raise ValueError("the seats are not the match's")
        except (ValueError, KeyError, TypeError):
            # The cause is left out: it may quote a secret move.
            raise Damaged(
                _("This table's saved game is damaged and cannot be opened. Others are unharmed.")
            ) from None
        album = self._album_of(table_id)
        return Snapshot(
            **vars(arrangement), match=match, album=album, is_unplayed=bool(is_unplayed)
        )

    def _album_of(self, table_id: str) -> Album:
        rows = self._read("SELECT album FROM table_albums WHERE table_id = ?", table_id)
        return Albums(self._database).get(rows[0][0] if rows else "")

    async def _commit(self, write: Write) -> None:
        """The writer's faults are worded here, where the asker's language is known."""
        try:
            await self._database.commit(write)
        except _Pruned:
            raise NoSuchTable from None
        except _Full as full:
            raise TooMany(
                _(
                    "This server holds its limit of {limit} tables. Its owner can make room with "
                    "`asobiba prune`.",
                    limit=f"{MAX_TABLES:,}",
                ),
                seconds=full.seconds,
            ) from None


class _Full(Exception):
    def __init__(self, seconds: float | None) -> None:
        self.seconds = seconds


class _Pruned(Exception):
    pass


def prune(database: Database, age: timedelta, *, finished_only: bool, dry_run: bool) -> int:
    """Delete the tables that have not changed for `age`, and count them."""
    old = "updated <= ? AND (is_over OR NOT ?)"
    values = (time.time() - age.total_seconds(), finished_only)
    if dry_run:
        return int(database.read(f"SELECT count(*) FROM tables WHERE {old}", *values)[0][0])
    delete = f"DELETE FROM tables WHERE id IN (SELECT id FROM tables WHERE {old} LIMIT 50)"
    count = database.repeat(delete, *values)
    Albums(database).sweep()
    return count


def _flags(state: Snapshot) -> tuple[bool, bool]:
    timed = state.settings.timer is not None and bool(state.due)
    return state.is_over, timed or next_automatic(state) is not None


def _setup_of(state: Snapshot) -> SplitRecord:
    return SplitRecord.of({**state.match.record(), "moves": []})


def _outcome_of(state: Snapshot) -> str | None:
    return _OUTCOME.dump_json(Outcome.of(state)).decode() if state.is_over else None


def _write_outcome(db: sqlite3.Connection, table_id: str, outcome: str | None) -> None:
    """The first stands: a finished table still changes, as when it gains a rematch."""
    if outcome:
        insert = "INSERT OR IGNORE INTO outcomes SELECT id, ?, updated FROM tables WHERE id = ?"
        db.execute(insert, (outcome, table_id))


def _write_arrangement(db: sqlite3.Connection, table_id: str, state: Snapshot) -> None:
    arrangement = Arrangement(**{name: getattr(state, name) for name in _ARRANGED})
    # SQLite gives a row of over 1,000 bytes a page of its own, so empty fields are left out.
    stored = _ARRANGEMENT.dump_python(arrangement, mode="json", exclude_defaults=True)
    stored["settings"] = state.settings.model_dump()  # whole, as their defaults are a choice
    text = json.dumps(stored, ensure_ascii=False, separators=(",", ":"))
    db.execute("UPDATE tables SET arrangement = ? WHERE id = ?", (text, table_id))
    db.execute("DELETE FROM members WHERE table_id = ?", (table_id,))
    db.executemany("INSERT INTO members VALUES (?, ?)", [(table_id, key) for key in state.members])


def _write_moves(db: sqlite3.Connection, table_id: str, state: Snapshot, since: int) -> None:
    rows = [(table_id, number, move) for number, move in enumerate(state.moves[since:], since)]
    db.executemany("INSERT INTO moves VALUES (?, ?, ?)", rows)
