"""The options that set up a match, for every command that plays one."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from asobiba import load_cards
from asobiba.core.rule_text import load_rules, parse_rule
from asobiba.games import GAME_IDS, game_class, preset_rules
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
    Path | None, typer.Option("--cards", metavar="FILE", help="A BBQP card set: CSV, TSV or xlsx.")
]


@dataclass(frozen=True)
class MatchArguments:
    game: str
    seats: int
    rules: dict[str, object]
    """Only the options that were given."""
    cards: object

    def new_match(self, names: Sequence[str] | None = None) -> Match:
        return Match(self.game, self.seats, self.rules, self.cards, names)


def read_setup(
    game: str,
    seats: int | None = None,
    rule: Sequence[str] | None = None,
    rules: Path | None = None,
    cards: Path | None = None,
    preset: str | None = None,
) -> MatchArguments:
    """Read the options and their files. Whether they go together is the match's to say."""
    kind = game_class(game)
    given = preset_rules(game, preset) | ({} if rules is None else load_rules(rules))
    given.update(parse_rule(text, kind.options_model.described()) for text in rule or ())
    return MatchArguments(
        game=game,
        seats=kind.default_seats if seats is None else seats,
        rules=given,
        cards=None if cards is None else load_cards(cards),
    )
