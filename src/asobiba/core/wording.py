"""Small pieces that messages, views and events share."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from enum import IntEnum
from functools import cache
from typing import Any

from asobiba.core.language import _, pgettext

_LONGEST_QUOTE = 60


def listed(words: Iterable[object]) -> str:
    """`a, b, c`, with the current language's comma."""
    return pgettext("between the entries of a list", ", ").join(map(str, words))


def quoted(value: object) -> str:
    """Someone's input, short enough and printable enough to repeat in a message."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


def did_you_mean(word: object, known: Iterable[str], closeness: float = 0.6) -> str:
    """A sentence to append that names the nearest known word; empty when none is near."""
    nearest = get_close_matches(str(word)[:_LONGEST_QUOTE].lower(), list(known), 1, closeness)
    return _(" Did you mean {word}?", word=nearest[0]) if nearest else ""


@cache
def word_for(kind: type[IntEnum], value: int) -> Any:
    """An enum member's name as moves, views and events spell it."""
    return kind(value).name.lower()


def few(items: Sequence[object], most: int = 8) -> str:
    """As `listed`, with an ellipsis for all after the first `most`."""
    return listed([*items[:most], *["…"] * (len(items) > most)])
