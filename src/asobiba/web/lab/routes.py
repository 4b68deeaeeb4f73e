"""Every route of the Lab. All but the secret link's are for admitted browsers only."""

from fastapi import APIRouter, FastAPI, Request, Response

from asobiba.web.context import Device, TheWorkshop
from asobiba.web.lab import (
    change_pages,
    design_pages,
    export_pages,
    home,
    people_pages,
    run_pages,
    uploads,
    version_pages,
)
from asobiba.web.lab.bbqp import editor_pages, look_pages, sheet_pages
from asobiba.web.pages.responses import go
from asobiba.workshop.access import LINK_PATH

ROUTERS = (
    home.router,
    uploads.router,
    design_pages.router,
    version_pages.router,
    change_pages.router,
    people_pages.router,
    run_pages.router,
    export_pages.router,
    sheet_pages.router,
    look_pages.router,
    editor_pages.router,
)

_door = APIRouter()


@_door.get(LINK_PATH)
def unlock_lab(
    request: Request, workshop: TheWorkshop, device: Device, secret: str, then: str = ""
) -> Response:
    """`asobiba` alone opens this with `then=play`, as a newcomer has come for a game."""
    workshop.access.unlock(device, secret)
    return go(request, "/" if then == "play" else "/lab")


def install(app: FastAPI) -> None:
    for router in (_door, *ROUTERS):
        app.include_router(router, include_in_schema=False)
