"""From a version's cards to a `Sheet`, and back."""

from typing import cast

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.pictures.model import Flaw
from asobiba.games.bbqp.cards import cells, look
from asobiba.games.bbqp.cards.built_in import built_in_pictures
from asobiba.games.bbqp.cards.headings import column_named
from asobiba.games.bbqp.cards.reading import LOCK_HEADINGS
from asobiba.games.bbqp.cards.rows import Tabs, check_own_columns, from_rows, to_rows
from asobiba.games.bbqp.cards.sheet import Sheet, reading_notes, row_keys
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
    check_own_columns(len(cards.own_columns))
    read = from_rows(cards.rows)
    keys, own = set(row_keys(read.rows)), []
    for written_heading, column in cards.own_columns:
        heading = str(cells.kept(written_heading))
        ours = column_named(heading)
        is_taken = ours and (ours.basic or not ours.form)
        if is_taken or cells.spelling(heading) in LOCK_HEADINGS:
            raise InvalidSetup(_("The column {column} appears twice.", column=heading))
        if heading:
            own.append((heading, {at: cells.kept(it) for at, it in column.items() if at in keys}))
    locked = frozenset(cards.locked) & {row["id"] for row in read.rows}
    return written(Sheet(read, locked, tuple(own)))


def notes_on(blueprint: Blueprint) -> list[str]:
    """Which of a workbook's sheets were read and which were not, and the encoding."""
    return reading_notes(cast(Tabs, tuple(blueprint.source.tabs)), blueprint.source.encoding)
