"""Reports for a designer, in the current language: findings first, then the charts behind them."""

from asobiba.lab.comparing import Comparison
from asobiba.lab.playtest import Playtest
from asobiba.lab.report.comparison import comparison_report
from asobiba.lab.report.document import Report
from asobiba.lab.report.playtest import playtest_report


def report_of(result: Playtest | Comparison) -> Report:
    return playtest_report(result) if isinstance(result, Playtest) else comparison_report(result)
