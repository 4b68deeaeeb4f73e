"""Reading one picture, or all that a sheet names."""

from collections.abc import Iterable
from math import inf
from time import thread_time

from asobiba.core.language import N_
from asobiba.core.pictures.bitmaps import bitmap_copies, bitmap_type
from asobiba.core.pictures.folders import Folder
from asobiba.core.pictures.model import MAX_BYTES, BadPicture, Flaw, Picture
from asobiba.core.pictures.svg import media_type, svg_copies
from asobiba.core.slices import with_progress


def read_picture(data: bytes) -> Picture:
    """Or `BadPicture`. The bytes show the format, whatever the file was called."""
    if len(data) > MAX_BYTES:
        raise BadPicture(Flaw.TOO_LARGE)
    return Picture(*(bitmap_copies if bitmap_type(data) else svg_copies)(data))


def file_ending(copy: bytes) -> str:
    return media_type(copy).removeprefix("image/").removesuffix("+xml")


def gather(
    folder: Folder, paths: Iterable[str], seconds: float = inf
) -> tuple[dict[str, Picture], dict[str, Flaw]]:
    """The picture at each path, or its flaw. None is begun after `seconds` of processor time."""
    pictures, flaws = {}, {}
    deadline = thread_time() + seconds
    for path in with_progress(N_("Reading the pictures…"), dict.fromkeys(paths)):
        try:
            read = folder.find(path)
            if thread_time() >= deadline:
                raise BadPicture(Flaw.OUT_OF_TIME)
            pictures[path] = read_picture(read())
        except BadPicture as bad:
            flaws[path] = bad.flaw
    return pictures, flaws


def unfound(folder: Folder, paths: Iterable[str]) -> dict[str, Flaw]:
    """The flaws that show without opening a file."""
    flaws = {}
    for path in dict.fromkeys(paths):
        try:
            folder.find(path)
        except BadPicture as bad:
            flaws[path] = bad.flaw
    return flaws
