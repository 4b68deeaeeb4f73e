"""A card set's pictures, by the paths that its cards name.

An album never changes. It stays while a row names it: a version's, a table's, or a hold. Whoever
deletes such a row calls `sweep` afterwards.
"""

import json
import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from asobiba.core.pictures.model import Picture
from asobiba.store import contents
from asobiba.store.database import Database

_PAUSE = 0.005
"""Seconds between two pictures, in which the tables' moves are written."""


@dataclass(frozen=True)
class Album:
    id: str = ""
    """A hash of all that it holds, so only someone who has the pictures can guess it."""
    small: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    """The hash of each path's small copy."""


NO_ALBUM = Album()


class StoredPicture(NamedTuple):
    """The hashes of a picture's copies."""

    large: str
    small: str


class Albums:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, album_id: str) -> Album:
        """`NO_ALBUM` if there is none, or no longer."""
        query = "SELECT path, small FROM pictures WHERE album = ?"
        small = dict(self._database.read(query, album_id)) if album_id else {}
        return Album(album_id, small) if small else NO_ALBUM

    def small_copy(self, digest: str) -> bytes | None:
        query = "SELECT data FROM pictures JOIN contents ON hash = small WHERE small = ? LIMIT 1"
        return next((data for (data,) in self._database.read(query, digest)), None)

    def large_copies(self, album_id: str) -> dict[str, bytes]:
        """By path. Each is a query of its own, so that the tables' queries come in between."""
        query = "SELECT data FROM pictures JOIN contents ON hash = large WHERE album=? AND path=?"
        return {
            path: data
            for path in self.get(album_id).small
            for (data,) in self._database.read(query, album_id, path)
        }

    def large_copy(self, picture: StoredPicture) -> bytes:
        return bytes(
            self._database.read("SELECT data FROM contents WHERE hash = ?", picture.large)[0][0]
        )

    def stored(self, album_id: str) -> dict[str, StoredPicture]:
        """By path. With these, another album can have the same pictures."""
        query = "SELECT path, large, small FROM pictures WHERE album = ?"
        rows = self._database.read(query, album_id)
        return {path: StoredPicture(large, small) for path, large, small in rows}

    @contextmanager
    def adding(
        self, pictures: Mapping[str, Picture], beside: Mapping[str, StoredPicture] | None = None
    ) -> Iterator[str]:
        """Store an album, and give its id. Unless the block makes a row name it, it goes again.

        It also has those of `beside` whose paths `pictures` leaves free.
        """
        shared = {path: each for path, each in (beside or {}).items() if path not in pictures}
        if not (pictures or shared):
            yield ""
            return
        hashes = shared | {
            path: StoredPicture(*map(contents.hash_of, copies)) for path, copies in pictures.items()
        }
        album_id = contents.hash_of(json.dumps(hashes, sort_keys=True).encode())
        holder = secrets.token_hex()
        self.hold(holder, album_id)
        try:
            with self._database.transaction() as db:
                rows = ((album_id, path, *each) for path, each in shared.items())
                db.executemany("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?, ?)", rows)
            for path, picture in pictures.items():
                with self._database.transaction() as db:
                    large, small = (
                        contents.keep(db, picture.large),
                        contents.keep(db, picture.small),
                    )
                    row = (album_id, path, large, small)
                    db.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?, ?)", row)
                time.sleep(_PAUSE)
            yield album_id
        finally:
            self.hold(holder, "")

    def hold(self, holder: str, album_id: str) -> None:
        """Keep an album, or none, in place of the one that `holder` kept before."""
        with self._database.transaction() as db:
            before = db.execute("SELECT rowid FROM album_holds WHERE holder = ?", (holder,))
            earlier = before.fetchall()
            if album_id:
                db.execute("INSERT INTO album_holds VALUES (?, ?)", (holder, album_id))
            db.executemany("DELETE FROM album_holds WHERE rowid = ?", earlier)
        if earlier:
            self.sweep()

    def drop_holds(self) -> None:
        """For a server that is starting. The last one may have died half-way through an album."""
        if self._database.read("SELECT 1 FROM album_holds"):
            with self._database.transaction() as db:
                db.execute("DELETE FROM album_holds")
        self.sweep()

    def sweep(self) -> None:
        """Delete the albums that nothing names, and each picture that no other album has.

        It goes a few pictures at a time. A trigger would hold every table up for seconds.
        """
        delete = """
            DELETE FROM pictures WHERE album = ?
            AND path IN (SELECT path FROM pictures WHERE album = ? LIMIT 4)
            AND NOT EXISTS (SELECT 1 FROM used_albums WHERE album = ?)
        """
        unused = "SELECT album FROM pictures EXCEPT SELECT album FROM used_albums"
        for (album_id,) in self._database.read(unused):
            self._database.repeat(delete, album_id, album_id, album_id)
