"""A whole design as one zip: every version, with its cards, pictures, rules and note.

Runs stay behind, as a report is HTML, which must not come in from a stranger's file. Nothing in a
zip is ever written to disk, so the names in it are only keys.
"""

import io
import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Annotated, Any, BinaryIO, TypeVar

from pydantic import AwareDatetime, BaseModel, Field, TypeAdapter, ValidationError

from asobiba.core.errors import InvalidSetup
from asobiba.core.files import MEGABYTE, check_size
from asobiba.core.language import _
from asobiba.core.pictures.folders import files_in, path_of, unpacked
from asobiba.core.pictures.model import MAX_BYTES, BadPicture, Picture
from asobiba.core.pictures.reading import file_ending, read_picture
from asobiba.core.text import decode
from asobiba.core.wording import quoted
from asobiba.games import game_class
from asobiba.store.albums import Albums, StoredPicture
from asobiba.store.contents import hash_of
from asobiba.workshop.bbqp.looks import COLOURS_FILE, read_colours
from asobiba.workshop.bbqp.sheets import checked
from asobiba.workshop.blueprints import Blueprint, WrittenCards
from asobiba.workshop.designs import MOST_VERSIONS, Design, Designs, NewVersion
from asobiba.workshop.names import shown_name
from asobiba.workshop.starts import standard

T = TypeVar("T")

FORMAT = 1
INDEX = "asobiba-design.json"
MOST_BYTES = 200 * MEGABYTE
MOST_UNPACKED_BYTES = 500 * MEGABYTE
MOST_FILES = 20_000

_MOST_PICTURES = 2_500
"""Of one version: one for each row of the longest sheet, and some to spare."""


class _Listed(BaseModel):
    """A version in the index. `cards` and `pictures` name files, which versions may share."""

    note: str = ""
    created: Annotated[AwareDatetime, Field(gt=datetime(2000, 1, 1, tzinfo=UTC))]
    seats: int
    rules: dict[str, Any] = {}
    cards: str | None = None
    pictures: str | None = None


class _Format(BaseModel):
    format: Annotated[int, Field(strict=True, ge=1)]


class _Index(_Format):
    game: str
    name: str
    versions: Annotated[list[_Listed], Field(min_length=1, max_length=MOST_VERSIONS)]


_PICTURE_LIST = TypeAdapter[dict[str, str]](
    Annotated[dict[str, str], Field(max_length=_MOST_PICTURES)]
)
"""From the path that a card names to the file in the zip."""


def export_design(designs: Designs, albums: Albums, design: Design) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        writer, listed = _Writer(archive, albums), []
        for version in reversed(designs.versions(design)):
            blueprint = designs.blueprint(version)
            listed.append(
                _Listed(
                    note=version.note,
                    created=version.created,
                    cards=blueprint.cards and writer.cards(blueprint.cards),
                    pictures=writer.album(blueprint.album) if blueprint.album else None,
                    **blueprint.model_dump(include={"seats", "rules"}),
                )
            )
        index = _Index(format=FORMAT, game=design.game, name=design.name, versions=listed)
        writer.write(INDEX, index.model_dump_json(indent=1).encode())
    if packed.tell() > MOST_BYTES:
        raise _too_large()
    return packed.getvalue()


def is_design_zip(file: BinaryIO) -> bool:
    """Not a zip of a designer's whole folder, with an old export somewhere in it."""
    try:
        with zipfile.ZipFile(file) as archive:
            return _members_of(archive) is not None
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False
    finally:
        file.seek(0)


def import_design(designs: Designs, albums: Albums, file: BinaryIO, name: str) -> Design:
    """Make a new design of a file that `is_design_zip`. With any fault, nothing is kept."""
    check_size(file.seek(0, io.SEEK_END), name, MOST_BYTES)
    with zipfile.ZipFile(file) as archive:
        reader = _Reader(archive, name, albums)
        index = reader.index()
        has_cards = bool(standard(index.game).cards)
        stored: dict[str | None, str | None] = {}  # so a sheet that versions share is read once
        with designs.assembling(index.game, shown_name(index.name)) as assembly:
            for number, listed in enumerate(index.versions, start=1):
                try:
                    blueprint = reader.blueprint(index.game, listed, has_cards)
                    if listed.cards and listed.cards not in stored:
                        blueprint = blueprint.but(cards=reader.cards(listed.cards))
                    created = min(listed.created, datetime.now(UTC))
                    with reader.album(listed.pictures) as album:
                        version = NewVersion(blueprint.but(album=album), listed.note, created)
                        stored[listed.cards] = assembly.add(version, stored.get(listed.cards))
                except InvalidSetup as error:
                    raise InvalidSetup(f"v{number}: {error}") from None
    return designs.get(assembly.design_id)


def _members_of(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo] | None:
    """By their paths from the index's folder. None unless all the files are in that folder.

    Safari unpacks a download, and zipping it again puts it in a folder.
    """
    members = {path_of(member): member for member in files_in(archive)}
    members = {path: each for path, each in members.items() if not path[-1].startswith(".")}
    root = min((path[:-1] for path in members if path[-1] == INDEX), key=len, default=None)
    if root is None or any(path[: len(root)] != root for path in members):
        return None
    return {"/".join(path[len(root) :]): member for path, member in members.items()}


def _too_large() -> InvalidSetup:
    return InvalidSetup(
        _(
            "This design is too large for a zip that can be imported. Copy its latest version to a "
            "new design and export that, or use `asobiba backup`."
        )
    )


