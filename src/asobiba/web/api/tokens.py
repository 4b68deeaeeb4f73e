"""Who a bearer token is at a table."""

from typing import Annotated

from fastapi import Depends, HTTPException
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import Request

from asobiba.core.language import _
from asobiba.tables import Key, State, Table, key_of
from asobiba.web.context import ThisTable

_scheme = HTTPBearer(auto_error=False, description="A seat's token, or the host's.")
Credentials = Annotated[HTTPAuthorizationCredentials | None, Depends(_scheme)]


def checked_key(table: Table, token: str) -> Key:
    key = key_of(token)
    if not (table.state.seats_of(key) or table.state.is_host(key)):
        raise _unauthorised(_("That token is not one of this table's."))
    return key


def seat_of(state: State, key: Key | None) -> int | None:
    return next(iter(state.seats_of(key)), None)


async def _viewer(table: ThisTable, request: Request, credentials: Credentials) -> Key | None:
    if "authorization" not in request.headers:
        return None
    return await _caller(table, credentials)


async def _caller(table: ThisTable, credentials: Credentials) -> Key:
    if credentials is None:
        raise _unauthorised(_("This needs the header Authorization: Bearer TOKEN."))
    return checked_key(table, credentials.credentials)


def _unauthorised(message: str) -> HTTPException:
    return HTTPException(401, message, {"WWW-Authenticate": "Bearer"})


Viewer = Annotated[Key | None, Depends(_viewer)]
Caller = Annotated[Key, Depends(_caller)]
