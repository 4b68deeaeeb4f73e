"""The forms that a cell can take: from text, however a person typed it, to a value and back."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum
from functools import cache
from math import isfinite
from typing import Any, TypeVar

from asobiba.core.language import Language, _, current_language
from asobiba.core.text import plain, unix_lines
from asobiba.core.wording import did_you_mean, listed, quoted
from asobiba.games.bbqp.cards.vocabulary import MAX_POINTS
from asobiba.games.bbqp.cards.words import SUITS, Name, suit_word, tag_key, tag_word

MAX_CHARACTERS = 200

_Word = TypeVar("_Word", bound=Enum | str)

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_EDGES = re.compile(r"\A[\s\u200b\ufeff]+|(?<![\s\u200b\ufeff])[\s\u200b\ufeff]+\Z")
_NUMBER = re.compile(r"[+-]? ?[0-9]+(\.[0-9]*|,00?|,[0-9]{12,})?(e[+-]?[0-9]{1,2})?")
_PLAIN_NUMBER = re.compile(r"(0|-?[1-9][0-9]{0,8}|-0(?=\.))(\.[0-9]{0,3}[1-9])?")
"""One that is written again just as it was, which 007 and 1.50 would not be."""
_COMBO = re.compile(r"[ ,;/・]*([^+,;/:]+?)[ :]*([+-] ?[0-9]+(?:\.[0-9]+)?)[ ,;/・]*")
_NOT_IN_A_SUIT = re.compile(r"[+,;/:]|- ?[0-9]|\A・")
_TICKS = {"en": "yes", "ja": "○"}
_YES = {"yes", "y", "true", "1", "1.0", "○", "◯", "〇", "⭕", "●", "✓", "✔", "はい"}
_NO = {"", "no", "n", "false", "0", "0.0", "-", "×", "いいえ", "なし"}


class BadCell(ValueError):
    """Why a cell cannot be read, and what the spreadsheet shows in it. Its row adds where it is."""

    def __init__(self, reason: str, shown: object = "") -> None:
        super().__init__(reason)
        self.shown = shown


@dataclass(frozen=True)
class Form:
    """One way to fill a cell."""

    read: Callable[[str], Any] = str
    """From text that is not empty. It raises `BadCell`."""
    write: Callable[[Any, Language], str] = lambda value, _language: str(value)
    choices: Sequence[object] = ()
    bounds: tuple[int, int] | None = None
    """For a whole number."""
    takes_suits: bool = False

    def words(self, language: Language, suits: Iterable[str] = ()) -> list[str]:
        """What a drop-down offers, in a set with these suits."""
        values = [*self.choices, *(suit for suit in suits if self.takes_suits and suit.isalnum())]
        return [self.write(value, language) for value in values]


def stripped(text: str) -> str:
    return _EDGES.sub("", text)


def spelling(text: str) -> str:
    """What is left of a word when case, width, spaces and joining marks make no difference."""
    return re.sub(r"[\s_-]", "", plain(text[:MAX_CHARACTERS]).lower())


def text_of(cell: object) -> str:
    """A cell as text, be it a string, a spreadsheet's number or nothing."""
    if isinstance(cell, BadCell):
        raise cell
    if cell is None:
        return ""
    if isinstance(cell, int | float) and abs(cell) < 1e18:
        return str(cell).removesuffix(".0")
    if not isinstance(cell, str):
        raise BadCell(_("A cell holds text or a number, not {kind}.", kind=type(cell).__name__))
    text = unix_lines(stripped(cell))
    if len(text) > MAX_CHARACTERS:
        raise BadCell(_("A cell holds at most {limit} characters.", limit=MAX_CHARACTERS))
    if _UNPRINTABLE.search(text):
        raise BadCell(_("{value} has a character that cannot be printed.", value=quoted(text)))
    return text


def kept(cell: object) -> str | float:
    """A cell of the designer's own, in a form that any card file can hold again."""
    value = cell.shown if isinstance(cell, BadCell) else cell
    if isinstance(value, int | float):
        return value
    text = "" if value is None else _UNPRINTABLE.sub("", unix_lines(stripped(str(value))))
    if _PLAIN_NUMBER.fullmatch(text):
        return float(text) if "." in text else int(text)
    return text


def says_nothing(text: str) -> bool:
    """Whether a cell is empty, or holds a zero, a dash or a no."""
    return folded(text) in _NO


def unused(text: str, user: str) -> str:
    """Why a cell should have been left empty."""
    return _(
        "{user} does not use this column, so {value} would do nothing.",
        user=user,
        value=quoted(text),
    )


def _card_id(text: str) -> str:
    word = plain(text)
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,12}", word):
        raise BadCell(
            _(
                "An id is up to 12 letters (A to Z), digits, - or _, not {value}.",
                value=quoted(text),
            )
        )
    if word.lower() == "pit":
        raise BadCell(_("The id cannot be pit, which is the word for taking a pit."))
    return word


