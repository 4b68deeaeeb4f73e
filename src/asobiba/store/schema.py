"""What the file holds, and how an older file is brought up to date."""

import json
import sqlite3
from functools import lru_cache
from pathlib import Path

from asobiba.core.language import _
from asobiba.store.errors import cannot_open
from asobiba.store.records import SplitRecord

APPLICATION_ID = int.from_bytes(b"asob")

MIGRATIONS = (
    """
    CREATE TABLE tables (
        id          TEXT PRIMARY KEY,
        game        TEXT NOT NULL,
        arrangement TEXT NOT NULL,    -- JSON: seats, hosts, settings
        is_over     INTEGER NOT NULL,
        has_chore   INTEGER NOT NULL, -- a bot or a timer must carry on after a restart
        created     REAL NOT NULL,    -- Unix time
        updated     REAL NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE setups (
        table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        record   TEXT NOT NULL        -- JSON: a record with no moves
    );
    CREATE TABLE moves (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number   INTEGER NOT NULL,    -- from 0
        move     TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE members (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        key      TEXT NOT NULL,       -- of a host or a seat's holder
        PRIMARY KEY (table_id, key)
    ) WITHOUT ROWID;
    CREATE INDEX members_by_key ON members (key);
    """,
    """
    CREATE TABLE contents (
        hash TEXT PRIMARY KEY,        -- SHA-256 of the data
        data BLOB NOT NULL
    );

    -- Version 1 has a copy of the cards in each set-up.
    ALTER TABLE setups RENAME TO whole_setups;
    CREATE TABLE setups (
        table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        record   TEXT NOT NULL,       -- JSON: a record with no moves, and null for its cards
        cards    TEXT REFERENCES contents -- JSON. NULL in a game with no card sets
    );
    CREATE INDEX setups_by_cards ON setups (cards);
    CREATE TEMP VIEW old_setups AS
        SELECT table_id, CAST(record AS BLOB) AS record FROM whole_setups
        WHERE table_id IN (SELECT id FROM tables);
    INSERT OR IGNORE INTO contents
        SELECT cards_hash(record), cards_of(record) FROM old_setups WHERE cards_of(record) NOTNULL;
    INSERT INTO setups SELECT table_id, rest_of(record), cards_hash(record) FROM old_setups;
    DROP VIEW old_setups;
    DROP TABLE whole_setups;

    CREATE TABLE unplayed_tables (    -- the only ones that can expire
        table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        visited  REAL NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX unplayed_tables_by_visit ON unplayed_tables (visited);
    -- Version 1 does not say who made a move, or when a table was last visited. So a table counts
    -- as unplayed only if no seat has moved at it, and its 30 days run from about now. It is an
    -- hour back, and the oldest a little more, so that a full server has room at once.
    INSERT INTO unplayed_tables
    SELECT id, max(updated, now - 3600 - (now - updated) / 1e6)
    FROM tables, (SELECT strftime('%s') + 0.0 AS now)
    WHERE NOT is_over
    AND NOT EXISTS (SELECT 1 FROM moves WHERE table_id = id AND move NOT LIKE 'chance %');
    CREATE TABLE expired_tables (     -- the latest, so that their links can say what happened
        number INTEGER PRIMARY KEY,
        id     TEXT NOT NULL UNIQUE
    );
    CREATE TABLE trial_writes (       -- empty, but while a full disk is tried for room
        data BLOB NOT NULL
    );

    CREATE TABLE outcomes (           -- of finished tables. Version 1's are added when first listed
        table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        outcome  TEXT NOT NULL,       -- JSON: scores, winners and stand-ins
        ended    REAL NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE lab (
        only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
        secret   TEXT NOT NULL,       -- of its link, which every start prints
        address  TEXT NOT NULL        -- of the server that started last
    );
    CREATE TABLE lab_browsers (
        key TEXT PRIMARY KEY          -- of a device that has opened the link
    ) WITHOUT ROWID;
    CREATE TABLE designs (
        id      TEXT PRIMARY KEY,
        game    TEXT NOT NULL,
        name    TEXT NOT NULL,
        deleted REAL                  -- when it was deleted; -1 while it is being imported
    );
    CREATE TABLE versions (           -- a row never changes
        id        TEXT PRIMARY KEY,
        design_id TEXT NOT NULL REFERENCES designs ON DELETE CASCADE,
        number    INTEGER NOT NULL,   -- from 1, with no gaps
        note      TEXT NOT NULL,
        blueprint TEXT NOT NULL,      -- JSON: seats, rule options and source
        cards     TEXT REFERENCES contents, -- JSON: its sheet. NULL in a game with no card sets
        album     TEXT NOT NULL,      -- '' if it has no pictures
        created   REAL NOT NULL,
        UNIQUE (design_id, number)
    );
    CREATE INDEX versions_by_cards ON versions (cards);
    CREATE INDEX versions_by_album ON versions (album);
    CREATE TABLE runs (
        id         TEXT PRIMARY KEY,
        version_id TEXT NOT NULL REFERENCES versions ON DELETE CASCADE,
        design_id  TEXT NOT NULL,     -- the version's, so that one index lists a design's runs
        title      TEXT NOT NULL,
        form       TEXT NOT NULL,     -- JSON: the form that started it
        games      INTEGER NOT NULL,  -- asked for, or played if it ended early
        ending     TEXT,              -- NULL while it runs, and if it was cut off
        refusal    TEXT NOT NULL,
        created    REAL NOT NULL
    );
    CREATE INDEX runs_by_version ON runs (version_id, created);
    CREATE INDEX runs_by_design ON runs (design_id, created);
    CREATE TABLE run_files (
        run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
        name   TEXT NOT NULL,
        hash   TEXT NOT NULL REFERENCES contents,
        PRIMARY KEY (run_id, name)
    ) WITHOUT ROWID;
    CREATE INDEX run_files_by_hash ON run_files (hash);
    CREATE TABLE playtest_links (
        version_id TEXT PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
        secret     TEXT NOT NULL UNIQUE,
        is_on      INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE played_games (
        id         TEXT PRIMARY KEY,
        version_id TEXT NOT NULL REFERENCES versions ON DELETE CASCADE,
        table_id   TEXT UNIQUE,       -- which may be gone. NULL for a real table, as is `record`
        ended      REAL NOT NULL,
        result     TEXT NOT NULL,     -- JSON: its length, and each seat's score, time and cards
        record     TEXT               -- JSON: a record, less the version's cards
    );
    CREATE INDEX played_games_by_version ON played_games (version_id, ended);
    CREATE TABLE feedback (
        game_id TEXT NOT NULL REFERENCES played_games ON DELETE CASCADE,
        seat    INTEGER NOT NULL,
        author  TEXT NOT NULL,        -- the key of the device that sent it
        fun     INTEGER,
        best    TEXT NOT NULL,        -- a card's id, or ''
        worst   TEXT NOT NULL,
        comment TEXT NOT NULL,
        PRIMARY KEY (game_id, seat)
    );
    CREATE TABLE drafts (
        design_id  TEXT PRIMARY KEY REFERENCES designs ON DELETE CASCADE,
        version_id TEXT NOT NULL REFERENCES versions ON DELETE CASCADE, -- the one that it changes
        cards      TEXT NOT NULL,     -- JSON: each card's cells, as typed
        album      TEXT NOT NULL      -- the pictures dropped on it
    );
    CREATE INDEX drafts_by_version ON drafts (version_id);
    CREATE INDEX drafts_by_album ON drafts (album);
    CREATE TABLE saved_games (
        id      TEXT PRIMARY KEY,
        owner   TEXT NOT NULL,        -- the key of the device that uploaded it
        game    TEXT NOT NULL,
        name    TEXT NOT NULL,
        hash    TEXT NOT NULL REFERENCES contents, -- JSON: the record, with null for its cards
        cards   TEXT REFERENCES contents,
        size    INTEGER NOT NULL,     -- of both
        created REAL NOT NULL
    );
    CREATE INDEX saved_games_by_owner ON saved_games (owner);
    CREATE INDEX saved_games_by_hash ON saved_games (hash);
    CREATE INDEX saved_games_by_cards ON saved_games (cards);
    CREATE TABLE pictures (
        album TEXT NOT NULL,          -- SHA-256 of its paths and their hashes
        path  TEXT NOT NULL,          -- as a card's `image` has it
        large TEXT NOT NULL REFERENCES contents,
        small TEXT NOT NULL REFERENCES contents,
        PRIMARY KEY (album, path)
    ) WITHOUT ROWID;
    CREATE INDEX pictures_by_large ON pictures (large);
    CREATE INDEX pictures_by_small ON pictures (small);
    CREATE TABLE table_albums (
        table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        album    TEXT NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX table_albums_by_album ON table_albums (album);
    CREATE TABLE album_holds (        -- none outlasts a restart
        holder TEXT NOT NULL,
        album  TEXT NOT NULL
    );

    -- `Albums.sweep` deletes every other album.
    CREATE VIEW used_albums AS
        SELECT album FROM versions
        UNION ALL SELECT album FROM drafts
        UNION ALL SELECT album FROM table_albums
        UNION ALL SELECT album FROM album_holds;

    -- Contents go when the last row that names them does.
    CREATE VIEW used_contents AS
        SELECT cards AS hash FROM versions
        UNION ALL SELECT hash FROM run_files
        UNION ALL SELECT cards FROM setups
        UNION ALL SELECT hash FROM saved_games
        UNION ALL SELECT cards FROM saved_games
        UNION ALL SELECT large FROM pictures
        UNION ALL SELECT small FROM pictures;
    """
    + "".join(
        f"""
        CREATE TRIGGER {table}_release_{column} AFTER DELETE ON {table}
        WHEN old.{column} NOTNULL
        AND NOT EXISTS (SELECT 1 FROM used_contents WHERE hash = old.{column})
        BEGIN DELETE FROM contents WHERE hash = old.{column}; END;
        """
        for table, column in (
            ("versions", "cards"),
            ("run_files", "hash"),
            ("setups", "cards"),
            ("saved_games", "hash"),
            ("saved_games", "cards"),
            ("pictures", "large"),
            ("pictures", "small"),
        )
    ),
)
"""Entry `n` takes a database from version `n` to `n + 1`. Add to the end; never edit one."""


def version_of(db: sqlite3.Connection, path: Path) -> int:
    """The file's version. One that this program cannot read is refused."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    (application,) = db.execute("PRAGMA application_id").fetchone()
    if application != APPLICATION_ID and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise cannot_open(path, _("it belongs to another program"))
    if version > len(MIGRATIONS):
        raise cannot_open(path, _("a newer version of asobiba wrote it"))
    return int(version)


def migrate(db: sqlite3.Connection, version: int) -> None:
    """Each step is one transaction, so a crash leaves the file whole at some version."""
    split = lru_cache(maxsize=16)(_split)  # most tables have one of a few set-ups
    db.create_function("rest_of", 1, lambda record: split(record).rest)
    db.create_function("cards_of", 1, lambda record: split(record).cards)
    db.create_function("cards_hash", 1, lambda record: split(record).cards_hash)
    for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
        db.executescript(
            f"BEGIN; {script}; PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {number}; COMMIT;"
        )


def _split(record: bytes) -> SplitRecord:
    """One that is damaged stays as it is, and says so when its table is opened."""
    try:
        return SplitRecord.of(json.loads(record))
    except (ValueError, AttributeError):
        return SplitRecord(record.decode(errors="replace"), None)
