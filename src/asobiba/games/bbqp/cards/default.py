"""The card sets that the game comes with."""

import csv
from functools import cache
from pathlib import Path

from asobiba.games.bbqp.cards.model import CardSet
from asobiba.games.bbqp.cards.rows import from_rows


def default_cards() -> CardSet:
    return _built_in("default.csv")


def example_cards() -> CardSet:
    """Worked examples of skills, for the docs and the workbook. They are too few to play with."""
    return _built_in("examples.csv")


@cache
def _built_in(name: str) -> CardSet:
    with Path(__file__).with_name(name).open(encoding="utf-8-sig", newline="") as file:
        return from_rows(list(csv.DictReader(file)))
