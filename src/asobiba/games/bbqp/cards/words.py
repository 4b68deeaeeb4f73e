"""What kinds, areas, suits and tags are called.

These are not in the catalogues, because a card table may use any name that the app shows: the
screen and the reader both take them from here.
"""

import re
from typing import NamedTuple

from asobiba.core.language import Language, current_language
from asobiba.games.bbqp.cards.model import Area, Kind


class Name(NamedTuple):
    en: str
    ja: str
    also: tuple[str, ...] = ()
    """Other spellings that a card table may use."""

    @property
    def shown(self) -> str:
        return self.ja if current_language() == "ja" else self.en


KINDS = {
    Kind.MAIN: Name("Main", "メイン", ("メインディッシュ", "main dish")),
    Kind.SIDE: Name("Side", "サイド", ("サイドディッシュ", "side dish")),
    Kind.ITEM: Name("Item", "アイテム", ("アイテムディッシュ",)),
    Kind.PITMASTER: Name("Pitmaster", "ピットマスター"),
}

AREAS = {
    Area.STOCK: Name("Pit stock", "ピットストック", ("ストック",)),
    Area.MAIN: KINDS[Kind.MAIN],
    Area.SIDE: KINDS[Kind.SIDE],
    Area.ITEM: KINDS[Kind.ITEM],
    Area.PIT: Name("Pit", "ピット"),
    Area.APPEAL: Name("Appeal", "アピール"),
}

SUITS = {
    "beef": Name("Beef", "牛"),
    "pork": Name("Pork", "豚", ("ブタ",)),
    "chicken": Name("Chicken", "鶏", ("鳥",)),
    "gator": Name("Gator", "ワニ"),
}

TAGS = {"smoked": "燻製", "sauce": "ソース", "spicy": "激辛", "gadget": "メカ"}
"""The built-in cards' tags, with their Japanese."""


def names_a_picture(icon: str) -> bool:
    """Whether an icon's cell holds a file's name or address, in place of an emoji."""
    return bool(re.search(r"(?i)\.(png|jpe?g|gif|svg|webp|avif|heic|bmp|tiff?)\Z|://", icon))


def suit_word(suit: str, language: Language | None = None) -> str:
    """How a card table spells a suit, by default in the current language."""
    return SUITS[suit].ja if suit in SUITS and (language or current_language()) == "ja" else suit


def tag_word(tag: str, language: Language | None = None) -> str:
    """How a card and a card table spell a tag, by default in the current language."""
    return TAGS.get(tag, tag) if (language or current_language()) == "ja" else tag


def tag_key(word: str) -> str:
    """`spicy` for 激辛. A tag of the designer's own is its own key."""
    return next((key for key, ja in TAGS.items() if word == ja), word)
