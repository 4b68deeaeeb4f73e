"""Card sets and rules files, kept as the very bytes that were uploaded."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain, count
from typing import Any

from asobiba.core.language import _
from asobiba.render.lines import printable
from asobiba.store import Database, contents
from asobiba.store.albums import Albums
from asobiba.tables import TooMany, new_secret
from asobiba.workshop.errors import NotKept

MOST_UPLOADS = 500
"""Of each kind."""
_LONGEST_NAME = 60


@dataclass(frozen=True)
class Upload:
    """It never changes, so a run that names one can be started again."""

    id: str
    game: str
    name: str
    """No other upload of its kind and game has it, so that versions can be told apart."""
    file_name: str = ""
    reading: Mapping[str, Any] = field(default_factory=dict)
    """How the bytes are read, in its kind's own terms."""
    album: str = ""
    """The id of the pictures that came with it."""


class Uploads:
    """The files of one kind."""

    def __init__(self, database: Database, kind: str, when_full: str) -> None:
        self._database, self._kind, self._when_full = database, kind, when_full

    def of(self, game: str) -> list[Upload]:
        """Oldest first."""
        return self._where("game = ?", game)

    def get(self, upload_id: str) -> Upload:
        for upload in self._where("id = ?", upload_id):
            return upload
        raise _not_kept()

    def data(self, upload: Upload) -> bytes:
        query = "SELECT data FROM uploads JOIN contents USING (hash) WHERE id = ?"
        for (data,) in self._database.read(query, upload.id):
            return bytes(data)
        raise _not_kept()

    def add(
        self,
        game: str,
        file_name: str,
        data: bytes,
        reading: Mapping[str, Any] | None = None,
        part: str = "",
        album: str = "",
    ) -> Upload:
        """Keep a file, unless it is kept already. `part` names what is read of it, if not all."""
        file_name = shown_name(file_name)
        row = {
            "kind": self._kind,
            "game": game,
            "file_name": file_name,
            "hash": contents.hash_of(data),
            "reading": json.dumps(reading or {}),
            "album": album,
        }
        with self._database.transaction() as db:
            same = " AND ".join(f"{column} = :{column}" for column in row)
            if kept := db.execute(f"SELECT id FROM uploads WHERE {same}", row).fetchone():
                return self.get(kept[0])
            others = db.execute("SELECT game, name FROM uploads WHERE kind = :kind", row).fetchall()
            if len(others) >= MOST_UPLOADS:
                raise TooMany(_(self._when_full, limit=f"{MOST_UPLOADS:,}"))
            wish = f"{file_name} · {shown_name(part)}" if part else file_name
            names = chain([wish], (f"{wish} ({number})" for number in count(2)))
            name = next(name for name in names if (game, name) not in others)
            upload = Upload(new_secret(), game, name, file_name, reading or {}, album)
            contents.keep(db, data)
            db.execute(
                "INSERT INTO uploads VALUES (:id, :kind, :game, :name, :file_name, :hash, "
                ":reading, :album, :created)",
                {**row, "id": upload.id, "name": name, "created": time.time()},
            )
        return upload

    def delete(self, upload_id: str) -> None:
        with self._database.transaction() as db:
            db.execute("DELETE FROM uploads WHERE kind = ? AND id = ?", (self._kind, upload_id))
        Albums(self._database).sweep()

    def _where(self, condition: str, value: str) -> list[Upload]:
        query = f"""
            SELECT id, game, name, file_name, reading, album FROM uploads
            WHERE kind = ? AND {condition} ORDER BY created
        """
        return [
            Upload(upload_id, game, name, file_name, json.loads(reading), album)
            for upload_id, game, name, file_name, reading, album in self._database.read(
                query, self._kind, value
            )
        ]


def shown_name(file_name: str) -> str:
    """A file's name comes from anywhere."""
    return printable(file_name).strip()[:_LONGEST_NAME] or "?"


def _not_kept() -> NotKept:
    return NotKept(_("The Lab no longer has this file. Upload it again."))
