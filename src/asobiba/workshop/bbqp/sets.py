"""Uploaded card sets, and which of a workbook's sheets each is read from."""

from collections.abc import Sequence

from asobiba.games.bbqp.cards.reading import read_sheet
from asobiba.games.bbqp.cards.sheet import Sheet, reading_notes
from asobiba.workshop.errors import NotKept
from asobiba.workshop.uploads import Upload
from asobiba.workshop.workshop import Workshop

GAME = "bbqp"


def add_set(workshop: Workshop, file_name: str, data: bytes, tabs: Sequence[str] = ()) -> Upload:
    """Keep a file if it has no faults. Each choice of a workbook's `tabs` is a set of its own."""
    choice = "/".join(tabs)
    sheet = read_sheet(data, file_name, choice or None)
    reading = {"choice": choice, "tabs": sheet.tabs, "encoding": sheet.encoding}
    return workshop.sets.add(GAME, file_name, data, reading, part=choice)


def sheet_of(workshop: Workshop, upload: Upload) -> Sheet:
    return read_sheet(workshop.sets.data(upload), upload.name, upload.reading["choice"] or None)


def notes_on(upload: Upload) -> list[str]:
    """Which sheets were read and which were not, and the encoding, without reading the file."""
    return reading_notes(upload.reading["tabs"], upload.reading["encoding"])


def hold_refused(workshop: Workshop, file_name: str, data: bytes) -> Upload:
    """Hold a workbook with faults until the next one, so that its other sheets can be tried."""
    for earlier in workshop.refused.of(GAME):
        workshop.refused.delete(earlier.id)
    return workshop.refused.add(GAME, file_name, data)


def workbook(workshop: Workshop, upload_id: str) -> tuple[str, bytes]:
    """The name and bytes of a set's file, or of the one that was refused last."""
    try:
        uploads, upload = workshop.sets, workshop.sets.get(upload_id)
    except NotKept:
        uploads, upload = workshop.refused, workshop.refused.get(upload_id)
    return upload.file_name, uploads.data(upload)
