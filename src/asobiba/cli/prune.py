"""`asobiba prune`."""

from datetime import timedelta
from typing import Annotated

import typer

from asobiba.cli.common import JsonOption, LangOption, language_of, print_json
from asobiba.cli.stored import DbOption, opened
from asobiba.core.language import ngettext, speaking


def prune(
    days: Annotated[
        int, typer.Option(min=0, max=36_500, help="Delete tables untouched for this many days.")
    ],
    finished: Annotated[bool, typer.Option("--finished", help="Keep unfinished games.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Count, and delete nothing.")] = False,
    db: DbOption = None,
    as_json: JsonOption = False,
    lang: LangOption = None,
) -> None:
    """Delete old tables from the database, for good. The server may keep running."""
    from asobiba.tables import store

    with speaking(language_of(lang)):
        with opened(db) as database:
            count = store.prune(database, timedelta(days), finished_only=finished, dry_run=dry_run)
        if as_json:
            print_json({"tables": count, "deleted": not dry_run})
        elif dry_run:
            print(ngettext("{n} table would be deleted.", "{n} tables would be deleted.", count))
        else:
            print(ngettext("Deleted {n} table.", "Deleted {n} tables.", count))
