"""`asobiba compare`: the same playtest over several rule values or card sets."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from asobiba.cli.common import JsonOption, LangOption, language_of, print_json
from asobiba.cli.lab_options import (
    INTERRUPTED,
    BotsOption,
    ClusterOption,
    JobsOption,
    SeedOption,
    bots_of,
    controlled,
)
from asobiba.cli.lab_tables import print_table, shown
from asobiba.cli.outputs import CsvOption, ForceOption, ReportFiles, ReportOption
from asobiba.cli.setup import GameArgument, PresetOption, RuleOption, SeatsOption
from asobiba.cli.variants import read_variants
from asobiba.core.language import N_, _, speaking
from asobiba.core.wording import listed
from asobiba.render.setup_text import bot_name

if TYPE_CHECKING:
    from asobiba.lab.comparing import Comparison, Finding

_VERDICTS = {"higher": N_("higher"), "lower": N_("lower"), "unclear": N_("no clear difference")}


def compare(
    game: GameArgument,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            "--vary",
            metavar="KEY=A,B",
            help="Values of an option, or of seats, to compare. It may be repeated.",
        ),
    ] = None,
    rules: Annotated[
        list[Path] | None,
        typer.Option("--rules", metavar="FILE.toml", help="A rules file. Repeat it to compare."),
    ] = None,
    cards: Annotated[
        list[Path] | None,
        typer.Option("--cards", metavar="FILE", help="A BBQP card set. Repeat it to compare."),
    ] = None,
    sheet: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A sheet of the --cards workbook. Repeat it to compare."),
    ] = None,
    rule: RuleOption = None,
    preset: PresetOption = None,
    seats: SeatsOption = None,
    games: Annotated[int, typer.Option("--games", help="Games for each set-up.")] = 5_000,
    bots: BotsOption = "normal",
    second_bot: Annotated[
        str | None,
        typer.Option("--second-bot", metavar="BOT", help="See if the findings hold with this bot."),
    ] = None,
    second_games: Annotated[
        int | None, typer.Option("--second-games", help="Games for that bot. Default: --games.")
    ] = None,
    seed: SeedOption = 0,
    independent: Annotated[
        bool, typer.Option("--independent-seeds", help="Give each set-up luck of its own.")
    ] = False,
    report: ReportOption = None,
    csv: CsvOption = None,
    force: ForceOption = False,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
    lang: LangOption = None,
) -> None:
    """See what a rule or a card set changes, on shared seeds. Ctrl-C keeps what is done."""
    from asobiba.lab import comparing
    from asobiba.lab.plan import Setup

    with speaking(language_of(lang)):
        given = read_variants(
            game, seats, rule or (), vary or (), rules or (), cards or (), preset, sheet or ()
        )
        variants = {
            name: Setup.of(setup.new_match(), setup.cards_name) for name, setup in given.items()
        }
        files = ReportFiles(report, csv, force)
        with controlled(jobs, cluster) as control:
            result = comparing.compare(
                variants,
                control,
                bots=bots_of(bots),
                games=games,
                seed=seed,
                second_bot=None if second_bot is None else second_bot.strip().lower(),
                second_games=second_games,
                shared_seeds=not independent,
            )
        if as_json:
            print_json(_document(result))
        else:
            _print(result)
        if files.wanted:
            from asobiba.lab.report import report_of

            files.write(report_of(result))
    if result.cancelled:
        raise typer.Exit(INTERRUPTED)


def _document(result: "Comparison") -> dict[str, object]:
    document = asdict(replace(result, setups=[]))
    document["setups"] = [
        {
            "seats": setup.seats,
            "rules": setup.rules,
            "cards_name": setup.cards_name or None,
            "cards": setup.new_match().record().get("cards"),
        }
        for setup in result.setups
    ]
    for key, row in document["finding"]["rows"].items():
        for variant, difference in enumerate(row["differences"]):
            difference["holds"] = result.holds(key, variant)
    return document


def _print(result: "Comparison") -> None:
    from asobiba.lab.report.comparison import setup_facts

    for title, value in setup_facts(result):
        print(_("{title}: {figure}", title=title, figure=value))
    print()
    if result.cancelled:
        print(_("Stopped early. These figures are for the games that were finished."))
    for finding in filter(None, (result.finding, result.second)):
        print(
            _(
                "{bots}: {games} games of each set-up, with seed {seed}.",
                bots=listed(map(bot_name, finding.bots)),
                games=f"{finding.games:,}",
                seed=result.seed,
            )
        )
    print(_("The differences' intervals hold all at once, 95% of the time."))
    for variant in range(len(result.variants) - 1):
        _print_variant(result, variant)


def _print_variant(result: "Comparison", variant: int) -> None:
    names = [result.variants[0], result.variants[variant + 1]]
    headings = ["", *names, _("Difference"), ""]
    rows = []
    for key, row in result.finding.rows.items():
        difference = row.differences[variant]
        values = (row.values[0], row.values[variant + 1])
        form = ".1%" if row.is_rate else ".3g"
        rows.append(
            [
                row.title,
                *("–" if each is None else format(each.value, form) for each in values),
                shown(difference.estimate, is_rate=row.is_rate, signed=True),
                _(_VERDICTS[difference.verdict]),
                *([_second_opinion(result, result.second, key, variant)] if result.second else []),
            ]
        )
    if result.second:
        headings.append(_("With {bot}", bot=listed(map(bot_name, result.second.bots))))
    print_table(headings, rows)


def _second_opinion(result: "Comparison", second: "Finding", key: str, variant: int) -> str:
    holds = result.holds(key, variant)
    if holds is None:
        return "–"
    verdict = _(_VERDICTS[second.rows[key].differences[variant].verdict])
    return _("holds") if holds else _("does not hold: {verdict}", verdict=verdict)
