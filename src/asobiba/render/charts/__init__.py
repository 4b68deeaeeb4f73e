"""Tables of figures with intervals, drawn as HTML or written as CSV.

Make a `Table`, whose cells come from a `Unit`, and hand it to `bars`, `histogram`, `grid`, `heat`
or `csv_bytes`. A drawing needs `charts.css` and nothing else: no script, font or inline style.
"""

from asobiba.render.charts.drawing import Line, bars, chart_css, grid, heat, histogram
from asobiba.render.charts.table import Row, Table, csv_bytes
from asobiba.render.charts.units import GAIN, NUMBER, PERCENT, SIGNED, Interval, Reading, Unit

__all__ = [
    "GAIN",
    "NUMBER",
    "PERCENT",
    "SIGNED",
    "Interval",
    "Line",
    "Reading",
    "Row",
    "Table",
    "Unit",
    "bars",
    "chart_css",
    "csv_bytes",
    "grid",
    "heat",
    "histogram",
]
