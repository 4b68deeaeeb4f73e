"""The open file: where it lives, who may open it, and whose turn it is to write."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import Any, Self

from platformdirs import user_data_path

from asobiba.core.files import MEGABYTE
from asobiba.core.language import _
from asobiba.store import schema
from asobiba.store.errors import DiskFull, StoreError, cannot_open, is_disk_full, opening, saving
from asobiba.store.writer import Write, Writer

PATIENCE = 30.0
"""The seconds that a writer waits for another process to finish its turn."""
_PAUSE = 0.02
"""Seconds between two batches of a long job, in which the tables' moves are written."""
_LOG_KEPT_BYTES = 8 * MEGABYTE
"""A large write, or a long read such as a backup, swells the log. It then shrinks to this."""
_TRIAL_BYTES = 256 * 1024


def default_path() -> Path:
    return user_data_path("asobiba", appauthor=False) / "tables.db"


class Database:
    """Any thread may use it. Only `commit` is for the loop: the other methods wait for the disk.

    Before 3.51.3, SQLite can corrupt a file when one connection commits while another starts a
    checkpoint (the "WAL-reset bug" of sqlite.org/wal.html), and its own locks do not keep the two
    apart. A checkpoint runs inside a commit, so each process writes through one connection, and
    holds a second lock, the turn, until its commit has returned.
    """

    def __init__(self, path: Path, *, claim: bool) -> None:
        self.path = path
        self.write_fault: str | None = None
        """Why the disk refused a write. Only `try_writing` clears it, as a small one may fit."""
        with ExitStack() as held, opening(path):
            if claim:
                held.enter_context(claimed(path))
            self._db = held.enter_context(closing(_connect(path)))
            self._reader = held.enter_context(closing(_connect(path)))
            self._turn = held.enter_context(closing(_lock_file(path, "turn", PATIENCE)))
            self._reading, self._writing = Lock(), Lock()
            self._writer = held.enter_context(closing(Writer(self._transaction)))
            if schema.version_of(self._db, path) < len(schema.MIGRATIONS):
                with ExitStack() as alone:
                    if not claim:  # a server that is running on an older file is an older server
                        alone.enter_context(claimed(path))
                    schema.migrate(self._db, schema.version_of(self._db, path))
                    with suppress(DiskFull):  # the file works as it is, and `prune` tries again
                        self.compact()
            if not claim:  # a command may have very little room for its log
                self._db.execute("PRAGMA wal_autocheckpoint = 1")
            self._held = held.pop_all()

    @classmethod
    def for_a_server(cls, path: Path) -> Self:
        """Open or create the file, and keep other servers off it."""
        with opening(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # it holds every table's link and secrets
        return cls(existing(path), claim=True)

    @classmethod
    def for_a_command(cls, path: Path) -> Self:
        """Open a file that a server has made, and may be using."""
        return cls(existing(path), claim=False)

    def close(self) -> None:
        """Finish what has been asked for. The last to close moves the log into the file."""
        self._writer.close()
        with self._writing, self._reading:  # in this order, as a transaction may read
            self._held.close()

    def read(self, query: str, *values: object) -> list[Any]:
        try:
            with self._reading:
                return self._reader.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise StoreError(_("The database cannot be read: {reason}.", reason=error)) from None

    async def commit(self, write: Write) -> None:
        """Return once `write` is on disk. If it raises, none of it is."""
        with saving():
            await self._writer.commit(write)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """What the block writes is on disk when it ends. If it raises, none of it is."""
        with saving(), self._transaction() as db:
            yield db

    def repeat(self, statement: str, *values: object) -> int:
        """Run `statement` until it changes no row, with pauses for a server, and count the rows."""
        count = 0
        while True:
            with self.transaction() as db:
                changed = db.execute(statement, values).rowcount
            if not changed:
                return count
            count += changed
            time.sleep(_PAUSE)

    def try_writing(self) -> bool:
        """Whether there is room again, both in the log and in the file."""
        try:
            with self._in_turn():  # nothing else empties a log that has no room for a commit
                self._db.executescript("PRAGMA wal_checkpoint")
            with self._transaction() as db:
                db.execute("DELETE FROM trial_writes")
                db.execute("INSERT INTO trial_writes VALUES (zeroblob(?))", (_TRIAL_BYTES,))
            with self._transaction() as db:
                db.execute("DELETE FROM trial_writes")
        except sqlite3.Error:
            return False
        self.write_fault = None
        return True

    def give_back_space(self, at_least: int = 1) -> None:
        """Shrink the file by what has been deleted, a little at a time, if that is so much."""
        query = """
            SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size
            WHERE (SELECT * FROM pragma_auto_vacuum)
        """
        while any(unused >= at_least for (unused,) in self.read(query)):
            at_least = 1
            with saving(), self._in_turn():
                self._db.executescript("PRAGMA incremental_vacuum(128)")
            time.sleep(_PAUSE)

    def compact(self) -> None:
        """Give back all that can be, the log's space too.

        A file that version 1 made cannot shrink bit by bit until it has been rewritten once.
        """
        self.give_back_space()
        with saving(), self._in_turn():
            try:
                if self._db.execute("PRAGMA auto_vacuum").fetchall() == [(0,)]:
                    self._db.executescript("PRAGMA auto_vacuum = INCREMENTAL; VACUUM")
            finally:
                self._db.executescript("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._in_turn(), self._db:
                self._db.execute("BEGIN IMMEDIATE")
                yield self._db
        except sqlite3.Error as error:
            if is_disk_full(error):
                self.write_fault = str(error)
            raise

    @contextmanager
    def _in_turn(self) -> Iterator[None]:
        with self._writing:
            self._turn.execute("BEGIN EXCLUSIVE")
            try:
                yield
            finally:
                self._turn.rollback()


def beside(path: Path, ending: str) -> Path:
    """One of the files that go with the database, such as its `-wal`."""
    return Path(f"{path.resolve()}{ending}")


def existing(path: Path) -> Path:
    if not path.is_file():
        raise cannot_open(
            path, _("it is a folder") if path.is_dir() else _("there is no such file")
        )
    return path


def _connect(path: Path) -> sqlite3.Connection:
    with ExitStack() as on_failure:
        db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        on_failure.callback(db.close)
        if schema.version_of(db, path) == 0:  # first, so that a stranger's file is left as it is
            db.execute("PRAGMA auto_vacuum = INCREMENTAL")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute(f"PRAGMA journal_size_limit = {_LOG_KEPT_BYTES}")
        db.execute("PRAGMA secure_delete = FAST")  # Debian's default logs every page that it frees
        # In WAL this is FULL. Where SQLite declines WAL, which it does silently, FULL is too weak.
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("PRAGMA fullfsync = ON")  # without it, macOS leaves a commit in the disk's cache
        db.execute("PRAGMA foreign_keys = ON")
        on_failure.pop_all()
    return db


def _lock_file(path: Path, name: str, timeout: float) -> sqlite3.Connection:
    """An empty database beside the real one, for the sake of its lock.

    `BEGIN EXCLUSIVE` takes it on every system, and the death of the process frees it.
    """
    lock_path = beside(path, f".{name}")
    lock_path.touch(mode=0o600)
    lock = sqlite3.connect(lock_path, timeout, isolation_level=None, check_same_thread=False)
    lock.execute("PRAGMA journal_mode = MEMORY")
    return lock


@contextmanager
def claimed(path: Path, refusal: str = "") -> Iterator[None]:
    """Keep every server off the file. If one has it already, `refusal` may say what to do."""
    with ExitStack() as held:
        try:
            held.enter_context(closing(_lock_file(path, "lock", 0))).execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise StoreError(
                refusal
                or _(
                    "Another asobiba server is already using {path}. Stop it, or give this one its "
                    "own file with --db.",
                    path=path,
                )
            ) from None
        yield
