"""A design's page: its versions and runs, a few at a time, however many it has."""

from typing import Annotated

from fastapi import APIRouter, Body, Form, Query, Request, Response

from asobiba.web.context import Uploading
from asobiba.web.lab.access import OpenLab, ThisDesign, admitted_only
from asobiba.web.lab.changes import note_on
from asobiba.web.lab.figures import history
from asobiba.web.lab.responses import lab_page
from asobiba.web.pages.responses import attachment, go, update
from asobiba.workshop.design_zip import export_design
from asobiba.workshop.designs import MOST_VERSIONS, UNDO_LASTS

VERSIONS_A_PAGE = 20
_RUNS_SHOWN = 5

router = APIRouter(prefix="/lab/designs/{design_id}", dependencies=[admitted_only])


@router.get("")
def design_page(
    request: Request,
    lab: OpenLab,
    design: ThisDesign,
    up_to: Annotated[int, Query(ge=1, le=MOST_VERSIONS)] = MOST_VERSIONS,
) -> Response:
    versions = lab.designs.versions(design, VERSIONS_A_PAGE, up_to)
    latest = lab.designs.latest(design)
    measured = {each: found for each in versions if (found := lab.runs.measures(each))}
    return lab_page(
        request,
        "lab/design.html",
        title=design.name,
        design=design,
        latest=latest,
        has_cards=bool(lab.designs.blueprint(latest).cards),
        versions=versions,
        measured=measured,
        history=history(measured) if measured else None,
        older=versions[-1].number - 1,
        newer=min(up_to + VERSIONS_A_PAGE, latest.number) if up_to < latest.number else 0,
        runs=lab.runs.of_design(design, _RUNS_SHOWN),
        undo_days=UNDO_LASTS.days,
    )


@router.post("/draft/publish")
def publish_draft(
    request: Request, lab: OpenLab, design: ThisDesign, note: Annotated[str, Body(embed=True)]
) -> Response:
    latest = lab.designs.latest(design)
    saved = lab.drafts.publish(
        design, lambda old, new: note.strip() or note_on(lab, design.game, old, new)
    )
    return update(request, {"go": saved.path + ("?same=1" if saved == latest else "")})


@router.get("/design.zip")
async def download_design(lab: OpenLab, uploading: Uploading, design: ThisDesign) -> Response:
    def export() -> Response:
        name = f"{lab.designs.latest(design).label}-design.zip"
        return attachment(export_design(lab.designs, lab.albums, design), name)

    return await uploading.run(export)


@router.post("/name")
def rename_design(
    request: Request, lab: OpenLab, design: ThisDesign, name: Annotated[str, Form()] = ""
) -> Response:
    lab.designs.rename(design, name)
    return go(request, design.path)


@router.post("/delete")
def delete_design(request: Request, lab: OpenLab, design: ThisDesign) -> Response:
    lab.delete_design(design)
    return go(request, f"/lab?deleted={design.id}")
