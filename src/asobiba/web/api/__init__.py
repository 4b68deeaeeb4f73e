"""The HTTP API and its JSON socket. docs/http-api.md describes them."""

from fastapi import FastAPI

from asobiba.web.api import health, hosting, live, play
from asobiba.web.api.models import Problem


def install(app: FastAPI) -> None:
    refused = {"model": Problem, "description": "Refused. Nothing has changed."}
    for module in (play, live, hosting, health):
        app.include_router(module.router, responses={"4XX": refused, "5XX": refused})
