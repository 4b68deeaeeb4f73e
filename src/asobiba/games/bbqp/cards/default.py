"""The cards that are used where none are named."""

from pathlib import Path

from asobiba.games.bbqp.cards.built_in import STARTER, packaged_cards
from asobiba.games.bbqp.cards.model import CardSet


def default_cards() -> CardSet:
    return STARTER.cards


def example_cards() -> CardSet:
    """Worked examples of skills, for the docs and the workbook. They are too few to play with."""
    return packaged_cards(Path(__file__).with_name("examples.csv"))
