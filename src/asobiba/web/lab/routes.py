"""Every route of the Lab. All but the secret link's are for admitted browsers only."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI, Request, Response

from asobiba.web.context import Device
from asobiba.web.lab import home, run_pages
from asobiba.web.lab.bbqp import sets
from asobiba.web.lab.state import Lab, lab_of
from asobiba.web.pages.responses import go


@asynccontextmanager
async def _ending_runs(app: FastAPI) -> AsyncIterator[None]:
    try:
        yield
    finally:
        app.state.lab.runs.close()


_door = APIRouter(lifespan=_ending_runs)


@_door.get("/lab/open/{secret}")
async def unlock_lab(request: Request, device: Device, secret: str, then: str = "") -> Response:
    """`asobiba` alone opens this with `then=play`, as a newcomer has come for a game."""
    lab_of(request).unlock(device, secret)
    return go(request, "/" if then == "play" else "/lab")


def install(app: FastAPI) -> None:
    app.state.lab = Lab()
    for router in (_door, sets.router, run_pages.router, home.router):
        app.include_router(router, include_in_schema=False)
