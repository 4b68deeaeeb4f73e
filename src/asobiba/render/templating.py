"""The Jinja settings that pages, pictures and documents share."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from asobiba.core.language import _, ngettext, pgettext
from asobiba.core.wording import listed


def templates_in(folder: Path, **names: object) -> Environment:
    """They escape all text, refuse unknown names, can translate, and can use `names`."""
    environment = Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(_=_, ngettext=ngettext, pgettext=pgettext, listed=listed, **names)
    return environment
