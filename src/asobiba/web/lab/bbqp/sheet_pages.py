"""A version's cards as a spreadsheet."""

from typing import Literal

from fastapi import APIRouter, HTTPException, Response

from asobiba.render.bbqp.card_export import export_bytes
from asobiba.web.lab.access import OpenLab, ThisVersion, admitted_only
from asobiba.web.pages.responses import attachment
from asobiba.workshop.bbqp.sheets import sheet_of

router = APIRouter(prefix="/lab", dependencies=[admitted_only])


@router.get("/versions/{version_id}/cards.{extension}")
def export_cards(lab: OpenLab, version: ThisVersion, extension: Literal["csv", "xlsx"]) -> Response:
    blueprint = lab.designs.blueprint(version)
    if not blueprint.cards:
        raise HTTPException(404)
    return attachment(export_bytes(sheet_of(blueprint), extension), f"{version.label}.{extension}")
