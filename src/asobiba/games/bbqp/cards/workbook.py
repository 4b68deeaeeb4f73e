"""The cells of an xlsx, xls or ods workbook.

calamine reads the values of the two that are zips. A look at their XML adds what it leaves out,
and would otherwise be misread as empty cells: formulas with no saved value, and the merges and
errors of an ods file. xlrd reads an xls, which calamine would fill in to whatever size it claims.
"""

import io
import re
import secrets
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from itertools import product
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineWorkbook, CellError, PasswordError, SheetTypeEnum
from python_calamine import SheetVisibleEnum as Visibility

from asobiba.core.errors import InvalidSetup
from asobiba.core.files import MEGABYTE
from asobiba.core.language import _
from asobiba.games.bbqp.cards.cells import BadCell, whole
from asobiba.games.bbqp.cards.headings import Line
from asobiba.games.bbqp.cards.rows import MAX_COLUMNS

MAX_UNPACKED = 20 * MEGABYTE
_MAX_ELEMENTS = 500_000
_MAX_ROWS = 5000
_MAX_CELLS = 10_000_000
"""Empty ones too: calamine holds each sheet as a full rectangle."""

_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED_EXCEL = b"\xd0\xcf\x11\xe0"
_LOCKED_XLSX = "EncryptedPackage".encode("utf-16-le")
_ODS_CONTENT = "content.xml"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_UNSAVED = secrets.token_hex()
"""Stands for a formula with no saved value. No cell can hold it by chance."""

Place = tuple[int, int]
"""A row and a column, both from 0."""


@dataclass(frozen=True)
class Worksheet:
    name: str
    hidden: bool
    lines: list[Line]
    """The rows that hold something. A merged cell's value is in its first row and column."""
    merged: dict[Place, object]
    """The value that a merged cell shows in each of its later rows."""


@dataclass
class _Omitted:
    """What a sheet's rows of values do not say."""

    merges: list[tuple[Place, Place]] = field(default_factory=list)
    cells: dict[Place, object] = field(default_factory=dict)


class _TooManyCells(Exception):
    pass


class _HasPassword(Exception):
    pass


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OR_LOCKED_EXCEL))


def is_xls(data: bytes) -> bool:
    """An xlsx with a password begins with the same bytes."""
    return data.startswith(_OLD_OR_LOCKED_EXCEL)


def worksheets(data: bytes, name: str) -> list[Worksheet]:
    """Each sheet as a spreadsheet shows it. A formula gives the value that was saved with it."""
    with _refusing_damage(name):
        return list(_xls_sheets(data) if is_xls(data) else _zipped_sheets(_unpacked(data, name)))


def _zipped_sheets(parts: dict[str, bytes]) -> Iterator[Worksheet]:
    omitted = _omitted_from_ods(parts[_ODS_CONTENT]) if _ODS_CONTENT in parts else None
    cells = 0
    with CalamineWorkbook.from_filelike(_repacked(parts)) as book:
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=omitted is None)
            rows = sheet.to_python(False, _MAX_ROWS, preserve_errors=True, empty_as_none=True)
            if (cells := cells + sum(map(len, rows))) > _MAX_CELLS:
                raise _TooManyCells
            more = omitted[about.name] if omitted else _Omitted(sheet.merged_cell_ranges)
            yield Worksheet(about.name, about.visible != Visibility.Visible, *_shown(rows, more))


