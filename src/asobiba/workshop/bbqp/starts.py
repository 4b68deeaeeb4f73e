"""The built-in sets, as the beginnings of designs."""

from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.workshop.bbqp.sheets import written
from asobiba.workshop.blueprints import WrittenCards


def default_cards_written() -> WrittenCards:
    return written(Sheet(default_cards()))
