"""An uploaded card file, on its way to being a version."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain
from typing import BinaryIO

from asobiba.core.language import _
from asobiba.core.pictures.model import Flaw
from asobiba.games.bbqp.cards import look
from asobiba.games.bbqp.cards.built_in import built_in_pictures
from asobiba.games.bbqp.cards.files import opened
from asobiba.games.bbqp.cards.reading import images_by_table, read_sheet
from asobiba.store.albums import Albums
from asobiba.workshop.bbqp.sheets import written
from asobiba.workshop.blueprints import Blueprint, Source
from asobiba.workshop.errors import NotKept


@dataclass(frozen=True)
class CardUpload:
    name: str
    data: bytes
    """The sheet or workbook itself."""
    album: str
    """The pictures that came with it, for all its sheets, as any may yet be chosen."""
    picture_flaws: Mapping[str, Flaw]
    id: str = field(default_factory=secrets.token_hex)


@contextmanager
def receiving(albums: Albums, file: BinaryIO, name: str) -> Iterator[CardUpload]:
    """Its pictures are stored until the block ends."""
    with opened(file, name, trusted=True) as found:
        tables = images_by_table(found.data, found.name)
        if len(tables) == 1 and tables[0]:
            read_sheet(found.data, found.name)  # so that its faults need not wait for its pictures
        pictures, flaws = found.pictures(chain(*tables))
    own = {path: each for path, each in pictures.items() if each != built_in_pictures().get(path)}
    with albums.adding(own) as album:
        yield CardUpload(name, found.data, album, flaws)


@contextmanager
def replacing_cards(
    albums: Albums, base: Blueprint, upload: CardUpload, tabs: Sequence[str] = ()
) -> Iterator[Blueprint]:
    """`base` with the upload's cards. A picture that did not come with them stays as it was."""
    sheet = read_sheet(upload.data, upload.name, "/".join(tabs) or None)
    named = {card.image for card in sheet.cards.cards}
    dropped = {row.get("image") for row in base.rows or ()} - named
    pictures = {path: it for path, it in albums.stored(base.album).items() if path not in dropped}
    sent = albums.stored(upload.album)
    named |= set(filter(look.is_part, [*sent, *upload.picture_flaws]))
    pictures = look.updated(pictures, {path: it for path, it in sent.items() if path in named})
    flaws = {path: flaw for path, flaw in upload.picture_flaws.items() if path in named}
    for path, flaw in flaws.items():
        if flaw not in (Flaw.MISSING, Flaw.NOT_SENT):  # the old one would hide a bad new one
            pictures.pop(path, None)
    source = Source(tabs=sheet.tabs, encoding=sheet.encoding, picture_flaws=flaws)
    with albums.adding({}, beside=pictures) as album:
        yield base.but(cards=written(sheet), album=album, source=source)


class WaitingWorkbook:
    """The last workbook whose designer was asked which sheets to read. A restart forgets it."""

    def __init__(self, albums: Albums) -> None:
        self._albums = albums
        self._upload: CardUpload | None = None

    def hold(self, upload: CardUpload) -> None:
        self._upload = upload
        self._albums.hold("waiting workbook", upload.album)

    def get(self, upload_id: str) -> CardUpload:
        if (upload := self._upload) and upload.id == upload_id:
            return upload
        raise NotKept(_("The Lab no longer has this file. Upload it again."))
