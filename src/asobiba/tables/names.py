"""Players' names. At one table, each can be seen, and no two look alike."""

import re
import unicodedata
from collections.abc import Iterable

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _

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
    if any(
        unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _DIRECTION_OVERRIDES
        for char in name
    ):
        raise InvalidSetup(_("A name cannot hold line breaks or control characters."))
    return name if is_visible(name) else ""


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


def _appearance(name: str) -> str:
    """The same for names that differ only in case, width or what cannot be seen."""
    drawn = _BLANKS.sub("", unicodedata.normalize("NFKC", name).casefold())
    return "".join(char for char in drawn if unicodedata.category(char) != "Cf")
