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
    saved_games: Annotated[
        bool, typer.Option("--saved-games", help="Delete uploaded records, and no tables.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Count, and delete nothing.")] = False,
    db: DbOption = None,
    as_json: JsonOption = False,
    lang: LangOption = None,
) -> None:
    """Delete old tables from the database, for good. The server may keep running."""
    from asobiba.tables import store
    from asobiba.workshop.saved_games import SavedGames

    with speaking(language_of(lang)):
        with opened(db) as database:
            age = timedelta(days)
            if saved_games:
                count = SavedGames(database).prune(age, dry_run=dry_run)
            else:
                count = store.prune(database, age, finished_only=finished, dry_run=dry_run)
        if as_json:
            print_json({"saved_games" if saved_games else "tables": count, "deleted": not dry_run})
        elif saved_games and dry_run:
            print(ngettext("{n} record would be deleted.", "{n} records would be deleted.", count))
        elif saved_games:
            print(ngettext("Deleted {n} record.", "Deleted {n} records.", count))
        elif dry_run:
            print(ngettext("{n} table would be deleted.", "{n} tables would be deleted.", count))
        else:
            print(ngettext("Deleted {n} table.", "Deleted {n} tables.", count))
