"""The card editor's page, and what its scripts ask of the server."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response
from starlette.datastructures import UploadFile

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.pictures.model import MAX_BYTES, BadPicture
from asobiba.core.pictures.reading import read_picture
from asobiba.games.bbqp.cards.columns import COLUMNS
from asobiba.web.bbqp.look import look_address
from asobiba.web.context import Uploading
from asobiba.web.lab.access import OpenLab, ThisDesign, admitted_only
from asobiba.web.lab.bbqp import editor_menus
from asobiba.web.lab.bbqp.editor_state import editor_state
from asobiba.web.lab.bbqp.fairness import fairness
from asobiba.web.lab.responses import lab_page
from asobiba.web.pages.pictures import addresses
from asobiba.web.pages.responses import update
from asobiba.workshop.bbqp.draft_cells import LONGEST_CELL
from asobiba.workshop.bbqp.drafts import Edit
from asobiba.workshop.bbqp.pasting import pasted
from asobiba.workshop.names import shown_name

router = APIRouter(prefix="/lab", dependencies=[admitted_only])

_DRAFT = "/designs/{design_id}/draft"
_Text = Annotated[str, Body(embed=True)]
_Texts = Annotated[list[str], Body()]


@router.get(_DRAFT)
def editor_page(request: Request, lab: OpenLab, design: ThisDesign, tuning: str = "") -> Response:
    """`tuning` is the run whose suggestions to show first."""
    draft = lab.drafts.get(design)
    return lab_page(
        request,
        "lab/editor.html",
        title=_("Edit {name}", name=design.name),
        design=design,
        latest=draft.latest,
        styles=look_address(addresses(lab.drafts.pictures(draft))),
        columns=COLUMNS,
        titles=editor_menus.column_titles(),
        vocabulary=editor_menus.vocabulary(),
        state=editor_state(lab, draft, {}, tuning),
        tuning=tuning,
        LONGEST_CELL=LONGEST_CELL,
    )


@router.post(_DRAFT)
def edit_draft(
    request: Request,
    lab: OpenLab,
    design: ThisDesign,
    edits: Annotated[list[Edit], Body()],
    known: Annotated[dict[str, str], Body()],
    tuning: Annotated[str, Body()] = "",
) -> Response:
    """The edits are on disk before it answers. With none, it only tells what other tabs did."""
    draft, clashes = lab.drafts.edit(design, edits)
    return update(request, editor_state(lab, draft, known, tuning) | {"clashes": clashes})


@router.post(_DRAFT + "/paste")
def read_pasted(
    request: Request, lab: OpenLab, design: ThisDesign, text: _Text, keys: _Texts, names: _Texts
) -> Response:
    """It only says which cells to write, so that the browser can undo them."""
    return update(request, pasted(text, lab.drafts.get(design).cards, keys, names))


@router.post(_DRAFT + "/original")
def original_cards(request: Request, lab: OpenLab, design: ThisDesign) -> Response:
    """The cells of the version that the draft changes, to go back to."""
    return update(request, lab.drafts.get(design).base.cards)


@router.post(_DRAFT + "/catch-up")
def catch_up(request: Request, lab: OpenLab, design: ThisDesign) -> Response:
    lab.drafts.catch_up(design)
    return update(request, {})


@router.post(_DRAFT + "/fairness")
async def card_fairness(
    request: Request, lab: OpenLab, design: ThisDesign, card: _Text
) -> Response:
    """While code is being compiled, it answers with nothing, and the page asks again."""
    try:
        answer = await asyncio.to_thread(lambda: fairness(lab, lab.drafts.get(design), card))
    except TimeoutError:
        answer = {}
    return update(request, answer)


@router.post("/picture")
async def drop_picture(request: Request, lab: OpenLab, uploading: Uploading) -> Response:
    """Its address is fixed, as the gate lets only such a one take a large file."""

    def keep(design_id: str, upload: UploadFile) -> Response:
        try:
            picture = read_picture(upload.file.read(MAX_BYTES + 1))
        except BadPicture:
            message = _(
                "{name} cannot be a card's picture. Use a PNG, JPEG or WebP file, or an SVG that "
                "links to no other, of up to 10 MB.",
                name=shown_name(upload.filename or ""),
            )
            raise InvalidSetup(message) from None
        return update(
            request, {"path": lab.drafts.add_picture(lab.designs.get(design_id), picture)}
        )

    async with request.form() as posted:
        if not isinstance(upload := posted.get("file"), UploadFile):
            raise InvalidSetup(_("The request lacks {field}.", field="file"))
        return await uploading.run(lambda: keep(str(posted.get("design")), upload))