class _Writer:
    """It keeps to the reader's limits. A file is named for its contents, and written once."""

    def __init__(self, archive: zipfile.ZipFile, albums: Albums) -> None:
        self._archive, self._albums = archive, albums
        self._written: set[str] = set()
        self._pictures: dict[StoredPicture, str] = {}
        self._bytes = self._packed_bytes = 0

    def write(self, name: str, data: bytes) -> None:
        self._written.add(name)
        self._archive.writestr(name, data)
        self._bytes += len(data)
        self._packed_bytes += self._archive.getinfo(name).compress_size
        if (
            len(data) > MAX_BYTES
            or len(self._written) > MOST_FILES
            or self._bytes > MOST_UNPACKED_BYTES
            or self._packed_bytes > MOST_BYTES
        ):
            raise _too_large()

    def cards(self, cards: WrittenCards) -> str:
        return self._file("cards", cards.model_dump_json().encode(), "json")

    def album(self, album_id: str) -> str:
        stored = self._albums.stored(album_id)
        colours = stored.pop(COLOURS_FILE, None)
        files = {path: self._picture(each) for path, each in stored.items()}
        if colours:
            files[COLOURS_FILE] = self._file("colours", self._albums.large_copy(colours), "toml")
        return self._file("albums", json.dumps(files, ensure_ascii=False).encode(), "json")

    def _picture(self, picture: StoredPicture) -> str:
        if picture not in self._pictures:
            data = self._albums.large_copy(picture)
            self._pictures[picture] = self._file("pictures", data, file_ending(data))
        return self._pictures[picture]

    def _file(self, folder: str, data: bytes, ending: str) -> str:
        name = f"{folder}/{hash_of(data)[:24]}.{ending}"
        if name not in self._written:
            self.write(name, data)
        return name


class _Reader:
    def __init__(self, archive: zipfile.ZipFile, name: str, albums: Albums) -> None:
        self._archive, self._name, self._albums = archive, name, albums
        if len(archive.infolist()) > MOST_FILES:
            limit = f"{MOST_FILES:,}"
            raise InvalidSetup(_("{name} holds more than {limit} files.", name=name, limit=limit))
        self._members = _members_of(archive) or {}
        if sum(member.file_size for member in self._members.values()) > MOST_UNPACKED_BYTES:
            most = MOST_UNPACKED_BYTES // MEGABYTE
            raise InvalidSetup(_("{name} unpacks to more than {limit} MB.", name=name, limit=most))
        self._album_ids: dict[str | None, str] = {None: ""}
        self._pictures: dict[str, StoredPicture] = {}

    def index(self) -> _Index:
        if self._parsed(INDEX, TypeAdapter(_Format)).format > FORMAT:
            message = _("A newer version of asobiba wrote {name}. Update asobiba.", name=self._name)
            raise InvalidSetup(message)
        return self._parsed(INDEX, TypeAdapter(_Index))

    def blueprint(self, game: str, listed: _Listed, has_cards: bool) -> Blueprint:
        """Without its cards and pictures."""
        if listed.seats not in game_class(game).seat_counts:
            raise self._wrong(INDEX, "seats")
        if bool(listed.cards) != has_cards:
            raise self._wrong(INDEX, "cards")
        return Blueprint(seats=listed.seats).with_rules(game, listed.rules, listed.seats)

    def cards(self, file: str) -> WrittenCards:
        return checked(self._parsed(file, TypeAdapter(WrittenCards)))

    @contextmanager
    def album(self, file: str | None) -> Iterator[str]:
        """Its id, for the block to keep alive with a version."""
        if file is None or file in self._album_ids:
            yield self._album_ids[file]
            return
        files = self._parsed(file, _PICTURE_LIST)
        colours_file = files.pop(COLOURS_FILE, None)
        colours = read_colours(self._read(colours_file) if colours_file else b"")
        known = {
            path: self._pictures[each] for path, each in files.items() if each in self._pictures
        }
        read = {each: self._picture(each) for each in {*files.values()} - self._pictures.keys()}
        new = {path: read[each] for path, each in files.items() if each in read}
        with self._albums.adding(new | colours.as_pictures(), beside=known) as album:
            yield album
        self._album_ids[file] = album
        stored = self._albums.stored(album)
        self._pictures |= {each: stored[path] for path, each in files.items()}

    def _picture(self, file: str) -> Picture:
        """It is drawn afresh, like any other that is uploaded."""
        try:
            return read_picture(self._read(file))
        except BadPicture:
            raise self._damaged(file) from None

    def _parsed(self, file: str, shape: TypeAdapter[T]) -> T:
        try:
            return shape.validate_json(decode(self._read(file), quoted(file)).text)
        except ValidationError as error:
            place = ".".join(map(str, error.errors()[0]["loc"]))
            raise (self._wrong(file, place) if place else self._damaged(file)) from None

    def _read(self, file: str) -> bytes:
        if not (member := self._members.get(file)):
            raise InvalidSetup(_("{name} lacks {file}.", name=self._name, file=quoted(file)))
        check_size(member.file_size, quoted(file), MAX_BYTES)
        try:
            return unpacked(self._archive, member, MAX_BYTES)
        except zipfile.BadZipFile:
            raise self._damaged(file) from None

    def _damaged(self, file: str) -> InvalidSetup:
        return InvalidSetup(
            _(
                "{file} in {name} is damaged. Export the design again.",
                name=self._name,
                file=quoted(file),
            )
        )

    def _wrong(self, file: str, place: str) -> InvalidSetup:
        return InvalidSetup(
            _(
                "{file} in {name} has no usable value at {place}. Export the design again.",
                name=self._name,
                file=quoted(file),
                place=quoted(place),
            )
        )
