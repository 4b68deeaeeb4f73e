"""`asobiba lab-link`."""

import sys
from typing import Annotated

import typer

from asobiba.cli.common import LangOption, language_of
from asobiba.cli.stored import DbOption, opened
from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _, speaking


def lab_link(
    new: Annotated[
        bool, typer.Option("--new", help="Make a new link, and shut out every browser.")
    ] = False,
    db: DbOption = None,
    lang: LangOption = None,
) -> None:
    """Print the Lab's secret link. The server may keep running."""
    from asobiba.workshop.access import Access

    with speaking(language_of(lang)), opened(db) as database:
        access = Access(database)
        if new:
            access.renew()
        if (link := access.link()) is None:
            raise InvalidSetup(_("The Lab has no link yet. Start asobiba, and it prints one."))
        if new:
            said = _("The old link no longer works, and every browser must open this one:")
            print(said, file=sys.stderr)
        print(link.url)
