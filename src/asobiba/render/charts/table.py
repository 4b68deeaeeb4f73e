"""The data behind every chart, and its CSV."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from asobiba.core.language import _
from asobiba.core.wording import listed
from asobiba.render.charts.units import Reading
from asobiba.render.spreadsheets import separated_values

Cell = Reading | str | int | None


@dataclass(frozen=True)
class Row:
    label: str | int
    cells: Sequence[Cell]
    note: str = ""
    """Small print under the label."""
    marks: Sequence[str] = ()
    """Words that call attention to the row."""
    group: str = ""
    """A heading, which neighbouring rows may share."""
    key: str = ""
    """What the row is called in the reader's own files. Only the CSV has it."""


@dataclass(frozen=True)
class Table:
    title: str
    corner: str
    """What the rows are."""
    columns: Sequence[str]
    rows: Sequence[Row]

    @classmethod
    def listing(cls, title: str, corner: str, cells: Mapping[str, Cell]) -> Self:
        """A table of one column."""
        return cls(title, corner, [title], [Row(label, [cell]) for label, cell in cells.items()])


def csv_bytes(table: Table) -> bytes:
    """A figure takes three columns, with the ends of its interval. A rate is from 0 to 1."""
    rows = table.rows
    columns: list[Sequence[Cell | float]] = [[table.corner, *(row.label for row in rows)]]
    asides = {
        "id": [row.key for row in rows],
        _("Group"): [row.group for row in rows],
        _("Details"): [row.note for row in rows],
        _("Flags"): [listed(row.marks) for row in rows],
    }
    columns += [[title, *texts] for title, texts in asides.items() if any(texts)]
    for place, title in enumerate(table.columns):
        columns += _spread_out(title, [row.cells[place] for row in rows])
    return separated_values(zip(*columns, strict=True))


def _spread_out(title: str, cells: list[Cell]) -> list[list[Cell | float]]:
    if any(isinstance(cell, str | int) for cell in cells):
        return [[title, *cells]]
    titles = {
        "value": title,
        "low": _("{column}: low", column=title),
        "high": _("{column}: high", column=title),
    }
    return [
        [heading, *(cell and round(getattr(cell, part), 4) for cell in cells)]
        for part, heading in titles.items()
    ]
