"""`asobiba compare`: the same playtest over several rule values or card sets."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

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
    words_of,
)
from asobiba.cli.outputs import CsvOption, ForceOption, ReportFiles, ReportOption
from asobiba.cli.setup import (
    GameArgument,
    MatchArguments,
    PresetOption,
    RuleOption,
    SeatsOption,
    card_file_name,
    cards_of_preset,
    read_card_file,
    read_setup,
)
from asobiba.core.errors import InvalidSetup
from asobiba.core.language import N_, _, speaking
from asobiba.core.rule_text import load_rules, parse_rule
from asobiba.core.text import plain
from asobiba.core.wording import listed
from asobiba.games import game_class, preset_rules
from asobiba.match.own_bots import is_own
from asobiba.render.lines import printable
from asobiba.render.setup_text import bot_name

if TYPE_CHECKING:
    from asobiba.lab.comparing import Comparison, Verdicts

_VERDICTS = {
    "higher": N_("higher"),
    "lower": N_("lower"),
    "unclear": N_("no clear difference"),
    "withheld": N_("withheld"),
}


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
        if second_bot is not None and not is_own(second_bot):
            second_bot = second_bot.strip().lower()
        own = own_bots_among([*bots_of(bots), second_bot or ""], seed)
        with controlled(jobs, cluster) as control:
            result = comparing.compare(
                variants,
                control,
                bots=bots_of(bots),
                games=games,
                seed=seed,
                second_bot=second_bot,
                second_games=second_games,
                shared_seeds=not independent,
                own=own,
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
    from asobiba.lab.report.comparison import changed_cards
    from asobiba.render.bbqp.card_changes import ids_by_kind

    document = asdict(replace(result, setups=[]))
    document["setups"] = [
        {
            "seats": setup.seats,
            "rules": setup.rules,
            "cards_name": setup.cards_name or None,
            "cards": setup.new_match().record().get("cards"),
            "card_changes": ids_by_kind(changed_cards(result, place - 1) if place else []),
        }
        for place, setup in enumerate(result.setups)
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
    if result.practice:
        print(
            _(
                "First, normal adapted to the cards and rules in {games} games against itself.",
                games=f"{result.practice:,}",
            )
        )
    print(_("The differences' intervals hold all at once, 95% of the time."))
    for variant in range(len(result.variants) - 1):
        _print_variant(result, variant)
    for name, mistakes in zip(result.variants, result.finding.misjudged, strict=True):
        if mistakes:
            claim = _("The bots misjudge “{variant}”.", variant=name)
            print("", claim, *(f"  {each.sentence}" for each in mistakes), sep="\n")


def _print_variant(result: "Comparison", variant: int) -> None:
    from asobiba.lab.report.comparison import changed_cards

    names = [result.variants[0], result.variants[variant + 1]]
    if changes := changed_cards(result, variant):
        title = _("“{variant}” against “{base}”", base=names[0], variant=names[1])
        print("", title, *(f"  {printable(str(each))}" for each in changes), sep="\n")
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


def _second_opinion(result: "Comparison", second: "Verdicts", key: str, variant: int) -> str:
    holds = result.holds(key, variant)
    if holds is None:
        return "–"
    verdict = _(_VERDICTS[second.rows[key].differences[variant].verdict])
    return _("holds") if holds else _("does not hold: {verdict}", verdict=verdict)


class _Variant(NamedTuple):
    name: str
    varies: str
    setup: MatchArguments


def read_variants(
    game: str,
    seats: int | None,
    rule: Sequence[str],
    vary: Sequence[str],
    rules: Sequence[Path],
    cards: Sequence[Path],
    preset: str | None = None,
    sheets: Sequence[str] = (),
) -> dict[str, MatchArguments]:
    """The set-ups by name, with the one that the rest are set against first.

    Several values of one thing are set against the first of them. Otherwise each is set against
    the base. A lone file is part of the base, unless there is nothing else to compare.
    A preset lies under them all.
    """
    sets = _card_sets(cards, sheets)
    others_vary = bool(vary) or len(rules) > 1 or len(sets) > 1
    base_rules = rules[0] if others_vary and len(rules) == 1 else None
    base_cards, base_sheet = sets[0] if others_vary and len(sets) == 1 else (None, None)
    base_file = base_cards or cards_of_preset(game, preset)
    base = read_setup(game, seats, rule, base_rules, base_file, sheet=base_sheet)
    variants = [variant for text in vary for variant in _values(base, text)]
    for path in () if base_rules else rules:
        variants.append(
            _Variant(str(path), "--rules", replace(base, rules=load_rules(path) | base.rules))
        )
    for path, sheet in () if base_cards else sets:
        name = card_file_name(path, sheet)
        setup = replace(base, cards=read_card_file(path, sheet).cards, cards_name=name)
        variants.append(_Variant(name, "--cards", setup))
    if not variants:
        raise InvalidSetup(
            _("Say what to compare: --vary KEY=A,B, or files with --rules or --cards.")
        )
    if len(variants) == 1 or len({variant.varies for variant in variants}) > 1:
        variants.insert(0, _Variant(_("base"), "", base))
    named: dict[str, MatchArguments] = {}
    under = preset_rules(game, preset)
    for number, (name, _varies, setup) in enumerate(variants, start=1):
        named[f"{name} ({number})" if name in named else name] = replace(
            setup, rules=under | setup.rules
        )
    return named


def _card_sets(files: Sequence[Path], sheets: Sequence[str]) -> list[tuple[Path, str]]:
    """Each file with its sheet. A lone file goes with every sheet, and a lone sheet likewise."""
    if sheets and not files:
        raise InvalidSetup(_("--sheet chooses a sheet of the workbook that --cards names."))
    if len(files) <= 1 or len(sheets) <= 1:
        return [(file, sheet) for file in files for sheet in sheets or [""]]
    if len(files) != len(sheets):
        raise InvalidSetup(_("Give one --sheet for each --cards, in the same order."))
    return list(zip(files, sheets, strict=True))


def _values(base: MatchArguments, text: str) -> Iterator[_Variant]:
    known = game_class(base.game).options_model.described()
    key, whole = parse_rule(text, known)
    written = plain(text).partition("=")[2].strip()
    # A list has commas of its own, so it takes a --vary to itself.
    for word in [written] if isinstance(whole, list) else words_of(written) or [""]:
        value = parse_rule(f"{key}={word}", known)[1]
        if key == "seats":
            setup = replace(base, seats=value)  # type: ignore[arg-type]  # the match checks it
        else:
            setup = replace(base, rules=base.rules | {key: value})
        yield _Variant(f"{key}={word}", key, setup)
