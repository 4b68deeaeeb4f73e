"""Live tables: seats, one move at a time, bot turns and the store. Knows no HTTP."""

from asobiba.store import StoreError
from asobiba.tables.errors import (
    Conflict,
    Damaged,
    NoSuchTable,
    NotAllowed,
    StaleTurn,
    TableError,
    TooMany,
)
from asobiba.tables.keys import Key, key_of, new_secret
from asobiba.tables.names import MAX_NAME
from asobiba.tables.presence import Watch
from asobiba.tables.seating import DEFAULT_BOT, HUMAN
from asobiba.tables.settings import Pace, Settings
from asobiba.tables.state import Arrangement, Origin, Seat, Snapshot
from asobiba.tables.store import TableSummary
from asobiba.tables.table import LiveTable
from asobiba.tables.tables import Tables

__all__ = [
    "DEFAULT_BOT",
    "HUMAN",
    "MAX_NAME",
    "Arrangement",
    "Conflict",
    "Damaged",
    "Key",
    "LiveTable",
    "NoSuchTable",
    "NotAllowed",
    "Origin",
    "Pace",
    "Seat",
    "Settings",
    "Snapshot",
    "StaleTurn",
    "StoreError",
    "TableError",
    "TableSummary",
    "Tables",
    "TooMany",
    "Watch",
    "key_of",
    "new_secret",
]
