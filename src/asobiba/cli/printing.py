"""`asobiba print`."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from asobiba.cli.common import LangOption, language_of, noting_compiles
from asobiba.cli.outputs import ForceOption, Output
from asobiba.cli.setup import (
    CardsOption,
    GameArgument,
    PresetOption,
    RuleOption,
    RulesOption,
    SeatsOption,
    SheetOption,
    read_card_options,
    read_setup,
)
from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _, pgettext, speaking
from asobiba.core.pictures.model import large_copies
from asobiba.core.wording import listed
from asobiba.match import Match

if TYPE_CHECKING:
    from asobiba.exports.order import ExportOrder, Format
    from asobiba.render.printing.document import Printing

_SHEETS = {"html": ".html", "pdf": ".pdf"}
_FLAGS = {
    "--paper": _SHEETS,
    "--ink-saving": _SHEETS,
    "--since": _SHEETS | {"shop": "--for shop"},
    "--size": {"shop": "--for shop"},
    "--address": {"tts": "--for tts"},
}
"""The kinds of file that each flag changes, and how each kind is asked for."""


def print_sheets(
    game: GameArgument,
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="FILE", help="An .html or .pdf file, or a .zip with --for."
        ),
    ],
    target: Annotated[
        Literal["shop", "udonarium", "tts"] | None,
        typer.Option(
            "--for",
            case_sensitive=False,
            help="Files for a print shop, Udonarium or Tabletop Simulator, in place of sheets.",
        ),
    ] = None,
    seats: SeatsOption = None,
    rule: RuleOption = None,
    rules: RulesOption = None,
    preset: PresetOption = None,
    cards: CardsOption = None,
    sheet: SheetOption = None,
    paper: Annotated[
        Literal["a4", "letter"] | None, typer.Option(case_sensitive=False, help="Default: a4.")
    ] = None,
    backs: Annotated[
        bool, typer.Option("--backs", help="Add the cards' backs, for printing on both sides.")
    ] = False,
    ink_saving: Annotated[
        bool, typer.Option("--ink-saving", help="Outlines, in place of pictures and fills.")
    ] = False,
    since: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Only the cards that differ from this earlier set."),
    ] = None,
    since_sheet: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The earlier set's sheet, in --since or else in --cards."
        ),
    ] = None,
    size: Annotated[
        str | None,
        typer.Option(
            "--size",
            metavar="WxH",
            help="With --for shop: 63x88 (the default), 58x89, 44x63 or 2.5x3.5.",
        ),
    ] = None,
    address: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="With --for tts: where the pictures will be. Default: a folder named as the zip.",
        ),
    ] = None,
    force: ForceOption = False,
    lang: LangOption = None,
) -> None:
    """Write print-and-play sheets, or the files for a print shop or a virtual table."""
    from asobiba.exports import order as orders
    from asobiba.render.printing.document import Printing

    with speaking(language_of(lang)):
        kind = _kind_of(output, target)
        given = {"--paper": paper, "--ink-saving": ink_saving, "--since": since or since_sheet}
        _check_flags(kind, given | {"--size": size, "--address": address})
        card_size = orders.card_size(size) if size else orders.USUAL_SIZE
        beside = output.expanduser().resolve().with_suffix("")
        address = orders.pictures_address(address or str(beside)) if kind == "tts" else ""
        is_same_kind = {"html": _is_sheets, "pdf": orders.is_exported_pdf}
        file = Output(output, force, is_same_kind.get(kind, orders.is_exported_zip))

        setup = read_setup(game, seats, rule, rules, cards, preset, sheet, with_pictures=True)
        match = setup.new_match()
        since = since or (cards if since_sheet else None)
        printed = read_card_options(since, since_sheet, "--since-sheet", with_pictures=True)
        printing = Printing(
            paper or "a4",
            backs,
            ink_saving,
            since=printed and printed.cards,
            pictures=setup.pictures,
            earlier_pictures=large_copies(printed.pictures if printed else {}),
        )
        if kind == "html":
            _write_sheets(file, match, printing)
        else:
            _export(
                file, match, orders.ExportOrder(kind, output.stem, printing, card_size, address)
            )


def _kind_of(output: Path, target: "Format | None") -> "Format | Literal['html']":
    suffix = output.suffix.lower()
    if (suffix == ".zip") != bool(target):
        raise InvalidSetup(_("--for writes a .zip file. Without it, name an .html or a .pdf file."))
    return target or ("pdf" if suffix == ".pdf" else "html")


def _check_flags(kind: str, given: Mapping[str, object]) -> None:
    for flag, value in given.items():
        if value and kind not in _FLAGS[flag]:
            raise InvalidSetup(
                _(
                    "{flag} does nothing to this kind of file. It is for {kinds}.",
                    flag=flag,
                    kinds=listed(_FLAGS[flag].values()),
                )
            )


def _write_sheets(file: Output, match: Match, printing: "Printing") -> None:
    from asobiba.render.printing.games import print_html

    with noting_compiles():
        html = print_html(match, printing)
    file.write(html.encode())
    typer.echo(_("Open {name} in a browser, and print it at 100%.", name=file.path))


def _export(file: Output, match: Match, order: "ExportOrder") -> None:
    from rich.console import Console
    from rich.progress import Progress

    from asobiba.exports.browser import launched
    from asobiba.exports.making import make

    stderr = Console(stderr=True)
    bar = Progress(console=stderr, transient=True, disable=not stderr.is_terminal)
    with noting_compiles(), bar, launched() as browser:
        task = bar.add_task(pgettext("making a file", "Drawing"), total=1)
        made = make(browser, match, order, lambda done: bar.update(task, completed=done))
    file.write(made.data)
    for warning in made.warnings:
        typer.echo(warning, err=True)
    typer.echo(" ".join([_("Wrote {name}.", name=file.path), *made.advice]))


def _is_sheets(data: bytes) -> bool:
    return b'<header class="on-screen">' in data and b'<button id="print"' in data
