"""`--help` in the reader's language. Typer takes its texts at import, before that is known."""

from collections.abc import Iterator
from typing import Any

from asobiba.core.language import _, current_language


def explained(command: Any) -> Iterator[Any]:
    """Every command and parameter, from `command` down, that has a help text."""
    yield from (part for part in (command, *command.params) if part.help)
    for each in getattr(command, "commands", {}).values():
        yield from explained(each)


def translate_help(command: Any) -> None:
    for part in explained(command):
        part.help = _(part.help)
        if current_language() == "ja" and hasattr(part, "rich_markup_mode"):
            part.rich_markup_mode = None  # Rich cuts off a sentence that has no space to wrap at
