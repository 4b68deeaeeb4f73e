"""Black Company Jack's chapters."""

from collections.abc import Mapping

from asobiba.core.language import N_, _, ngettext, pgettext
from asobiba.lab.estimates import is_above, side_of
from asobiba.lab.jack.measures import JackMeasures, Results
from asobiba.lab.plan import Setup
from asobiba.lab.report.document import Chapters, Exhibit, Finding, Section
from asobiba.render.charts import GAIN, NUMBER, PERCENT, DataRow, Dataset, Unit, grid, heat
from asobiba.render.jack.words import hour_text

_ENDINGS = {
    "bust": N_("Employee misses the last train"),
    "boss_bust": N_("Boss misses the last train"),
    "equal": N_("Same hour"),
    "white_company": N_("White Company"),
    "left_early": N_("Someone left before 18:00"),
    "less_overtime": N_("Closer to 18:00"),
    "more_overtime": N_("Later, in overtime"),
}
_FAVOURS = {
    1: N_("The employees have the edge over the boss."),
    -1: N_("The boss has the edge over the employees."),
    0: N_("Neither the boss nor the employees have a clear edge."),
}
_ROUGH_GAIN = Unit(digits=2, signed=True)


def facts(setup: Setup) -> list[tuple[str, str]]:
    return []


def unit(setup: Setup) -> str:
    has_chips = setup.rules["mode"] == "chips"
    return pgettext("a score's unit", "chips") if has_chips else pgettext("a score's unit", "wins")


def amount(setup: Setup, figure: str) -> str:
    if setup.rules["mode"] == "chips":
        return _("{figure} chips", figure=figure)
    return (
        ngettext("{n} win", "{n} wins", 1) if figure == "1" else _("{figure} wins", figure=figure)
    )


def chapters(setup: Setup, measures: JackMeasures) -> Chapters:
    has_chips = setup.rules["mode"] == "chips"
    if has_chips:
        meaning = _("A gain is the chips won or lost for each chip bet: −0.050 is 5 lost in 100.")
    else:
        meaning = _("A gain counts a win against the other role as +1 and a loss as −1.")
    return Chapters(
        [_roles_finding(measures, meaning), _start_finding(measures), _events_finding(measures)],
        [_roles(measures, meaning), _starts(measures), _endings(measures, has_chips)],
    )


def _roles_finding(measures: JackMeasures, meaning: str) -> Finding:
    employee = measures.employee.overall
    evidence = _(
        "An employee beats the boss {won} of the time, with a mean gain of {gain}.",
        won=PERCENT.said(employee.won),
        gain=GAIN.said(employee.gain),
    )
    return Finding(_(_FAVOURS[side_of(employee.gain, 0)]), [evidence, meaning], "roles")


def _start_finding(measures: JackMeasures) -> Finding:
    gains = {hour: each.gain for hour, each in measures.employee.by_start.items() if each.gain}
    ranked = sorted(gains, key=lambda hour: gains[hour].value)
    if not ranked or not is_above(gains[ranked[-1]], gains[ranked[0]], among=len(gains)):
        return Finding(_("No start card is clearly better for an employee."), [], "starts")
    evidence = _(
        "An employee's gain is {high} from {best}, and {low} from {worst}.",
        best=hour_text(ranked[-1]),
        high=GAIN.said(gains[ranked[-1]]),
        worst=hour_text(ranked[0]),
        low=GAIN.said(gains[ranked[0]]),
    )
    return Finding(_("The start card matters."), [evidence], "starts")


def _events_finding(measures: JackMeasures) -> Finding:
    employee = measures.employee.overall
    evidence = [
        _(
            "An employee misses the last train {employee} of the time, and the boss {boss}.",
            employee=PERCENT.said(employee.bust),
            boss=PERCENT.said(measures.boss.overall.bust),
        ),
        _(
            "{overtime} of rounds go into overtime, and an employee has White Company in {white}.",
            overtime=PERCENT.said(measures.overtime),
            white=PERCENT.said(employee.white_company),
        ),
    ]
    return Finding(_("How often the big moments come"), evidence, "roles")


def _roles(measures: JackMeasures, meaning: str) -> Section:
    roles = {_("Employee"): measures.employee.overall, _("Boss"): measures.boss.overall}
    times = {_("No joker"): measures.in_normal_time, _("In overtime"): measures.in_overtime}
    overtime = {_("Rounds in overtime"): PERCENT.of(measures.overtime)}
    exhibits = [
        _results("roles", _("Results by role"), _("Role"), roles),
        _results("overtime", _("An employee's results in overtime"), _("Kind of round"), times),
        Exhibit(
            "overtime-rounds",
            Dataset.listing(_("How often a joker comes out"), _("Measure"), overtime),
            grid,
        ),
    ]
    if measures.mean_bet:
        bet = {_("Mean bet"): NUMBER.of(measures.mean_bet)}
        exhibits.append(Exhibit("bets", Dataset.listing(_("Chips bet"), _("Measure"), bet), grid))
    counted = _("Each employee's hand against the boss counts once.")
    return Section("roles", _("Boss and employees"), exhibits, [counted, meaning])


def _starts(measures: JackMeasures) -> Section:
    corner = _("Start card")
    employee, boss = (
        {hour_text(hour): results for hour, results in role.by_start.items()}
        for role in (measures.employee, measures.boss)
    )
    pairings = Dataset(
        _("An employee's gain, by both start cards"),
        _("Employee"),
        [_("Boss at {hour}", hour=hour) for hour in boss],
        [
            DataRow(hour_text(hour), [_ROUGH_GAIN.of(gain) for gain in gains.values()])
            for hour, gains in measures.pairings.items()
        ],
    )
    exhibits = [
        _results("employee-starts", _("An employee's results by start card"), corner, employee),
        _results("boss-starts", _("The boss's results by start card"), corner, boss),
        Exhibit("pairings", pairings, heat, wide=True),
    ]
    return Section("starts", _("Start cards"), exhibits)


def _endings(measures: JackMeasures, has_chips: bool) -> Section:
    corner = _("Decided by")
    endings = {_(_ENDINGS[reason]): ending for reason, ending in measures.endings.items()}
    shares = {name: PERCENT.of(ending.share) for name, ending in endings.items()}
    gains = {name: GAIN.of(ending.gain) for name, ending in endings.items()}
    exhibits = [
        Exhibit("endings", Dataset.listing(_("What decides a hand"), corner, shares)),
        Exhibit(
            "ending-gains",
            Dataset.listing(_("What each adds to an employee's gain"), corner, gains),
        ),
    ]
    title = _("Where the chips come from") if has_chips else _("Where the wins come from")
    return Section("endings", title, exhibits)


def _results(name: str, title: str, corner: str, results: Mapping[str, Results]) -> Exhibit:
    columns = [
        _("Mean gain"),
        _("Hands won"),
        _("Hands drawn"),
        _("Hands lost"),
        _("Last train missed"),
        _("White Company"),
    ]
    rows = []
    for label, each in results.items():
        rates = (each.won, each.drew, each.lost, each.bust, each.white_company)
        rows.append(DataRow(label, [GAIN.of(each.gain), *map(PERCENT.of, rates)]))
    table = Dataset(title, corner, columns, rows)
    return Exhibit(name, table, lambda table: grid(table, bar_column=0), wide=True)
