"""Whether the server can play."""

from fastapi import APIRouter, HTTPException

from asobiba.core.language import _
from asobiba.web.api.models import Health
from asobiba.web.context import AllTables

router = APIRouter(tags=["server"])


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz")
async def health(tables: AllTables) -> Health:
    """200 once a move can be played; 503 while the games load."""
    if not tables.is_ready:
        raise HTTPException(503, _("The games are still loading."), {"Retry-After": "1"})
    return Health(status="ok")
