"""Tables that go by themselves: those that nobody has played at, and nobody visits any more.

A table can expire only while it has a row in `unplayed_tables`. The row goes for good with a
person's first move or the end of the game, in the same transaction.
"""

import sqlite3
import time
from collections.abc import Container, Iterable
from contextlib import closing
from itertools import islice

from asobiba.store import Database

KEPT_SECONDS = 30 * 24 * 3600
"""From the last visit."""
KEPT_SECONDS_WHEN_FULL = 3600
"""At the server's limit of tables, after which one makes way for a new table."""
MOST_REMEMBERED = 50_000
"""Expired tables whose links say so. An older link is like that of any deleted table."""
_VISIT_PRECISION = 60
_BATCH = 50


def begin(db: sqlite3.Connection, table_id: str) -> None:
    db.execute("INSERT INTO unplayed_tables VALUES (?, ?)", (table_id, time.time()))


def cancel(db: sqlite3.Connection, table_id: str) -> None:
    db.execute("DELETE FROM unplayed_tables WHERE table_id = ?", (table_id,))


def note_visits(database: Database, table_ids: Iterable[str]) -> None:
    now = time.time()
    if rows := [(now, table_id, now - _VISIT_PRECISION) for table_id in table_ids]:
        with database.transaction() as db:
            update = "UPDATE unplayed_tables SET visited = ? WHERE table_id = ? AND visited < ?"
            db.executemany(update, rows)


def expire_some(database: Database, in_memory: Container[str]) -> int:
    """Delete a few of the tables whose time is up, and count them."""
    cutoff = time.time() - KEPT_SECONDS
    if not database.read("SELECT 1 FROM unplayed_tables WHERE visited <= ? LIMIT 1", cutoff):
        return 0
    with database.transaction() as db:
        return _expire(db, cutoff, in_memory, _BATCH)


def make_way(db: sqlite3.Connection, in_memory: Container[str]) -> bool:
    """Delete the table that has gone unvisited for longest, if it has had its hour."""
    return bool(_expire(db, time.time() - KEPT_SECONDS_WHEN_FULL, in_memory, 1))


def seconds_until_one_makes_way(db: sqlite3.Connection) -> float | None:
    """If nobody visits it meanwhile. None if every table has been played."""
    (oldest,) = db.execute("SELECT min(visited) FROM unplayed_tables").fetchone()
    return None if oldest is None else oldest + KEPT_SECONDS_WHEN_FULL - time.time()


def has_expired(database: Database, table_id: str) -> bool:
    return bool(database.read("SELECT 1 FROM expired_tables WHERE id = ?", table_id))


def _expire(db: sqlite3.Connection, cutoff: float, in_memory: Container[str], most: int) -> int:
    query = "SELECT table_id FROM unplayed_tables WHERE visited <= ? ORDER BY visited"
    with closing(db.execute(query, (cutoff,))) as due:
        rows = list(islice((row for row in due if row[0] not in in_memory), most))
    db.executemany("DELETE FROM tables WHERE id = ?", rows)
    db.executemany("INSERT INTO expired_tables (id) VALUES (?)", rows)
    db.execute(
        "DELETE FROM expired_tables WHERE number <= (SELECT max(number) FROM expired_tables) - ?",
        (MOST_REMEMBERED,),
    )
    return len(rows)
