"""Records at rest. Their cards are kept apart, so a card set is stored once however many use it."""

import json
import sqlite3
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from asobiba.store import contents


class SplitRecord(NamedTuple):
    rest: str
    """JSON: the record, with `null` in the place of its cards."""
    cards: bytes | None
    """JSON, or None if it has none."""

    @classmethod
    def of(cls, record: Mapping[str, Any]) -> Self:
        if record.get("cards") is None:
            return cls(json.dumps(record), None)
        return cls(json.dumps({**record, "cards": None}), json.dumps(record["cards"]).encode())

    def whole(self) -> Any:
        record = json.loads(self.rest)
        return record if self.cards is None else {**record, "cards": json.loads(self.cards)}

    @property
    def cards_hash(self) -> str | None:
        return None if self.cards is None else contents.hash_of(self.cards)

    def keep_cards(self, db: sqlite3.Connection) -> str | None:
        """Return their hash, which a row of the same transaction must name."""
        return None if self.cards is None else contents.keep(db, self.cards)
