"""`asobiba cards`: BBQP card sets as files."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from asobiba.cli.common import JsonOption, LangOption, language_of, print_json
from asobiba.cli.outputs import ForceOption, Output
from asobiba.cli.setup import SheetOption, read_card_file, read_card_options, sheet_hint
from asobiba.core.language import _, ngettext, speaking
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.model import CardSet, Kind
from asobiba.games.bbqp.cards.rows import to_rows
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.games.bbqp.cards.words import suit_word, tag_word
from asobiba.render.bbqp.card_changes import CardChange, card_changes, ids_by_kind, repainted
from asobiba.render.bbqp.card_export import export_bytes, extension_of
from asobiba.render.bbqp.card_text import card_name, rule_text
from asobiba.render.lines import printable

app = typer.Typer(help="Write and check BBQP card sets.", no_args_is_help=True)

_SIGNS = {"added": "+", "removed": "-", "changed": "~"}

CardFile = Annotated[
    Path,
    typer.Argument(
        metavar="FILE", help="A BBQP card set: CSV, TSV, a workbook, or a zip with pictures."
    ),
]


@app.command()
def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A .csv, .tsv or .xlsx file.")],
    cards: Annotated[
        Path | None,
        typer.Option(
            "--cards", metavar="FILE", help="The set to write: a file, starter or cookoff."
        ),
    ] = None,
    tab: SheetOption = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
    lang: LangOption = None,
) -> None:
    """Write the default card set, to edit in a spreadsheet."""
    with speaking(language_of(lang)):
        sheet = read_card_options(cards, tab) or Sheet(default_cards())
        data = export_bytes(sheet, extension_of(file))
        Output(file, force, lambda old: old == data).write(data)
        count = len(sheet.cards.cards)
        if as_json:
            print_json({"file": str(file), "count": count})
        else:
            print(
                ngettext(
                    "Wrote {n} card to {name}.", "Wrote {n} cards to {name}.", count, name=file
                )
            )


@app.command()
def check(
    file: CardFile, tab: SheetOption = None, as_json: JsonOption = False, lang: LangOption = None
) -> None:
    """Read a card set, and list every fault in it."""
    with speaking(language_of(lang)):
        sheet = read_card_file(file, tab, quietly=True, with_pictures=True)
        cards, warnings = sheet.cards, sheet.notes
        if as_json:
            print_json({"cards": to_rows(cards), "warnings": warnings})
        else:
            lines = [*_summary(cards, file), *_picture_count(sheet), *warnings]
            print(*lines, *sheet_hint(sheet.tabs), sep="\n")


@app.command()
def diff(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="The earlier card set.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The later card set.")],
    old_tab: Annotated[
        str | None, typer.Option("--old-sheet", metavar="NAME", help="The sheet of OLD to read.")
    ] = None,
    new_tab: Annotated[
        str | None, typer.Option("--new-sheet", metavar="NAME", help="The sheet of NEW to read.")
    ] = None,
    as_json: JsonOption = False,
    lang: LangOption = None,
) -> None:
    """List the cards that were added, removed or changed between two sets."""
    with speaking(language_of(lang)):
        before = read_card_file(old, old_tab, "--old-sheet", with_pictures=True)
        after = read_card_file(new, new_tab, "--new-sheet", with_pictures=True)
        changes = card_changes(
            before.cards, after.cards, repainted(before.pictures, after.pictures)
        )
        if as_json:
            print_json(ids_by_kind(changes))
        else:
            print(*map(printable, _diff_lines(changes)), sep="\n")


def _diff_lines(changes: Sequence[CardChange]) -> Iterator[str]:
    for change in changes:
        yield f"{_SIGNS[change.kind]} {change.name}"
        yield from (f"    {cell}" for cell in change.cells)
    counts = {kind: len(ids) for kind, ids in ids_by_kind(changes).items()}
    summary = _("Added: {added}, removed: {removed}, changed: {changed}.", **counts)
    yield summary if changes else _("The two sets have the same cards.")


def _picture_count(sheet: Sheet) -> Iterator[str]:
    if count := sum(card.image in sheet.pictures for card in sheet.cards.cards):
        yield _("Cards with a picture: {count}.", count=count)


def _summary(cards: CardSet, file: Path) -> Iterator[str]:
    kinds = Counter(card.kind for card in cards.cards)
    yield _(
        "{name} has no faults. Mains: {mains}, sides: {sides}, items: {items}.",
        name=file,
        mains=kinds[Kind.MAIN],
        sides=kinds[Kind.SIDE],
        items=kinds[Kind.ITEM],
    )
    if suits := Counter(card.suit for card in cards.cards if card.kind == Kind.MAIN):
        counts = (f"{suit_word(suit)} {count}" for suit, count in suits.items())
        yield _("Mains by suit: {suits}.", suits=listed(counts))
    if tags := Counter(tag for card in cards.cards for tag in card.tags):
        counts = (f"{tag_word(tag)} {count}" for tag, count in tags.items())
        yield _("Cards by tag: {tags}.", tags=listed(counts))
    if count := kinds[Kind.PITMASTER]:
        yield _(
            "Pitmasters: {count}. --rule pitmasters=true deals them, and needs one for each seat.",
            count=count,
        )
    yield from _skills_in_words(cards)


def _skills_in_words(cards: CardSet) -> Iterator[str]:
    """So that the designer sees how each was understood. An item's lone effect needs no echo."""
    echoed = {
        row["id"]
        for row in cards.rows
        if "effect" in row
        and (row["kind"] != "item" or any(key.startswith("skill_") for key in row))
    }
    for card in cards.cards:
        if card.id in echoed:
            yield f"  {card.id} {card_name(card)}: {rule_text(card, cards)}"
