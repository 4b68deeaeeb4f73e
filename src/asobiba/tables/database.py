"""The SQLite file: where it lives, its schema, and who may open it."""

import sqlite3
import time
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from platformdirs import user_data_path

from asobiba.core.language import _
from asobiba.tables.errors import StoreError

APPLICATION_ID = int.from_bytes(b"asob")

MIGRATIONS = (
    """
    CREATE TABLE tables (
        id          TEXT PRIMARY KEY,
        game        TEXT NOT NULL,
        arrangement TEXT NOT NULL,    -- JSON: seats, hosts, settings
        is_over     INTEGER NOT NULL,
        has_chore   INTEGER NOT NULL, -- a bot or a timer must carry on after a restart
        created     REAL NOT NULL,    -- Unix time
        updated     REAL NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE setups (
        table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        record   TEXT NOT NULL        -- JSON: a record with no moves
    );
    CREATE TABLE moves (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number   INTEGER NOT NULL,    -- from 0
        move     TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE members (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        key      TEXT NOT NULL,       -- of a host or a seat's holder
        PRIMARY KEY (table_id, key)
    ) WITHOUT ROWID;
    CREATE INDEX members_by_key ON members (key);
    """,
)
"""Entry `n` takes a database from version `n` to `n + 1`. Add to the end; never edit one."""


def default_path() -> Path:
    return user_data_path("asobiba", appauthor=False) / "tables.db"


def connect(path: Path) -> sqlite3.Connection:
    """Open the database, creating it or bringing it up to date."""
    try:
        db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    except sqlite3.Error as error:
        raise _cannot_open(path, error) from None
    try:
        version = _checked_version(db, path)
        db.execute("PRAGMA journal_mode = WAL")
        # In WAL this is FULL. Where SQLite declines WAL, which it does silently, FULL is too weak.
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("PRAGMA fullfsync = ON")  # without it, macOS leaves a commit in the disk's cache
        db.execute("PRAGMA foreign_keys = ON")
        for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
            db.executescript(
                f"BEGIN; {script}; PRAGMA application_id = {APPLICATION_ID};"
                f"PRAGMA user_version = {number}; COMMIT;"
            )
    except (sqlite3.Error, StoreError) as error:
        db.close()
        raise error if isinstance(error, StoreError) else _cannot_open(path, error) from None
    return db


def claim(path: Path) -> closing[sqlite3.Connection]:
    """Keep other servers off the database until the result is closed or the process dies.

    The lock is SQLite's own, which works on every system, on an empty file beside the database.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir():
            raise _cannot_open(path, _("it is a folder"))
        if not path.exists():
            path.touch(mode=0o600)  # it holds every table's link and secrets
        lock = sqlite3.connect(f"{path.resolve()}.lock", timeout=0, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        raise _cannot_open(path, error) from None
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise _cannot_open(path, error) from None
        raise StoreError(
            _(
                "Another asobiba server is already using {path}. Stop it, or give this one its "
                "own file with --db.",
                path=path,
            )
        ) from None
    return closing(lock)


def prune(path: Path, age: timedelta, *, finished_only: bool, dry_run: bool) -> int:
    """Delete the tables that have not changed for `age`, and count them."""
    if not path.is_file():
        raise _cannot_open(path, _("there is no such file"))
    old = "updated <= ? AND (is_over OR NOT ?)"
    values = (time.time() - age.total_seconds(), finished_only)
    with closing(connect(path)) as db:
        try:
            if dry_run:
                return int(
                    db.execute(f"SELECT count(*) FROM tables WHERE {old}", values).fetchone()[0]
                )
            # A few at a time, so that a running server's moves get their turn at the file.
            delete = f"DELETE FROM tables WHERE id IN (SELECT id FROM tables WHERE {old} LIMIT 50)"
            count = 0
            while deleted := db.execute(delete, values).rowcount:
                count += deleted
                time.sleep(0.02)
        except sqlite3.Error as error:
            raise _cannot_open(path, error) from None
    return count


def _checked_version(db: sqlite3.Connection, path: Path) -> int:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    (application,) = db.execute("PRAGMA application_id").fetchone()
    if application != APPLICATION_ID and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise _cannot_open(path, _("it belongs to another program"))
    if version > len(MIGRATIONS):
        raise _cannot_open(path, _("a newer version of asobiba wrote it"))
    return int(version)


def _cannot_open(path: Path, reason: object) -> StoreError:
    return StoreError(_("Cannot open the database {path}: {reason}.", path=path, reason=reason))
