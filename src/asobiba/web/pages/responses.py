"""The kinds of answer that the pages give."""

import gzip
import json
import re
from collections.abc import Mapping
from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, HTTPException, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse, StreamingResponse

from asobiba.core.language import _
from asobiba.match.record import Record, record_bytes
from asobiba.web.games import BOARDS
from asobiba.web.pages.templating import render

REDRAW = "redraw"
"""A form that is posted with this field only wants to be shown again, in another language."""
_NOT_IN_A_FILE_NAME = re.compile(r'[\s/\\:*?"<>|]+')
_PART_BYTES = 256 * 1024


async def _known_game(game: str) -> str:
    if game not in BOARDS:
        raise HTTPException(404)
    return game


ThisGame = Annotated[str, Depends(_known_game)]
"""The game that the path's `{game}` names."""


def page(request: Request, template: str, status: int = 200, /, **context: object) -> Response:
    """A page that extends `pages/page.html`. `back` is where a change of language returns to."""
    here = f"{request.url.path}?{request.url.query}".removesuffix("?")
    context.setdefault("back", here if request.method == "GET" else "/")
    return html(request, render(template, **context), status)


def html(request: Request, text: str, status: int = 200) -> Response:
    return _compressed(request, text, "text/html", status)


def update(request: Request, content: Mapping[str, object]) -> Response:
    return _compressed(request, json.dumps(content, ensure_ascii=False), "application/json", 200)


def go(request: Request, path: str) -> Response:
    """Send the browser to `path`, whether it submitted a form or a script did."""
    if request.headers.get("accept") == "application/json":
        return JSONResponse({"go": path})
    return RedirectResponse(path, 303)


def download(record: Record, name: str) -> Response:
    disposition = f'attachment; filename="{record["game"]}-{name}.json"'
    return Response(
        record_bytes(record), 200, {"Content-Disposition": disposition}, "application/json"
    )


def in_parts(data: bytes | memoryview, headers: Mapping[str, str]) -> Response:
    """Sent at once, a file with photos could take longer than a reader may keep a write waiting."""
    body = memoryview(data)
    parts = (body[at : at + _PART_BYTES] for at in range(0, len(body), _PART_BYTES))
    return StreamingResponse(parts, headers={**headers, "content-length": str(len(body))})


def attachment(data: bytes, name: str, media_type: str = "application/octet-stream") -> Response:
    name = _NOT_IN_A_FILE_NAME.sub("-", name).lstrip(".-")
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, '', errors='replace')}",
        "Content-Type": media_type,
    }
    return in_parts(data, headers)


def error_page(request: Request, status: int, message: str) -> Response:
    if status == 404:
        title = _("Nothing here")
    else:
        title = _("That did not work") if status < 500 else _("The server is in trouble")
    return page(request, "pages/error.html", status, title=title, message=message)


def _compressed(request: Request, text: str, media_type: str, status: int) -> Response:
    body = text.encode(errors="replace")  # a message may quote input that UTF-8 cannot hold
    headers = {"Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["Content-Encoding"] = gzip.compress(body, 5), "gzip"
    return Response(body, status, headers, media_type)
