"""A card's face as HTML, for the table, the printed sheets and the lab alike.

A face is as wide as its parent, in the proportions of a 63×88 mm card. It needs `card_css()`
and nothing else: no script or inline style.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache
from math import ceil
from pathlib import Path
from unicodedata import east_asian_width
from zlib import crc32

from jinja2 import Template
from markupsafe import Markup

from asobiba.core.language import Language, _, current_language
from asobiba.games.bbqp.cards.model import Card, CardSet, Kind
from asobiba.games.bbqp.cards.words import SUITS, tag_word
from asobiba.render.bbqp import card_text
from asobiba.render.bbqp.skill_text import Wording
from asobiba.render.numbers import number, signed
from asobiba.render.templating import templates_in

_HERE = Path(__file__).parent
_OTHER_SUIT_COLOURS = 8
# The widths, in ems, past which a name takes the next smaller type.
_NAME_STEPS = (8.5, 14, 27, 60)
# The ems in a line of a brief face on a phone, in a market of four cards and of three.
_BRIEF_LINES = (5.5, 7.6)
# These follow card_face.css, and are in hundredths of the card's width.
_NAME_SIZES = (9.5, 7.6, 6.6, 4.8, 3)
_TEXT_SIZES = (5, 4.6, 4.2, 3.8, 3.4, 3, 2.6, 2.2, 1.8, 1.4)
_LINE = 85
_HEIGHT = 126
"""What the picture, the name and the text share."""
_LEAST_ART = 22
_SMALL_PRINT = 3.5
# Japanese has no spaces, and browsers break katakana anywhere. A small face's name may break
# after の or ・, where katakana starts or ends, and before the words that end a menu's loanwords.
_WORD_START = re.compile(
    "(?<=[の・])|(?<=[ぁ-ん一-龥])(?=[ァ-ヶ])|(?<=[ァ-ー])(?=[一-龥＆])|(?<=[ァ-ー])(?="
    "ソース|チキン|ステーキ|ビーフ|ポーク|リブ|ビーンズ|サラダ|ポテト|オクラ|エッグ|ライス|"
    "トースト|ブレッド|プディング|コブラー|リング|グリーン|グリル|グレーズ|ティー|チップ|"
    "チョップ|スティック|エンズ|パピー|スパイス|チーズ|風味)"
)
# And a skill's short form breaks between its clauses.
_CLAUSE_START = re.compile(
    "(?<=：)|(?<=につき)|(?<=なら)|(?<=れば)|(?<=で)|(?<=ライバルの)|(?<=に応じて)|(?<=毎ラウンド)(?=[0-9])|"
    "(?=（|につき|以上|以下|に応じて)"
)


def card_face(
    card: Card, cards: CardSet | None = None, *, brief: bool = False, picture: str = ""
) -> Markup:
    """The face in the current language. Without the address of a `picture`, it shows the icon.

    A whole face has the card's rule, or the designer's own wording of it, and never cuts a word
    off. A `brief` one is for sizes from 44 to about 160 px wide, and has a few words in its place.
    """
    return _face(card, card_text.skill_texts(card, cards), brief, picture, current_language())


def opened_card(card: Card, cards: CardSet | None = None, *, picture: str = "") -> Markup:
    """The whole face for a screen, and under it the skills as played, where the face has the
    designer's wording in their place or has them in small print.
    """
    face = card_face(card, cards, picture=picture)
    skills = card_text.skill_texts(card, cards)
    is_small = _TEXT_SIZES[_text_step(card, skills)] < _SMALL_PRINT
    if not skills or not (card_text.own_text(card) or is_small):
        return face
    lines = Markup().join(Markup("<span>{}</span>").format(skill.whole) for skill in skills)
    return face + Markup('<span class="as-played"><b>{}</b>{}</span>').format(_("In play"), lines)


@cache
def card_css() -> str:
    return (_HERE / "card_face.css").read_text(encoding="utf-8")


def suit_colour(suit: str) -> str:
    """The value of `data-suit` that gives an element this suit's colour as `--suit`.

    For a designer's own suit, the first digit picks a colour, and the rest lets a set choose one.
    """
    code = crc32(suit.encode())
    return suit if suit in SUITS else f"{code % _OTHER_SUIT_COLOURS}-{code:x}"


@lru_cache(maxsize=4096)
def _face(
    card: Card, skills: tuple[Wording, ...], brief: bool, picture: str, _language: Language
) -> Markup:
    name = card_text.card_name(card)
    short = " · ".join(skill.short for skill in skills) or card_text.own_text(card)
    html = _template().render(
        card=card,
        brief=brief,
        picture=picture,
        kind=card.kind.name.lower(),
        words=_WORD_START.split(name) if brief else [name],
        tags=[*map(tag_word, card.tags)],
        rules=_rules(card, skills),
        clauses=_CLAUSE_START.split(short) if skills else [short],
        skills=len(skills),
        shows_points=card.kind == Kind.MAIN or card.points != 0,
        shows_pits=card.pits != int(card.kind == Kind.MAIN),
        name_step=_name_step(name),
        text_step=_crowding(card, short) if brief else _text_step(card, skills),
        text=card_text,
        suit_colour=suit_colour,
        number=number,
        signed=signed,
    )
    return Markup(html)


@cache
def _template() -> Template:
    lines = (_HERE / "card_face.html").read_text(encoding="utf-8").splitlines()
    return templates_in(_HERE).from_string("".join(line.strip() for line in lines))


def _rules(card: Card, skills: Sequence[Wording]) -> list[str]:
    """A whole face's paragraphs."""
    written = [line for line in card_text.own_text(card).splitlines() if line.strip()]
    return [*card_text.food_rules(card), *(written or [skill.whole for skill in skills])]


