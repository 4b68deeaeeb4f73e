"""The columns of a card table, each described once.

Reading, records, export, the workbook's drop-downs and help, and the docs all go by `COLUMNS`.
A new column is a line there, and a field of `Card` with the same name.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches

from asobiba.core.language import N_, current_language
from asobiba.games.bbqp.cards import cells
from asobiba.games.bbqp.cards.cells import Form, spelling
from asobiba.games.bbqp.cards.model import MAX_ROUNDS, ItemEffect, Kind
from asobiba.games.bbqp.cards.words import EFFECTS, KINDS


@dataclass(frozen=True)
class Column:
    key: str
    ja: str
    help: str
    form: Form | None = cells.TEXT
    """How its cells are read and written. None if it is only for the effects in `by_effect`."""
    kinds: Collection[Kind] = (Kind.MAIN, Kind.SIDE, Kind.ITEM)
    required: bool = False
    """Of the rows that use it."""
    by_effect: Mapping[ItemEffect | None, Form | None] = field(default_factory=dict)
    mistaken: tuple[str, ...] = ()
    """Headings that people write when they mean this column."""
    width: int = 10

    @property
    def heading(self) -> str:
        return self.ja if current_language() == "ja" else self.key

    def form_for(self, effect: ItemEffect | None) -> Form | None:
        return self.by_effect.get(effect, self.form)

    @property
    def forms(self) -> list[Form]:
        return [form for form in (self.form, *self.by_effect.values()) if form]


_MAINS, _SIDES, _ITEMS = (Kind.MAIN,), (Kind.SIDE,), (Kind.ITEM,)

# fmt: off
_COLUMNS = (
    Column("id", "ID", N_("Every card. Its own short code: up to 12 letters, digits, - or _."),
           cells.ID, required=True),
    Column("kind", "種類", N_("Every card. A main, a side or an item."),
           cells.one_of(KINDS), required=True, mistaken=("type", "category", "タイプ", "種別")),
    Column("name_ja", "名前", N_("The name in Japanese. One of the two names is enough."),
           mistaken=("japanese", "カード名", "日本語名"), width=22),
    Column("name_en", "英語名", N_("The name in English."), mistaken=("name", "english"), width=22),
    Column("icon", "アイコン", N_("An emoji, if you like."), mistaken=("emoji", "絵文字")),
    Column("round", "ラウンド",
           N_("Mains. The round whose deck it is in, 1 to 8. Each round needs a main."),
           cells.between(1, MAX_ROUNDS), _MAINS, required=True),
    Column("suit", "スート", N_("Mains. Any word, such as beef. A set has up to 16 suits."),
           cells.SUIT, _MAINS, required=True),
    Column("points", "点数", N_("Mains and sides. From -20 to 20; empty is 0."),
           cells.POINTS, _MAINS + _SIDES,
           mistaken=("pts", "pt", "score", "value", "vp", "得点", "点", "ポイント")),
    Column("grill", "グリル", N_("Sides. Write yes if it needs an empty pit."),
           cells.TICK, _SIDES, mistaken=("pit", "ピット")),
    Column("combo", "コンボ",
           N_("Sides. Bonuses for the suits on the plate, such as beef+2 chicken-1."),
           cells.COMBO, _SIDES, mistaken=("bonus", "ボーナス"), width=28),
    Column("effect", "効果", N_("Items. One of the effects below."),
           cells.one_of(EFFECTS), _ITEMS, required=True, width=22),
    Column("target", "対象", N_("Items. The area for die_bonus, or the suit for suit_bonus."),
           None, _ITEMS, required=True, width=16,
           by_effect={ItemEffect.DIE_BONUS: cells.AREA, ItemEffect.SUIT_BONUS: cells.SUIT}),
    Column("amount", "量", N_("Items. The effect's number, 1 to 12."),
           cells.between(1, cells.MAX_AMOUNT), _ITEMS, required=True),
)
# fmt: on
COLUMNS = {column.key: column for column in _COLUMNS}
"""In the order in which they are read and written. `by_effect` works only after `effect`."""

_HEADINGS = {spelling(name): each.key for each in _COLUMNS for name in (each.key, each.ja)}
_NOTES = ("note", "memo", "comment", "text", "descr", "メモ", "備考", "注", "説明", "コメント")
_COPIES = ("count", "copies", "quantity", "qty", "枚数", "個数", "数量")
"""These say how many of a card there are, however like `amount` or 点数 they look."""


def column_named(heading: str) -> str | None:
    return _HEADINGS.get(spelling(heading))


def holds_notes(heading: str) -> bool:
    return any(note in spelling(heading) for note in _NOTES)


def column_meant(heading: str, present: Collection[str]) -> Column | None:
    """The column that an unknown heading is probably a slip for, or None for a designer's own.

    Taking a slip for a note would lose its cells, so a missing column needs less of a likeness.
    """
    word = spelling(heading)
    if holds_notes(heading) or word.removesuffix("s") in _COPIES or word in _COPIES:
        return None
    for column in _COLUMNS:
        if column.key not in present and word in column.mistaken:
            return column
    missing = {name: key for name, key in _HEADINGS.items() if key not in present}
    near = (
        get_close_matches(word, missing, 1, 0.5 if len(word) == 2 and not word.isascii() else 0.65)
        or [name for name, key in missing.items() if key != "id" and word.startswith(name)]
        or get_close_matches(word, _HEADINGS, 1, 0.8)
    )
    return COLUMNS[_HEADINGS[near[0]]] if near else None
