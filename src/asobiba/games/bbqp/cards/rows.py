"""Card sets to and from rows, as records and the API hold them."""

import re
from collections.abc import Mapping
from typing import Any

from asobiba.games.bbqp.cards.model import Card, CardSet, Effect, Kind


def from_rows(rows: Any) -> CardSet:
    return CardSet(tuple(_card(row) for row in rows))


def to_rows(cards: CardSet) -> list[dict[str, str]]:
    return [_row(card) for card in cards.cards]


def _card(row: Mapping[str, str]) -> Card:
    combo = re.findall(r"([^\s,+-]+)\s*([+-]\d+)", row.get("combo", ""))
    return Card(
        id=row["id"],
        kind=Kind[row["kind"].upper()],
        name_ja=row.get("name_ja", ""),
        name_en=row.get("name_en", ""),
        icon=row.get("icon", ""),
        round=int(row.get("round") or 0),
        suit=row.get("suit", ""),
        points=int(row.get("points") or 0),
        grill=bool(row.get("grill")),
        combo=tuple((suit, int(bonus)) for suit, bonus in combo),
        effect=Effect[row["effect"].upper()] if row.get("effect") else None,
        target=row.get("target", ""),
        amount=int(row.get("amount") or 0),
    )


def _row(card: Card) -> dict[str, str]:
    cells = {
        **vars(card),
        "kind": card.kind.name.lower(),
        "grill": "yes" if card.grill else "",
        "combo": " ".join(f"{suit}{bonus:+}" for suit, bonus in card.combo),
        "effect": "" if card.effect is None else card.effect.name.lower(),
    }
    return {column: str(cell) for column, cell in cells.items() if cell}
