"""What is wrong with a card table, and where."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _, ngettext
from asobiba.core.wording import quoted
from asobiba.games.bbqp.cards.sheet import Tabs


@dataclass(frozen=True)
class Fault:
    row: int | None
    """As a spreadsheet numbers it; in a list of rows, the first is 1."""
    column: str | None
    """Its heading, as the table spells it."""
    message: str
    sheet: str | None = None
    """Its sheet's name, in a workbook with cards on several."""

    def __str__(self) -> str:
        if self.sheet is not None:
            return _(
                "Sheet {sheet}: {fault}", sheet=quoted(self.sheet), fault=replace(self, sheet=None)
            )
        if self.row is None:
            return self.message
        if self.column is None:
            return _("Row {row}: {message}", row=self.row, message=self.message)
        return _("Row {row}, column {column}: {message}", **vars(self))


class InvalidCards(InvalidSetup):
    """A card table with faults. The message lists them all, and `faults` has them as data."""

    tabs: Tabs = ()
    """As a `Sheet` has them, so that another of a workbook's sheets can be offered."""

    def __init__(self, faults: Iterable[Fault], name: str | None = None) -> None:
        self.faults = tuple(faults)
        super().__init__(self.faults, name)
        heading = ngettext(
            "{name} has {n} fault:",
            "{name} has {n} faults:",
            len(self.faults),
            name=name or _("The card set"),
        )
        self._message = "\n  ".join([heading, *map(str, self.faults)])

    def __str__(self) -> str:
        return self._message
