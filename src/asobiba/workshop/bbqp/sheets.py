"""From a version's cards to a `Sheet`, and back."""

from typing import cast

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.pictures.model import Flaw
from asobiba.games.bbqp.cards import cells, look
from asobiba.games.bbqp.cards.built_in import built_in_pictures
from asobiba.games.bbqp.cards.rows import MAX_COLUMNS, Tabs, from_rows, to_rows
from asobiba.games.bbqp.cards.sheet import Sheet, reading_notes
from asobiba.store.albums import Album
from asobiba.workshop.blueprints import Blueprint, WrittenCards


def written(sheet: Sheet) -> WrittenCards:
    own = [(heading, dict(cells)) for heading, cells in sheet.own_columns]
    return WrittenCards(rows=to_rows(sheet.cards), locked=sorted(sheet.locked), own_columns=own)


def sheet_of(blueprint: Blueprint, album: Album | None = None) -> Sheet:
    """Or `InvalidCards`. Given the blueprint's `album`, it has notes on the pictures it lacks."""
    cards, source = from_rows(blueprint.rows), blueprint.source
    assert blueprint.cards
    named = {card.image for card in cards.cards} | set(filter(look.is_part, source.picture_flaws))
    lacking = named - {"", *album.small, *built_in_pictures()} if album else ()
    return Sheet(
        cards,
        frozenset(blueprint.cards.locked),
        tuple(blueprint.cards.own_columns),
        cast(Tabs, tuple(source.tabs)),
        source.encoding,
        picture_flaws={
            path: Flaw(source.picture_flaws.get(path, Flaw.NOT_SENT)) for path in lacking
        },
    )


def checked(cards: WrittenCards) -> WrittenCards:
    """Cards from outside, as reading a sheet would have left them, or `InvalidSetup`."""
    if len(cards.own_columns) > MAX_COLUMNS:
        raise InvalidSetup(_("A card table has at most {limit} columns.", limit=MAX_COLUMNS))
    own = tuple(
        (str(cells.kept(heading)), {key: cells.kept(cell) for key, cell in column.items()})
        for heading, column in cards.own_columns
    )
    return written(Sheet(from_rows(cards.rows), frozenset(cards.locked), own))


def notes_on(blueprint: Blueprint) -> list[str]:
    """Which of a workbook's sheets were read and which were not, and the encoding."""
    return reading_notes(cast(Tabs, tuple(blueprint.source.tabs)), blueprint.source.encoding)
