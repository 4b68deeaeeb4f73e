"""The Lab's pages and downloads."""

from datetime import datetime

from fastapi import Request, Response

from asobiba.web.errors import as_refusal
from asobiba.web.games import BOARDS
from asobiba.web.lab import run_text
from asobiba.web.pages.responses import go, page
from asobiba.workshop.blueprints import Blueprint
from asobiba.workshop.designs import Design
from asobiba.workshop.names import LONGEST_NAME, LONGEST_NOTE
from asobiba.workshop.workshop import Workshop


def lab_page(
    request: Request, template: str, refusal: Exception | None = None, /, **context: object
) -> Response:
    """A page that extends `lab/page.html`. A `refusal` gives its status."""
    shown = page(
        request,
        template,
        boards=BOARDS,
        run_text=run_text,
        date=date,
        LONGEST_NAME=LONGEST_NAME,
        LONGEST_NOTE=LONGEST_NOTE,
        **context,
    )
    return as_refusal(shown, refusal)


def save_and_show(
    request: Request, lab: Workshop, design: Design, blueprint: Blueprint, note: str
) -> Response:
    """Go to the design's next version, or to its latest, whose page says that nothing differs."""
    latest = lab.designs.latest(design)
    saved = lab.designs.save(design, blueprint, note)
    return go(request, saved.path + ("?same=1" if saved == latest else ""))


def date(moment: datetime) -> str:
    """By the server's clock, which is the designer's own."""
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"
