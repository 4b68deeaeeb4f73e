"""The HTTP API and its JSON socket. docs/http-api.md describes them."""

from fastapi import APIRouter

from asobiba.web.api import health, hosting, live, play
from asobiba.web.api.models import Problem

router = APIRouter(responses={"4XX": {"model": Problem}, "5XX": {"model": Problem}})
router.include_router(play.router)
router.include_router(live.router)
router.include_router(hosting.router)
router.include_router(health.router)
