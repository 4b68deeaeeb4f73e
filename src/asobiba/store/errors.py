"""Why the database cannot be used."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from asobiba.core.language import _


class StoreError(Exception):
    """The database cannot be opened, read or written. Nothing has changed."""


def cannot_open(path: Path, reason: object) -> StoreError:
    return StoreError(_("Cannot open the database {path}: {reason}.", path=path, reason=reason))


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
        raise StoreError(
            _("That could not be saved, so nothing has changed: {reason}.", reason=error)
        ) from None
