"""`asobiba replay`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from asobiba.cli.common import JsonOption, LangOption, language_of, print_json
from asobiba.core.language import speaking
from asobiba.match import Match
from asobiba.match.record import load_record


def replay(
    record: Annotated[Path, typer.Argument(metavar="RECORD", help="A record, as a JSON file.")],
    as_json: JsonOption = False,
    lang: LangOption = None,
) -> None:
    """Check a record, and tell what happened in it."""
    with speaking(language_of(lang)):
        match = Match.from_record(load_record(record))
        if as_json:
            print_json({"over": match.is_over, "scores": match.scores, "winners": match.winners})
            return
        from asobiba.cli.terminal_game import Story

        story = Story(match, None, Console())
        story.catch_up()
        story.sum_up()
