"""A designer's card file, as the print page and the score pad take it."""

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import LANGUAGES, speaking
from asobiba.games.bbqp.cards.reading import read_sheet
from asobiba.games.bbqp.cards.rows import InvalidCards, to_rows
from asobiba.games.bbqp.cards.sheet import tab_notes


def read_card_file(data: bytes, name: str) -> tuple[object, dict[str, list[str]]]:
    """The set's rows, and by language the notes on it, such as which sheets were not read."""
    try:
        sheet = read_sheet(data, name)
    except InvalidCards as error:
        raise InvalidSetup("\n".join([str(error), *tab_notes(error.tabs)])) from None
    notes: dict[str, list[str]] = {}
    for language in LANGUAGES:
        with speaking(language):
            notes[language] = sheet.notes
    return to_rows(sheet.cards), notes
