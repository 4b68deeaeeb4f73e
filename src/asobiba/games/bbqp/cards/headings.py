"""Which column a heading names: one of ours, a slip for one, or one of the designer's own."""

from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from asobiba.core.language import _
from asobiba.core.wording import did_you_mean, quoted
from asobiba.games.bbqp.cards import cells
from asobiba.games.bbqp.cards.cells import spelling
from asobiba.games.bbqp.cards.columns import COLUMNS, ROW_KINDS, SKILL_COLUMNS, Column
from asobiba.games.bbqp.cards.model import Kind

Line = tuple[int, Sequence[object]]
"""A row's number and its cells."""

_HEADINGS = {
    spelling(name): column
    for column in COLUMNS.values()
    for name in (column.key, column.ja, *column.also)
}
_BASIC = {name: column for name, column in _HEADINGS.items() if column.basic}
_NOTES = ("note", "memo", "comment", "text", "descr", "メモ", "備考", "注", "説明", "コメント")
_COPIES = ("count", "counts", "quantity", "個数", "数量")
"""These say how many of a card there are, however like `amount` or 点数 they look."""


class Grid(NamedTuple):
    """Rows of cells under their headings."""

    headings: Sequence[str]
    lines: Sequence[Line]
    heading_row: int | None = None
    sheet: str | None = None

    def texts(self, at: int) -> Iterator[str]:
        """A column's filled cells."""
        return filter(None, (str(cells.kept(row[at])) for _n, row in self.lines if at < len(row)))


@lru_cache(maxsize=1024)
def column_named(heading: str) -> Column | None:
    return _HEADINGS.get(spelling(heading))


def slip_text(heading: str, meant: Column) -> str:
    hint = did_you_mean(heading, [meant.key if heading.isascii() else meant.ja], closeness=0)
    return _("There is no column {heading}.", heading=quoted(heading)) + hint


def holds_notes(heading: str) -> bool:
    return any(note in spelling(heading) for note in _NOTES)


def columns_read(grid: Grid) -> dict[int, Column]:
    """The places of our columns. The rest are the designer's own.

    Those include `copies` or `pits` with only words in it, and a second `copies`, `tags` or such.
    """
    named = {at: column for at, text in enumerate(grid.headings) if (column := column_named(text))}
    read: dict[int, Column] = {}
    for at in sorted(named, key=lambda at: spelling(grid.headings[at]) in named[at].also):
        column = named[at]
        if not column.basic and column.form:
            texts = list(grid.texts(at)) if column.form.bounds else []
            if column in read.values() or (texts and not any(map(cells.is_number, texts))):
                continue
        read[at] = column
    return read


def column_meant(heading: str, grid: Grid, places: dict[str, int]) -> Column | None:
    """The column that an unknown heading is surely a slip for, or None for a designer's own."""
    if _is_no_slip(heading):
        return None
    word = spelling(heading)
    if any(key.startswith("skill_") for key in places):
        # Beside skill_if, skill_whne holds no notes, and the skills would be wrong without it.
        missing = [name for name, it in _HEADINGS.items() if not it.form and it.key not in places]
        if near := get_close_matches(
            word, [name for name in missing if name not in _BASIC], 1, 0.88
        ):
            return _HEADINGS[near[0]]
    column = _basic_column_near(word, places)
    return column if column and _is_needed(column, grid, places.get("kind")) else None


def column_misspelt(heading: str) -> Column | None:
    """As `column_meant`, in a sheet that has every column, as an exported one does."""
    return None if _is_no_slip(heading) else _basic_column_near(spelling(heading), COLUMNS)


def column_resembled(heading: str) -> Column | None:
    """A column that is not basic, which the designer may have meant by a heading of their own."""
    word = spelling(heading)
    others = {name: column for name, column in _HEADINGS.items() if not column.basic}
    near = (
        [
            name
            for name in others
            if word in (name.removeprefix("skill"), name.removeprefix("スキル"))
        ]
        or ["copies"] * (word in _COPIES)
        or get_close_matches(word, others, 1, 0.8)
    )
    return others[near[0]] if near else None


def _is_no_slip(heading: str) -> bool:
    return holds_notes(heading) or spelling(heading) in (*_COPIES, *_HEADINGS)


def _basic_column_near(word: str, present: Collection[str]) -> Column | None:
    """Taking a slip for a note would lose its cells, so a missing column needs less likeness."""
    missing = {name: column for name, column in _BASIC.items() if column.key not in present}
    for column in missing.values():
        if word in column.mistaken:
            return column
    near = (
        get_close_matches(word, missing, 1, 0.5 if len(word) == 2 and not word.isascii() else 0.65)
        or [name for name in missing if name != "id" and word.startswith(name)]
        or get_close_matches(word, _BASIC, 1, 0.8)
    )
    return _BASIC[near[0]] if near else None


def _is_needed(column: Column, grid: Grid, kind_at: int | None) -> bool:
    """Whether any row in the grid is of a kind that is expected to fill this column."""
    kinds = set(column.kinds)
    if kind_at is None or (Kind.ITEM in kinds and column.form):
        return True
    if column.key in SKILL_COLUMNS:
        kinds -= {Kind.MAIN, Kind.SIDE}
    return any(cells.meaning(text, ROW_KINDS) in kinds for text in set(grid.texts(kind_at)))
