"""What a new design can begin from, besides a file or another design."""

from asobiba.games import game_class
from asobiba.workshop.bbqp import starts as bbqp
from asobiba.workshop.blueprints import Blueprint

_CARDS = {"bbqp": bbqp.default_cards_written}


def standard(game: str) -> Blueprint:
    cards = _CARDS[game]() if game in _CARDS else None
    return Blueprint(seats=game_class(game).default_seats, cards=cards)
