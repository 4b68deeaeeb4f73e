"""What the commands share: the language, JSON output, and how bad input ends."""

import json
import locale
import os
import sys
from enum import StrEnum
from typing import Annotated

import typer

from asobiba.core.errors import IllegalMove, InvalidSetup
from asobiba.core.language import Language

BAD_INPUT = 2


class Lang(StrEnum):
    JA = "ja"
    EN = "en"


LangOption = Annotated[
    Lang | None, typer.Option("--lang", help="The language. Default: the locale's.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document, and no more.")]


def language_of(lang: Lang | None) -> Language:
    """The language asked for, or else the locale's."""
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = lang or next(filter(None, variables), None) or locale.getlocale()[0] or ""
    return "ja" if name.lower().startswith("ja") else "en"


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))


def run(app: typer.Typer) -> None:
    try:
        app()
    except (InvalidSetup, IllegalMove) as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_INPUT)
