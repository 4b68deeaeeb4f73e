"""A set's look: its suits' colours and its cards' backs. No rule depends on it.

It is a few files at fixed paths beside the sheet. They are read along with the cards' pictures and
kept among them, so the look goes wherever those go.
"""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.pictures.folders import Folder
from asobiba.core.pictures.model import BadPicture, Flaw, Picture
from asobiba.core.pictures.reading import unfound
from asobiba.core.text import decode, plain
from asobiba.core.wording import listed, quoted
from asobiba.games.bbqp.cards.cells import folded, suit_key
from asobiba.games.bbqp.cards.words import KINDS

T = TypeVar("T")

COLOURS_FILE = "colours.toml"
DECKS = tuple(kind.name.lower() for kind in KINDS)
"""Each has a back of its own."""

_MAX_COLOURS_BYTES = 8 * 1024
_PICTURE_ENDINGS = ("svg", "png", "jpg", "jpeg", "webp")
_COLOUR = re.compile("#?([0-9a-f]{6}|[0-9a-f]{3})")
_DECK_NAMED = {
    folded(word): kind.name.lower()
    for kind, name in KINDS.items()
    for word in (name.en, name.ja, *name.also)
}


@dataclass(frozen=True)
class Colours:
    """Each is written `#rrggbb`. What is left out keeps its usual colour."""

    suits: Mapping[str, str] = field(default_factory=dict)
    backs: Mapping[str, str] = field(default_factory=dict)

    def as_pictures(self) -> dict[str, Picture]:
        """The file, to keep among a set's pictures, unless it would say nothing."""
        lines = []
        for heading, colours in (("suits", self.suits), ("backs", self.backs)):
            lines += [f"[{heading}]"] * bool(colours)
            lines += [f'{json.dumps(k, ensure_ascii=False)} = "{v}"' for k, v in colours.items()]
        file = "".join(f"{line}\n" for line in lines).encode()
        return {COLOURS_FILE: Picture(file, file)} if file else {}


def colours_among(pictures: Mapping[str, bytes]) -> Colours:
    return read_colours(pictures[COLOURS_FILE]) if COLOURS_FILE in pictures else Colours()


def back_among(paths: Iterable[str], deck: str) -> str:
    """The path of the picture on this deck's backs, or nothing."""
    return next((path for path in _back_paths(deck) if path in paths), "")


def is_part(path: str) -> bool:
    return path == COLOURS_FILE or any(path in _back_paths(deck) for deck in DECKS)


def updated(pictures: Mapping[str, T], newer: Mapping[str, T]) -> dict[str, T]:
    """A newer back replaces its deck's earlier one, whatever their formats."""
    replaced = {back_among(pictures, deck) for deck in DECKS if back_among(newer, deck)}
    return {path: each for path, each in pictures.items() if path not in replaced} | dict(newer)


def backs_in(folder: Folder) -> list[str]:
    """The path of each deck's picture, if the folder has one."""
    found = []
    for deck in DECKS:
        flaws = unfound(folder, _back_paths(deck))
        absent = (Flaw.MISSING, Flaw.NOT_SENT)
        found += [path for path in _back_paths(deck) if flaws.get(path) not in absent][:1]
    return found


def colours_in(folder: Folder) -> Colours:
    try:
        return read_colours(folder.find(COLOURS_FILE)())
    except BadPicture as bad:
        if bad.flaw in (Flaw.MISSING, Flaw.NOT_SENT):
            return Colours()
        raise _refusal(_("The file cannot be read.")) from None


def read_colours(data: bytes) -> Colours:
    if len(data) > _MAX_COLOURS_BYTES:
        raise _refusal(_("The file is too long to be a list of colours."))
    try:
        file = tomllib.loads(plain(decode(data, COLOURS_FILE).text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        how = _('Write one colour a line, as in beef = "#a3231b", and put Japanese in quotes.')
        raise _refusal(f"{error}. {how}") from None
    parts: dict[str, dict[str, str]] = {"suits": {}, "backs": {}}
    for heading, entries in file.items():
        part = parts.get(folded(heading))
        if part is None or not isinstance(entries, dict):
            raise _refusal(_("{key} must stand under [suits] or [backs].", key=quoted(heading)))
        for word, value in entries.items():
            key = suit_key(folded(word)) if part is parts["suits"] else _deck(word)
            if key in part:
                raise _refusal(_("{key} has two colours.", key=quoted(word)))
            part[key] = colour(value)
    return Colours(**parts)


def colour(written: object) -> str:
    """As `#rrggbb`."""
    found = _COLOUR.fullmatch(folded(written)) if isinstance(written, str) else None
    if not found:
        raise _refusal(_('A colour is written like "#a3231b", not {value}.', value=quoted(written)))
    return "#" + "".join(digit * (6 // len(found[1])) for digit in found[1])


def _deck(word: str) -> str:
    if deck := _DECK_NAMED.get(folded(word)):
        return deck
    raise _refusal(_("The backs are {decks}, not {key}.", decks=listed(DECKS), key=quoted(word)))


def _back_paths(deck: str) -> list[str]:
    return [f"backs/{deck}.{ending}" for ending in _PICTURE_ENDINGS]


def _refusal(cause: str) -> InvalidSetup:
    return InvalidSetup(f"{COLOURS_FILE}: {cause}")
