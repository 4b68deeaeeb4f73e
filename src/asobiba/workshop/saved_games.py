"""The records that people upload to watch. Anyone may, so each browser has a share of the room."""

import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from asobiba.core.files import MEGABYTE
from asobiba.core.language import _
from asobiba.match.record import Record, checked
from asobiba.store import Database, contents
from asobiba.store.records import SplitRecord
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
        split = SplitRecord.of(record)
        data = split.rest.encode()
        size = len(data) + len(split.cards or b"")
        with self._database.transaction() as db:
            query = "SELECT hash, cards, id FROM saved_games WHERE owner = ?"
            own = {(rest, cards): game_id for rest, cards, game_id in db.execute(query, (owner,))}
            if kept := own.get((contents.hash_of(data), split.cards_hash)):
                return str(kept)
            if len(own) >= MOST_A_BROWSER:
                raise TooMany(
                    _(
                        "This browser has its limit of {limit} saved games here. Delete one under "
                        "“Your saved games” on the front page.",
                        limit=MOST_A_BROWSER,
                    )
                )
            games, held = db.execute("SELECT count(*), total(size) FROM saved_games").fetchone()
            if games >= MOST_GAMES or held + size > MOST_BYTES:
                raise TooMany(
                    _(
                        "This server has no room for another saved game. Its owner can make some "
                        "with `asobiba prune --saved-games`."
                    )
                )
            game_id, hashes = new_secret(), (contents.keep(db, data), split.keep_cards(db))
            row = (game_id, owner, record["game"], shown_name(file_name), *hashes, size)
            insert = "INSERT INTO saved_games VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
            db.execute(insert, (*row, time.time()))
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
        query = """
            SELECT data, (SELECT data FROM contents WHERE hash = cards)
            FROM saved_games JOIN contents USING (hash) WHERE id = ?
        """
        for rest, cards in self._database.read(query, game_id):
            return checked(SplitRecord(rest.decode(), cards).whole())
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
