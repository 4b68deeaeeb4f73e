"""How far the work that a browser is waiting for has got."""

from fastapi import APIRouter, Request, Response

from asobiba.core.language import _
from asobiba.web.context import AllTables, Device
from asobiba.web.pages.responses import update

router = APIRouter()


@router.get("/progress")
async def progress(request: Request, tables: AllTables, device: Device) -> Response:
    if told := tables.scheduler.progress_of(device):
        return update(request, {"text": _(told.stage), "fraction": round(told.fraction, 3)})
    return Response(status_code=204)
