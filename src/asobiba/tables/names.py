"""Players' names. At one table, each can be seen, and no two look alike."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from asobiba.core.errors import InvalidSetup
from asobiba.core.game import Character
from asobiba.core.language import Language, _, current_language

MAX_NAME = 40

_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_BLANKS = re.compile(
    r"[\s\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\ufe00-\ufe0f\ufff0-\ufff8"
    r"\U0001d159\U000e0000-\U000e0fff]"
)
"""What draws nothing, beside Unicode's format characters: spaces, fillers, variation selectors."""


def checked_name(name: str) -> str:
    """The name as it is stored. One that cannot be seen counts as none, which is ""."""
    name = unicodedata.normalize("NFC", name.strip())
    if len(name) > MAX_NAME:
        raise InvalidSetup(_("A name can have at most {limit} characters.", limit=MAX_NAME))
    if any(map(_is_control, name)):
        raise InvalidSetup(_("A name cannot hold line breaks or control characters."))
    return name if is_visible(name) else ""


def shown_names(
    seats: tuple[tuple[str, bool], ...], characters: Mapping[int, Character]
) -> tuple[str, ...]:
    """From each seat's stored name and whether it is a bot's, in the current language.

    A bot with no name of its own takes that of its seat's character. A person never does.
    """
    return _shown_names(seats, tuple(characters.items()), current_language())


@lru_cache(maxsize=1024)
def _shown_names(
    seats: tuple[tuple[str, bool], ...],
    characters: tuple[tuple[int, Character], ...],
    language: Language,
) -> tuple[str, ...]:
    """`language` is for the cache.

    A stored name can still look like "Bot 3" in some language, or once the seats are shuffled.
    """
    shown = {
        number: (
            _("Bot {number}", number=number + 1)
            if is_bot
            else _("Player {number}", number=number + 1)
        )
        for number, (name, is_bot) in enumerate(seats)
        if not is_visible(name)
    }
    for number, (name, _is_bot) in enumerate(seats):
        if number not in shown:
            shown[number] = distinct(name, shown.values())
    for number, character in characters:
        name, is_bot = seats[number]
        if is_bot and not is_visible(name) and (borrowed := _fitted(character.name)):
            shown[number] = distinct(borrowed, shown.values())
    return tuple(shown[number] for number in range(len(seats)))


def _fitted(name: str) -> str:
    """A card's name, made into one that `checked_name` allows."""
    plain = "".join(" " if _is_control(char) else char for char in name)
    return checked_name(unicodedata.normalize("NFC", " ".join(plain.split()))[:MAX_NAME])


def is_visible(name: str) -> bool:
    return any(not unicodedata.category(char).startswith("M") for char in _appearance(name))


def distinct(name: str, others: Iterable[str]) -> str:
    """`name`, with a number after it if it looks like one of `others`: "Aki (2)"."""
    taken = {_appearance(other) for other in others}
    numbered, number = name, 1
    while _appearance(numbered) in taken:
        number += 1
        suffix = f" ({number})"
        numbered = name[: MAX_NAME - len(suffix)] + suffix
    return numbered


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _DIRECTION_OVERRIDES


def _appearance(name: str) -> str:
    """The same for names that differ only in case, width or what cannot be seen."""
    drawn = _BLANKS.sub("", unicodedata.normalize("NFKC", name).casefold())
    return "".join(char for char in drawn if unicodedata.category(char) != "Cf")
