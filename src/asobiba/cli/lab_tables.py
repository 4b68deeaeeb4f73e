"""Figures with intervals, as the terminal shows them."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from asobiba.core.language import _

if TYPE_CHECKING:
    from asobiba.lab.estimates import Estimate


def shown(estimate: "Estimate | None", *, is_rate: bool = False, signed: bool = False) -> str:
    """`25.1% (24.3 to 26.0)`, with as many places as the interval's width calls for."""
    if estimate is None:
        return "–"
    value, low, high = (
        x * (100 if is_rate else 1) for x in (estimate.value, estimate.low, estimate.high)
    )
    places = 1 + sum(0 < high - low < width for width in (1, 0.1, 0.01))
    form = f"{'+' if signed else ''}z.{places}f"
    return _(
        "{value} ({low} to {high})",
        value=format(value, form) + "%" * is_rate,
        low=format(low, form),
        high=format(high, form),
    )


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        table.add_column(Text(heading), overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))  # as Text, a card's name is never read as markup
    console = Console()
    if not console.is_terminal:
        console.width = 200
    console.print()
    console.print(table)
