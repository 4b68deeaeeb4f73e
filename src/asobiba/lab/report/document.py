"""What a report is made of, and how it becomes a page."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from asobiba.core.language import LANGUAGES, Language, _, current_language, speaking
from asobiba.core.wording import listed
from asobiba.lab.plan import Plan
from asobiba.match.record import Record, record_bytes
from asobiba.render.charts import Dataset, bars, chart_css, csv_bytes
from asobiba.render.setup_text import bot_name, house_rules
from asobiba.render.templating import templates_in

_HERE = Path(__file__).parent
_MOST_LINES = 5


@dataclass(frozen=True)
class Finding:
    claim: str
    evidence: Sequence[str]
    section: str = ""
    """The id of the section that shows it."""
    alert: bool = False
    """The designer may want to act on it."""


@dataclass(frozen=True)
class Exhibit:
    name: str
    """Its CSV file's, in every language."""
    table: Dataset
    draw: Callable[[Dataset], Markup] = bars
    note: str = ""
    wide: bool = False
    folded: bool = False


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    exhibits: Sequence[Exhibit]
    paragraphs: Sequence[str] = ()


class Chapters(NamedTuple):
    """A game's own part of a report."""

    findings: list[Finding]
    sections: list[Section]


class KeptGame(NamedTuple):
    name: str
    title: str
    record: Record


@dataclass(frozen=True)
class Report:
    title: str
    facts: Sequence[tuple[str, str]]
    findings: Sequence[Finding]
    sections: Sequence[Section]
    games: Sequence[KeptGame] = ()
    cancelled: bool = False

    def page(self) -> str:
        sheets = [(_HERE / name).read_text(encoding="utf-8") for name in ("page.css", "report.css")]
        css = Markup("".join([*sheets, chart_css()]))
        return _environment.get_template("page.html").render(report=self, css=css)

    def article(self, viewer: str | None = None) -> Markup:
        """For a page that links `report.css` and `charts.css`. Kept games open at `viewer/name`."""
        return Markup(_environment.get_template("article.html").render(report=self, viewer=viewer))

    def tables(self) -> dict[str, bytes]:
        return {
            f"{exhibit.name}.csv": csv_bytes(exhibit.table)
            for section in self.sections
            for exhibit in section.exhibits
        }


def cut_short(lines: list[str]) -> list[str]:
    """For a finding's evidence, which must not grow with the set."""
    if len(lines) <= _MOST_LINES:
        return lines
    return [*lines[:_MOST_LINES], _("And {n} more.", n=len(lines) - _MOST_LINES)]


def is_report(data: bytes) -> bool:
    """Whether a file is a page that `Report.page` wrote."""
    return b'<article class="report">' in data and b'<dl class="report-facts">' in data


def is_report_table(data: bytes) -> bool:
    """Whether a file is one of `Report.tables`, in any language. Its last headings tell."""
    headings = data.partition(b"\r\n")[0].decode(errors="replace")
    return any(headings.endswith(_last_headings(language)) for language in LANGUAGES)


def _last_headings(language: Language) -> tuple[str, ...]:
    """Of a table with intervals, of a histogram, and of a tuning's changes."""
    with speaking(language):
        high = _("{column}: high", column="")
        counts, changes = [_("Value"), _("Times")], [_("Before"), _("After")]
    return high, f'{high}"', ",".join(counts), ",".join(changes)


def _data_url(data: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"


_environment = templates_in(
    _HERE,
    language=current_language,
    csv_url=lambda table: _data_url(csv_bytes(table), "text/csv"),
    record_url=lambda record: _data_url(record_bytes(record), "application/json"),
)


def run_facts(games: int, bots: Sequence[str], seed: int, practice: int) -> list[tuple[str, str]]:
    """Lines for under a report's title, which say what was played."""
    adapted = _(
        "“{bot}” first adapted to the cards and rules in {games} games against itself",
        bot=bot_name("normal"),
        games=f"{practice:,}",
    )
    return [
        (_("Games played"), f"{games:,}"),
        (_("Bots"), listed(map(bot_name, bots))),
        *([(_("Practice"), adapted)] if practice else []),
        (_("Seed"), str(seed)),
    ]


def plan_facts(plan: Plan, games: int) -> list[tuple[str, str]]:
    setup = plan.setup
    changes = house_rules(setup.game, setup.seats, setup.rules)
    return [
        (_("Number of players"), str(setup.seats)),
        *run_facts(games, plan.bots, plan.seed, plan.practice),
        *(changes or [(_("Rules"), _("No option changed"))]),
    ]
