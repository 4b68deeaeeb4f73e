"""Versions' key figures: charted over a design's life, or two versions' side by side."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from asobiba.core.language import N_, Language, _, current_language
from asobiba.render import charts
from asobiba.render.charts import GAIN, NUMBER, PERCENT, DataRow, Dataset, Interval
from asobiba.workshop.designs import Version
from asobiba.workshop.measures import Measures

_FIGURES = {
    "first_seat": (N_("Wins of the first seat"), PERCENT),
    "last_seat": (N_("Wins of the last seat"), PERCENT),
    "skill": (N_("Skill: normal's wins among easy bots"), PERCENT),
    "winning_score": (N_("Winner's score"), NUMBER),
    "margin": (N_("Winning margin"), NUMBER),
    "close": (N_("Close finishes"), PERCENT),
    "employee_gain": (N_("Employee's gain"), GAIN),
}
_SEATS_WINS = ("first_seat", "last_seat")


class Trend(NamedTuple):
    title: str
    latest: str
    drawing: Markup


@dataclass(frozen=True)
class History:
    """The versions that were played by as many players, and the same bots, as the newest."""

    newest: Measures
    trends: list[Trend]
    table: Markup
    left_out: list[str]


def history(measured: Mapping[Version, Measures]) -> History:
    """`measured` is newest first. The same figures are drawn only once."""
    named = [(f"v{version.number}", each) for version, each in measured.items()]
    return _history(tuple(reversed(named)), current_language())


@lru_cache(maxsize=64)
def _history(oldest_first: tuple[tuple[str, Measures], ...], _language: Language) -> History:
    named, newest = dict(oldest_first), oldest_first[-1][1]
    alike = {name: each for name, each in named.items() if each.is_played_like(newest)}
    keys = [key for key in _FIGURES if key in newest.figures]
    rows = [
        DataRow(name, [_FIGURES[key][1].of(each.figures.get(key)) for key in keys])
        for name, each in alike.items()
    ]
    table = Dataset(_("Key figures"), _("Version"), [_(_FIGURES[k][0]) for k in keys], rows)
    even = charts.even_share(newest.seats)
    trends = [
        Trend(
            table.columns[column],
            _FIGURES[key][1].text(newest.figures[key].value),
            charts.trend(table, column, even if key in _SEATS_WINS else None),
        )
        for column, key in enumerate(keys)
    ]
    return History(
        newest, trends, charts.grid(table), [each for each in named if each not in alike]
    )


def side_by_side(names: tuple[str, str], then: Measures | None, now: Measures | None) -> Markup:
    are_alike = bool(then and now and then.is_played_like(now))
    rows = []
    for key, (title, unit) in _FIGURES.items():
        old, new = (each.figures.get(key) if each else None for each in (then, now))
        if old or new:
            marks = [mark] if are_alike and (mark := verdict(old, new)) else []
            rows.append(DataRow(_(title), [unit.of(old), unit.of(new)], marks=marks))
    return charts.grid(Dataset(_("Key figures"), _("Measure"), names, rows))


def verdict(old: Interval | None, new: Interval | None) -> str:
    """Nothing, unless their intervals are apart."""
    if not (old and new and (old.low > new.high or old.high < new.low)):
        return ""
    return _("▲ Higher") if new.value > old.value else _("▼ Lower")
