"""Card sets: exporting one, uploading one, and looking through its cards."""

import asyncio
import json
from itertools import groupby
from pathlib import PurePath
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException, Request, Response, UploadFile

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import few
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.reading import MAX_BYTES, read_sheet
from asobiba.games.bbqp.cards.rows import Fault, InvalidCards, to_rows
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.render.bbqp.card_export import export_bytes
from asobiba.render.bbqp.card_face import card_face
from asobiba.render.bbqp.card_text import kind_name
from asobiba.web.lab.run_pages import ThisRun, attachment, finished
from asobiba.web.lab.state import OpenLab, Upload, admitted_only
from asobiba.web.pages.responses import go, page
from asobiba.web.pages.rule_fields import posted_fields

GAME = "bbqp"
_DEFAULT = "default"

router = APIRouter(prefix="/lab", dependencies=[admitted_only])


async def _set(lab: OpenLab, set_id: str) -> Upload[Sheet]:
    if set_id == _DEFAULT:
        return Upload("", GAME, _("Default set"), Sheet(default_cards()))
    return lab.sets.get(set_id)


ThisSet = Annotated[Upload[Sheet], Depends(_set)]


@router.post("/sets")
async def upload_set(request: Request, lab: OpenLab, file: UploadFile) -> Response:
    data, name = await file.read(MAX_BYTES + 1), file.filename or "cards"
    lab.keep_form(GAME, await posted_fields(request, GAME))
    try:
        sheet = await asyncio.to_thread(read_sheet, data, name)
    except InvalidSetup as error:
        faults = (
            error.faults if isinstance(error, InvalidCards) else [Fault(None, None, str(error))]
        )
        title = _("{name} cannot be used yet", name=name)
        return page(request, "lab/faults.html", 422, title=title, faults=faults, back="/lab")
    return go(request, f"/lab/sets/{lab.sets.add(GAME, name, sheet).id}")


@router.post("/runs/{run_id}/set")
async def keep_tuned_set(request: Request, lab: OpenLab, run: ThisRun) -> Response:
    sheet = finished(run).sheet
    if sheet is None:
        raise HTTPException(404)
    kept = next((each for each in lab.sets.of(GAME) if each.content is sheet), None)
    upload = kept or lab.sets.add(GAME, _("Tuned set"), sheet)
    return go(request, f"/lab/sets/{upload.id}")


@router.get("/sets/{set_id}")
async def set_page(request: Request, set_id: str, upload: ThisSet) -> Response:
    sheet = upload.content
    cards = sorted(sheet.cards.cards, key=lambda card: (card.kind, card.round))
    return await asyncio.to_thread(
        page,
        request,
        "lab/set.html",
        title=upload.name,
        here=f"/lab/sets/{set_id}",
        upload=upload,
        rows=rows_of(upload),
        warnings=sheet.notes,
        removed=few([card for card in default_cards().by_id if card not in sheet.cards.by_id]),
        kinds={kind_name(kind): list(each) for kind, each in groupby(cards, lambda c: c.kind)},
        changed={card.id for card in cards if default_cards().by_id.get(card.id) != card},
        card_face=card_face,
    )


@router.get("/sets/{set_id}/cards.{extension}")
async def export_set(upload: ThisSet, extension: Literal["csv", "xlsx"]) -> Response:
    data = await asyncio.to_thread(export_bytes, upload.content, extension)
    return attachment(
        data, f"{PurePath(upload.name).stem if upload.id else 'bbqp-cards'}.{extension}"
    )


def rows_of(upload: Upload[Sheet]) -> str:
    """The set as a form carries it to another page."""
    return json.dumps(to_rows(upload.content.cards), ensure_ascii=False)
