"""What the first card does to a round, when it is dealt and when it is picked."""

from collections.abc import Mapping

from asobiba.core.language import N_, _
from asobiba.lab.estimates import Estimate
from asobiba.lab.findings.answers import POINTS, Answer, Chart, Claim, chart, reading, too_few
from asobiba.lab.findings.evidence import Evidence
from asobiba.lab.findings.jack.balance import RETURN, outcome
from asobiba.lab.findings.jack.experiments import BASE, DUEL
from asobiba.render.charts import GAIN, DataRow, Dataset, Unit, grid
from asobiba.render.jack.words import hour_text


def unfairness(found: Evidence) -> Answer:
    gains = {
        hour_text(int(hour)): gain for hour, gain in found.solved.series(BASE, "start").items()
    }
    if not gains:
        return Answer(too_few(), [], [])
    worst, *_between, best = sorted(gains, key=lambda hour: gains[hour].value)
    sentence = _(
        "One against one, an employee who starts work at {best} {most} of the bet on average, "
        "while one who starts at {worst} {least}.",
        best=best,
        most=outcome(gains[best]),
        worst=worst,
        least=outcome(gains[worst]),
    )
    charts = [
        chart(_("An employee's results by start card"), gains, RETURN),
        _pairings(
            _("An employee's gain, by both start cards"),
            found.solved.series(BASE, "pairing"),
            RETURN,
        ),
    ]
    method = _(
        "Bets are made before the start cards are dealt, so nobody can bet more on a good one."
    )
    return Answer(
        sentence, [Claim(hour, gain, RETURN) for hour, gain in gains.items()], charts, method=method
    )


def duel(found: Evidence) -> Answer:
    title = _("Employee's wins less losses over a duel")
    value = Claim(title, found.solved(DUEL, "duel"), POINTS)
    sentence = value.says(
        higher=N_(
            "There is no best order. Shuffle your three start cards, so that you cannot be "
            "outguessed. The employee then wins {amount} more of the three rounds than the boss, "
            "on average."
        ),
        lower=N_(
            "There is no best order. Shuffle your three start cards, so that you cannot be "
            "outguessed. The boss then wins {amount} more of the three rounds than the employee, "
            "on average."
        ),
        unclear=N_(
            "There is no best order. Shuffle your three start cards, so that you cannot be "
            "outguessed. The duel is then even."
        ),
    )
    method = _(
        "All that matters is which of your cards meets which of your opponent's, and a shuffle "
        "makes every match-up equally likely. If you can guess your opponent's first card, the "
        "table shows your best reply: the employee wants a high figure, and the boss a low one."
    )
    picks = _pairings(
        _("Employee's wins less losses over a duel, by the first cards played"),
        found.solved.series(DUEL, "first_picks"),
        GAIN,
    )
    return Answer(sentence, [value], [picks], method=method)


def _pairings(title: str, values: Mapping[str, Estimate], unit: Unit) -> Chart:
    """From figures named `7.8`, for an employee who starts at 7 and a boss who starts at 8."""
    hours = sorted({int(key.partition(".")[0]) for key in values})
    rows = [
        DataRow(hour_text(ours), [reading(values[f"{ours}.{boss}"], unit) for boss in hours])
        for ours in hours
    ]
    columns = [_("Boss at {hour}", hour=hour_text(hour)) for hour in hours]
    return Chart(Dataset(title, _("Employee"), columns, rows), grid)
