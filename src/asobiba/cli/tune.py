"""`asobiba cards tune`: rebalance a BBQP card set."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from asobiba.cli.cards import CardFile
from asobiba.cli.common import JsonOption, LangOption, language_of, print_json
from asobiba.cli.lab_common import (
    INTERRUPTED,
    ClusterOption,
    JobsOption,
    LevelsOption,
    SeedOption,
    bots_of,
    controlled,
    print_table,
    words_of,
)
from asobiba.cli.outputs import CsvOption, ForceOption, Output, ReportFiles, ReportOption
from asobiba.cli.setup import (
    PresetOption,
    RuleOption,
    RulesOption,
    SeatsOption,
    SheetOption,
    read_card_file,
    read_setup,
)
from asobiba.core.errors import InvalidSetup
from asobiba.core.language import N_, _, ngettext, speaking
from asobiba.core.text import plain
from asobiba.core.wording import listed, quoted
from asobiba.games.bbqp.cards.model import CardSet
from asobiba.games.bbqp.cards.rows import to_rows
from asobiba.render.bbqp.card_export import export_bytes, extension_of
from asobiba.render.bbqp.card_text import card_name

if TYPE_CHECKING:
    from asobiba.lab.bbqp.adjusting import Bounds
    from asobiba.lab.bbqp.balance import Balance
    from asobiba.lab.bbqp.tuning import Tuned

_BOUND = re.compile(r"(points|combo|amount) ?= ?([+-]?[0-9]{1,3}) ?: ?([+-]?[0-9]{1,3})")
_STILL = {
    "dominant": N_("On fresh seeds, these are still dominant: {cards}."),
    "dead": N_("On fresh seeds, these are still dead: {cards}."),
    "trap": N_("On fresh seeds, these are still traps: {cards}."),
    "pair": N_("On fresh seeds, these pairs are still broken: {cards}."),
}


def tune(
    file: CardFile,
    out: Annotated[
        Path, typer.Option("--out", "-o", metavar="OUT", help="The new .csv, .tsv or .xlsx file.")
    ],
    tab: SheetOption = None,
    lock: Annotated[
        list[str] | None,
        typer.Option(
            "--lock",
            metavar="IDS",
            help="Cards to leave alone, such as M01,S05 or 'I*', besides a locked column's.",
        ),
    ] = None,
    bound: Annotated[
        list[str] | None,
        typer.Option(
            "--bound",
            metavar="COLUMN=LOW:HIGH",
            help="Limits for points, combo or amount, such as combo=-2:4. It may be repeated.",
        ),
    ] = None,
    hints: Annotated[
        bool, typer.Option("--hints", help="Keep a main's points at the rounds left, -1 to +2.")
    ] = False,
    passes: Annotated[int, typer.Option("--passes", help="The most rounds of changes.")] = 10,
    games: Annotated[int, typer.Option("--games", help="Games and trials in each pass.")] = 3_000,
    bots: LevelsOption = "normal",
    seats: SeatsOption = None,
    rule: RuleOption = None,
    rules: RulesOption = None,
    preset: PresetOption = None,
    seed: SeedOption = 0,
    force: ForceOption = False,
    report: ReportOption = None,
    csv: CsvOption = None,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
    lang: LangOption = None,
) -> None:
    """Adjust points, combos and skills until no card or pair is out of line."""
    from asobiba.lab.bbqp import tuning
    from asobiba.lab.plan import Plan, Setup

    with speaking(language_of(lang)):
        given = read_setup("bbqp", seats, rule, rules, preset=preset)
        sheet = read_card_file(file, tab)
        setup = Setup.of(replace(given, cards=sheet.cards).new_match())
        plan = Plan(setup, bots_of(bots), games, seed)
        locked = sheet.locked.union(_locked(lock or (), setup.cards))
        bounds = _bounds(bound or (), hints)
        export_bytes(sheet, extension_of(out))  # refuses an unknown format before the games
        output = Output(out, force)
        if report and report.expanduser().resolve() == out.expanduser().resolve():
            raise InvalidSetup(_("The new set and the report need a file each."))
        files = ReportFiles(report, csv, force)
        with controlled(jobs, cluster) as control:
            result = tuning.tune(plan, control, locked=locked, bounds=bounds, passes=passes)
        tuned = replace(sheet, cards=result.cards, locked=locked)
        output.write(export_bytes(tuned, extension_of(out)))
        if as_json:
            print_json(_document(result, out))
        else:
            _print(result, out)
        if files.wanted:
            from asobiba.lab.report.bbqp.tuning import tuning_report

            files.write(tuning_report(plan, result))
    if result.after is None:
        raise typer.Exit(INTERRUPTED)


def _locked(texts: Sequence[str], cards: CardSet) -> Iterator[str]:
    """A pattern that fits no card is passed on, to be refused as an id."""
    ids = [row["id"] for row in to_rows(cards)]
    for pattern in words_of(",".join(texts)):
        yield from [card for card in ids if fnmatchcase(card, pattern)] or [pattern]


def _bounds(texts: Sequence[str], hints: bool) -> "Bounds":
    from asobiba.lab.bbqp.adjusting import Bounds

    bounds = Bounds(hints=hints)
    for text in texts:
        found = _BOUND.fullmatch(plain(text).strip().lower())
        if not found:
            raise InvalidSetup(
                _(
                    "A bound is points, combo or amount, then =LOW:HIGH, as in combo=-2:4. "
                    "{text} is not.",
                    text=quoted(text),
                )
            )
        column, low, high = found[1], int(found[2]), int(found[3])
        widest = getattr(Bounds(), column)
        if not widest[0] <= low <= high <= widest[-1]:
            raise InvalidSetup(
                _(
                    "The bound {text} must run upwards, and lie within {low} to {high}.",
                    text=quoted(text),
                    low=widest[0],
                    high=widest[-1],
                )
            )
        bounds = replace(bounds, **{column: range(low, high + 1)})  # type: ignore[arg-type]
    return bounds


def _flagged(found: "Balance") -> dict[str, Sequence[object]]:
    return {
        "dominant": found.flagged("dominant"),
        "dead": found.flagged("dead"),
        "trap": found.flagged("trap"),
        "pair": [each.suspect.ids for each in found.broken_pairs],
        "misjudged": found.flagged("misjudged"),
    }


def _document(result: "Tuned", out: Path) -> dict[str, object]:
    return {
        "file": str(out),
        "passes": result.passes,
        "changes": [vars(change) | {"card": change.card.id} for change in result.changes],
        "undone": result.undone,
        "before": _flagged(result.before),
        "after": None if result.after is None else _flagged(result.after),
    }


def _print(result: "Tuned", out: Path) -> None:
    count = len(result.changes)
    print(
        ngettext(
            "Wrote {name}, with {n} change.", "Wrote {name}, with {n} changes.", count, name=out
        )
    )
    if result.changes:
        print_table(
            ["", "", _("Column"), _("Before"), _("After"), _("Why")],
            [
                (it.card.id, card_name(it.card), it.heading, it.old, it.new, it.reason)
                for it in result.changes
            ],
        )
        print()
    for note in result.notes:
        print(note)
    if result.after is None:
        print(_("Stopped early, so the new set has not been checked."))
    else:
        _print_check(result.after)


def _print_check(after: "Balance") -> None:
    from asobiba.lab.bbqp.misjudging import misjudgements

    left = _flagged(after) | {"pair": ["+".join(it.suspect.ids) for it in after.broken_pairs]}
    still = [_(line, cards=listed(left[flag])) for flag, line in _STILL.items() if left[flag]]
    if still:
        print(*still, sep="\n")
        print(_("Unlock them, widen the bounds, allow more passes, or change what they do."))
    elif unsure := sum(each.lead is None for each in after.cards):
        print(
            _(
                "No card is flagged on fresh seeds, but {count} had too few trials to tell. "
                "Try more --games.",
                count=unsure,
            )
        )
    else:
        print(_("On fresh seeds, no card is dominant or dead, and no pair is broken."))
    if mistakes := [f"  {each.sentence}" for each in misjudgements(after)]:
        print(_("The bots misjudge this set-up."), *mistakes, sep="\n")
