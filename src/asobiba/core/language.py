"""Japanese and English.

Messages are written in English and looked up in `locale/ja/*.po`, in the language of the running
thread or task. Placeholders are named: `_("{name} wins", name=name)`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Literal

import polib

Language = Literal["ja", "en"]

LANGUAGES: tuple[Language, ...] = ("ja", "en")
CATALOGUES = Path(__file__).parent.parent / "locale"

_current: ContextVar[Language] = ContextVar("language", default="en")


def current_language() -> Language:
    return _current.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Put every message made inside the block into `language`."""
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def _(message: str, /, **values: object) -> str:
    return _fill(_look_up(None, message) or message, values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Translate a message whose English has more than one meaning."""
    return _fill(_look_up(context, message) or message, values)


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Translate a message that counts something; the count fills `{n}`."""
    english = singular if abs(n) == 1 else plural
    return _fill(_look_up(None, singular) or english, {"n": n, **values})


def N_(message: str) -> str:
    """Mark a message for the catalogue, to be passed to `_` later."""
    return message


def _fill(message: str, values: dict[str, object]) -> str:
    return message.format_map(values) if values else message


def _look_up(context: str | None, message: str) -> str | None:
    return _catalogue(_current.get()).get((context, message))


@cache
def _catalogue(language: Language) -> dict[tuple[str | None, str], str]:
    return {
        (entry.msgctxt, entry.msgid): entry.msgstr or entry.msgstr_plural[0]
        for path in sorted((CATALOGUES / language).glob("*.po"))
        for entry in polib.pofile(str(path)).translated_entries()
    }
