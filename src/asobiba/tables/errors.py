"""Why a table says no. Each message is for the person who asked, in their language."""

from asobiba.core.language import _


class TableError(Exception):
    """A request that was not carried out. Nothing has changed."""


class NoSuchTable(TableError):
    def __init__(self, *, has_expired: bool = False) -> None:
        super().__init__(
            _(
                "This table has expired, as nobody played at it and it went unvisited. No one's "
                "moves were lost. Open a new table to play."
            )
            if has_expired
            else _("There is no such table. It may have been deleted.")
        )


class NotAllowed(TableError):
    """Only the host, or whoever holds the seat, may do this."""


class Conflict(TableError):
    """The table is not in a state for this: it is full, or has started, or has not."""


class StaleTurn(Conflict):
    def __init__(self) -> None:
        super().__init__(_("That turn is stale: this seat has moved since."))


class TooMany(TableError):
    """A limit has been reached."""

    def __init__(self, message: str, *, seconds: float | None = None) -> None:
        super().__init__(message)
        self.seconds = seconds
        """Until there is room. None if there will be none until somebody makes it."""


class Damaged(TableError):
    """What is stored of this one table makes no sense."""
