"""A playtest's report: what every game has, around the game's own chapters."""

from collections.abc import Callable
from functools import partial

from asobiba.core.language import N_, _
from asobiba.core.levels import parse_level
from asobiba.lab.estimates import FEWEST_GAMES, side_of
from asobiba.lab.playtest import Bar, OddGame, Playtest, Rung, Spread
from asobiba.lab.report.document import Exhibit, Finding, KeptGame, Report, Section, plan_facts
from asobiba.lab.report.games import REPORTERS
from asobiba.render.charts import NUMBER, PERCENT, DataRow, Dataset, ReferenceLine, bars, histogram
from asobiba.render.numbers import number
from asobiba.render.rulebook import rulebook
from asobiba.render.setup_text import bot_name

_ODD_TITLES = {
    "blow_out": N_("The biggest blow-out: won by {value}"),
    "lowest_score": N_("The lowest score: {value}"),
    "highest_score": N_("The highest score: {value}"),
}


def playtest_report(result: Playtest) -> Report:
    details, setup = result.details, result.plan.setup
    if details is None:
        raise ValueError("A report needs a playtest that was run with details=True.")
    even = ReferenceLine(
        1 / setup.seats, _("A fair share: {rate}", rate=PERCENT.text(1 / setup.seats))
    )
    reporter = REPORTERS[setup.game]
    own = reporter.chapters(setup, details.measures)
    unit, amount = reporter.unit(setup), partial(reporter.amount, setup)
    findings = [
        _seats_finding(result),
        *([_skill_finding(details.ladder, even.value)] if details.ladder else []),
        *own.findings,
        _margins_finding(details.spread, amount),
    ]
    too_few = Finding(
        _("Too few games were played to tell anything."),
        [_("Play at least {games} games, and thousands for a close look.", games=FEWEST_GAMES)],
    )
    facts = plan_facts(result.plan, result.games)
    if result.cancelled and details.trials_share is not None:
        facts.append((_("Share of the trials played"), PERCENT.text(details.trials_share)))
    return Report(
        title=_("{game}: balance report", game=rulebook(setup.game).title),
        facts=[*facts, *reporter.facts(setup)],
        findings=findings if result.games >= FEWEST_GAMES else [too_few],
        sections=[
            _seats(result, details.spread, even, unit),
            _scores(details.spread, unit, amount),
            *([_skill(details.ladder, even)] if details.ladder else []),
            *own.sections,
        ],
        games=[_kept(game, amount) for game in details.odd_games],
        cancelled=result.cancelled,
    )


def _seats_finding(result: Playtest) -> Finding:
    rates = [seat.win_rate for seat in result.seats]
    even = 1 / len(rates)
    sentences = {
        1: N_("Seat {number} wins {rate} of games, more than a fair {even}."),
        -1: N_("Seat {number} wins {rate} of games, less than a fair {even}."),
    }
    uneven = [
        _(sentences[side], number=number, rate=PERCENT.said(rate), even=PERCENT.text(even))
        for number, rate in enumerate(rates, start=1)
        if (side := side_of(rate, even, among=len(rates)))
    ]
    if uneven:
        return Finding(_("Where you sit changes your chances."), uneven, "seats", alert=True)
    evidence = _(
        "Every seat's win rate most likely lies between {low} and {high}. A fair share is {even}.",
        low=PERCENT.text(min(rate.low for rate in rates)),
        high=PERCENT.text(max(rate.high for rate in rates)),
        even=PERCENT.text(even),
    )
    return Finding(_("No seat has a clear advantage."), [evidence], "seats")


def _skill_finding(ladder: list[Rung], even: float) -> Finding:
    """It speaks of the best bot, as beating chance alone says little."""
    best = max(ladder, key=lambda rung: parse_level(rung.bot).strength).bot
    rungs = [rung for rung in ladder if rung.bot == best]
    sides = {side_of(rung.standing.win_rate, even, among=len(rungs)) for rung in rungs}
    evidence = [
        _(
            "One “{bot}” bot among “{others}” bots wins {rate} of games. A fair share is {even}.",
            bot=bot_name(rung.bot),
            others=bot_name(rung.against),
            rate=PERCENT.said(rung.standing.win_rate),
            even=PERCENT.text(even),
        )
        for rung in rungs
    ]
    if sides == {1}:
        claim = _("Better play wins more often.")
    elif 1 in sides:
        claim = _("Better play clearly wins against some opponents, but not all.")
    else:
        claim = _("These games do not show that better play wins more often.")
    return Finding(claim, evidence, "skill")


