"""A card file as its designer keeps it: the set, and the columns beside it that no game reads."""

from collections.abc import Mapping
from dataclasses import dataclass

from asobiba.games.bbqp.cards.model import CardSet


@dataclass(frozen=True)
class Sheet:
    cards: CardSet
    locked: frozenset[str] = frozenset()
    """The cards that its `locked` column keeps from tuning."""
    own_columns: tuple[tuple[str, Mapping[str, str | float]], ...] = ()
    """Each other column's heading, and its cells by the card's id."""
