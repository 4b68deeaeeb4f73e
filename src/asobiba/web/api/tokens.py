"""Bearer tokens: which seat, or host, of a table is calling."""

from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.openapi.models import HTTPBearer
from fastapi.security.base import SecurityBase

from asobiba.core.language import _
from asobiba.tables import Key, LiveTable, Snapshot, key_of


class _Bearer(SecurityBase):
    """One flat dependency: FastAPI spends longer on a nested one than the rules do on a move."""

    def __init__(self, *, required: bool) -> None:
        self.model = HTTPBearer(description="A seat's token, or the host's.")
        self.scheme_name = "token"
        self._required = required

    async def __call__(self, request: Request) -> Key | None:
        table = await request.app.state.tables.get(request.path_params["table_id"])
        if "authorization" not in request.headers and not self._required:
            return None
        return await caller(request, table)


OptionalCaller = Annotated[Key | None, Depends(_Bearer(required=False))]
Caller = Annotated[Key, Depends(_Bearer(required=True))]


async def caller(request: Request, table: LiveTable) -> Key:
    scheme, _space, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise _unauthorised(_("This needs the header Authorization: Bearer TOKEN."))
    return await admit(table, token.strip())


async def admit(table: LiveTable, token: str) -> Key:
    """The token's key. To use a token at a table is to be present there."""
    key = key_of(token)
    if not (table.state.seats_of(key) or table.state.is_host(key)):
        raise _unauthorised(_("That token is not one of this table's."))
    await table.attend(key)
    return key


def seat_of(state: Snapshot, key: Key | None) -> int | None:
    return next(iter(state.seats_of(key)), None)


def _unauthorised(message: str) -> HTTPException:
    return HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
