"""`asobiba print`."""

from pathlib import Path
from typing import Annotated, Literal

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
from asobiba.core.language import _, speaking
from asobiba.core.pictures.model import large_copies


def print_sheets(
    game: GameArgument,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE.html", help="The file to write.")
    ],
    seats: SeatsOption = None,
    rule: RuleOption = None,
    rules: RulesOption = None,
    preset: PresetOption = None,
    cards: CardsOption = None,
    sheet: SheetOption = None,
    paper: Annotated[Literal["a4", "letter"], typer.Option(case_sensitive=False)] = "a4",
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
    force: ForceOption = False,
    lang: LangOption = None,
) -> None:
    """Write print-and-play sheets, to print from a browser."""
    with speaking(language_of(lang)):
        if output.suffix.lower() == ".pdf":
            raise InvalidSetup(
                _("The sheets are a web page. Name an .html file, and print that to PDF.")
            )
        file = Output(output, force, _is_sheets)
        setup = read_setup(
            game, seats, rule, rules, cards, preset, sheet, with_pictures=not ink_saving
        )
        match = setup.new_match()
        since = since or (cards if since_sheet else None)
        printed = read_card_options(
            since, since_sheet, "--since-sheet", with_pictures=not ink_saving
        )

        from asobiba.render.printing.document import Printing
        from asobiba.render.printing.games import print_html

        printing = Printing(
            paper,
            backs,
            ink_saving,
            since=printed and printed.cards,
            pictures=setup.pictures,
            earlier_pictures=large_copies(printed.pictures if printed else {}),
        )
        with noting_compiles():
            html = print_html(match, printing)
        file.write(html.encode())
        typer.echo(_("Open {name} in a browser, and print it at 100%.", name=output))


def _is_sheets(data: bytes) -> bool:
    return b'<header class="on-screen">' in data and b'<button id="print"' in data
