"""A card set with its pictures: a sheet in a folder, or a zip of both."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path
from typing import BinaryIO

from asobiba.core.errors import InvalidSetup
from asobiba.core.files import MEGABYTE, AnyPath, check_size, open_file
from asobiba.core.language import _
from asobiba.core.pictures.folders import (
    BackedFolder,
    DiskFolder,
    Folder,
    NoFolder,
    ZipFolder,
    files_in,
    path_of,
    unpacked,
)
from asobiba.core.pictures.model import Flaw, Picture
from asobiba.core.pictures.reading import gather, unfound
from asobiba.core.wording import few, quoted
from asobiba.games.bbqp.cards import built_in, look
from asobiba.games.bbqp.cards.model import CardSet
from asobiba.games.bbqp.cards.reading import MAX_BYTES, images_by_table, read_sheet
from asobiba.games.bbqp.cards.sheet import Sheet, tab_notes
from asobiba.games.bbqp.cards.workbook import is_xls

MAX_ZIP_BYTES = 200 * MEGABYTE
_MAX_ZIP_FILES = 10_000
_MAX_SPREADSHEETS = 10
"""More than this side by side in a zip, and none is opened to see whether it holds cards."""
_SHEET_ENDINGS = (".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv", ".txt")
_OPEN_IN_AN_EDITOR = ("~$", ".")
_WORKBOOK_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "mimetype", "content.xml"}


@dataclass(frozen=True)
class CardFile:
    name: str
    """For messages."""
    data: bytes
    """The sheet itself."""
    beside: Folder

    @property
    def folder(self) -> Folder:
        """Where its cards' pictures are. They may also name those of the built-in sets."""
        return BackedFolder(self.beside, DiskFolder(built_in.FOLDER))

    def read(self, tabs: str | None = None) -> Sheet:
        """The set, with notes on the pictures that are not there. None of them is opened."""
        sheet = read_sheet(self.data, self.name, tabs)
        return replace(sheet, picture_flaws=unfound(self.folder, _images(sheet)))

    def read_with_pictures(self, tabs: str | None = None, seconds: float = inf) -> Sheet:
        sheet = read_sheet(self.data, self.name, tabs)
        pictures, flaws = self.pictures(_images(sheet), seconds)
        return replace(sheet, pictures=pictures, picture_flaws=flaws)

    def pictures(
        self, paths: Iterable[str], seconds: float = inf
    ) -> tuple[dict[str, Picture], dict[str, Flaw]]:
        """Those at `paths`, and the set's look. `seconds` limits their processor time."""
        colours = look.colours_in(self.beside)
        pictures, flaws = gather(self.folder, [*paths, *look.backs_in(self.beside)], seconds)
        return pictures | colours.as_pictures(), flaws


def load_cards(path: AnyPath, sheet: str | None = None) -> CardSet:
    """Read a BBQP card set from a CSV, TSV, xlsx, xls or ods file, or from a zip that holds one.

    `starter` and `cookoff` are the built-in sets, unless a file has that name.
    `sheet` names the sheet of a workbook to read, or several as in `Mains/Sides`. Without it,
    a warning names any sheet of cards that was left out. Another names any missing picture.
    A fault raises `InvalidSetup`.
    """
    found = load_sheet(path, sheet)
    is_partial = not sheet and any(reading != "read" for _name, reading in found.tabs)
    if notes := [*tab_notes(found.tabs if is_partial else ()), *found.picture_notes()]:
        warnings.warn(" ".join([f"{path}:", *notes]), stacklevel=2)
    return found.cards


def load_sheet(path: AnyPath, sheet: str | None = None, *, with_pictures: bool = False) -> Sheet:
    if str(path) in built_in.BUILT_IN_SETS and not Path(path).is_file():
        path = built_in.BUILT_IN_SETS[str(path)].file
    with open_file(path) as file:
        beside = DiskFolder(Path(path).expanduser().parent)
        whole = file if file.seekable() else io.BytesIO(file.read(MAX_ZIP_BYTES + 1))
        with opened(whole, str(path), beside, trusted=True) as found:
            return found.read_with_pictures(sheet) if with_pictures else found.read(sheet)


