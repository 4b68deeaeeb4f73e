"""The files that the lab's commands write: a report, and its tables."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from asobiba.core.errors import InvalidSetup
from asobiba.core.files import write_file
from asobiba.core.language import _

if TYPE_CHECKING:
    from asobiba.lab.report.document import Report

ReportOption = Annotated[
    Path | None,
    typer.Option("--report", metavar="FILE.html", help="Write a report, with charts."),
]
CsvOption = Annotated[
    Path | None,
    typer.Option("--csv", metavar="FOLDER", help="Write the report's tables here, as CSV files."),
]


@dataclass(frozen=True)
class ReportFiles:
    page: Path | None
    tables: Path | None

    def __post_init__(self) -> None:
        if self.page:
            check_writable(self.page)
        if self.tables:
            try:
                self.tables.expanduser().mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise InvalidSetup(
                    _("{name} cannot be written: {cause}.", name=self.tables, cause=error.strerror)
                ) from None

    @property
    def wanted(self) -> bool:
        return bool(self.page or self.tables)

    def write(self, report: "Report") -> None:
        if self.page:
            write_file(self.page, report.page().encode())
            print(_("Wrote the report to {name}.", name=self.page), file=sys.stderr)
        if self.tables:
            for name, data in report.tables().items():
                write_file(self.tables / name, data)
            print(_("Wrote the tables to {name}.", name=self.tables), file=sys.stderr)


def check_writable(path: Path) -> None:
    """Refuse now what would otherwise fail only after the games are played."""
    target = path.expanduser()
    folder = target.resolve().parent
    if target.is_dir():
        raise InvalidSetup(_("{name} is a folder. Name a file.", name=path))
    if not target.exists() and not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InvalidSetup(
            _("{name} cannot be written: its folder is missing or read-only.", name=path)
        )
