"""What a card file may hold, but its designer may not have meant."""

from collections.abc import Iterator
from difflib import get_close_matches

from asobiba.core.language import _
from asobiba.core.wording import few, quoted
from asobiba.games.bbqp.cards.columns import holds_notes
from asobiba.games.bbqp.cards.model import MAX_ROUNDS, Kind
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.games.bbqp.cards.words import SUITS
from asobiba.games.bbqp.options import BbqpOptions


def warnings_of(sheet: Sheet) -> Iterator[str]:
    cards, suits = sheet.cards.cards, sheet.cards.suits
    decks = {card.round for card in cards}
    empty = next(number for number in range(1, MAX_ROUNDS + 2) if number not in decks)
    if empty <= BbqpOptions().rounds:
        yield _("Note: round {round} has no main, so a game cannot reach it.", round=empty)
    for place, suit in enumerate(suits):
        others = {*SUITS, *suits[:place]}
        if suit not in SUITS and (near := get_close_matches(suit, others, 1, 0.75)):
            yield _(
                "Note: {suit} counts as a suit of its own. Did you mean {other}?",
                suit=quoted(suit),
                other=near[0],
            )
    if blank := [card.id for card in cards if card.kind == Kind.MAIN and not card.states_points]:
        yield _("Note: a main with no points is worth 0: {cards}.", cards=few(blank))
    if lost := [card.id for card in cards if set(card.icon) == {"?"}]:
        yield _(
            "Note: the icon is “?” on {cards}. Excel's plain CSV loses emoji, so save as xlsx or "
            "CSV UTF-8.",
            cards=few(lost),
        )
    if idle := [quoted(name) for name, _cells in sheet.own_columns if not holds_notes(name)]:
        yield _("Note: no game reads these columns: {columns}.", columns=few(idle))