@contextmanager
def opened(
    file: BinaryIO, name: str, beside: Folder | None = None, *, trusted: bool = False
) -> Iterator[CardFile]:
    """A sheet with the folder `beside` it, or the sheet and the folder that are in a zip.

    Only a `trusted` file may be an xls workbook, as a small one can take 200 MB to read.
    """
    archive = _archive(file, name)
    if archive is None:
        file.seek(0)
        folder = beside or NoFolder()
        yield _allowed(CardFile(name, file.read(MAX_BYTES + 1), folder), trusted)
        return
    with archive:
        try:
            member = _sheet_in(archive, name, trusted)
            data = unpacked(archive, member, MAX_BYTES)
        except zipfile.BadZipFile:
            raise _bad_zip(name) from None
        inner = f"{name}/{path_of(member)[-1]}"
        check_size(len(data), inner, MAX_BYTES)
        yield _allowed(CardFile(inner, data, ZipFolder(archive, member)), trusted)


def _allowed(file: CardFile, trusted: bool) -> CardFile:
    if is_xls(file.data) and not trusted:
        raise InvalidSetup(
            _(
                "{name} is an .xls workbook, or has a password, and this page reads neither. "
                "Save it as .xlsx, with no password.",
                name=file.name,
            )
        )
    return file


def _images(sheet: Sheet) -> list[str]:
    return [card.image for card in sheet.cards.cards if card.image]


def _archive(file: BinaryIO, name: str) -> zipfile.ZipFile | None:
    """None for any other file, and for a workbook, which is a zip too."""
    file.seek(0)
    if file.read(4) not in (b"PK\x03\x04", b"PK\x05\x06"):
        return None
    check_size(file.seek(0, io.SEEK_END), name, MAX_ZIP_BYTES)
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        if name.lower().endswith(".zip"):
            raise _bad_zip(name) from None
        return None
    if len(archive.infolist()) > _MAX_ZIP_FILES:
        raise InvalidSetup(
            _("{name} holds more than {limit} files.", name=name, limit=f"{_MAX_ZIP_FILES:,}")
        )
    return archive if _WORKBOOK_PARTS.isdisjoint(archive.namelist()) else None


def _sheet_in(archive: zipfile.ZipFile, name: str, trusted: bool) -> zipfile.ZipInfo:
    """The table of cards that is in the fewest folders. Deeper ones may be old versions."""
    by_depth: dict[int, list[zipfile.ZipInfo]] = {}
    for member in files_in(archive):
        path = path_of(member)
        if path[-1].lower().endswith(_SHEET_ENDINGS) and not path[-1].startswith(
            _OPEN_IN_AN_EDITOR
        ):
            by_depth.setdefault(len(path), []).append(member)
    everything = [member for depth in sorted(by_depth) for member in by_depth[depth]]
    tables = [it for it in everything[:_MAX_SPREADSHEETS] if _may_hold_cards(archive, it, trusted)]
    if not everything:
        message = _(
            "{name} holds no card sheet. Zip the sheet together with its pictures.", name=name
        )
        raise InvalidSetup(message)
    if not tables:  # reading the likeliest will say what is wrong with it
        return min(everything, key=lambda member: member.filename.lower().endswith(".txt"))
    top = [member for member in tables if len(path_of(member)) == len(path_of(tables[0]))]
    if len(top) > 1:
        raise InvalidSetup(
            _(
                "{name} holds several card sheets: {sheets}. Zip only the one to read.",
                name=name,
                sheets=few([quoted("/".join(path_of(member))) for member in top]),
            )
        )
    return top[0]


def _may_hold_cards(archive: zipfile.ZipFile, member: zipfile.ZipInfo, trusted: bool) -> bool:
    data = unpacked(archive, member, MAX_BYTES)
    if is_xls(data) and not trusted:
        return True  # or an old version in a deeper folder would be read in its place
    with suppress(InvalidSetup):
        return bool(images_by_table(data, member.filename))
    return False


def _bad_zip(name: str) -> InvalidSetup:
    return InvalidSetup(
        _(
            "{name} is damaged, has a password, or is packed in an unusual way. Zip it again.",
            name=name,
        )
    )
