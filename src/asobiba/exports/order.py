"""What can be asked for, and what comes back. Nothing here needs a browser."""

import io
import re
import zipfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import quoted
from asobiba.render.printing.document import Printing

Format = Literal["pdf", "shop", "udonarium", "tts"]
Progress = Callable[[float], object]
"""Is told how much of the work is done, from 0 to 1."""

MM_AN_INCH = 25.4
TITLE_MARK = "asobiba"
"""Begins the title of each of our PDFs, by which the command knows one that it may replace."""
NOTE_FILE = "README-asobiba.txt"
"""The first member of each zip."""

_WEB_ADDRESS = re.compile(r"https?://[^\s/?#]+(/[^\s?#]*)?", re.IGNORECASE)
_FOLDER = re.compile(r"(/|[a-z]:[/\\]).*", re.IGNORECASE)


class CardSize(NamedTuple):
    """In millimetres."""

    width: float
    height: float
    bleed: float
    """Beyond the cut. Text keeps as far inside it."""
    dpi: int
    label: str

    @property
    def with_bleed(self) -> tuple[float, float]:
        return self.width + 2 * self.bleed, self.height + 2 * self.bleed

    @property
    def pixels(self) -> list[int]:
        return [round(side * self.dpi / MM_AN_INCH) for side in self.with_bleed]


CARD_SIZES = {
    "63x88": CardSize(63, 88, 3, 350, "63×88 mm"),
    "58x89": CardSize(58, 89, 3, 350, "58×89 mm"),
    "44x63": CardSize(44, 63, 3, 350, "44×63 mm"),
    "2.5x3.5": CardSize(63.5, 88.9, MM_AN_INCH / 8, 300, "2.5×3.5 in"),
}
USUAL_SIZE = CARD_SIZES["63x88"]


@dataclass(frozen=True)
class ExportOrder:
    format: Format
    name: str
    """What the set is called inside the files."""
    printing: Printing = field(default_factory=Printing)
    size: CardSize = USUAL_SIZE
    """For a print shop."""
    address: str = ""
    """For Tabletop Simulator: where its pictures will be, as `pictures_address` gives it."""

    @property
    def file_name(self) -> str:
        return f"{self.name}.pdf" if self.format == "pdf" else f"{self.name}-{self.format}.zip"


class Exported(NamedTuple):
    data: bytes
    advice: Sequence[str]
    """Sentences on what to do with it."""
    warnings: Sequence[str]


def card_size(written: str) -> CardSize:
    key = re.sub(r"\s|mm$|in$", "", written.strip().lower().replace("×", "x"))
    if key not in CARD_SIZES:
        raise InvalidSetup(
            _(
                "The card sizes are 63x88, 58x89 and 44x63 in millimetres, and 2.5x3.5 in inches, "
                "not {size}.",
                size=quoted(written),
            )
        )
    return CARD_SIZES[key]


def pictures_address(written: str) -> str:
    """What goes before a picture's name, for a folder on the web or on the host's disk."""
    place = written.strip().strip('"')
    if _WEB_ADDRESS.fullmatch(place):
        return place.rstrip("/") + "/"
    if _FOLDER.fullmatch(place):  # the program takes all that follows file:/// as the path
        return "file:///" + place.replace("\\", "/").rstrip("/") + "/"
    raise InvalidSetup(
        _(
            "Tabletop Simulator must be told where the pictures will be. Give a web folder such "
            "as https://example.com/bbqp, or a folder's full path, not {address}.",
            address=quoted(written),
        )
    )


def zipped(note: Sequence[str], files: Mapping[str, bytes]) -> bytes:
    """`note` is the paragraphs of the file that says what the others are for."""
    packed = io.BytesIO()
    text = "\n\n".join(note) + "\n"
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in {NOTE_FILE: text.encode("utf-8-sig"), **files}.items():
            is_packed = name.endswith((".png", ".jpg", ".pdf"))
            archive.writestr(name, data, zipfile.ZIP_STORED if is_packed else zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def is_exported_pdf(start: bytes) -> bool:
    """Chromium writes the title first, in ASCII if it can. Any editor would move it."""
    return start.startswith(b"%PDF") and f"/Title ({TITLE_MARK} ".encode() in start[:200]


def is_exported_zip(start: bytes) -> bool:
    return start.startswith(b"PK\x03\x04") and start[30:].startswith(NOTE_FILE.encode())