def whole(value: float) -> int | None:
    """The whole number that a spreadsheet shows for this, though it may hold 3.0000000000000004."""
    return round(value) if isfinite(value) and abs(value - round(value)) < 1e-12 else None


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(folded(text)))


def _number(text: str, low: int, high: int) -> int:
    found = _NUMBER.fullmatch(folded(text))
    value = whole(float(found[0].replace(" ", "").replace(",", "."))) if found else None
    if value is None or not low <= value <= high:
        raise BadCell(
            _(
                "{value} is not a whole number from {low} to {high}.",
                value=quoted(text),
                low=low,
                high=high,
            )
        )
    return value


def _tick(text: str) -> bool:
    word = folded(text).rstrip("\ufe0e\ufe0f")
    if word not in _YES | _NO:
        raise BadCell(_("Write yes or leave it empty, not {value}.", value=quoted(text)))
    return word in _YES


def suit(text: str) -> str:
    word = text_of(folded(text))
    if not word or _NOT_IN_A_SUIT.search(word):
        raise BadCell(_("A suit is one word, such as beef, not {value}.", value=quoted(text)))
    return suit_key(word)


def suit_key(word: str) -> str:
    """`beef` for 牛. A suit of the designer's own is its own key."""
    return next((key for key, name in SUITS.items() if word in (name.ja, *name.also)), word)


def _tags(text: str) -> tuple[str, ...]:
    words = folded(text).replace(",", " ").split()
    tags = tuple(dict.fromkeys(tag_key(word) for word in words if word != "-"))
    text_of(" ".join(tags))
    return tags


def _combo(text: str) -> tuple[tuple[str, int], ...]:
    rest = "" if says_nothing(text) else folded(text)
    bonuses: dict[str, int] = {}
    while rest:
        found = _COMBO.match(rest)
        if not found:
            raise BadCell(
                _("A combo is written like beef+2 chicken-1, not {value}.", value=quoted(text))
            )
        if (name := suit(found[1])) in bonuses:
            raise BadCell(_("The combo lists {suit} twice.", suit=quoted(name)))
        bonuses[name] = POINTS.read(found[2])
        rest = rest[found.end() :]
    # In English it may be longer, and a record must be able to hold that.
    text_of(_combo_text(bonuses.items(), "en"))
    return tuple(bonuses.items())


def _combo_text(bonuses: Iterable[tuple[str, int]], language: Language) -> str:
    return " ".join(f"{suit_word(name, language)}{bonus:+}" for name, bonus in bonuses)


def folded(text: str) -> str:
    # Lowering can leave a letter that composes anew, so `plain` runs again. The long-vowel mark
    # is what a Japanese keyboard's minus key types.
    word = " ".join(plain(plain(text).lower()).split())
    return re.sub("ー(?=[0-9])", "-", word)


def meaning(text: str, names: Mapping[_Word, Name]) -> _Word | None:
    word = spelling(text)
    return next((it for it, name in names.items() if word in _spellings(_key(it), name)), None)


def choice(text: str, names: Mapping[_Word, Name]) -> _Word:
    if (found := meaning(text, names)) is not None:
        return found
    spellings = {k: v for it in names for k, v in _spellings(_key(it), names[it]).items()}
    near = [spellings[word] for word in get_close_matches(spelling(text), spellings, 1)]
    allowed = (_word(member, names, current_language()) for member in names)
    raise BadCell(
        _("{value} is not one of: {words}.", value=quoted(text), words=listed(allowed))
        + did_you_mean(text, near, closeness=0)
    )


def _word(member: _Word, names: Mapping[_Word, Name], language: Language) -> str:
    return names[member].ja if language == "ja" else _key(member)


def _key(member: Enum | str) -> str:
    return member if isinstance(member, str) else member.name.lower()


@cache
def _spellings(key: str, name: Name) -> dict[str, str]:
    return {spelling(word): word for word in (name.en, name.ja, *name.also, key)}


def one_of(names: Mapping[_Word, Name]) -> Form:
    return Form(lambda text: choice(text, names), lambda it, to: _word(it, names, to), list(names))


def between(low: int, high: int) -> Form:
    return Form(lambda text: _number(text, low, high), bounds=(low, high))


TEXT = Form()
ID = Form(_card_id)
POINTS = between(-MAX_POINTS, MAX_POINTS)
TICK = Form(_tick, lambda ticked, language: _TICKS[language] if ticked else "", [True])
SUIT = Form(suit, suit_word, takes_suits=True)
COMBO = Form(_combo, _combo_text)
TAGS = Form(_tags, lambda tags, language: " ".join(tag_word(tag, language) for tag in tags))
