"""What both games' terminal tables share. Every cell is `Text`, so no name is read as markup."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from asobiba.core.language import _
from asobiba.render.lines import LogLine

_COLOURS = ("cyan", "yellow", "green", "magenta", "blue", "red")
_MARKS = "●▲■◆★▼"


def seat_text(seat: int, text: str) -> Text:
    return Text(f"{_MARKS[seat]} {text}", style=_COLOURS[seat])


def round_title(number: int, rounds: int | None) -> str:
    if rounds:
        return _("Round {round}/{rounds}", round=number, rounds=rounds)
    return _("Round {n}", n=number)


def line_text(line: LogLine) -> Text:
    if line.heading:
        return Text(f"\n{line.text}", style="bold underline")
    mark = "  " if line.seat is None else seat_text(line.seat, "")
    return Text.assemble(mark, line.text)


def grid(title: str, headings: Sequence[str], rows: Iterable[Sequence[Text | str]]) -> Table:
    table = Table(title=Text(title, style="bold"), title_justify="left", box=box.ROUNDED)
    for heading in headings:
        table.add_column(Text(heading), overflow="fold")
    for row in rows:
        table.add_row(*(Text(cell) if isinstance(cell, str) else cell for cell in row))
    return table
