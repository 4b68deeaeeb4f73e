"""Print and play, from the app."""

import base64
import hashlib
from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.pictures.model import large_copies
from asobiba.exports.order import ExportOrder
from asobiba.match import Match
from asobiba.render.printing.document import PRINT_SCRIPT, Printing
from asobiba.store.albums import Albums
from asobiba.tables import Key, TooMany
from asobiba.tables.scheduler import Weight
from asobiba.web.context import Admitted, Device, TheWorkshop, Thinking
from asobiba.web.errors import as_refusal
from asobiba.web.games import BOARDS
from asobiba.web.pages.card_sets import SET_FIELD, carried_cards
from asobiba.web.pages.pictures import built_in
from asobiba.web.pages.real_table import RealTable
from asobiba.web.pages.responses import REDRAW, ThisGame, go, html, in_parts, page
from asobiba.workshop.designs import Version
from asobiba.workshop.errors import NotKept
from asobiba.workshop.exports import DESIGNER, GUESTS
from asobiba.workshop.workshop import Workshop

router = APIRouter(prefix="/print/{game}")

_SCRIPT_HASH = base64.b64encode(hashlib.sha256(PRINT_SCRIPT.encode()).digest()).decode()
_SHEETS_POLICY = (
    f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{_SCRIPT_HASH}'; "
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
"""The sheets are one file, so that they can be saved, and their styles are in it."""
_STRANGERS_SECONDS = 5.0
"""Of processor time, for the pictures in a file from a browser that the Lab has not admitted."""
_NOT_KEPT = "not-kept"
"""Stands for the id of an album that was never stored."""


class _Redraw(NamedTuple):
    form: RealTable
    refusal: Exception | None


@router.get("")
async def print_page(
    request: Request, game: ThisGame, admitted: Admitted, cards: str = ""
) -> Response:
    return _form_page(request, RealTable(game, {SET_FIELD: cards}), admitted)


@router.post("")
async def print_sheets(
    request: Request,
    game: ThisGame,
    thinking: Thinking,
    workshop: TheWorkshop,
    device: Device,
    admitted: Admitted,
) -> Response:
    def made(form: RealTable) -> Response:
        match, version = form.match(), _version(form, workshop) if admitted else None
        label = _label(workshop, version, match) if version else ""
        printing = _printing(form, workshop.albums, label)
        if "pdf" not in form.typed:
            return _sheets(request, match, printing)
        order = ExportOrder("pdf", label or game, printing)
        back = version.path if version else request.url.path
        export = workshop.exports.add(match, order, DESIGNER if admitted else GUESTS, back)
        return go(request, export.path)

    def answer(posted: RealTable) -> Response | _Redraw:
        form = posted.carrying_its_files(inf if admitted else _STRANGERS_SECONDS)
        # With no paper, another page has sent a card set to begin from.
        if REDRAW in form.typed or "paper" not in form.typed:
            return _Redraw(form, InvalidSetup("\n".join(form.refusals)) if form.refusals else None)
        try:
            return made(form)
        except (InvalidSetup, TooMany) as refusal:
            return _Redraw(form, refusal)

    def shown_again(form: RealTable, refusal: Exception | None) -> Response:
        form = _keeping_pictures(form, workshop.albums, device if admitted else None)
        return _form_page(request, form, admitted, refusal, _lost_notes(form, workshop.albums))

    async with RealTable.posted(request, game) as posted:
        if posted.files and not admitted:
            outcome = await thinking.read_files(lambda: answer(posted))
        else:
            outcome = await thinking.run(lambda: answer(posted), Weight.STEADY)
    if isinstance(outcome, _Redraw):  # it may store pictures, and moves wait for any write
        return await run_in_threadpool(shown_again, *outcome)
    return outcome


def _sheets(request: Request, match: Match, printing: Printing) -> Response:
    from asobiba.render.printing.games import (
        print_html,  # with the solver, which play can do without
    )

    sheets = html(request, print_html(match, printing))
    return in_parts(sheets.body, {**sheets.headers, "Content-Security-Policy": _SHEETS_POLICY})


def _version(form: RealTable, workshop: Workshop) -> Version | None:
    """The one whose page led here."""
    try:
        return workshop.designs.version(form.typed.get("version", ""))
    except NotKept:
        return None


def _label(workshop: Workshop, version: Version, match: Match) -> str:
    """The form's cards and rules may no longer be the version's."""
    blueprint = workshop.designs.blueprint(version)
    its_own = blueprint.options(version.game), blueprint.rows
    if (match.rules, match.record().get("cards")) == its_own:
        return version.label
    return _("{version}, changed", version=version.label)


def _printing(form: RealTable, albums: Albums, label: str) -> Printing:
    def pictures(carrier: str) -> dict[str, bytes]:
        if carrier in form.pictures:
            return large_copies(form.pictures[carrier])
        kept = albums.large_copies(form.typed.get(f"{carrier}-album", ""))
        return large_copies(built_in()) | kept

    return Printing(
        paper="letter" if form.typed["paper"] == "letter" else "a4",
        backs="backs" in form.typed,
        ink_saving="ink" in form.typed,
        since=carried_cards(form.typed.get("earlier", "")),
        notes=[*form.notes, *_lost_notes(form, albums)],
        pictures=pictures("cards"),
        earlier_pictures=pictures("earlier"),
        label=label,
    )


def _keeping_pictures(form: RealTable, albums: Albums, admitted: Key | None) -> RealTable:
    """The form that is shown again cannot hold pictures, so they wait for the browser's next."""
    typed = dict(form.typed)
    for carrier, pictures in form.pictures.items():
        if admitted:
            with albums.adding(pictures) as album:
                albums.hold(f"{admitted} {carrier}", album)
            typed[f"{carrier}-album"] = album
        elif pictures:
            typed[f"{carrier}-album"] = _NOT_KEPT
    return replace(form, typed=typed)


def _lost_notes(form: RealTable, albums: Albums) -> list[str]:
    album = form.typed.get("cards-album")
    if not album or albums.get(album).small:
        return []
    return [_("Note: the server does not have this set's pictures. Choose its zip again.")]


def _form_page(
    request: Request,
    form: RealTable,
    admitted: bool,
    refusal: Exception | None = None,
    notes: Sequence[str] = (),
) -> Response:
    shown = page(
        request,
        "pages/print.html",
        title=f"{BOARDS[form.game].title} · {_('Print and play')}",
        back=request.url.path,
        form=form,
        admitted=admitted,
        error=refusal,
        notes=notes,
    )
    return as_refusal(shown, refusal)
