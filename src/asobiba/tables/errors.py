"""Why a table says no. Each message is for the person who asked, in their language."""

from asobiba.core.language import _


class TableError(Exception):
    """A request that was not carried out. Nothing has changed."""


class NoSuchTable(TableError):
    def __init__(self) -> None:
        super().__init__(_("There is no such table. It may have been deleted."))


class NotAllowed(TableError):
    """Only the host, or whoever holds the seat, may do this."""


class Conflict(TableError):
    """The table is not in a state for this: it is full, or has started, or has not."""


class StaleTurn(Conflict):
    def __init__(self) -> None:
        super().__init__(_("That turn is stale: this seat has moved since."))


class TooMany(TableError):
    """A limit has been reached."""


class Damaged(TableError):
    """What is stored of this one table makes no sense."""
