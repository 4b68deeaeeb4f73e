"""One self-contained HTML file, laid out in millimetres."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple

from markupsafe import Markup

from asobiba.core.language import current_language
from asobiba.core.pictures.svg import data_address
from asobiba.render.templating import templates_in

Paper = Literal["a4", "letter"]

PAPERS: dict[Paper, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
PRINT_SCRIPT = 'document.getElementById("print").onclick = () => print();'
"""The document's only script, which a server must allow by its hash."""

_CLEAR_PIXEL = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAAAAACH5BAEAAAAALAAAAAABAAEAAAICRAEAOw=="
_RENDER = Path(__file__).parent.parent
_environment = templates_in(_RENDER)


@dataclass(frozen=True)
class Printing:
    paper: Paper = "a4"
    backs: bool = False
    """For printing on both sides, flipped on the long edge."""
    ink_saving: bool = False
    since: object = None
    """An earlier card set, or its rows. With one, only the cards that differ are printed."""
    notes: Sequence[str] = ()
    """On the files that the sets came from. Shown on screen only."""
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """The large copy of each picture that the cards name, and the files of the set's look."""
    earlier_pictures: Mapping[str, bytes] = field(default_factory=dict)
    """The same for the set in `since`."""
    label: str = ""
    """The design and version, for each sheet's margin."""

    def picture_address(self, path: str) -> str:
        """A clear pixel, behind which the document's styles put the picture, or else nothing.

        So a picture is in the file once, however many cards show it.
        """
        copy = None if self.ink_saving else self.pictures.get(path)
        return "" if copy is None else f"{_CLEAR_PIXEL}#{sha256(copy).hexdigest()[:16]}"

    def pictures_css(self, drawn: Iterable[str]) -> str:
        """The styles for the pictures whose addresses are in this HTML.

        A background that may repeat would go into a PDF as a coarse bitmap.
        """
        html = "".join(drawn)
        copies = {self.picture_address(path): copy for path, copy in self.pictures.items()}
        return "".join(
            f'img[src="{address}"] '
            f'{{ background: url("{data_address(copy)}") center / cover no-repeat; }}\n'
            for address, copy in copies.items()
            if address and address in html
        )

    def is_repainted(self, path: str) -> bool:
        """Whether both sets have a picture at `path`, and not the same one."""
        now, before = self.pictures.get(path), self.earlier_pictures.get(path)
        return bool(now and before) and now != before


class Piece(NamedTuple):
    """A card to cut out."""

    front: Markup
    back: Markup


@dataclass(frozen=True)
class Kit:
    """All that a game prints."""

    title: str
    css: str
    pieces: Sequence[Piece] = ()
    sheets: Sequence[Markup] = ()
    """Whole pages, each printed on one side."""
    text: Markup | None = None
    """What flows over as many pages as it needs."""
    note: str = ""
    """Shown on screen only."""


def template(name: str, /, **context: object) -> Markup:
    """A template under `render/`, in the current language."""
    return Markup(_environment.get_template(name).render(context))


def style_sheets(*names: str) -> str:
    """By their paths under `render/`, with the drawings that they name put inside them."""
    return "".join(_self_contained(_RENDER / name) for name in names)


def _self_contained(sheet: Path) -> str:
    return re.sub(
        r'(?<=url\(")[\w./]+\.svg',
        lambda named: data_address((sheet.parent / named[0]).read_bytes()),
        sheet.read_text(encoding="utf-8"),
    )


def document(kit: Kit, printing: Printing) -> str:
    width, height = PAPERS[printing.paper]
    drawn = [side for piece in kit.pieces for side in (piece if printing.backs else [piece.front])]
    css = style_sheets("printing/paper.css") + kit.css + printing.pictures_css(drawn)
    html = template(
        "printing/document.html",
        kit=kit,
        printing=printing,
        width=width,
        height=height,
        css=Markup(css),
        script=Markup(PRINT_SCRIPT),
        language=current_language(),
    )
    return str(html)