def _xls_sheets(data: bytes) -> Iterator[Worksheet]:
    """One is held at a time, and the format has room for only 65,536 rows of 256 cells."""
    import xlrd

    def value(kind: int, held: Any) -> object:
        if kind == xlrd.XL_CELL_ERROR:
            return _error(xlrd.error_text_from_code[held])
        if kind == xlrd.XL_CELL_DATE:
            with suppress(OverflowError):  # a large number in a column of dates
                moment = xlrd.xldate_as_datetime(held, book.datemode)
                return moment.time() if 0 <= held < 1 else moment
        return bool(held) if kind == xlrd.XL_CELL_BOOLEAN else held

    try:
        book = xlrd.open_workbook(
            file_contents=data,
            logfile=io.StringIO(),
            formatting_info=True,  # which has the merges
            on_demand=True,
            ragged_rows=True,
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error) or _LOCKED_XLSX in data:
            raise _HasPassword from None
        raise
    cells = text = 0
    for sheet in book:
        rows = [
            list(map(value, sheet.row_types(down, 0, MAX_COLUMNS), sheet.row_values(down)))
            for down in range(min(sheet.nrows, _MAX_ROWS))
        ]
        cells += sheet.nrows + sum(map(sheet.row_len, range(sheet.nrows)))
        text += sum(len(cell) for row in rows for cell in row if isinstance(cell, str))
        if cells > _MAX_CELLS or text > MAX_UNPACKED:
            raise _TooManyCells
        merges = [((top, left), (end - 1, past - 1)) for top, end, left, past in sheet.merged_cells]
        yield Worksheet(sheet.name, bool(sheet.visibility), *_shown(rows, _Omitted(merges)))
        book.unload_sheet(sheet.number)
        del sheet


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except (InvalidSetup, KeyboardInterrupt, SystemExit):
        raise
    except _TooManyCells:
        message = _("{name} has too many cells. Copy the cards to a new workbook.", name=name)
        raise InvalidSetup(message) from None
    except (PasswordError, _HasPassword):
        raise InvalidSetup(_("{name} has a password. Save it without one.", name=name)) from None
    except BaseException as error:  # Damage shows in zip, in XML, or as a panic in calamine.
        message = _("{name} is damaged, or is not a workbook. Save it as .xlsx or CSV.", name=name)
        raise InvalidSetup(message) from error


def _shown(
    rows: Sequence[Sequence[object]], more: _Omitted
) -> tuple[list[Line], dict[Place, object]]:
    cells = {
        (down, across): cell
        for down, row in enumerate(rows)
        for across, cell in enumerate(row[:MAX_COLUMNS])
        if cell is not None and cell != ""
    }
    cells = {place: _value(cell) for place, cell in (cells | more.cells).items()}
    height = 1 + max((down for down, _across in cells), default=-1)
    merged: dict[Place, object] = {}
    covered = 0
    for (top, left), (bottom, right) in more.merges:
        value = cells.get((top, left))
        downs, acrosses = range(height)[top : bottom + 1], range(MAX_COLUMNS)[left : right + 1]
        if (covered := covered + len(downs) * len(acrosses)) > _MAX_ROWS * MAX_COLUMNS:
            raise _TooManyCells
        for place in list(product(downs, acrosses))[1:]:
            cells.pop(place, None)  # A merge may hide what a cell held before.
        merged |= {(down, left): value for down in downs[1:]}
    lines: dict[int, list[object]] = {}
    for (down, across), cell in sorted(cells.items()):
        if down + 1 not in lines:
            lines[down + 1] = [None] * MAX_COLUMNS
        lines[down + 1][across] = cell
    return list(lines.items()), merged


def _value(cell: object) -> object:
    if isinstance(cell, CellError):
        return _error(cell.value)
    if isinstance(cell, date | time | timedelta):
        shown = str(cell).removesuffix(" 00:00:00")
        return BadCell(_("The spreadsheet has made this cell a date. Format it as text."), shown)
    if cell == _UNSAVED:
        return BadCell(
            _("The formula has no saved value. Open the file in a spreadsheet and save it again.")
        )
    if isinstance(cell, float) and abs(cell) < 1e18 and (number := whole(cell)) is not None:
        return number
    return cell


def _error(shown: str) -> BadCell:
    return BadCell(_("The cell shows a spreadsheet error."), shown)


def _unpacked(data: bytes, name: str) -> dict[str, bytes]:
    """The archive's parts, which calamine would unpack without a limit."""
    parts = {}
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        if sum(entry.file_size for entry in packed.infolist()) > MAX_UNPACKED:
            raise InvalidSetup(
                _(
                    "{name} unpacks to more than the limit of {limit} MB.",
                    name=name,
                    limit=MAX_UNPACKED // MEGABYTE,
                )
            )
        for entry in packed.infolist():
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(entry.filename)
            with packed.open(entry) as file:
                parts[entry.filename] = file.read(entry.file_size)
    if sum(part.count(b"<") - part.count(b"</") for part in parts.values()) > _MAX_ELEMENTS:
        raise _TooManyCells
    return parts


