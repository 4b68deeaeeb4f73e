"""The HTTP API and its JSON socket. docs/program/http-api.md describes them."""

from fastapi import APIRouter, FastAPI, HTTPException

from asobiba.web.api import hosting, live, play
from asobiba.web.api.models import Health, HealthWarning, Problem
from asobiba.web.context import AllTables

_server = APIRouter(tags=["server"])


@_server.head("/healthz", include_in_schema=False)
@_server.get("/healthz", response_model_exclude_defaults=True)
async def health(tables: AllTables) -> Health:
    """200 once a move can be played; 503 while nothing can be saved."""
    warnings = []
    for trouble in await tables.upkeep.troubles():
        if trouble.code == "cannot_write":
            raise HTTPException(503, trouble.message)
        warnings.append(HealthWarning(code=trouble.code, message=trouble.message))
    return Health(status="ok", warnings=warnings)


def install(app: FastAPI) -> None:
    refused = {"model": Problem, "description": "Refused. Nothing has changed."}
    for router in (play.router, live.router, hosting.router, _server):
        app.include_router(router, responses={"4XX": refused, "5XX": refused})
