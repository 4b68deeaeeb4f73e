"""Reports for a designer, in the current language: findings first, then the charts behind them."""

from asobiba.lab.comparing import Comparison
from asobiba.lab.report.comparison import comparison_report
from asobiba.lab.report.document import Report
from asobiba.lab.report.playtest import playtest_report
from asobiba.lab.results import Playtest


def report_html(result: Playtest | Comparison) -> str:
    """One page that needs no other file. Its tables and odd games download from within it."""
    return report_of(result).page()


def report_tables(result: Playtest | Comparison) -> dict[str, bytes]:
    """Every table as a CSV file, by its name."""
    return report_of(result).tables()


def report_of(result: Playtest | Comparison) -> Report:
    return playtest_report(result) if isinstance(result, Playtest) else comparison_report(result)