def _repacked(parts: dict[str, bytes]) -> io.BytesIO:
    texts = next((part for name, part in parts.items() if "sharedstrings.xml" in name.lower()), b"")
    sizes = [_text_size(text) for text in ElementTree.fromstring(texts or "<sst/>")]
    file, total = io.BytesIO(), 0
    with zipfile.ZipFile(file, "w") as archive:
        for name, part in parts.items():
            if re.search(rb"<(\w+:)?sheetData\b", part):
                sheet = _xlsx_sheet(part)
                # A text is stored once, but calamine copies it for each cell that shows it.
                shared = sheet.iterfind("{*}sheetData/*/*[@t='s']/{*}v")
                if (
                    total := total + sum(sizes[int(at.text)] for at in shared if at.text)
                ) > MAX_UNPACKED:
                    raise _TooManyCells
                archive.writestr(name, ElementTree.tostring(sheet, "utf-8"))
            elif not name.endswith(".bin"):  # the sheets of an xlsb file, which nothing here limits
                archive.writestr(name, part)
    file.seek(0)
    return file


def _text_size(element: ElementTree.Element) -> int:
    return sum(map(len, element.itertext()))


def _xlsx_sheet(part: bytes) -> ElementTree.Element:
    """The sheet with its unsaved formulas marked, and without cells past the limits.

    One stray cell in a far corner would have calamine fill gigabytes with empty ones.
    """
    root = ElementTree.fromstring(part)
    for rows in root.iterfind("{*}sheetData"):
        rows[:] = [row for row in rows[:_MAX_ROWS] if int(row.get("r", 1)) <= _MAX_ROWS]
        for row in rows:
            row[:] = [cell for cell in row[:MAX_COLUMNS] if _is_near(cell.get("r", ""))]
        for cell in rows.iterfind("*/*/{*}f/.."):
            if cell.get("t", "n") == "n" and not cell.findtext("{*}v"):
                cell[:] = []
                cell.set("t", "str")
                ElementTree.SubElement(cell, "v").text = _UNSAVED
    return root


def _is_near(reference: str) -> bool:
    """Whether a cell such as `B12` is within `DZ9999`, a little past the limits."""
    return re.fullmatch(r"([A-Da-d]?[A-Za-z][0-9]{1,4})?", reference) is not None


def _omitted_from_ods(content: bytes) -> dict[str, _Omitted]:
    sheets: dict[str, _Omitted] = {}
    total = text = 0
    for table in ElementTree.fromstring(content).iter(f"{_TABLE}table"):
        sheet = sheets[table.get(f"{_TABLE}name", "")] = _Omitted()
        height = width = 0
        for downs, acrosses, cell in _ods_cells(table):
            height, width = downs.stop, max(width, acrosses.stop)
            text += len(downs) * len(acrosses) * _text_size(cell)
            if total + height * width > _MAX_CELLS or text > MAX_UNPACKED:
                raise _TooManyCells
            tall, wide = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
            for down, across in product(
                range(downs.start, min(downs.stop, _MAX_ROWS)),
                range(acrosses.start, min(acrosses.stop, MAX_COLUMNS)),
            ):
                if tall * wide > 1:
                    sheet.merges.append(((down, across), (down + tall - 1, across + wide - 1)))
                if cell.get(_CALC_TYPE) == "error":
                    sheet.cells[down, across] = _error("".join(cell.itertext()))
                elif cell.get(f"{_TABLE}formula") and not (cell.get(_VALUE_TYPE) or len(cell)):
                    sheet.cells[down, across] = _UNSAVED
        total += height * width
    return sheets


def _ods_cells(table: ElementTree.Element) -> Iterator[tuple[range, range, ElementTree.Element]]:
    """Each cell that is not blank, with the rows and columns over which it is repeated."""
    marks = {_VALUE_TYPE, f"{_TABLE}formula", f"{_TABLE}number-rows-spanned"}
    downs = range(0)
    for row in table.iter(f"{_TABLE}table-row"):
        downs = range(downs.stop, downs.stop + _count(row, "rows-repeated"))
        acrosses = range(0)
        for cell in row:
            acrosses = range(acrosses.stop, acrosses.stop + _count(cell, "columns-repeated"))
            if len(cell) or marks.intersection(cell.attrib):
                yield downs, acrosses, cell


def _count(element: ElementTree.Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))
