"""A card's face as HTML, for the table, the printed sheets and the lab alike.

A face is as wide as its parent, in the proportions of a 63×88 mm card. It needs `card_css()`
and nothing else: no picture, script or inline style.
"""

import re
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path
from unicodedata import east_asian_width
from zlib import crc32

from jinja2 import Template
from markupsafe import Markup

from asobiba.core.language import Language, current_language
from asobiba.games.bbqp.cards.model import Card, Kind
from asobiba.games.bbqp.cards.words import SUITS
from asobiba.render.bbqp import card_text
from asobiba.render.numbers import number, signed
from asobiba.render.templating import templates_in

_HERE = Path(__file__).parent
_OTHER_SUIT_COLOURS = 8
# The widths, in Latin letters, past which a text takes the next smaller type in card_face.css.
_NAME_STEPS = (14, 24, 48, 110)
_TEXT_STEPS = (150, 260, 440, 800)
# Japanese has no spaces, and browsers break katakana anywhere. A small face's name may break
# after の, where katakana starts or ends, and before the words that end a menu's loanwords.
_WORD_START = re.compile(
    "(?<=の)|(?<=[ぁ-ん一-龥])(?=[ァ-ヶ])|(?<=[ァ-ー])(?=[一-龥＆])|(?<=[ァ-ー])(?="
    "ソース|チキン|ステーキ|ビーフ|ポーク|リブ|ビーンズ|サラダ|ポテト|オクラ|エッグ|ライス|"
    "トースト|ブレッド|プディング|コブラー|リング|グリーン|グリル|グレーズ|ティー|チップ|"
    "チョップ|スティック|エンズ|パピー|スパイス|風味)"
)


def card_face(card: Card, *, brief: bool = False) -> Markup:
    """The face in the current language.

    A whole face has the card's rule, and never cuts a word off. A `brief` one is for sizes from
    44 to about 160 px wide, and has a few words in its place.
    """
    return _face(card, brief, current_language())


@cache
def card_css() -> str:
    return (_HERE / "card_face.css").read_text(encoding="utf-8")


def suit_colour(suit: str) -> str:
    """The value of `data-suit` that gives an element this suit's colour as `--suit`."""
    return suit if suit in SUITS else str(crc32(suit.encode()) % _OTHER_SUIT_COLOURS)


@lru_cache(maxsize=4096)
def _face(card: Card, brief: bool, _language: Language) -> Markup:
    name, rule = card_text.card_name(card), card_text.rule_text(card)
    short = card_text.short_text(card)
    html = _template().render(
        card=card,
        brief=brief,
        kind=card.kind.name.lower(),
        words=_WORD_START.split(name) if brief else [name],
        rule=rule,
        short=short,
        shows_points=card.kind == Kind.MAIN or card.points != 0,
        name_step=bisect_left(_NAME_STEPS, _width(name)),
        text_step=bisect_left(_TEXT_STEPS, _width(name + short + rule) + 12 * len(card.combo)),
        text=card_text,
        suit_colour=suit_colour,
        number=number,
        signed=signed,
    )
    return Markup(html.replace("\n", ""))


@cache
def _template() -> Template:
    lines = (_HERE / "card_face.html").read_text(encoding="utf-8").splitlines()
    return templates_in(_HERE).from_string("\n".join(line.strip() for line in lines))


def _width(text: str) -> int:
    return sum(2 if letter in "MW" or east_asian_width(letter) in "WF" else 1 for letter in text)
