"""`asobiba backup`."""

from pathlib import Path
from typing import Annotated

import typer

from asobiba.cli.common import LangOption, language_of
from asobiba.cli.outputs import ForceOption, Output
from asobiba.cli.stored import DbOption, as_bad_input, database_path
from asobiba.core.language import _, speaking
from asobiba.store.backup import back_up, is_backup


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write the copy.")],
    db: DbOption = None,
    force: ForceOption = False,
    lang: LangOption = None,
) -> None:
    """Copy the whole database to a file that only you can read. The server may keep running."""
    with speaking(language_of(lang)), as_bad_input():
        Output(file, force, is_backup)
        back_up(database_path(db), file.expanduser())
        print(_("Wrote the backup to {name}. It holds secrets, so keep it to yourself.", name=file))
