"""Uploaded card sets, their pictures, and which of a workbook's sheets each is read from."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Self

from asobiba.core.pictures.model import Flaw
from asobiba.core.pictures.reading import gather
from asobiba.games.bbqp.cards.files import CardFile
from asobiba.games.bbqp.cards.reading import images_by_table, read_sheet
from asobiba.games.bbqp.cards.sheet import Sheet, reading_notes
from asobiba.workshop.errors import NotKept
from asobiba.workshop.uploads import Upload
from asobiba.workshop.workshop import Workshop

GAME = "bbqp"


@dataclass(frozen=True)
class Artwork:
    """What became of the pictures that a file names."""

    album: str = ""
    flaws: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, upload: Upload) -> Self:
        return cls(upload.album, upload.reading["picture_flaws"])


NO_ARTWORK = Artwork()


@contextmanager
def storing_pictures(workshop: Workshop, file: CardFile) -> Iterator[Artwork]:
    """Those of all its sheets, as others may be chosen later. They stay if an upload names them."""
    tables = images_by_table(file.data, file.name)
    if len(tables) == 1 and tables[0]:
        read_sheet(file.data, file.name)  # so that its faults need not wait for its pictures
    pictures, flaws = gather(file.folder, chain(*tables))
    with workshop.albums.adding(pictures) as album:
        yield Artwork(album, flaws)


def add_set(
    workshop: Workshop,
    file_name: str,
    data: bytes,
    artwork: Artwork = NO_ARTWORK,
    tabs: Sequence[str] = (),
) -> Upload:
    """Keep a file if it has no faults. Each choice of a workbook's `tabs` is a set of its own."""
    choice = "/".join(tabs)
    sheet = read_sheet(data, file_name, choice or None)
    reading = {
        "choice": choice,
        "tabs": sheet.tabs,
        "encoding": sheet.encoding,
        "picture_flaws": artwork.flaws,
    }
    return workshop.sets.add(GAME, file_name, data, reading, part=choice, album=artwork.album)


def sheet_of(workshop: Workshop, upload: Upload) -> Sheet:
    """With the notes on its pictures, which are themselves in the upload's album."""
    sheet = read_sheet(workshop.sets.data(upload), upload.name, upload.reading["choice"] or None)
    shown, known = workshop.albums.get(upload.album).small, Artwork.of(upload).flaws
    lacking = {card.image for card in sheet.cards.cards} - {"", *shown}
    flaws = {path: Flaw(known.get(path, Flaw.NOT_SENT)) for path in lacking}
    return replace(sheet, picture_flaws=flaws)


def notes_on(upload: Upload) -> list[str]:
    """Which sheets were read and which were not, and the encoding, without reading the file."""
    return reading_notes(upload.reading["tabs"], upload.reading["encoding"])


def hold_refused(workshop: Workshop, file_name: str, data: bytes, artwork: Artwork) -> Upload:
    """Hold a workbook with faults until the next one, so that its other sheets can be tried."""
    reading = {"picture_flaws": artwork.flaws}
    held = workshop.refused.add(GAME, file_name, data, reading, album=artwork.album)
    for earlier in workshop.refused.of(GAME):
        if earlier.id != held.id:
            workshop.refused.delete(earlier.id)
    return held


def workbook(workshop: Workshop, upload_id: str) -> tuple[str, bytes, Artwork]:
    """The name, bytes and pictures of a set's file, or of the one that was refused last."""
    try:
        uploads, upload = workshop.sets, workshop.sets.get(upload_id)
    except NotKept:
        uploads, upload = workshop.refused, workshop.refused.get(upload_id)
    return upload.file_name, uploads.data(upload), Artwork.of(upload)