def _name_step(name: str) -> int:
    return bisect_left(_NAME_STEPS, _ems(name))


def _crowding(card: Card, short: str) -> int:
    """At how many of the usual widths the words under a brief face's name take three lines."""
    chips = len(card.combo) + bool(card.suit)
    return sum(chips + ceil(_ems(short) / line) > 2 for line in _BRIEF_LINES)


def _text_step(card: Card, skills: Sequence[Wording]) -> int:
    """The largest type in which the words fit. Only a browser can measure them, and a face runs
    no script, so this reckons with wide letters and ragged lines.
    """
    name = card_text.card_name(card)
    name_size = _NAME_SIZES[_name_step(name)]
    room = _HEIGHT - _LEAST_ART - 4 - 1.12 * name_size * _lines(_ems(name), name_size)
    notes = [card_text.flavor_text(card), card_text.paper_note() if card.is_paper else ""]
    paragraphs = [_ems(text) for text in (*_rules(card, skills), *notes) if text]
    labels = [card.suit, *card.tags, *(f"{suit} +{bonus}" for suit, bonus in card.combo)]
    chips = sum(_ems(label) + 2 for label in labels if label)
    for step, size in enumerate(_TEXT_SIZES):
        lines = sum(1.35 * _lines(ems, size) + 0.45 for ems in paragraphs)
        lines += 1.95 * _lines(1.2 * chips, 1.25 * size) + 1
        # Larger type is not worth the whole picture.
        if lines * size <= room - (14 if size > 4 else 0):
            return step
    return len(_TEXT_SIZES) - 1


def _lines(ems: float, size: float) -> int:
    per_line = _LINE / size
    return 1 if 0 < ems <= per_line else ceil(ems / (per_line - 1.5))


def _ems(text: str) -> float:
    return sum(map(_letter_ems, text))


def _letter_ems(letter: str) -> float:
    if letter in "MWmw@%" or east_asian_width(letter) in "WFA":
        return 1
    if letter in " ,.:;'()/fijlrt":
        return 0.36
    return 0.74 if letter.isupper() else 0.62
