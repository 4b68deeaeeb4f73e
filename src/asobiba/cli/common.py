"""What the commands share: the language, translated help, JSON output and the compile notice."""

import json
import locale
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager
from enum import StrEnum
from typing import Annotated, Any

import typer

from asobiba.core.language import Language, _, current_language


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


def noting_compiles() -> AbstractContextManager[None]:
    """Explain the wait on standard error, if anything in the block has to be compiled."""
    from asobiba.core.jit import announcing_compiles

    # Worded here, as another thread would not know the language.
    notice = _("Compiling the games. This happens once, and takes a minute or two.")
    return announcing_compiles(lambda: print(notice, file=sys.stderr))


def parts_with_help(command: Any) -> Iterator[Any]:
    """Every command and parameter, from `command` down, that has a help text."""
    yield from (part for part in (command, *command.params) if part.help)
    for each in getattr(command, "commands", {}).values():
        yield from parts_with_help(each)


def translate_help(command: Any) -> None:
    """Typer takes its texts at import, before the reader's language is known."""
    for part in parts_with_help(command):
        part.help = _(part.help)
        if current_language() == "ja" and hasattr(part, "rich_markup_mode"):
            part.rich_markup_mode = None  # Rich cuts off a sentence that has no space to wrap at
