"""The files that commands write, and the one rule on what they may replace.

A command may replace its own earlier output of the same kind. Anything else needs `--force`.
"""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from asobiba.core.errors import InvalidSetup
from asobiba.core.files import MEGABYTE, write_file
from asobiba.core.language import _

if TYPE_CHECKING:
    from asobiba.lab.report.document import Report

ForceOption = Annotated[
    bool, typer.Option("--force", help="Replace a file that may hold other work.")
]
ReportOption = Annotated[
    Path | None,
    typer.Option("--report", metavar="FILE.html", help="Write a report, with charts."),
]
CsvOption = Annotated[
    Path | None,
    typer.Option("--csv", metavar="FOLDER", help="Write the report's tables here, as CSV files."),
]

_ENOUGH_TO_TELL = 16 * MEGABYTE


@dataclass(frozen=True)
class Output:
    """A file to be written. Making one checks it, so a refusal comes before any long work."""

    path: Path
    force: bool
    is_same_kind: Callable[[bytes], bool] = lambda _old: False
    """Whether a file that starts with these bytes is an earlier output, and so may be replaced."""

    def __post_init__(self) -> None:
        self.check()

    def check(self) -> None:
        try:
            target = self.path.expanduser()
            if target.is_dir():
                raise InvalidSetup(_("{name} is a folder. Name a file.", name=self.path))
            if target.exists() and not target.is_file():
                return  # a pipe or a device holds nothing to lose
            folder = target.resolve().parent
            if not (folder.is_dir() and os.access(folder, os.W_OK)):
                raise InvalidSetup(
                    _(
                        "{name} cannot be written: its folder is missing or read-only.",
                        name=self.path,
                    )
                )
            if self.force or not target.exists():
                return
            with target.open("rb") as file:
                old = file.read(_ENOUGH_TO_TELL)
        except (OSError, RuntimeError) as error:
            raise _unwritable(self.path, error) from None
        if old and not self.is_same_kind(old):
            raise InvalidSetup(
                _(
                    "{name} already exists, and may hold other work. "
                    "Choose another name, or add --force to replace it.",
                    name=self.path,
                )
            )

    def write(self, data: bytes) -> None:
        self.check()  # again, as a file may have been saved there during the work
        write_file(self.path, data)


class ReportFiles:
    """What `--report` and `--csv` ask for."""

    def __init__(self, page: Path | None, tables: Path | None, force: bool) -> None:
        from asobiba.lab.report.document import is_report

        self.wanted = bool(page or tables)
        self._tables = tables
        self._force = force
        if tables:
            try:
                tables.expanduser().mkdir(parents=True, exist_ok=True)
            except (OSError, RuntimeError) as error:
                raise _unwritable(tables, error) from None
        self._page = page and Output(page, force, is_report)

    def write(self, report: "Report") -> None:
        if self._page:
            self._page.write(report.page().encode())
            print(_("Wrote the report to {name}.", name=self._page.path), file=sys.stderr)
        if self._tables:
            self._write_tables(self._tables, report)

    def _write_tables(self, folder: Path, report: "Report") -> None:
        """Their names are known only after the games, so one refusal does not cost the rest."""
        from asobiba.lab.report.document import is_report_table

        refusals = []
        for name, data in report.tables().items():
            try:
                Output(folder / name, self._force, is_report_table).write(data)
            except InvalidSetup as refusal:
                refusals.append(str(refusal))
        if refusals:
            raise InvalidSetup("\n".join(refusals))
        print(_("Wrote the tables to {name}.", name=folder), file=sys.stderr)


def _unwritable(path: Path, error: Exception) -> InvalidSetup:
    cause = getattr(error, "strerror", None) or error
    return InvalidSetup(_("{name} cannot be written: {cause}.", name=path, cause=cause))
