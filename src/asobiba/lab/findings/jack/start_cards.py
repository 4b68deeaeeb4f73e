"""What the first card does to a round, when it is dealt and when it is picked."""

from collections.abc import Mapping

from asobiba.core.language import _
from asobiba.lab.estimates import Estimate
from asobiba.lab.findings.answers import Answer, Chart, Claim, chart, reading, text, too_few
from asobiba.lab.findings.evidence import Evidence
from asobiba.lab.findings.jack.experiments import BASE, DUEL
from asobiba.render.charts import GAIN, DataRow, Dataset, grid
from asobiba.render.jack.words import hour_text


def unfairness(found: Evidence) -> Answer:
    gains = {
        hour_text(int(hour)): gain for hour, gain in found.solved.series(BASE, "start").items()
    }
    if not gains:
        return Answer(too_few(), [], [])
    worst, *_between, best = sorted(gains, key=lambda hour: gains[hour].value)
    sentence = _(
        "One against one, the employee's gain is {most} for a start at {best}, and {least} for a "
        "start at {worst}.",
        best=best,
        most=text(gains[best], GAIN),
        worst=worst,
        least=text(gains[worst], GAIN),
    )
    charts = [
        chart(_("An employee's results by start card"), gains, GAIN),
        _pairings(
            _("An employee's gain, by both start cards"), found.solved.series(BASE, "pairing")
        ),
    ]
    method = _("Bets come before the deal, so this is luck that nobody can bet on.")
    return Answer(
        sentence, [Claim(hour, gain, GAIN) for hour, gain in gains.items()], charts, method=method
    )


def duel(found: Evidence) -> Answer:
    value = Claim(_("Employee's wins less losses over a duel"), found.solved(DUEL, "duel"), GAIN)
    sentence = _(
        "No order is best: shuffle your three cards, and whatever order the other side picks, the "
        "employee's wins less losses average {figure}.",
        figure=value.text,
    )
    method = _(
        "A duel pairs your cards off with the other side's, and the order of the pairs does not "
        "change their sum. A shuffle makes every pairing-off equally likely, so nobody can "
        "outguess it. If you can guess the other side's first card, the table shows what to answer."
    )
    picks = _pairings(
        _("The duel's value, by the first picks"), found.solved.series(DUEL, "first_picks")
    )
    return Answer(sentence if value.estimate else too_few(), [value], [picks], method=method)


def _pairings(title: str, values: Mapping[str, Estimate]) -> Chart:
    """From figures named `7.8`, for an employee who starts at 7 and a boss who starts at 8."""
    hours = sorted({int(key.partition(".")[0]) for key in values})
    rows = [
        DataRow(hour_text(ours), [reading(values[f"{ours}.{boss}"], GAIN) for boss in hours])
        for ours in hours
    ]
    columns = [_("Boss at {hour}", hour=hour_text(hour)) for hour in hours]
    return Chart(Dataset(title, _("Employee"), columns, rows), grid)
