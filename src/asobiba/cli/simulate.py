"""`asobiba simulate`: a playtest by bots."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from asobiba.cli.common import JsonOption, LangOption, language_of, print_json
from asobiba.cli.lab_common import (
    INTERRUPTED,
    BotsOption,
    ClusterOption,
    JobsOption,
    SeedOption,
    bots_of,
    controlled,
    own_bots_among,
    print_table,
    shown,
)
from asobiba.cli.outputs import CsvOption, ForceOption, ReportFiles, ReportOption
from asobiba.cli.setup import (
    CardsOption,
    GameArgument,
    PresetOption,
    RuleOption,
    RulesOption,
    SeatsOption,
    SheetOption,
    read_setup,
)
from asobiba.core.language import _, ngettext, speaking

if TYPE_CHECKING:
    from asobiba.lab.playtest import Performance, Playtest
    from asobiba.lab.report.document import Report

_CARD_KEYS = ("card", "payer", "partner")


def simulate(
    game: GameArgument,
    seats: SeatsOption = None,
    games: Annotated[int, typer.Option("--games", help="How many games to play.")] = 10_000,
    bots: BotsOption = "normal",
    seed: SeedOption = 0,
    rule: RuleOption = None,
    rules: RulesOption = None,
    preset: PresetOption = None,
    cards: CardsOption = None,
    sheet: SheetOption = None,
    details: Annotated[
        bool, typer.Option("--details", help="Measure all that a report shows, for --json.")
    ] = False,
    deep: Annotated[
        bool, typer.Option("--deep", help="Also measure what takes minutes, such as hard.")
    ] = False,
    report: ReportOption = None,
    csv: CsvOption = None,
    force: ForceOption = False,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
    lang: LangOption = None,
) -> None:
    """Have bots play many games, and see who wins. Ctrl-C keeps what is done."""
    from asobiba.lab.plan import Plan, Setup
    from asobiba.lab.playtest import playtest

    with speaking(language_of(lang)):
        given = read_setup(game, seats, rule, rules, cards, preset, sheet)
        setup = Setup.of(given.new_match(), given.cards_name)
        names = bots_of(bots)
        plan = Plan(setup, names, games, seed, own=own_bots_among(names, seed))
        files = ReportFiles(report, csv, force)
        with controlled(jobs, cluster) as control:
            result = playtest(plan, control, details=details or files.wanted, deep=deep)
        if as_json:
            print_json(_document(result))
        else:
            _print(result)
        if files.wanted or (result.details and not as_json):
            from asobiba.lab.report import report_of

            balance = report_of(result)
            if not as_json:
                _print_alerts(balance)
            files.write(balance)
    if result.cancelled:
        raise typer.Exit(INTERRUPTED)


def _document(result: "Playtest") -> dict[str, object]:
    from asobiba.lab.games import lab_of

    plan = result.plan
    return {
        "game": plan.setup.game,
        "rules": plan.setup.rules,
        "seed": plan.seed,
        "practice": plan.practice,
        "games": result.games,
        "cancelled": result.cancelled,
        "seconds": result.seconds,
        "steps": result.steps,
        "seats": [_performance(each) for each in result.seats],
        "bots": {name: _performance(each) for name, each in result.bots.items()},
        **result.counts,
        **{key: asdict(each.estimate) for key, each in result.headlines.items()},
        **(lab_of(plan.setup).summary(result.details.measures) if result.details else {}),
        **({"details": asdict(result.details, dict_factory=_with_ids)} if result.details else {}),
    }


def _with_ids(fields: list[tuple[str, object]]) -> dict[str, object]:
    """A card is named by its id, as it is in moves and events."""
    return {
        key: value["id"] if key in _CARD_KEYS and isinstance(value, dict) else value
        for key, value in fields
    }


def _performance(standing: "Performance") -> dict[str, float]:
    wins, score = standing.win_rate, standing.mean_score
    return {
        "win_rate": wins.value,
        "low": wins.low,
        "high": wins.high,
        "mean_score": score.value,
        "score_low": score.low,
        "score_high": score.high,
    }


def _print(result: "Playtest") -> None:
    if result.cancelled:
        print(_("Stopped early. These figures are for the games that were finished."))
        if result.details and (share := result.details.trials_share) is not None:
            print(
                _("{title}: {figure}", title=_("Share of the trials played"), figure=f"{share:.0%}")
            )
    print(
        ngettext(
            "{games} game in {seconds} s, with seed {seed}. Intervals are 95%.",
            "{games} games in {seconds} s, with seed {seed}. Intervals are 95%.",
            result.games,
            games=f"{result.games:,}",
            seconds=f"{result.seconds:.2f}",
            seed=result.plan.seed,
        )
    )
    if result.plan.practice:
        print(
            _(
                "First, normal adapted to the cards and rules in {games} games against itself.",
                games=f"{result.plan.practice:,}",
            )
        )
    rows = {_("Seat {number}", number=seat + 1): each for seat, each in enumerate(result.seats)}
    if len(result.bots) > 1:
        rows |= result.bots
    for rung in result.details.ladder if result.details else ():
        rows[_("One {bot} among {others}", bot=rung.bot, others=rung.against)] = rung.standing
    print_table(
        ["", _("Win rate"), _("Mean score")],
        [
            (name, shown(it.win_rate, is_rate=True), shown(it.mean_score))
            for name, it in rows.items()
        ],
    )
    for each in result.headlines.values():
        print("", _("{title}: {figure}", title=each.title, figure=shown(each.estimate)), sep="\n")
    if result.details is None:
        print("", _("For the full balance report, add --report FILE.html."), sep="\n")


def _print_alerts(report: "Report") -> None:
    for finding in report.findings:
        if finding.alert:
            print("", finding.claim, *(f"  {line}" for line in finding.evidence), sep="\n")
