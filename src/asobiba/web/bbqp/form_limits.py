"""What BBQP would refuse, so that a form need not offer it."""

from itertools import count

from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.model import CardSet, Kind
from asobiba.games.bbqp.cards.rows import from_rows
from asobiba.games.bbqp.game import Bbqp

ONLY_WITH = {"slots": {"roll": ("before",)}}
"""Options that a form hides, and leaves off, unless each of these others has one of its values."""


def most_with(cards: object) -> dict[int, dict[str, int]]:
    """By number of seats, the most that `cards` allow of some options. For a flag, 0 is off."""
    cards = default_cards() if cards is None else cards
    dealt = (cards if isinstance(cards, CardSet) else from_rows(cards)).cards
    stocked = {card.round for card in dealt if card.kind == Kind.MAIN}
    rounds = next(rounds for rounds in count() if rounds + 1 not in stocked)
    pitmasters = sum(card.kind == Kind.PITMASTER for card in dealt)
    return {
        seats: {"rounds": rounds, "pitmasters": pitmasters >= seats} for seats in Bbqp.seat_counts
    }
