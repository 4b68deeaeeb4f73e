"""What the file holds, and how an older file is brought up to date."""

import sqlite3
from pathlib import Path

from asobiba.core.language import _
from asobiba.store.errors import cannot_open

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


def version_of(db: sqlite3.Connection, path: Path) -> int:
    """The file's version. One that this program cannot read is refused."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    (application,) = db.execute("PRAGMA application_id").fetchone()
    if application != APPLICATION_ID and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise cannot_open(path, _("it belongs to another program"))
    if version > len(MIGRATIONS):
        raise cannot_open(path, _("a newer version of asobiba wrote it"))
    return int(version)


def migrate(db: sqlite3.Connection, version: int) -> None:
    """Each step is one transaction, so a crash leaves the file whole at some version."""
    for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
        db.executescript(
            f"BEGIN; {script}; PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {number}; COMMIT;"
        )
