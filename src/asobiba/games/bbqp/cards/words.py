"""What kinds, areas, suits and effects are called.

These are not in the catalogues, because a card table may use any name that the app shows: the
screen and the reader both take them from here.
"""

import re
from typing import NamedTuple

from asobiba.core.language import Language, current_language
from asobiba.games.bbqp.cards.model import Area, ItemEffect, Kind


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

EFFECTS = {
    ItemEffect.DIE_BONUS: Name("Die bonus", "出目ボーナス"),
    ItemEffect.AUTO_TEND: Name("Automatic tending", "自動火の番"),
    ItemEffect.APPEAL_EACH_ROUND: Name("Appeal each round", "毎ラウンドアピール"),
    ItemEffect.GAIN_APPEAL: Name("Gain appeal", "アピール獲得"),
    ItemEffect.GAIN_GOOD: Name("Gain quality", "グッド獲得"),
    ItemEffect.GAIN_PIT: Name("Gain pits", "ピット獲得"),
    ItemEffect.UPGRADE_DIE: Name("Upgrade a die", "ワーカー成長"),
    ItemEffect.REROLL: Name("Reroll", "振り直し"),
    ItemEffect.NUDGE: Name("Nudge", "出目アップ"),
    ItemEffect.EXTRA_SIDE: Name("Extra side", "サイド追加"),
    ItemEffect.SUIT_BONUS: Name("Suit bonus", "スートボーナス"),
    ItemEffect.VARIETY_BONUS: Name("Variety bonus", "盛り合わせボーナス"),
    ItemEffect.MATCHING_BONUS: Name("Matching bonus", "おそろいボーナス"),
    ItemEffect.CLASH_SHIELD: Name("Clash shield", "肉被りガード"),
}


def names_a_picture(icon: str) -> bool:
    """Whether an icon's cell holds a file's name or address, in place of an emoji."""
    return bool(re.search(r"(?i)\.(png|jpe?g|gif|svg|webp|avif|heic|bmp|tiff?)\Z|://", icon))


def suit_word(suit: str, language: Language | None = None) -> str:
    """How a card table spells a suit, by default in the current language."""
    return SUITS[suit].ja if suit in SUITS and (language or current_language()) == "ja" else suit
