"""The buttons on a version's page that export it."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from asobiba.core.pictures.model import large_copies
from asobiba.exports.order import ExportOrder, Format, card_size, pictures_address
from asobiba.match import Match
from asobiba.render.printing.document import Printing
from asobiba.web.context import Uploading
from asobiba.web.lab.access import OpenLab, ThisVersion, admitted_only
from asobiba.web.pages.pictures import built_in
from asobiba.web.pages.responses import go
from asobiba.workshop.exports import DESIGNER, Export

router = APIRouter(dependencies=[admitted_only])


@router.post("/lab/versions/{version_id}/exports")
async def export_version(
    request: Request,
    lab: OpenLab,
    version: ThisVersion,
    uploading: Uploading,
    kind: Annotated[Format, Form(alias="format")],
    size: Annotated[str, Form()] = "63x88",
    address: Annotated[str, Form()] = "",
) -> Response:
    def begin() -> Export:
        where = pictures_address(address) if kind == "tts" else ""
        blueprint = lab.designs.blueprint(version)
        match = Match(version.game, blueprint.seats, blueprint.rules, blueprint.rows)
        pictures = large_copies(built_in()) | lab.albums.large_copies(blueprint.album)
        printing = Printing(pictures=pictures, label=version.label)
        order = ExportOrder(kind, version.label, printing, card_size(size), where)
        return lab.exports.add(match, order, DESIGNER, version.path)

    return go(request, (await uploading.run(begin)).path)
