"""The small copies of cards' pictures. An address holds the hash, so a browser may keep it."""

import gzip
from collections.abc import Mapping
from functools import cache

from fastapi import APIRouter, HTTPException, Request, Response

from asobiba.core.pictures.bitmaps import bitmap_type
from asobiba.core.pictures.model import Picture
from asobiba.core.pictures.svg import media_type
from asobiba.store.albums import Album
from asobiba.store.contents import hash_of
from asobiba.web.context import TheWorkshop
from asobiba.web.games import PICTURE_SOURCES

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
    """By the path that a card's `image` holds: the album's, and else the built-in sets'."""
    return {**_built_in_addresses(), **_addresses_of(album.small)}


def built_in() -> dict[str, Picture]:
    return {path: each for source in PICTURE_SOURCES.values() for path, each in source().items()}


@cache
def _built_in_addresses() -> dict[str, str]:
    return _addresses_of({path: hash_of(each.small) for path, each in built_in().items()})


def _addresses_of(digests: Mapping[str, str]) -> dict[str, str]:
    return {path: f"/pictures/{digest}" for path, digest in digests.items()}


@cache
def _built_in_copies() -> dict[str, bytes]:
    return {hash_of(each.small): each.small for each in built_in().values()}


@router.get("/pictures/{digest}")
def picture(request: Request, workshop: TheWorkshop, digest: str) -> Response:
    copy = _built_in_copies().get(digest) or workshop.albums.small_copy(digest)
    if copy is None:
        raise HTTPException(404)
    if bitmap_type(copy) or "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(copy, 200, _HEADERS, media_type(copy))
    headers = _HEADERS | {"Content-Encoding": "gzip"}
    return Response(gzip.compress(copy, 5), 200, headers, media_type(copy))
