"""The small copies of cards' pictures. An address holds the hash, so a browser may keep it."""

import gzip

from fastapi import APIRouter, HTTPException, Request, Response

from asobiba.core.pictures.bitmaps import bitmap_type
from asobiba.core.pictures.svg import media_type
from asobiba.store.albums import Album
from asobiba.web.context import TheWorkshop

router = APIRouter()

_HEADERS = {
    "Cache-Control": "private, max-age=31536000, immutable",
    # For an SVG that is opened in a tab of its own, where it would be a page of this site.
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox"
    ),
    "Vary": "Accept-Encoding",
}


def addresses(album: Album) -> dict[str, str]:
    """By the path that a card's `image` holds."""
    return {path: f"/pictures/{digest}" for path, digest in album.small.items()}


@router.get("/pictures/{digest}")
def picture(request: Request, workshop: TheWorkshop, digest: str) -> Response:
    copy = workshop.albums.small_copy(digest)
    if copy is None:
        raise HTTPException(404)
    if bitmap_type(copy) or "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(copy, 200, _HEADERS, media_type(copy))
    headers = _HEADERS | {"Content-Encoding": "gzip"}
    return Response(gzip.compress(copy, 5), 200, headers, media_type(copy))
