"""Files, each stored once under the hash of its bytes, however many rows name it."""

import hashlib
import sqlite3


def hash_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def keep(db: sqlite3.Connection, data: bytes) -> str:
    """Return the hash, which a row of the same transaction must name."""
    digest = hash_of(data)
    db.execute("INSERT OR IGNORE INTO contents VALUES (?, ?)", (digest, data))
    return digest
