"""An export's page: its progress, and then its file. Only whoever asked knows the address."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from asobiba.core.language import _, ngettext
from asobiba.web.context import TheWorkshop
from asobiba.web.pages.responses import attachment, go, page, update
from asobiba.workshop.exports import Export, Exports

router = APIRouter(prefix="/exports/{export_id}")


async def _export(workshop: TheWorkshop, export_id: str) -> Export:
    return workshop.exports.get(export_id)


ThisExport = Annotated[Export, Depends(_export)]


@router.get("")
async def export_page(request: Request, workshop: TheWorkshop, export: ThisExport) -> Response:
    status = _status(workshop.exports, export)
    return page(request, "pages/export.html", title=export.name, export=export, status=status)


@router.get("/progress")
async def export_progress(request: Request, workshop: TheWorkshop, export: ThisExport) -> Response:
    job, text = export.job, _status(workshop.exports, export)
    return update(request, {"over": not job, "fraction": job and job.fraction, "text": text})


@router.get("/file")
async def export_file(request: Request, export: ThisExport) -> Response:
    if not export.made:
        return go(request, export.path)
    kind = "application/pdf" if export.name.endswith(".pdf") else "application/zip"
    return attachment(export.made.data, export.name, kind)


@router.post("/cancel")
async def cancel_export(request: Request, workshop: TheWorkshop, export: ThisExport) -> Response:
    workshop.exports.cancel(export)
    return go(request, export.back)


def _status(exports: Exports, export: Export) -> str:
    if ahead := exports.ahead_of(export):
        return ngettext("Waiting for {n} earlier file.", "Waiting for {n} earlier files.", ahead)
    if (job := export.job) and job.fraction:
        return _("{percent}% done.", percent=int(job.fraction * 100))
    return _("Getting ready to draw.")
