"""The cards that a form can ask for: a built-in set, or a designer's file."""

from collections.abc import Mapping
from dataclasses import replace
from typing import BinaryIO

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import LANGUAGES, speaking
from asobiba.core.pictures.model import Picture
from asobiba.games.bbqp.cards.built_in import BUILT_IN_SETS, built_in_pictures
from asobiba.games.bbqp.cards.files import opened
from asobiba.games.bbqp.cards.rows import InvalidCards, to_rows
from asobiba.games.bbqp.cards.sheet import tab_notes

__all__ = ["BUILT_IN_SETS", "built_in_pictures", "read_card_file"]


def read_card_file(
    file: BinaryIO, name: str, picture_seconds: float | None
) -> tuple[object, dict[str, list[str]], Mapping[str, Picture]]:
    """The set's rows, the notes on it by language, and its pictures, if they are given any time."""
    try:
        with opened(file, name) as found:
            if picture_seconds is None:
                sheet = replace(found.read(), picture_flaws={})
            else:
                sheet = found.read_with_pictures(seconds=picture_seconds)
    except InvalidCards as error:
        raise InvalidSetup("\n".join([str(error), *tab_notes(error.tabs)])) from None
    notes: dict[str, list[str]] = {}
    for language in LANGUAGES:
        with speaking(language):
            notes[language] = sheet.notes
    return to_rows(sheet.cards), notes, sheet.pictures
