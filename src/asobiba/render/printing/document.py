"""One self-contained HTML file, laid out in millimetres."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from markupsafe import Markup

from asobiba.core.language import current_language
from asobiba.render.templating import templates_in

Paper = Literal["a4", "letter"]

PAPERS: dict[Paper, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
PRINT_SCRIPT = 'document.getElementById("print").onclick = () => print();'
"""The document's only script, which a server must allow by its hash."""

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


class Piece(NamedTuple):
    """A card to cut out."""

    front: Markup
    back: Markup


@dataclass(frozen=True)
class Kit:
    """All that a game prints."""

    title: str
    styles: Sequence[str]
    """Style sheets, by their path under `render/`."""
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


def document(kit: Kit, printing: Printing) -> str:
    width, height = PAPERS[printing.paper]
    styles = [
        (_RENDER / name).read_text(encoding="utf-8") for name in ("printing/paper.css", *kit.styles)
    ]
    html = template(
        "printing/document.html",
        kit=kit,
        printing=printing,
        width=width,
        height=height,
        css=Markup("\n".join(styles)),
        script=Markup(PRINT_SCRIPT),
        language=current_language(),
    )
    return str(html)
