"""Figures with intervals, drawn as HTML or written as CSV.

Make a `Dataset`, whose cells come from a `Unit`, and hand it to `bars`, `paired_bars`,
`histogram`, `trend`, `grid`, `heat` or `csv_bytes`. A drawing needs `charts.css` and nothing else:
no script, font or inline style.
Its words are HTML and its shapes SVG placed in percentages, so it takes its parent's width while
its type keeps its size, and the reader's own fonts set the Japanese.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil, copysign
from pathlib import Path
from typing import NamedTuple, Protocol, Self

from markupsafe import Markup

from asobiba.core.language import _, pgettext
from asobiba.core.wording import listed
from asobiba.render.spreadsheets import separated_values
from asobiba.render.templating import templates_in

NOTHING = "—"


_HERE = Path(__file__).parent
_SHADES = 4
_MOST_TICKS = 8
_MOST_TREND_TICKS = 5


class Interval(Protocol):
    @property
    def value(self) -> float: ...

    @property
    def low(self) -> float: ...

    @property
    def high(self) -> float: ...


@dataclass(frozen=True)
class Unit:
    digits: int = 1
    percent: bool = False
    signed: bool = False

    def of(self, found: Interval | None) -> "Reading | None":
        return None if found is None else Reading(found.value, found.low, found.high, self)

    def text(self, value: float) -> str:
        """`25.0%`, `+0.4`, or `−3.0` with a true minus sign."""
        shown = round(value * 100 if self.percent else value, self.digits)
        sign = "−" if shown < 0 else "+" if self.signed and shown else ""
        return f"{sign}{abs(shown):,.{self.digits}f}{'%' if self.percent else ''}"

    def said(self, found: Interval | None) -> str:
        """For a sentence: `25.0% (24.1 to 25.9%)`."""
        reading = self.of(found)
        if reading is None:
            return NOTHING
        return _("{figure} ({interval})", figure=reading.text, interval=reading.interval)


@dataclass(frozen=True)
class Reading:
    value: float
    low: float
    high: float
    unit: Unit

    @property
    def text(self) -> str:
        return self.unit.text(self.value)

    @property
    def interval(self) -> str:
        low, high = self.unit.text(self.low).removesuffix("%"), self.unit.text(self.high)
        return pgettext("an interval", "{low} to {high}", low=low, high=high)


PERCENT = Unit(percent=True)
NUMBER = Unit()
SIGNED = Unit(signed=True)
GAIN = Unit(digits=3, signed=True)


Cell = Reading | str | int | None


@dataclass(frozen=True)
class DataRow:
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
class Dataset:
    title: str
    corner: str
    """What the rows are."""
    columns: Sequence[str]
    rows: Sequence[DataRow]

    @classmethod
    def listing(cls, title: str, corner: str, cells: Mapping[str, Cell]) -> Self:
        """A table of one column."""
        return cls(
            title, corner, [title], [DataRow(label, [cell]) for label, cell in cells.items()]
        )


def csv_bytes(table: Dataset) -> bytes:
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


class ReferenceLine(NamedTuple):
    """A value to read the bars against, such as an even share."""

    value: float
    label: str


def even_share(seats: int) -> ReferenceLine:
    return ReferenceLine(1 / seats, _("A fair share: {rate}", rate=PERCENT.text(1 / seats)))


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


def bars(table: Dataset, line: ReferenceLine | None = None) -> Markup:
    """The first column as bars from zero, each with its interval."""
    readings = _readings(row.cells[0] for row in table.rows)
    return _draw("bars", table, _Axis.holding(readings, line.value if line else 0), line)


def paired_bars(table: Dataset, line: ReferenceLine | None = None) -> Markup:
    """The first two columns as bars on one scale. The line is for the first."""
    readings = _readings(cell for row in table.rows for cell in row.cells[:2])
    return _draw("paired_bars", table, _Axis.holding(readings, line.value if line else 0), line)


def histogram(table: Dataset) -> Markup:
    """The first column, which holds counts, as upright bars."""
    counts = [cell if isinstance(cell := row.cells[0], int) else 0 for row in table.rows]
    return _draw("histogram", table, counts, ceil(len(counts) / _MOST_TICKS))


def trend(table: Dataset, column: int, line: ReferenceLine | None = None) -> Markup:
    """One column as points from left to right, each with its interval. It need not show zero."""
    points = {
        row.label: cell for row in table.rows if isinstance(cell := row.cells[column], Reading)
    }
    ends = [end for each in points.values() for end in (each.low, each.high)]
    ends += [line.value] if line else []
    low, high = min(ends), max(ends)
    every = ceil(len(points) / _MOST_TREND_TICKS)
    return _draw("trend", table.columns[column], points, low, high, every, line)


def grid(table: Dataset, bar_column: int | None = None) -> Markup:
    """Every cell in figures. Those of `bar_column` have a bar too."""
    barred = [] if bar_column is None else _readings(row.cells[bar_column] for row in table.rows)
    return _draw("grid", table, bar_column, _Axis.holding(barred), None)


def heat(table: Dataset) -> Markup:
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
