"""The columns of a card table, and how to know them by their headings."""

from collections.abc import Collection
from difflib import get_close_matches

from asobiba.games.bbqp.cards.cells import spelling
from asobiba.games.bbqp.cards.model import Kind

COLUMNS = {
    "id": "ID",
    "kind": "種類",
    "name_ja": "名前",
    "name_en": "英語名",
    "icon": "アイコン",
    "round": "ラウンド",
    "suit": "スート",
    "points": "点数",
    "grill": "グリル",
    "combo": "コンボ",
    "effect": "効果",
    "target": "対象",
    "amount": "量",
}
"""Each column, in the order in which it is written, and its Japanese heading."""

OWN_COLUMNS = {
    Kind.MAIN: ("round", "suit", "points"),
    Kind.SIDE: ("points", "grill", "combo"),
    Kind.ITEM: ("effect", "target", "amount"),
}
NUMBER_COLUMNS = ("round", "points", "amount")

_HEADINGS = {spelling(name): key for key, ja in COLUMNS.items() for name in (key, ja)}
_SYNONYMS = {
    "kind": ("type", "category", "タイプ", "種別"),
    "name_ja": ("japanese", "カード名", "日本語名"),
    "name_en": ("name", "english"),
    "icon": ("emoji", "絵文字"),
    "points": ("pts", "pt", "score", "value", "vp", "得点", "点", "ポイント"),
    "grill": ("pit", "ピット"),
    "combo": ("bonus", "ボーナス"),
}
_NOTES = ("note", "memo", "comment", "text", "descr", "メモ", "備考", "注", "説明", "コメント")
_COPIES = ("count", "copies", "quantity", "qty", "枚数", "個数", "数量")
"""These say how many of a card there are, however like `amount` or 点数 they look."""


def column_named(heading: str) -> str | None:
    return _HEADINGS.get(spelling(heading))


def holds_notes(heading: str) -> bool:
    return any(note in spelling(heading) for note in _NOTES)


def column_meant(heading: str, present: Collection[str]) -> str | None:
    """The column that an unknown heading is probably a slip for, or None for a designer's own.

    Taking a slip for a note would lose its cells, so a missing column needs less of a likeness.
    """
    word = spelling(heading)
    if holds_notes(heading) or word.removesuffix("s") in _COPIES or word in _COPIES:
        return None
    missing = {name: key for name, key in _HEADINGS.items() if key not in present}
    for key, synonyms in _SYNONYMS.items():
        if key not in present and word in synonyms:
            return key
    near = (
        get_close_matches(word, missing, 1, 0.5 if len(word) == 2 and not word.isascii() else 0.65)
        or [name for name, key in missing.items() if key != "id" and word.startswith(name)]
        or get_close_matches(word, _HEADINGS, 1, 0.8)
    )
    return _HEADINGS[near[0]] if near else None
