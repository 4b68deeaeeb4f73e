"""Secrets, and the keys that stand for them.

A device's cookie, a seat token, a host token and a personal link are all secrets. The server keeps
only their hashes, called keys, so a copy of its database gives nobody a seat.
"""

import hashlib
import hmac
import secrets
from typing import NewType

Key = NewType("Key", str)


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def new_table_id() -> str:
    """96 random bits, as letters and digits only: chat apps cut a link at a trailing `-`."""
    return secrets.token_hex(12)


def key_of(secret: str) -> Key:
    return Key(hashlib.sha256(secret.encode("utf-8", "replace")).hexdigest())


def same(one: Key | None, other: Key | None) -> bool:
    return one is not None and other is not None and hmac.compare_digest(one, other)
