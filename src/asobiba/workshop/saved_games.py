"""The records that people upload to watch. Anyone may, so each browser has a share of the room."""

import json
import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from asobiba.core.files import MEGABYTE
from asobiba.core.language import _
from asobiba.match.record import Record, checked
from asobiba.store import Database, contents
from asobiba.tables import Key, TooMany, new_secret
from asobiba.workshop.errors import NotKept
from asobiba.workshop.names import shown_name

MOST_A_BROWSER = 200
MOST_GAMES = 20_000
MOST_BYTES = 500 * MEGABYTE


@dataclass(frozen=True)
class SavedGame:
    id: str
    game: str
    name: str
    created: datetime


class SavedGames:
    """Whoever knows a game's id may watch it. Only the browser that uploaded it may delete it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, owner: Key, file_name: str, record: Record) -> str:
        """Keep `record`, unless its owner has it already, and return its id."""
        data = json.dumps(record, ensure_ascii=False).encode()
        with self._database.transaction() as db:
            own = dict(db.execute("SELECT hash, id FROM saved_games WHERE owner = ?", (owner,)))
            if kept := own.get(contents.hash_of(data)):
                return str(kept)
            if len(own) >= MOST_A_BROWSER:
                raise TooMany(
                    _(
                        "This browser has its limit of {limit} saved games here. Delete one under "
                        "“Your saved games” on the front page.",
                        limit=MOST_A_BROWSER,
                    )
                )
            games, size = db.execute("SELECT count(*), total(size) FROM saved_games").fetchone()
            if games >= MOST_GAMES or size + len(data) > MOST_BYTES:
                raise TooMany(
                    _(
                        "This server has no room for another saved game. Its owner can make some "
                        "with `asobiba prune --saved-games`."
                    )
                )
            game_id, name, digest = new_secret(), shown_name(file_name), contents.keep(db, data)
            row = (game_id, owner, record["game"], name, digest, len(data), time.time())
            db.execute("INSERT INTO saved_games VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        return game_id

    def of(self, owner: Key) -> list[SavedGame]:
        """Newest first."""
        query = (
            "SELECT id, game, name, created FROM saved_games WHERE owner = ? ORDER BY created DESC"
        )
        return [
            SavedGame(game_id, game, name, datetime.fromtimestamp(created, UTC))
            for game_id, game, name, created in self._database.read(query, owner)
        ]

    def record(self, game_id: str) -> Record:
        query = "SELECT data FROM saved_games JOIN contents USING (hash) WHERE id = ?"
        for (data,) in self._database.read(query, game_id):
            return checked(json.loads(data))
        raise NotKept(_("The server no longer has this file. Open it again."))

    def delete(self, owner: Key, game_id: str) -> None:
        with self._database.transaction() as db:
            db.execute("DELETE FROM saved_games WHERE owner = ? AND id = ?", (owner, game_id))

    def prune(self, age: timedelta, *, dry_run: bool) -> int:
        """Delete everyone's games that were uploaded longer ago than `age`, and count them."""
        old = "SELECT id FROM saved_games WHERE created <= ?"
        since = time.time() - age.total_seconds()
        if dry_run:
            return len(self._database.read(old, since))
        return self._database.repeat(f"DELETE FROM saved_games WHERE id IN ({old} LIMIT 50)", since)
