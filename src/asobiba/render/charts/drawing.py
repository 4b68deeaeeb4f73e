"""Drawing a table.

Words are HTML and shapes are SVG placed in percentages, so a chart takes its parent's width while
its type keeps its size, and the reader's own fonts set the Japanese.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import ceil, copysign
from pathlib import Path
from typing import NamedTuple, Self

from markupsafe import Markup

from asobiba.render.charts.table import Cell, Table
from asobiba.render.charts.units import NOTHING, Reading
from asobiba.render.templating import templates_in

_HERE = Path(__file__).parent
_SHADES = 4
_MOST_TICKS = 8


class Line(NamedTuple):
    """A value to read the bars against, such as an even share."""

    value: float
    label: str


@dataclass(frozen=True)
class _Axis:
    low: float
    high: float

    @classmethod
    def holding(cls, readings: list[Reading], *others: float) -> Self:
        ends = [0, *others, *(end for each in readings for end in (each.low, each.high))]
        room = (max(ends) - min(ends) or 1) * 0.02
        return cls(min(ends) - room, max(ends) + room)

    def at(self, value: float) -> str:
        return self.length(value - self.low)

    def length(self, size: float) -> str:
        return f"{abs(size) / (self.high - self.low):.1%}"


def bars(table: Table, line: Line | None = None) -> Markup:
    """The first column as bars from zero, each with its interval."""
    readings = _readings(row.cells[0] for row in table.rows)
    return _draw("bars", table, _Axis.holding(readings, line.value if line else 0), line)


def histogram(table: Table) -> Markup:
    """The first column, which holds counts, as upright bars."""
    counts = [cell if isinstance(cell := row.cells[0], int) else 0 for row in table.rows]
    return _draw("histogram", table, counts, ceil(len(counts) / _MOST_TICKS))


def grid(table: Table, bar_column: int | None = None) -> Markup:
    """Every cell in figures. Those of `bar_column` have a bar too."""
    barred = [] if bar_column is None else _readings(row.cells[bar_column] for row in table.rows)
    return _draw("grid", table, bar_column, _Axis.holding(barred), None)


def heat(table: Table) -> Markup:
    """Every cell in figures, and darker the further it is from zero."""
    readings = _readings(cell for row in table.rows for cell in row.cells)
    furthest = max((abs(each.value) for each in readings), default=0) or 1

    def shade(cell: Reading) -> int:
        return int(copysign(round(_SHADES * abs(cell.value) / furthest), cell.value))

    return _draw("grid", table, None, None, shade)


@cache
def chart_css() -> str:
    return (_HERE / "charts.css").read_text(encoding="utf-8")


def _readings(cells: Iterable[Cell]) -> list[Reading]:
    return [cell for cell in cells if isinstance(cell, Reading)]


def _draw(macro: str, *arguments: object) -> Markup:
    return Markup(getattr(_environment.get_template("charts.html").module, macro)(*arguments))


_environment = templates_in(_HERE, NOTHING=NOTHING)
_environment.tests["reading"] = lambda cell: isinstance(cell, Reading)
