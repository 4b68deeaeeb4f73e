"""The cells of an xlsx file."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import EMPTY_CELL

from asobiba.core.errors import InvalidSetup
from asobiba.core.files import MEGABYTE
from asobiba.core.language import _
from asobiba.games.bbqp.cards.cells import BadCell
from asobiba.games.bbqp.cards.table import MAX_COLUMNS, Line

MAX_UNPACKED = 20 * MEGABYTE
_MAX_ELEMENTS = 500_000
_MAX_SHEETS = 20
_MAX_ROWS = 5000


def sheets(data: bytes, name: str) -> Iterator[list[Line]]:
    """The filled rows of each visible sheet. A formula gives the value that was saved with it."""
    with _refusing_damage(name):
        unpacked = _unpacked(data, name)
        values = load_workbook(io.BytesIO(unpacked), read_only=True, data_only=True)
        formulas = load_workbook(io.BytesIO(unpacked), read_only=True)
    with closing(values), closing(formulas):
        for sheet, twin in zip(values.worksheets[:_MAX_SHEETS], formulas.worksheets, strict=False):
            if sheet.sheet_state == "visible":
                with _refusing_damage(name):
                    lines = list(_lines(sheet, twin))
                yield lines


def _unpacked(data: bytes, name: str) -> bytes:
    """The same archive with nothing compressed, since openpyxl would unpack it without a limit."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as stored:
        if sum(entry.file_size for entry in packed.infolist()) > MAX_UNPACKED:
            raise InvalidSetup(
                _(
                    "{name} unpacks to more than the limit of {limit} MB.",
                    name=name,
                    limit=MAX_UNPACKED // MEGABYTE,
                )
            )
        elements = 0
        for entry in packed.infolist():
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(entry.filename)
            with packed.open(entry) as file:
                part = file.read(entry.file_size)
            elements += part.count(b"<") - part.count(b"</")
            stored.writestr(entry.filename, part)
    if elements > _MAX_ELEMENTS:
        raise InvalidSetup(
            _("{name} has too many cells. Copy the cards to a new workbook.", name=name)
        )
    return copy.getvalue()


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        # openpyxl warns of each feature of Excel's that it passes over.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")
            yield
    except InvalidSetup:
        raise
    except Exception as error:  # A damaged file fails anywhere in zip, XML or openpyxl.
        raise InvalidSetup(
            _("{name} is damaged, or is not an Excel workbook. Save it as .xlsx or CSV.", name=name)
        ) from error


def _lines(values: Any, formulas: Any) -> Iterator[Line]:
    bounds = {"max_row": _MAX_ROWS, "max_col": MAX_COLUMNS}
    rows = zip(values.iter_rows(**bounds), formulas.iter_rows(**bounds), strict=True)
    for number, (row, twins) in enumerate(rows, start=1):
        if any(twin is not EMPTY_CELL and twin.value is not None for twin in twins):
            yield number, [_value(cell, twin) for cell, twin in zip(row, twins, strict=True)]


def _value(cell: Any, twin: Any) -> object:
    if cell.data_type == "e":
        return BadCell(_("The cell shows a spreadsheet error."), cell.value)
    if cell.is_date and cell.value is not None:
        shown = str(cell.value).removesuffix(" 00:00:00")
        return BadCell(_("The spreadsheet has made this cell a date. Format it as text."), shown)
    if twin.data_type == "f" and cell.data_type == "n" and cell.value is None:
        return BadCell(
            _("The formula has no saved value. Open the file in a spreadsheet and save it again.")
        )
    return cell.value
