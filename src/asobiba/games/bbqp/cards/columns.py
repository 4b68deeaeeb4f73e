"""The columns of a card table, each described once.

Reading, records, export, the workbook's drop-downs and help, and the docs all go by `COLUMNS`.
A new column is a line there, and a field of `Card` with the same name.
"""

from collections.abc import Collection
from dataclasses import dataclass

from asobiba.core.language import N_, current_language
from asobiba.games.bbqp.cards import cells
from asobiba.games.bbqp.cards.cells import Form
from asobiba.games.bbqp.cards.model import MAX_ROUNDS, Kind
from asobiba.games.bbqp.cards.words import KINDS, Name

MAX_COPIES = 20
MAX_PITS = 4

SKILL_ROW = "skill"
"""The `kind` of a row that is no card, but one more skill for the card with its id."""
ROW_KINDS: dict[Kind | str, Name] = dict([*KINDS.items(), (SKILL_ROW, Name("Skill", "スキル"))])


@dataclass(frozen=True)
class Column:
    key: str
    ja: str
    help: str
    form: Form | None = cells.TEXT
    """How its cells are read and written. None for a skill's, where that depends on the effect."""
    kinds: Collection[Kind | str] = tuple(KINDS)
    required: bool = False
    """Of the rows that use it."""
    also: tuple[str, ...] = ()
    """Other headings that it may have."""
    mistaken: tuple[str, ...] = ()
    """Headings that people write when they mean this column."""
    basic: bool = True
    """A slip in a basic heading is a fault. Designers' own headings are often like the others."""
    width: int = 10

    @property
    def heading(self) -> str:
        return self.ja if current_language() == "ja" else self.key


_MAINS, _SIDES, _EVERY_ROW = (Kind.MAIN,), (Kind.SIDE,), tuple(ROW_KINDS)

# fmt: off
_COLUMNS = (
    Column("id", "ID", N_("Every card. Its own short code: up to 12 letters, digits, - or _."),
           cells.ID, _EVERY_ROW, required=True),
    Column("kind", "種類",
           N_("A main, a side, an item or a pitmaster. A skill row adds a skill to the card above "
              "that has its id."),
           cells.one_of(ROW_KINDS), _EVERY_ROW, required=True,
           mistaken=("type", "category", "タイプ", "種別"), width=14),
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
    Column("effect", "効果",
           N_("What the skill does. Any card may have one; an item or a pitmaster needs a skill or "
              "its own text."),
           None, _EVERY_ROW, width=22),
    Column("target", "対象",
           N_("The area for die_bonus, the suit for suit_bonus, or rivals to give them the appeal "
              "or quality."),
           None, _EVERY_ROW, width=16),
    Column("amount", "量", N_("The effect's number."), None, _EVERY_ROW),
    Column("skill_when", "スキル発動", N_("The skill's moment. Empty is the effect's usual one."),
           None, _EVERY_ROW, basic=False, width=18),
    Column("skill_if", "スキル条件",
           N_("Up to three conditions that must all hold, such as round>=3 held:side<=1."),
           None, _EVERY_ROW, basic=False, width=28),
    Column("skill_per", "スキル基準",
           N_("A count that multiplies the amount, such as plate:beef, or appeal/3 for every 3 "
              "appeal."),
           None, _EVERY_ROW, basic=False, width=18),
    Column("skill_limit", "スキル回数",
           N_("How often the skill works, such as 1/round or 2/game. At judging, once."),
           None, _EVERY_ROW, basic=False, width=14),
    Column("copies", "枚数", N_("How many of the card there are, 0 to 20. Empty is 1."),
           cells.between(0, MAX_COPIES), also=("count", "quantity", "qty"), basic=False),
    Column("tags", "タグ",
           N_("Words of your own for skills to count, such as spicy. A set has up to 32."),
           cells.TAGS, basic=False, width=16),
    Column("pits", "ピット数",
           N_("Mains and sides. The empty pits that it fills, 0 to 4. Empty is 1 for a main or a "
              "grilled side."),
           cells.between(0, MAX_PITS), _MAINS + _SIDES, basic=False),
    Column("flavor_ja", "フレーバー", N_("A line of flavour in Japanese. One language is enough."),
           basic=False, width=28),
    Column("flavor_en", "英語フレーバー", N_("A line of flavour in English."),
           basic=False, width=28),
    Column("text_ja", "効果テキスト",
           N_("Your own wording in Japanese, printed in place of the skills' text. It changes no "
              "rule."),
           basic=False, width=28),
    Column("text_en", "英語効果テキスト", N_("Your own wording in English."),
           basic=False, width=28),
    Column("image", "画像", N_("A picture's path from the sheet's folder, such as art/ribs.png."),
           basic=False, width=22),
)
# fmt: on
COLUMNS = {column.key: column for column in _COLUMNS}
"""In the order in which they are read and written."""
SKILL_COLUMNS = tuple(key for key, column in COLUMNS.items() if column.form is None)
