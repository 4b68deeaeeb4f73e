"""Print and play, from the app."""

import base64
import hashlib

from fastapi import APIRouter, Request, Response

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.render.printing.document import PRINT_SCRIPT, Printing
from asobiba.web.context import AllTables
from asobiba.web.games import BOARDS
from asobiba.web.pages.real_table import RealTable, carried_cards
from asobiba.web.pages.responses import REDRAW, ThisGame, html, page

router = APIRouter(prefix="/print/{game}")

_SCRIPT_HASH = base64.b64encode(hashlib.sha256(PRINT_SCRIPT.encode()).digest()).decode()
_SHEETS_POLICY = (
    f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{_SCRIPT_HASH}'; "
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
"""The sheets are one file, so that they can be saved, and their styles are in it."""


@router.get("")
async def print_page(request: Request, game: ThisGame) -> Response:
    return _form_page(request, RealTable(game))


@router.post("")
async def print_sheets(request: Request, game: ThisGame, tables: AllTables) -> Response:
    form = await RealTable.posted(request, game)
    form = await tables.think(form.carrying_its_files)
    # With no paper, another page has sent a card set to begin from.
    if REDRAW in form.typed or "paper" not in form.typed:
        return _form_page(request, form, "\n".join(form.refusals))
    try:
        response = html(request, await tables.think(lambda: _sheets(form)))
    except InvalidSetup as error:
        return _form_page(request, form, str(error))
    response.headers["Content-Security-Policy"] = _SHEETS_POLICY
    return response


def _sheets(form: RealTable) -> str:
    from asobiba.render.printing.games import (
        print_html,  # with the solver, which play can do without
    )

    printing = Printing(
        paper="letter" if form.typed["paper"] == "letter" else "a4",
        backs="backs" in form.typed,
        ink_saving="ink" in form.typed,
        since=carried_cards(form.typed.get("earlier", "")),
        notes=form.notes,
    )
    return print_html(form.match(), printing)


def _form_page(request: Request, form: RealTable, error: str = "") -> Response:
    return page(
        request,
        "pages/print.html",
        422 if error else 200,
        title=f"{BOARDS[form.game].title} · {_('Print and play')}",
        back=request.url.path,
        form=form,
        error=error,
    )