def _margins_finding(spread: Spread, amount: Callable[[str], str]) -> Finding:
    claim = _(
        "The winner finishes {margin} ahead on average.",
        margin=amount(NUMBER.text(spread.margin.value)),
    )
    evidence = _(
        "{close} of games are decided by {margin} or less, and {tied} end with the top score tied.",
        close=PERCENT.said(spread.close),
        margin=amount(str(spread.close_margin)),
        tied=PERCENT.said(spread.tied),
    )
    return Finding(claim, [evidence], "scores")


def _seats(result: Playtest, spread: Spread, even: ReferenceLine, unit: str) -> Section:
    corner, against_even = _("Seat"), partial(bars, line=even)
    names = [_("Seat {number}", number=seat + 1) for seat in range(len(result.seats))]
    seats = dict(zip(names, result.seats, strict=True))
    wins = {name: PERCENT.of(seat.win_rate) for name, seat in seats.items()}
    scores = {name: NUMBER.of(seat.mean_score) for name, seat in seats.items()}
    ties = dict(zip(names, map(PERCENT.of, spread.tie_wins), strict=True))
    exhibits = [
        Exhibit(
            "seat-wins",
            Dataset.listing(_("Win rate by seat"), corner, wins),
            against_even,
            _("Seat 1 leads the first round. A shared win is split."),
        ),
        Exhibit("seat-scores", Dataset.listing(_in(unit, _("Mean score by seat")), corner, scores)),
        Exhibit(
            "seat-ties", Dataset.listing(_("Games won with the best score tied"), corner, ties)
        ),
    ]
    if len(result.bots) > 1:
        bots = {bot_name(name): PERCENT.of(bot.win_rate) for name, bot in result.bots.items()}
        table = Dataset.listing(_("Win rate by bot"), _("Bot"), bots)
        exhibits.append(Exhibit("bot-wins", table, against_even))
    return Section("seats", _("Turn order"), exhibits)


def _scores(spread: Spread, unit: str, amount: Callable[[str], str]) -> Section:
    close = amount(str(spread.close_margin))
    means = {
        _("Mean score"): NUMBER.of(spread.score),
        _("Winner's score"): NUMBER.of(spread.winning_score),
        _("Winning margin"): NUMBER.of(spread.margin),
    }
    finishes = {
        _("Decided by {margin} or less", margin=close): PERCENT.of(spread.close),
        _("Ties for the best score"): PERCENT.of(spread.tied),
    }
    exhibits = [
        _spread("scores", _in(unit, _("Spread of final scores")), spread.scores),
        _spread("margins", _in(unit, _("Spread of winning margins")), spread.margins),
        Exhibit("averages", Dataset.listing(_in(unit, _("Averages")), _("Measure"), means)),
        Exhibit("finishes", Dataset.listing(_("Close finishes"), _("Measure"), finishes)),
    ]
    return Section("scores", _("Scores and margins"), exhibits)


def _in(unit: str, title: str) -> str:
    return _("{title} ({unit})", title=title, unit=unit)


def _spread(name: str, title: str, bins: list[Bar]) -> Exhibit:
    table = Dataset(
        title, _("Value"), [_("Times")], [DataRow(bar.low, [bar.count]) for bar in bins]
    )
    width = bins[0].high - bins[0].low + 1
    note = _("Each bar covers {width} values, from its label up.", width=width)
    return Exhibit(name, table, histogram, note if width > 1 else "")


def _skill(ladder: list[Rung], even: ReferenceLine) -> Section:
    rates = {
        _("{bot} among {others}", bot=bot_name(rung.bot), others=bot_name(rung.against)): (
            PERCENT.of(rung.standing.win_rate)
        )
        for rung in ladder
    }
    exhibit = Exhibit(
        "skill",
        Dataset.listing(_("Win rate of one better bot"), _("Bots"), rates),
        partial(bars, line=even),
        _("It takes each seat in turn. The further past the line, the more skill matters."),
    )
    return Section("skill", _("Skill and luck"), [exhibit])


def _kept(game: OddGame, amount: Callable[[str], str]) -> KeptGame:
    title = _(_ODD_TITLES[game.kind], value=amount(number(game.value)))
    return KeptGame(game.kind.replace("_", "-"), title, game.record)
