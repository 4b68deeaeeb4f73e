"""The solved game, as a terminal report and as JSON. A printed card can share the charts' words."""

from collections.abc import Iterator, Mapping

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from asobiba.core.language import N_, _, pgettext
from asobiba.games.jack.solver.charts import Cell, Chart, Heading
from asobiba.games.jack.solver.solution import Duel, Solution

_TITLES = {
    ("employee", False): N_("Employee, in a normal round"),
    ("employee", True): N_("Employee, in overtime"),
    ("recalled", True): N_("Employee, called back by the boss's joker"),
    ("boss", False): N_("Boss, in a normal round"),
    ("boss", True): N_("Boss, in overtime"),
}
_AXES = {
    "employee": N_("Down: your hand. Across: the boss's start card."),
    "recalled": N_("Down: your hand. Across: the boss's total."),
    "boss": N_("Down: your hand. Across: the employee's total."),
}


def chart_title(chart: Chart) -> str:
    return _(_TITLES[chart.role, chart.overtime])


def chart_axes(chart: Chart) -> str:
    return _(_AXES[chart.role])


def chart_legend() -> list[str]:
    return [
        _("H is hit, and S is stand. A blank is a spot that perfect play never reaches."),
        _("* means that the cards already seen sometimes change the answer."),
        _("A17 is 17 with an ace counted as 11. WC is White Company."),
    ]


def heading_text(heading: Heading) -> str:
    if heading.kind == "white":
        return pgettext("White Company, in short", "WC")
    return f"A{heading.total}" if heading.kind == "soft" else str(heading.total)


def cell_text(cell: Cell) -> str:
    letter = pgettext("chart: hit", "H") if cell.move == "hit" else pgettext("chart: stand", "S")
    return letter + "*" * cell.varies


def solution_report(solution: Solution) -> Group:
    return Group(*_sections(solution))


def _sections(solution: Solution) -> Iterator[RenderableType]:
    value, odds = f"{solution.summary.employee_value:+.6f}", solution.summary.odds
    if solution.options.mode == "chips":
        headline = _("With perfect play, the employee gains {value} a chip bet.", value=value)
    else:
        headline = _("With perfect play, the employee gains {value} wins a round.", value=value)
    yield Text(headline, "bold")
    yield _(
        "The employee wins {wins} of rounds, draws {draws} and loses {losses}.",
        wins=f"{odds.plain_win + odds.white_win:.2%}",
        draws=f"{1 - sum(odds):.2%}",
        losses=f"{odds.loss:.2%}",
    )
    yield from _matrix(_("The employee's value, by start cards"), solution.summary.values)
    if solution.duel:
        yield from _duel(solution.duel)
    yield from chart_legend()
    for chart in solution.charts:
        yield from _chart(chart)


def _matrix(title: str, values: Mapping[tuple[int, int], float]) -> Iterator[RenderableType]:
    hours = sorted({employee for employee, _boss in values})
    table = _table(["", *map(str, hours)], padding=2)
    for employee in hours:
        table.add_row(str(employee), *(f"{values[employee, boss]:+.6f}" for boss in hours))
    yield Text(f"\n{title}", "bold")
    yield Text(_("Down: the employee's card. Across: the boss's."), "dim")
    yield table
    yield ""


def _duel(duel: Duel) -> Iterator[RenderableType]:
    mix = " / ".join(f"{hours}: {chance:.1%}" for hours, chance in duel.mix.items())
    yield _("Over the duel, the employee gains {value} wins.", value=f"{duel.value:+.6f}")
    yield _("Each seat picks best at random, evenly from its cards left. First: {mix}.", mix=mix)
    yield from _matrix(_("The duel's value, by the first picks"), duel.first_picks)


def _chart(chart: Chart) -> Iterator[RenderableType]:
    table = _table(["", *map(heading_text, chart.columns)], padding=0)
    for row, cells in zip(chart.rows, chart.cells, strict=True):
        table.add_row(heading_text(row), *map(_coloured, cells))
    yield Text(f"\n{chart_title(chart)}", "bold")
    yield Text(chart_axes(chart), "dim")
    yield table


def _coloured(cell: Cell | None) -> Text:
    return Text(cell_text(cell), "green" if cell.move == "hit" else "red") if cell else Text()


def _table(headings: list[str], padding: int) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, padding, 0, 0))
    for heading in headings:
        table.add_column(heading, min_width=2, no_wrap=True)
    return table


def solution_document(solution: Solution) -> dict[str, object]:
    return {
        "employee_value": solution.summary.employee_value,
        "rules": solution.options.model_dump(),
        "odds": solution.summary.odds._asdict(),
        "pairings": [pairing._asdict() for pairing in solution.summary.pairings],
        "duel": _duel_document(solution.duel) if solution.duel else None,
        "charts": [_chart_document(chart) for chart in solution.charts],
    }


def _duel_document(duel: Duel) -> dict[str, object]:
    first_picks = [
        {"employee": employee, "boss": boss, "value": value}
        for (employee, boss), value in duel.first_picks.items()
    ]
    return {"value": duel.value, "mix": duel.mix, "first_picks": first_picks}


def _chart_document(chart: Chart) -> dict[str, object]:
    return {
        "role": chart.role,
        "overtime": chart.overtime,
        "rows": [row._asdict() for row in chart.rows],
        "columns": [column._asdict() for column in chart.columns],
        "cells": [[cell._asdict() if cell else None for cell in row] for row in chart.cells],
    }
