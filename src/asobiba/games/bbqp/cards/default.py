"""The card set that the game comes with."""

import csv
from functools import cache
from pathlib import Path

from asobiba.games.bbqp.cards.model import CardSet
from asobiba.games.bbqp.cards.rows import from_rows


@cache
def default_cards() -> CardSet:
    with Path(__file__).with_name("default.csv").open(encoding="utf-8-sig", newline="") as file:
        return from_rows(list(csv.DictReader(file)))
