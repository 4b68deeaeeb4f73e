"""The folder that a sheet is in, on disk or in a zip. No path leads out of it.

A path may be written for any system: its slashes, letter case and Unicode form do not matter.
"""

import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Protocol

from asobiba.core.pictures.model import MAX_BYTES, BadPicture, Flaw
from asobiba.core.text import plain

Reader = Callable[[], bytes]

_SEPARATOR = re.compile(r"[/\\¥／＼￥]")
"""Japanese Windows shows a backslash as a yen sign, so people type that."""
_ROOTED = re.compile(r"[/\\¥]|~[/\\]|[a-z][a-z0-9+.-]*:[/\\¥]")
_NAME_ENCODINGS = ("utf-8", "cp932", "cp437")
"""A zip from macOS, Japanese Windows or western Windows does not say which its names are in."""
_NAME_IS_UTF8 = 0x800


class Folder(Protocol):
    def find(self, path: str) -> Reader:
        """What reads the picture at `path`. Both raise `BadPicture`."""


class NoFolder:
    """That of a sheet which was uploaded by itself."""

    def find(self, path: str) -> Reader:
        _steps(path)
        raise BadPicture(Flaw.NOT_SENT)


class DiskFolder:
    def __init__(self, root: Path) -> None:
        self._root = root.resolve()

    def find(self, path: str) -> Reader:
        place = self._root
        try:
            for step in _steps(path):
                place = _child(place, step).resolve()
                if not place.is_relative_to(self._root):
                    raise BadPicture(Flaw.OUTSIDE)
            if not place.is_file():  # reading a pipe would wait for ever
                raise BadPicture(Flaw.MISSING)
            _check_size(place.stat().st_size)
        except (OSError, RuntimeError):  # the second is a loop of links
            raise BadPicture(Flaw.MISSING) from None
        return partial(_read_file, place)


class BackedFolder:
    """A folder, with another behind it for the pictures that it lacks."""

    def __init__(self, front: Folder, back: Folder) -> None:
        self._front, self._back = front, back

    def find(self, path: str) -> Reader:
        try:
            return self._front.find(path)
        except BadPicture as bad:
            if bad.flaw in (Flaw.MISSING, Flaw.NOT_SENT):
                with suppress(BadPicture):
                    return self._back.find(path)
            raise


class ZipFolder:
    def __init__(self, archive: zipfile.ZipFile, sheet: zipfile.ZipInfo) -> None:
        self._archive = archive
        self._exact: dict[tuple[str, ...], zipfile.ZipInfo] = {}
        self._loose: dict[tuple[str, ...], zipfile.ZipInfo] = {}
        roots = {_folded(*steps[:-1]) for steps in _readings(sheet)}
        for member in files_in(archive):
            for steps in _readings(member):
                for root in roots:
                    if _folded(*steps[: len(root)]) == root:
                        self._exact.setdefault(steps[len(root) :], member)
                        self._loose.setdefault(_folded(*steps[len(root) :]), member)

    def find(self, path: str) -> Reader:
        steps = _steps(path)
        if not (member := self._exact.get(steps) or self._loose.get(_folded(*steps))):
            raise BadPicture(Flaw.MISSING)
        _check_size(member.file_size)
        return partial(self._read, member)

    def _read(self, member: zipfile.ZipInfo) -> bytes:
        try:
            return unpacked(self._archive, member, MAX_BYTES)
        except zipfile.BadZipFile:
            raise BadPicture(Flaw.UNREADABLE) from None


def files_in(archive: zipfile.ZipFile) -> Iterator[zipfile.ZipInfo]:
    """Not its folders, nor the twin that macOS adds for each file."""
    for member in archive.infolist():
        steps = path_of(member)
        is_folder = not steps or member.filename.endswith("/")
        if not (is_folder or "__MACOSX" in steps or steps[-1].startswith("._")):
            yield member


def path_of(member: zipfile.ZipInfo) -> tuple[str, ...]:
    return next(_readings(member))


def unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo, limit: int) -> bytes:
    """At most one byte more than `limit`, or else `BadZipFile`."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile  # zipfile unpacks the other methods without a bound
    try:
        with archive.open(member) as file:
            return file.read(limit + 1)
    except Exception as error:  # damage shows in zipfile, zlib or the file itself
        raise zipfile.BadZipFile from error


def _readings(member: zipfile.ZipInfo) -> Iterator[tuple[str, ...]]:
    """Each path that its name could spell, the likeliest first."""
    is_known = member.flag_bits & _NAME_IS_UTF8
    written = member.orig_filename.encode("utf-8" if is_known else "cp437")
    for encoding in ["utf-8"] if is_known else _NAME_ENCODINGS:
        with suppress(UnicodeDecodeError):
            steps = _SEPARATOR.split(written.decode(encoding))
            yield tuple(step for step in steps if step not in ("", "."))


def _steps(path: str) -> tuple[str, ...]:
    path = path.strip().strip('"')
    if _ROOTED.match(plain(path).lower()):
        raise BadPicture(Flaw.OUTSIDE)
    steps: list[str] = []
    for step in _SEPARATOR.split(path):
        if step == "..":
            if not steps:
                raise BadPicture(Flaw.OUTSIDE)
            steps.pop()
        elif step not in ("", "."):
            steps.append(step)
    return tuple(steps)


def _folded(*steps: str) -> tuple[str, ...]:
    return tuple(plain(step).casefold().strip() for step in steps)


def _child(folder: Path, name: str) -> Path:
    """Only what the folder lists, so that no name means a drive or a device to Windows."""
    children = sorted(folder.iterdir())
    wanted = _folded(name)
    exact = [child for child in children if child.name == name]
    for child in exact or (child for child in children if _folded(child.name) == wanted):
        return child
    raise BadPicture(Flaw.MISSING)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadPicture(Flaw.TOO_LARGE)


def _read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError:
        raise BadPicture(Flaw.UNREADABLE) from None
