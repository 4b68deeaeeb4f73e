"""The options that set up a match, for every command that plays one."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import typer

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.pictures.model import large_copies
from asobiba.core.rule_text import load_rules, parse_rule
from asobiba.games import GAME_IDS, game_class, preset_cards, preset_rules
from asobiba.games.bbqp.cards.files import load_sheet
from asobiba.games.bbqp.cards.rows import InvalidCards
from asobiba.games.bbqp.cards.sheet import Sheet, tab_notes
from asobiba.match import Match

GameArgument = Annotated[str, typer.Argument(metavar="GAME", help=" or ".join(GAME_IDS) + ".")]
SeatsOption = Annotated[
    int | None, typer.Option("--seats", help="How many seats. Default: the game's usual number.")
]
RuleOption = Annotated[
    list[str] | None,
    typer.Option(
        "--rule", metavar="KEY=VALUE", help="A rule option, such as rounds=3. It may be repeated."
    ),
]
RulesOption = Annotated[
    Path | None,
    typer.Option(
        "--rules", metavar="FILE.toml", help="Rule options in a file. --rule overrides it."
    ),
]
PresetOption = Annotated[
    str | None,
    typer.Option(
        "--preset",
        metavar="NAME",
        help="A named set of rule options from the findings. --rules and --rule override it.",
    ),
]
CardsOption = Annotated[
    Path | None,
    typer.Option(
        "--cards",
        metavar="FILE",
        help="A BBQP card set: starter, cookoff, a CSV, TSV or workbook, or a zip with pictures.",
    ),
]
SheetOption = Annotated[
    str | None,
    typer.Option(
        "--sheet", metavar="NAME", help="The workbook's sheet to read, or several as A/B."
    ),
]


@dataclass(frozen=True)
class MatchArguments:
    game: str
    seats: int
    rules: dict[str, object]
    """Only the options that were given."""
    cards: object
    cards_name: str = ""
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """The large copies, if they were asked for."""

    def new_match(self, names: Sequence[str] | None = None) -> Match:
        return Match(self.game, self.seats, self.rules, self.cards, names)


def read_setup(
    game: str,
    seats: int | None = None,
    rule: Sequence[str] | None = None,
    rules: Path | None = None,
    cards: Path | None = None,
    preset: str | None = None,
    sheet: str | None = None,
    *,
    with_pictures: bool = False,
) -> MatchArguments:
    """Read the options and their files. Whether they go together is the match's to say."""
    kind = game_class(game)
    given = preset_rules(game, preset) | ({} if rules is None else load_rules(rules))
    given.update(parse_rule(text, kind.options_model.described()) for text in rule or ())
    cards = cards or cards_of_preset(game, preset)
    found = read_card_options(cards, sheet, with_pictures=with_pictures)
    return MatchArguments(
        game=game,
        seats=kind.default_seats if seats is None else seats,
        rules=given,
        cards=found and found.cards,
        cards_name=card_file_name(cards, sheet) if cards else "",
        pictures=large_copies(found.pictures if found else {}),
    )


def cards_of_preset(game: str, preset: str | None) -> Path | None:
    """What `--cards` would say for the preset's own set, if it has one."""
    name = preset_cards(game, preset)
    return Path(name) if name else None


def card_file_name(file: Path, sheet: str | None) -> str:
    return f"{file} [{sheet}]" if sheet else str(file)


def read_card_options(
    file: Path | None, sheet: str | None, option: str = "--sheet", *, with_pictures: bool = False
) -> Sheet | None:
    if file is None and sheet:
        raise InvalidSetup(_("--sheet chooses a sheet of the workbook that --cards names."))
    return (
        None if file is None else read_card_file(file, sheet, option, with_pictures=with_pictures)
    )


def read_card_file(
    file: Path,
    sheet: str | None,
    option: str = "--sheet",
    *,
    quietly: bool = False,
    with_pictures: bool = False,
) -> Sheet:
    """The set in a file. Its notes go to standard error, which keeps `--json` clean."""
    try:
        found = load_sheet(file, sheet, with_pictures=with_pictures)
    except InvalidCards as error:
        _say(file, [*tab_notes(error.tabs), *sheet_hint(error.tabs, option)])
        raise
    if not quietly:
        _say(file, [*found.notes, *sheet_hint(found.tabs, option)])
    return found


def sheet_hint(tabs: Sequence[tuple[str, str]], option: str = "--sheet") -> list[str]:
    if all(reading in ("read", "not chosen") for _name, reading in tabs):
        return []
    return [_("Choose with {option} NAME, or NAME/NAME for several.", option=option)]


def _say(file: Path, notes: Sequence[str]) -> None:
    for note in notes:
        print(f"{file}: {note}", file=sys.stderr)
