"""Links and QR codes for other devices: the table's own, and each seat's personal link."""

import segno
from fastapi import APIRouter, HTTPException, Request, Response
from markupsafe import Markup

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.tables import LiveTable, NotAllowed
from asobiba.tables.names import checked_name
from asobiba.web.context import AllTables, Device, SeatField, TextField, ThisSite, ThisTable
from asobiba.web.errors import as_refusal
from asobiba.web.games import BOARDS
from asobiba.web.pages.preferences import remember_name, remembered_name
from asobiba.web.pages.responses import go, page, update
from asobiba.web.pages.templating import render
from asobiba.web.site import to_share

router = APIRouter(prefix="/t/{table_id}")


@router.get("/qr.svg")
async def table_qr_code(table: ThisTable, site: ThisSite) -> Response:
    if site.shared_url is None:
        raise HTTPException(404)
    link = to_share(f"{site.shared_url}/t/{table.id}")
    return Response(qr_code(link), media_type="image/svg+xml")


@router.post("/link")
async def issue_link(
    request: Request, table: ThisTable, device: Device, site: ThisSite, seat: SeatField
) -> Response:
    secret = await table.issue_link(device, seat)
    url = site.shared_url and to_share(f"{site.shared_url}/t/{table.id}/claim?seat={seat}#{secret}")
    dialog = render(
        "table/personal_link.html",
        name=table.state.name_of(seat),
        seat=table.state.seats[seat],
        url=url,
        qr=url and qr_code(url),
    )
    return update(request, {"title": _("Personal link"), "html": dialog})


@router.get("/claim")
async def claim_page(
    request: Request, table: ThisTable, device: Device, seat: int | None = None
) -> Response:
    """Opening a personal link moves nothing yet: chat apps open every link that they are sent."""
    if seat in table.state.seats_of(device):
        return go(request, _without_link(table))
    return _claim_form(request, table, seat, remembered_name(request))


@router.post("/claim")
async def claim(
    request: Request,
    tables: AllTables,
    table: ThisTable,
    device: Device,
    seat: int | None = None,
    link: TextField = "",
    name: TextField = "",
) -> Response:
    """`seat` only says what to show. The link's secret decides which seat moves."""
    response = go(request, _without_link(table))
    if seat in table.state.seats_of(device):
        return response
    try:
        name = checked_name(name)
        await tables.claim(table, device, link, name)
    except (NotAllowed, InvalidSetup) as error:
        return _claim_form(request, table, seat, name, error)
    if name and len(table.state.seats_of(device)) == 1:
        remember_name(response, name)
    return response


def _claim_form(
    request: Request,
    table: LiveTable,
    number: int | None,
    name: str,
    error: Exception | None = None,
) -> Response:
    state = table.state
    seat = None if number is None else dict(enumerate(state.seats)).get(number)
    shown = page(
        request,
        "pages/claim.html",
        title=BOARDS[state.match.game].title,
        here=f"/t/{table.id}",
        back=f"/t/{table.id}/claim" + (f"?seat={number}" if seat else ""),
        origin=state.origin,
        seat=seat,
        seat_name=state.name_of(number) if seat and number is not None else "",
        my_name=name,
        error=error or "",
        is_refused=isinstance(error, NotAllowed),
    )
    return as_refusal(shown, error)


def _without_link(table: LiveTable) -> str:
    """The table's address. Without the `#`, a redirect would carry the link's secret along."""
    return f"/t/{table.id}#"


def qr_code(url: str) -> Markup:
    svg = segno.make_qr(url).svg_inline(border=3, light="#fff", omitsize=True)
    return Markup(svg.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ', 1))
