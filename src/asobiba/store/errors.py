"""Why the database cannot be used."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from asobiba.core.language import _


class StoreError(Exception):
    """The database cannot be opened, read or written. Nothing has changed."""


class DiskFull(StoreError):
    """Or else it is failing: SQLite reports a quota and a broken disk alike."""


def is_disk_full(cause: object) -> bool:
    if isinstance(cause, OSError):
        return cause.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    primary_code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    return primary_code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


def failure(cause: object, message: str) -> StoreError:
    return DiskFull(message) if is_disk_full(cause) else StoreError(message)


def cannot_open(path: Path, reason: object) -> StoreError:
    message = _("Cannot open the database {path}: {reason}.", path=path, reason=reason)
    if is_disk_full(reason):
        message += " " + _("If the disk is full, `asobiba prune` can make room.")
    return failure(reason, message)


@contextmanager
def opening(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise cannot_open(path, error) from None


@contextmanager
def saving() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        message = _("That could not be saved, so nothing has changed: {reason}.", reason=error)
        raise failure(error, message) from None
