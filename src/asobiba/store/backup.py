"""A copy of the database in one file, taken while a server may be writing."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from asobiba.core.language import _
from asobiba.store import schema
from asobiba.store.database import beside, existing
from asobiba.store.errors import StoreError, failure, is_disk_full, opening


def is_backup(start: bytes) -> bool:
    """Whether a file's header is that of our database, and no server has used it since.

    Bytes 18 and 19 are 1 in a copy, and turn 2 for good once a write-ahead log is kept.
    """
    return (
        start.startswith(b"SQLite format 3\0")
        and start[18:20] == b"\1\1"
        and int.from_bytes(start[68:72]) == schema.APPLICATION_ID
    )


def back_up(path: Path, target: Path) -> None:
    """Write the database as it is at one moment, whole or not at all, for its owner's eyes only.

    This only reads, so it takes no turn, and leaves an older version's file at its version.
    """
    with opening(path), closing(_reading(existing(path))) as db:
        schema.version_of(db, path)
        try:
            _check_free(path, target)
            _copy(db, target.resolve())
        except (OSError, sqlite3.OperationalError) as error:  # damage is the database's fault
            cause = getattr(error, "strerror", None) or error
            message = _("{name} cannot be written: {cause}.", name=target, cause=cause)
            raise failure(error, message) from None


def _reading(path: Path) -> sqlite3.Connection:
    """Sharing the file takes a `-shm` beside it. With no room for one, this has it to itself."""
    db = sqlite3.connect(path)
    try:
        db.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        db.close()
        if not is_disk_full(error):
            raise
        db = sqlite3.connect(path)
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


def _check_free(path: Path, target: Path) -> None:
    """Replacing a database that has a log, or that log, would corrupt it."""
    endings = ("", "-wal", "-shm", ".lock", ".turn", ".reserve", ".draft")
    is_own = target.resolve() in (beside(path, ending) for ending in endings)
    if is_own or beside(target, "-wal").exists():
        raise StoreError(
            _("{name} is part of a database that is in use. Choose another name.", name=target)
        )
    if target.exists() and not target.is_file():
        raise StoreError(_("A backup needs a plain file, and {name} is not one.", name=target))


def _copy(db: sqlite3.Connection, target: Path) -> None:
    handle, draft = tempfile.mkstemp(".tmp", ".asobiba-", target.parent)  # private from the start
    try:
        with os.fdopen(handle, "wb") as file:
            db.execute("VACUUM INTO ?", (draft,))  # which leaves out whatever has been deleted
            os.fsync(file)
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)
