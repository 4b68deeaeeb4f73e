"""Room to delete in. SQLite logs a change before it makes it, so on a full disk it deletes nothing.

A server therefore holds some space back, in a file that `prune` borrows. Where there is no such
file, the work is done on a copy on another disk.
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from asobiba.core.files import MEGABYTE
from asobiba.core.language import _
from asobiba.store.backup import back_up
from asobiba.store.database import beside, claimed
from asobiba.store.errors import DiskFull, StoreError, opening

RESERVE_BYTES = 8 * MEGABYTE
"""Enough to move a whole write-ahead log into the file, and then to log a batch of deletions."""


def free_bytes(path: Path) -> int:
    return shutil.disk_usage(path.resolve().parent).free


def bytes_taken(path: Path) -> int:
    """By the database and its write-ahead log."""
    return sum(each.stat().st_size for each in (path, beside(path, "-wal")) if each.exists())


def fill_reserve(path: Path, owed: int = 0) -> None:
    """As far as the disk allows. Beyond what it is `owed`, it takes at most a quarter of that."""
    with suppress(OSError), beside(path, ".reserve").open("ab") as reserve:
        held = reserve.tell()
        lacking = min(RESERVE_BYTES, max(owed, (held + free_bytes(path)) // 4)) - held
        reserve.write(os.urandom(max(lacking, 0)))  # a disk that compresses would not store zeros


@contextmanager
def borrowing_reserve(path: Path) -> Iterator[None]:
    """The file is emptied and not deleted, so that it stays the server's if root runs this."""
    reserve, borrowed = beside(path, ".reserve"), 0
    with suppress(OSError):
        borrowed = reserve.stat().st_size
        os.truncate(reserve, 0)
    try:
        yield
    finally:
        if borrowed:
            fill_reserve(path, borrowed)


@contextmanager
def copy_elsewhere(path: Path, *, put_back: bool) -> Iterator[Path]:
    """A copy in the temporary folder, which takes the database's place if the block ends well."""
    path = path.resolve()
    in_use = _(
        "The disk is too full to delete anything while the server runs. Stop it and try again, or "
        "free a few megabytes first."
    )
    with opening(path), claimed(path, in_use):
        try:
            copy = Path(tempfile.mkdtemp(prefix="asobiba-", dir=_scratch_folder()), path.name)
        except OSError:
            raise _no_room_anywhere(path) from None
        try:
            back_up(path, copy)
            yield copy
            if put_back:
                _put_back(copy, path)
        except DiskFull:
            raise _no_room_anywhere(path) from None
        finally:
            if not path.is_symlink():
                shutil.rmtree(copy.parent)


def _scratch_folder() -> str | None:
    """/tmp may be emptied at a restart, and for a moment the copy is the only one."""
    return os.environ.get("TMPDIR") or (None if sys.platform == "win32" else "/var/tmp")


def _put_back(copy: Path, path: Path) -> None:
    """At every moment `path` leads to a whole database, so a crash here loses nothing.

    If the old file must go first, for the sake of its room or because a log belongs to it, a link
    to the copy stands in for it. A link takes no room.
    """
    before, log, draft = path.stat(), beside(path, "-wal"), beside(path, ".draft")
    index = beside(path, "-shm")
    with claimed(copy):
        draft.unlink(missing_ok=True)
        if log.exists() or free_bytes(path) < copy.stat().st_size + MEGABYTE:
            _flush_names_in(copy.parent)
            draft.symlink_to(copy.resolve())
            draft.replace(path)
        try:
            log.unlink(missing_ok=True)
            index.unlink(missing_ok=True)
            draft.touch(before.st_mode)
            if sys.platform != "win32":
                with suppress(PermissionError):
                    os.chown(draft, before.st_uid, before.st_gid)
            with copy.open("rb") as source, draft.open("wb") as target:
                shutil.copyfileobj(source, target)
                target.flush()
                os.fsync(target)
            draft.replace(path)
            _flush_names_in(path.parent)  # before the copy is deleted
        except OSError as error:
            draft.unlink(missing_ok=True)
            if not path.is_symlink():
                raise
            raise StoreError(
                _(
                    "The database is whole, but it is now {copy}, as it could not be written back: "
                    "{cause}. Make room, delete the link {path}, and move the file there.",
                    copy=copy,
                    cause=error.strerror,
                    path=path,
                )
            ) from None


def _flush_names_in(folder: Path) -> None:
    if sys.platform != "win32":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _no_room_anywhere(path: Path) -> StoreError:
    return StoreError(
        _(
            "The disk is too full to work on {path}, and the temporary folder has no room for a "
            "copy. Free some space, or set TMPDIR to a folder on another disk, and try again.",
            path=path,
        )
    )
