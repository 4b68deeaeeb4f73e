"""Static files. Their addresses hold a hash of them all, so a browser may keep them for ever."""

import gzip
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from fastapi import APIRouter, HTTPException, Request, Response

router = APIRouter()

_WEB = Path(__file__).parent.parent
_FOLDERS = {
    "": _WEB / "static",
    "render/": _WEB.parent / "render",
    "report/": _WEB.parent / "lab" / "report",
}
"""By the prefix of their files' names. Cards look the same on screen as in print."""
# Not the mimetypes module: on Windows it reads the registry, which may call a script plain text.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Asset(NamedTuple):
    media_type: str
    plain: bytes
    packed: bytes


@cache
def assets() -> dict[str, Asset]:
    found = {}
    for prefix, folder in _FOLDERS.items():
        for path in sorted(folder.rglob("*")):
            if media_type := _MEDIA_TYPES.get(path.suffix):
                content = path.read_bytes()
                name = prefix + path.relative_to(folder).as_posix()
                found[name] = Asset(media_type, content, gzip.compress(content))
    return found


@cache
def _version() -> str:
    return sha256(b"".join(asset.plain for asset in assets().values())).hexdigest()[:10]


def static_url(name: str) -> str:
    return f"/static/{_version()}/{name}"


@router.get("/static/{version}/{name:path}")
async def static_file(request: Request, version: str, name: str) -> Response:
    asset = assets().get(name)
    if asset is None:
        raise HTTPException(404)
    kept = "public, max-age=31536000, immutable" if version == _version() else "no-store"
    headers = {"Cache-Control": kept, "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(asset.plain, 200, headers, asset.media_type)
    return Response(asset.packed, 200, headers | {"Content-Encoding": "gzip"}, asset.media_type)
