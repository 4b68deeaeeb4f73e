"""How a refusal is answered: JSON with a `message`, or a page for a browser."""

from collections.abc import Callable, Mapping
from math import ceil
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import Scope

from asobiba import tables
from asobiba.core.errors import IllegalMove, InvalidSetup
from asobiba.core.language import N_, _
from asobiba.core.wording import quoted
from asobiba.workshop.errors import NotKept

ErrorPage = Callable[[Request, int, str], Response]
"""Makes the page for a status and a message."""

_STATUSES: Mapping[type[Exception], int] = {
    tables.NotAllowed: 403,
    tables.NoSuchTable: 404,
    NotKept: 404,
    tables.Conflict: 409,
    InvalidSetup: 422,
    IllegalMove: 422,
    tables.TooMany: 429,
    tables.Damaged: 500,
    tables.StoreError: 503,
}

_STOCK_DETAILS = {
    "Not Found": N_("There is nothing at this address."),
    "Method Not Allowed": N_("This address does not take that method."),
    "There was an error parsing the body": N_("The request's body cannot be read."),
}
_FAULTS_IN_A_MESSAGE = 5
_UNTIL_SOMEBODY_MAKES_ROOM = 3600
"""Seconds between tries at a limit that time alone does not lift."""


def is_for_a_program(scope: Scope) -> bool:
    return scope["path"].split("/")[1:2] in (["api"], ["healthz"], ["openapi.json"])


def refusal(status: int, message: str) -> Response:
    # A message may quote input that UTF-8 cannot hold.
    return JSONResponse({"message": message.encode(errors="replace").decode()}, status)


def as_refusal(response: Response, error: Exception | None) -> Response:
    """Give an answer the status and the headers of the error that it shows, if it shows one."""
    if error is not None:
        response.status_code = _explained(error)[0]
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    if isinstance(error, tables.TooMany):
        seconds = _UNTIL_SOMEBODY_MAKES_ROOM if error.seconds is None else error.seconds
        response.headers["Retry-After"] = str(max(ceil(seconds), 1))
    return response


def install(app: FastAPI, page: ErrorPage | None = None) -> None:
    async def answer(connection: HTTPConnection, error: Exception) -> Response:
        status, message = _explained(error)
        if (
            page
            and isinstance(connection, Request)
            and not is_for_a_program(connection.scope)
            and "text/html" in connection.headers.get("accept", "")
        ):
            return as_refusal(page(connection, status, message), error)
        return as_refusal(refusal(status, message), error)

    for kind in (*_STATUSES, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, answer)


def _explained(error: Exception) -> tuple[int, str]:
    if isinstance(error, HTTPException):
        return error.status_code, _(_STOCK_DETAILS.get(error.detail, error.detail))
    if isinstance(error, RequestValidationError):
        return 422, " ".join(map(_fault, error.errors()[:_FAULTS_IN_A_MESSAGE]))
    for kind, status in _STATUSES.items():
        if isinstance(error, kind):
            return status, str(error)
    return 500, _("Something went wrong in the server. Its terminal says what.")


def _fault(fault: Mapping[str, Any]) -> str:
    if fault["type"] == "json_invalid" or len(fault["loc"]) == 1:
        return _("The body must be a JSON object, sent as Content-Type: application/json.")
    field = quoted(".".join(map(str, fault["loc"][1:])))
    if fault["type"] == "missing":
        return _("The request lacks {field}.", field=field)
    if fault["type"] == "extra_forbidden":
        return _("This request has no {field}.", field=field)
    return _("{field} is not right: {reason}.", field=field, reason=fault["msg"])
