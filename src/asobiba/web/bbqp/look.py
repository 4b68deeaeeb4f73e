"""A set's colours and backs on a screen. A page may have no inline style, so they are a file."""

from collections.abc import Mapping
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Query, Response

from asobiba.games.bbqp.cards import look
from asobiba.render.bbqp.colours import colours_css
from asobiba.web.context import TheWorkshop

router = APIRouter()

_PATH = "/look.css"
_Digest = Annotated[str, Query(pattern="^[0-9a-f]*$", max_length=64)]


def look_address(addresses: Mapping[str, str], *, scoped: bool = False) -> str:
    """Of the styles for the look among these pictures, unless it is the usual one.

    On a page with two sets, `scoped` keeps them to elements whose `data-look` is the `look_id`.
    """
    paths = {deck: look.back_among(addresses, deck) for deck in look.DECKS}
    parts = {deck: _digest(addresses[path]) for deck, path in paths.items() if path}
    parts |= {"colours": look_id(addresses)} if look_id(addresses) else {}
    return f"{_PATH}?{urlencode(parts)}{'&scoped=1' * scoped}" if parts else ""


def look_id(addresses: Mapping[str, str]) -> str:
    return _digest(addresses.get(look.COLOURS_FILE, ""))


@router.get(_PATH)
def look_styles(
    workshop: TheWorkshop,
    colours: _Digest = "",
    main: _Digest = "",
    side: _Digest = "",
    item: _Digest = "",
    scoped: bool = False,
) -> Response:
    """The address holds the hash of each part, so a browser may keep it."""
    file = workshop.albums.small_copy(colours) if colours else b""
    if file is None:
        raise HTTPException(404)
    within = f':root [data-look="{colours}"]' if scoped else ":root"
    css = colours_css(look.read_colours(file), within) + "".join(
        f'{within} [data-deck="{deck}"] {{ --back-picture: url("/pictures/{digest}"); }}\n'
        for deck, digest in {"main": main, "side": side, "item": item}.items()
        if digest
    )
    return Response(css, 200, {"Cache-Control": "private, max-age=31536000, immutable"}, "text/css")


def _digest(address: str) -> str:
    return address.rpartition("/")[2]
