"""Card sets to and from rows, as records and the API hold them."""

from collections.abc import Mapping

from asobiba.core.language import _
from asobiba.games.bbqp.cards.cells import combo_text
from asobiba.games.bbqp.cards.columns import COLUMNS
from asobiba.games.bbqp.cards.faults import Fault, InvalidCards
from asobiba.games.bbqp.cards.model import MAX_CARDS, Card, CardSet
from asobiba.games.bbqp.cards.table import Grid, from_grids, too_many_cards


def from_rows(rows: object) -> CardSet:
    """Check a list of rows, each a mapping from column to cell, or raise `InvalidCards`."""
    if not isinstance(rows, list | tuple):
        raise InvalidCards([Fault(None, None, _("Cards are given as a list of rows."))])
    if len(rows) > MAX_CARDS:
        raise InvalidCards([too_many_cards()])
    misshapen = [
        Fault(number, None, _("A row is an object from column name to cell text."))
        for number, row in enumerate(rows, start=1)
        if not isinstance(row, Mapping) or not all(isinstance(key, str) for key in row)
    ]
    if misshapen:
        raise InvalidCards(misshapen)
    headings = list(dict.fromkeys(key for row in rows for key in row)) or list(COLUMNS)
    lines = ([row.get(heading) for heading in headings] for row in rows)
    return from_grids([Grid(headings, list(enumerate(lines, start=1)))])


def to_rows(cards: CardSet) -> list[dict[str, str]]:
    """Normalised rows: English keys and words, plain numbers and no empty cells."""
    return [_row(card) for card in cards.cards]


def _row(card: Card) -> dict[str, str]:
    cells = {
        **vars(card),
        "kind": card.kind.name.lower(),
        "points": str(card.points) if card.points or card.states_points else "",
        "grill": "yes" if card.grill else "",
        "combo": combo_text(card.combo),
        "effect": "" if card.effect is None else card.effect.name.lower(),
    }
    return {column: str(cells[column]) for column in COLUMNS if cells[column]}
