"""A version's cards as a spreadsheet, and the set that tuning made of them."""

from typing import Literal

from fastapi import APIRouter, HTTPException, Request, Response

from asobiba.core.language import _
from asobiba.games.bbqp.cards.reading import read_sheet
from asobiba.render.bbqp.card_export import export_bytes
from asobiba.web.lab.access import OpenLab, ThisRun, ThisVersion, admitted_only
from asobiba.web.lab.responses import save_and_show
from asobiba.web.pages.responses import attachment
from asobiba.workshop.bbqp.sheets import sheet_of, written
from asobiba.workshop.blueprints import Source

router = APIRouter(prefix="/lab", dependencies=[admitted_only])


@router.get("/versions/{version_id}/cards.{extension}")
def export_cards(lab: OpenLab, version: ThisVersion, extension: Literal["csv", "xlsx"]) -> Response:
    blueprint = lab.designs.blueprint(version)
    if not blueprint.cards:
        raise HTTPException(404)
    return attachment(export_bytes(sheet_of(blueprint), extension), f"{version.label}.{extension}")


@router.post("/runs/{run_id}/keep")
def keep_tuned_cards(request: Request, lab: OpenLab, run: ThisRun) -> Response:
    tuned = read_sheet(lab.runs.file(run.id, "tuned.xlsx"), "tuned.xlsx")
    blueprint = lab.designs.blueprint(run.version).but(cards=written(tuned), source=Source())
    note = _("Tuned from v{number}", number=run.version.number)
    return save_and_show(request, lab, run.version.design, blueprint, note)
