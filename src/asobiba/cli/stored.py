"""What the commands that use the database share."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from asobiba.core.errors import InvalidSetup
from asobiba.store import Database, StoreError, default_path

DbOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="The database. Default: one in your data folder."),
]


def database_path(db: Path | None) -> Path:
    return (db or default_path()).expanduser()


@contextmanager
def as_bad_input() -> Iterator[None]:
    """A fault of the database ends the command with its message, and no traceback."""
    try:
        yield
    except StoreError as error:
        raise InvalidSetup(str(error)) from None


@contextmanager
def opened(db: Path | None) -> Iterator[Database]:
    """The database, which a server may be using too."""
    with as_bad_input(), closing(Database.for_a_command(database_path(db))) as database:
        yield database
