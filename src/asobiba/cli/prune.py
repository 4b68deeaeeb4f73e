"""`asobiba prune`."""

from collections.abc import Callable
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from typing import Annotated

import typer

from asobiba.cli.common import JsonOption, LangOption, language_of, print_json
from asobiba.cli.stored import DbOption, as_bad_input, database_path
from asobiba.core.files import MEGABYTE
from asobiba.core.language import _, ngettext, speaking
from asobiba.store import Database, room
from asobiba.store.database import existing
from asobiba.store.errors import DiskFull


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

    def delete(database: Database, only_count: bool) -> int:
        if saved_games:
            return SavedGames(database).prune(timedelta(days), dry_run=only_count)
        return store.prune(database, timedelta(days), finished_only=finished, dry_run=only_count)

    with speaking(language_of(lang)), as_bad_input():
        path = existing(database_path(db))
        before = room.bytes_taken(path)
        count = _on_any_disk(path, delete, dry_run)
        after = room.bytes_taken(path)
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
        if not (as_json or dry_run) and before - after >= MEGABYTE / 10:
            sizes = {"before": f"{before / MEGABYTE:,.1f}", "after": f"{after / MEGABYTE:,.1f}"}
            print(_("The database has shrunk from {before} MB to {after} MB.", **sizes))


def _on_any_disk(path: Path, delete: Callable[[Database, bool], int], dry_run: bool) -> int:
    """Count what is due, and delete it: in the file if there is room to, and else in a copy."""
    counts = []

    def work_on(file: Path) -> None:
        with closing(Database.for_a_command(file)) as database:
            counts.append(delete(database, True))
            if not dry_run:
                delete(database, False)
                database.compact()

    with room.borrowing_reserve(path):
        try:
            work_on(path)
        except DiskFull:
            with room.copy_elsewhere(path, put_back=not dry_run) as copy:
                work_on(copy)
    return counts[0]
